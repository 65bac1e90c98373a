//! The README's pictures are real frames. `UPDATE_PICTURES=1 cargo test pictures` makes them afresh.

use std::path::Path;
use std::{env, fs};

use ratatui::buffer::Buffer;

use super::driver::{Driver, Sandbox, at_level};
use super::svg::{FRAME_TIME, svg};
use crate::session::Session;
use crate::session::testing::{at, choices, next_action};
use crate::tui::Opening;

fn advanced(mut session: Session, moves: usize) -> Driver {
    for _ in 0..moves {
        session.act(next_action(&session).unwrap(), at(0)).unwrap();
    }
    Sandbox::new().resume(session)
}

fn film(screen: &mut Driver, frames: usize) -> Vec<Buffer> {
    (0..frames).map(|_| screen.wait(FRAME_TIME.as_millis() as u64).draw().buffer.clone()).collect()
}

/// Matlab mode's auto-fire, and then a few turns of a duel.
fn tour() -> Vec<Buffer> {
    let mut matlab = Sandbox::new().open(Opening::Play(at_level("matlab", "watery-death")));
    let mut frames = film(matlab.resize(120, 32).press("s pause enter").wait(6000), 90);
    let mut duel = advanced(at_level("classic", "captain").start(at(0)), 40);
    duel.resize(120, 32).wait(132_000);
    for cell in ["f4", "e5", "d5"] {
        frames.extend(film(duel.press(cell), 6));
        frames.extend(film(duel.press("enter"), 8));
        frames.extend(film(duel.press("y"), 30));
    }
    frames
}

#[test]
fn the_pictures_show_todays_screens() {
    let mut python = advanced(choices("python", 3).start(at(0)), 15);
    let pictures = [
        ("tour", tour()),
        ("menu", vec![Sandbox::new().open(Opening::Menu).resize(120, 30).buffer.clone()]),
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
