//! The pace of a replay, and its time.

use super::driver::{Driver, Sandbox, at_level};
use crate::analysis::Replay;
use crate::engine::Answer;
use crate::session::Session;
use crate::session::testing::{at, choices, finish};
use crate::tui::Opening;

const TICK: u64 = 10;

fn defence() -> Session {
    finish(at_level("matlab", "watery-death").start(at(0)), at(60))
}

fn watch(sandbox: Sandbox) -> Driver {
    sandbox.open(Opening::Replay(Box::new(Replay::new(defence()))))
}

/// Waits for a move to come on view, and gives the milliseconds that it took.
fn wait_for_move(screen: &mut Driver, number: usize) -> u64 {
    let shown = format!("move {number} of");
    TICK * (1..500).find(|_| screen.wait(TICK).find(&shown).is_some()).unwrap()
}

#[test]
fn a_missile_flies_before_the_cell_changes_and_a_step_does_not_wait_for_it() {
    let mut screen = watch(Sandbox::new());
    let still = screen.buffer.clone();
    assert_ne!(screen.wait(700).shows("move 0 of").buffer, still);
    screen.press("right").shows("move 1 of").wait(5000).shows("move 1 of");
    assert_eq!(screen.app.deadline(), None);
}

#[test]
fn a_hit_is_held_longer_than_a_miss() {
    let (mut screen, session) = (watch(Sandbox::new()), defence());
    let gaps: Vec<u64> = (1..=6).map(|number| wait_for_move(&mut screen, number)).collect();
    let log = session.game().log();
    let gap_after = |is_hit: bool| {
        let fits =
            |&index: &usize| (log[index].1.answer != Answer::Miss) == is_hit && !log[index + 1].1.certain;
        gaps[(0..5).find(fits).unwrap() + 1]
    };
    assert!(gap_after(true) >= gap_after(false) + 300, "{gaps:?}");
}

#[test]
fn without_motion_the_moves_come_evenly_and_nothing_flies() {
    let mut screen = watch(Sandbox::new().with_file("settings.toml", "motion = false"));
    let still = screen.buffer.clone();
    assert_eq!(screen.wait(440).buffer, still);
    assert_eq!(
        [1, 2, 3, 4, 5, 6].map(|number| wait_for_move(&mut screen, number)),
        [10, 450, 450, 450, 450, 450]
    );
}

#[test]
fn only_the_last_move_has_a_time() {
    for name in ["python", "classic"] {
        let replay = Replay::new(finish(choices(name, 7).start(at(0)), at(90)));
        let mut screen = Sandbox::still().open(Opening::Replay(Box::new(replay)));
        screen.press("right").shows("Plays").lacks("Elapsed").press("end").reads("Elapsed", "1.5");
        screen.press("left").lacks("Elapsed");
    }
}
