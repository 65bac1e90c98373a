//! However the program ends, the terminal is put back and the game is kept.

use std::time::{Duration, Instant};

use rustix::process::Signal;

use crate::player::{PROGRAM, Player};
use crate::pty::Pty;

fn two_shots_in(player: &Player) -> Pty {
    let mut game = player.in_terminal("play python --size 10x10 --seed 2");
    game.wait_for("Plays").fire("b7", 1).fire("c3", 2);
    game
}

#[test]
fn every_exit_that_can_be_caught_restores_the_terminal_and_saves() {
    let exits: [fn(&mut Pty) -> &mut Pty; 6] = [
        |game| game.send("q"),
        |game| game.send("?\x03"),
        |game| game.signal(Signal::INT),
        |game| game.signal(Signal::TERM),
        |game| game.signal(Signal::HUP),
        // An escape sequence that never ends must not hold a signal up.
        |game| game.send("\x1b[200~").signal(Signal::TERM),
    ];
    for exit in exits {
        let player = Player::new();
        let mut game = two_shots_in(&player);
        assert!(game.parser.screen().alternate_screen());
        assert_eq!(exit(&mut game).exit_status(), 0);
        game.assert_restored();
        assert_eq!(player.moves("unfinished").len(), 4);
    }
}

#[test]
fn a_closed_terminal_ends_the_program_with_the_game_saved() {
    let player = Player::new();
    assert!(two_shots_in(&player).hang_up().exit_status() <= 1);
    player.in_terminal("resume").wait_for("Plays          2");
}

#[test]
fn a_killed_game_resumes_in_either_front_end() {
    let player = Player::new();
    let mut game = two_shots_in(&player);
    let give_up = Instant::now() + Duration::from_secs(60);
    let is_saved = |path| std::fs::read_to_string(path).is_ok_and(|text| text.contains("player: C3"));
    while !player.game_files("unfinished").into_iter().any(is_saved) && Instant::now() < give_up {
        game.read(Duration::from_millis(1));
    }
    game.signal(Signal::KILL).exit_status();
    let mut resumed = player.in_terminal("resume");
    resumed.wait_for("Plays          2").fire("d4", 3).send("q").exit_status();
    assert!(player.output("resume", "c3\nd4\n").contains("D4 was already played"));
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    let player = Player::new();
    let mut game = two_shots_in(&player);
    game.send("\x1a").wait_until_stopped().assert_restored();
    game.signal(Signal::CONT).wait_for("Plays          2").fire("d4", 3);
    assert!(game.parser.screen().alternate_screen());
}

#[test]
fn two_copies_keep_off_each_others_games() {
    let player = Player::new();
    let mut first = two_shots_in(&player);
    let mut second = player.in_terminal("play java --seed 2");
    second.wait_for("Plays").fire("a1", 1).send("q").exit_status();
    let mut third = player.in_terminal("resume");
    third.wait_for("Java mode").fire("a2", 2);
    first.fire("d4", 3);
    let fourth = player.run("resume", "");
    assert!(fourth.status == 1 && fourth.err.contains("open in another window"), "{fourth:?}");
    for game in [&mut third, &mut first] {
        assert_eq!(game.send("q").exit_status(), 0);
    }
    player.in_terminal("").wait_for("2 unfinished games").send("\r").wait_for("3 plays").wait_for("2 plays");
}

#[test]
fn a_small_terminal_says_so_and_keeps_the_game() {
    let player = Player::new();
    let mut game = two_shots_in(&player);
    game.send("d4\r").wait_for("Fire at D4?").resize(30, 8).wait_for("too small");
    game.resize(80, 24).wait_for("Fire at D4?").send("y").wait_for("Plays          3");
}

#[test]
fn the_environment_settles_colour_depth_and_character_set() {
    let written = |environment: &[(&str, &str)]| {
        let player = Player::new();
        let mut game = Pty::start(PROGRAM, "play java", player.home.path(), environment);
        game.wait_for("Quit").send("\x04\x03").exit_status();
        String::from_utf8(std::mem::take(&mut game.written)).unwrap()
    };
    let depths = |text: String| ["38;2;", "38;5;", "96m"].map(|code| text.contains(code));
    assert_eq!(depths(written(&[])), [true, false, false]);
    assert_eq!(depths(written(&[("COLORTERM", "")]))[..2], [false, true]);
    assert_eq!(depths(written(&[("COLORTERM", ""), ("TERM", "xterm")])), [false, false, true]);
    assert_eq!(depths(written(&[("NO_COLOR", "1")])), [false; 3]);
    assert!(!written(&[]).is_ascii() && written(&[("LANG", "C")]).is_ascii());
    assert!(!written(&[("TERM", "dumb")]).contains('\x1b'));
}
