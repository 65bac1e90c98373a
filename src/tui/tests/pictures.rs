//! The README's pictures are real frames. `UPDATE_PICTURES=1 cargo test pictures` makes them afresh.

use std::path::Path;
use std::{env, fs};

use ratatui::buffer::Buffer;

use super::campaign::after_winning;
use super::driver::{Driver, Sandbox, at_level, duel};
use super::svg::{FRAME_TIME, svg};
use crate::engine::testing::cell;
use crate::engine::{Action, Side};
use crate::session::Session;
use crate::session::testing::{at, choices, next_action};
use crate::tui::Opening;

const FLEETS: [&str; 2] = [
    "B3 B4 B5 B6 B7, D2 E2 F2 G2, I5 I6 I7, E8 F8 G8, E4 E5",
    "F8 G8 H8 I8 J8, C4 C5 C6 C7, E1 E2 E3, H3 H4 H5, F6 G6",
];

fn advanced(mut session: Session, moves: usize) -> Driver {
    for _ in 0..moves {
        session.act(next_action(&session).unwrap(), at(0)).unwrap();
    }
    Sandbox::new().resume(session)
}

fn film(screen: &mut Driver, frames: usize) -> Vec<Buffer> {
    (0..frames).map(|_| screen.wait(FRAME_TIME.as_millis() as u64).draw().buffer.clone()).collect()
}

/// Matlab mode's auto-fire, and then two weapons in a duel.
fn tour() -> Vec<Buffer> {
    let mut matlab = Sandbox::new().open(Opening::Play(at_level("matlab", "watery-death")));
    let mut frames = film(matlab.resize(120, 32).press("s pause enter").wait(6000), 70);
    let mut session = duel(&at_level("arsenal", "cadet"), Side::Player, FLEETS);
    for shot in "A1 J1 C9 A9 J4 E5 H2 H9 A6 C2 E10 J8".split(' ') {
        session.act(Action::Fire(vec![cell(shot)]), at(0)).unwrap();
    }
    let mut duel = Sandbox::new().resume(session);
    duel.resize(120, 32).wait(132_000);
    for aim in ["w c3", "w w w g7"] {
        frames.extend(film(duel.press(aim), 10));
        frames.extend(film(duel.press("enter"), 8));
        frames.extend(film(duel.press("y"), 45));
        duel.wait(5000);
    }
    frames
}

#[test]
fn the_pictures_show_todays_screens() {
    let mut python = advanced(choices("python", 3).start(at(0)), 15);
    let pictures = [
        ("tour", tour()),
        ("menu", vec![Sandbox::new().open(Opening::Menu).resize(120, 30).buffer.clone()]),
        ("campaign", vec![after_winning(5).open(Opening::Campaign).resize(120, 30).buffer.clone()]),
        ("python", vec![python.wait(78_000).press("g6 enter").buffer.clone()]),
    ];
    for (name, frames) in pictures {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/pictures/{name}.svg"));
        let picture = svg(&frames);
        if env::var_os("UPDATE_PICTURES").is_some() {
            fs::write(&path, &picture).unwrap();
        }
        assert!(picture.len() < 1 << 20, "{name}.svg takes {} bytes", picture.len());
        assert!(fs::read_to_string(&path).unwrap() == picture, "{name}.svg is out of date");
    }
}
