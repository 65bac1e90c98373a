//! Bytes that arrive joined, split or doubled, as they do under tmux and GNU screen and over a slow link.

use std::thread;
use std::time::Duration;

use crate::player::{PROGRAM, Player};
use crate::pty::Pty;

/// A click on C3 and its release, and a movement to that cell.
const CLICK: &str = "\x1b[<0;14;7M\x1b[<0;14;7m";
const HOVER: &str = "\x1b[<35;14;7M";

fn start(player: &Player, environment: &[(&str, &str)]) -> Pty {
    let mut game = Pty::start(PROGRAM, "play python --size 10x10 --seed 2", player.home.path(), environment);
    game.wait_for("Plays").finish_frame();
    game
}

fn still_player() -> Player {
    Player::new().with_file("settings.toml", "motion = false")
}

/// Sends `keys` and Enter to a new game, and gives the screen once it asks about a shot or is paused.
fn screen_after(keys: &[&str]) -> String {
    let player = still_player();
    let mut game = start(&player, &[]);
    for piece in keys {
        game.send(piece);
        thread::sleep(Duration::from_millis(5));
    }
    let has_answered =
        |screen: &vt100::Screen| ["Fire at", "Paused"].iter().any(|text| screen.contents().contains(text));
    game.wait_until("answer", has_answered).finish_frame().text()
}

#[test]
fn esc_joined_to_a_sequence_is_esc_and_then_that_input() {
    let hover = format!("\x1b{HOVER}");
    for (joined, cell) in [("\x1b\x1b[B", "B1"), ("\x1b\x1bOC", "A2"), (&hover, "C3"), ("\x1b\x1b[15~", "A1")]
    {
        let player = still_player();
        let mut game = start(&player, &[]);
        game.send("?").wait_for("Help").send(joined).send("\r").wait_for(&format!("Fire at {cell}?"));
    }
}

#[test]
fn esc_joined_to_a_paste_leaves_it_a_paste() {
    let player = still_player();
    let mut game = start(&player, &[]);
    // As keys, these would quit.
    game.send("?").wait_for("Help").send("\x1b\x1b[200~q5\x1b[201~").wait_for("Q5");
    assert!(game.child.try_wait().unwrap().is_none());
}

#[test]
fn ctrl_c_cuts_a_joined_sequence_short() {
    let player = still_player();
    assert_eq!(start(&player, &[]).send("\x1b\x1b[<35;1\x03").exit_status(), 0);
}

#[test]
fn an_arrow_whose_first_byte_comes_early_is_the_arrow_alone() {
    // A busy machine can stretch the pause until the first byte is a real Esc.
    assert!((0..20).any(|_| screen_after(&["\x1b", "[B\r"]).contains("Fire at B1?")));
}

#[test]
fn a_lone_esc_needs_no_other_key() {
    assert!(screen_after(&["\x1b"]).contains("Paused"));
}

#[test]
fn cr_lf_is_one_enter() {
    let player = still_player();
    // A second Enter would fire at A1.
    start(&player, &[]).send("\r\nn/c3\r\n").wait_for("Fire at C3?").send("y").wait_for("Plays          1");
    assert!(!player.moves("unfinished").concat().contains("A1"));
}

#[test]
fn three_wheel_reports_at_once_are_one_step() {
    assert!(screen_after(&[&"\x1b[<65;1;1M".repeat(3), "\r"]).contains("Fire at B1?"));
}

#[test]
fn a_click_that_raises_the_window_only_aims() {
    assert!(screen_after(&[&format!("{CLICK}\x1b[C")]).contains("Fire at C3?"));
    assert!(screen_after(&[&format!("\x1b[I{CLICK}\x1b[C\r")]).contains("Fire at C4?"));
}

#[test]
fn the_mouse_is_left_alone_under_gnu_screen() {
    for (variable, is_captured) in [
        (("STY", "1.pts"), false),
        (("TERM", "screen.xterm-256color"), false),
        (("TERM", "screen-256color"), true),
    ] {
        let player = still_player();
        assert_eq!(start(&player, &[variable]).codes().contains("\x1b[?1000h"), is_captured, "{variable:?}");
    }
}
