//! What happens by itself, and that nothing does when idle.

use std::time::Duration;

use super::driver::{Sandbox, game};
use crate::analysis::Replay;
use crate::session::testing::{at, choices, finish};
use crate::tui::Opening;
use crate::tui::inbox::LoopEvent;
use crate::tui::terminal::Input;

#[test]
fn an_idle_screen_wakes_only_to_move_the_clock() {
    let mut screen = Sandbox::new().open(Opening::Menu);
    assert!(screen.app.deadline() > Some(Duration::from_secs(60)), "the menu waits for midnight");
    screen.press("enter enter enter y");
    assert!(screen.app.deadline() < Some(Duration::from_millis(100)), "the splash is running");
    assert_eq!(screen.wait(1000).app.deadline(), Some(Duration::from_secs(6)));
    assert_eq!(screen.press("esc").app.deadline(), None);
}

#[test]
fn with_motion_off_a_shot_starts_no_effect() {
    assert_eq!(game("python", "enter enter y").app.deadline(), Some(Duration::from_secs(6)));
}

#[test]
fn the_mouse_redraws_only_on_a_new_cell() {
    let mut screen = game("python", "enter");
    let mut cell = screen.find("[.]").unwrap();
    screen.send(Input::Hover(cell));
    for (step, redraws) in [(1, false), (4, true)] {
        cell.x += step;
        screen.app.receive(LoopEvent::Input(Input::Hover(cell)), screen.now);
        assert_eq!(screen.app.needs_frame(), redraws);
    }
}

#[test]
fn the_clock_counts_set_up_and_stops_in_the_pause_menu() {
    let mut screen = game("python", "");
    screen.wait(30_000).press("enter").reads("Elapsed", "0.5");
    screen.press("esc").wait(600_000).press("esc").wait(60_000).reads("Elapsed", "1.5");
}

#[test]
fn auto_fire_starts_within_two_seconds_and_waits_for_popups_and_pauses() {
    let mut screen = game("matlab", "1 s");
    screen.wait(1400).press("u").shows("0 of 4 placed").press("s").wait(1999).reads("Plays", 1);
    screen.press("?").wait(10_000).press("esc").reads("Plays", 1);
    screen.press("space").wait(10_000).reads("Plays", 1).press("right right").reads("Plays", 3);
    screen.press("++ space").wait(300).reads("Plays", 8).reads("Missiles left", 21);
    screen.press("end").reads("Missiles left", 0).shows("You 1, Computer 0");
    screen.press("y end").shows("Congratulations");
}

#[test]
fn the_computers_chance_starts_at_the_exact_figure() {
    for (level, chance) in [("1", "1.0%"), ("2", "26.8%"), ("3", "97.7%")] {
        game("matlab", level).press("s pause enter m").reads("Chance to sink", chance);
    }
}

#[test]
fn a_quick_player_never_waits_for_the_computers_reply() {
    let mut screen = game("classic", "3 s enter a1 enter y a2 enter y a3 enter y");
    screen.reads("Plays", 3).shows("Admiral: ");
}

#[test]
fn a_replay_plays_steps_and_jumps() {
    let replay = Replay::new(finish(choices("python", 7).start(at(0)), at(60)));
    let last = replay.last_position();
    let mut screen = Sandbox::still().open(Opening::Replay(Box::new(replay)));
    screen.wait(1000).reads("Plays", 2).press("left").wait(5000).reads("Plays", 1);
    screen
        .press("end")
        .reads("Plays", last)
        .shows("You Won!")
        .lacks("Used the key")
        .press("home")
        .reads("Plays", 0);
    screen.lacks(" S ").press("k").shows(" S ");
}

#[test]
fn an_enter_that_comes_just_after_the_countdown_does_not_pause_the_fire() {
    let mut screen = game("matlab", "1 s");
    screen.shows("Enter start").wait(4000).press("enter").lacks("paused");
    screen.press("space").shows("paused").press("pause enter").lacks("paused");
}
