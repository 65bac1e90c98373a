//! The program in terminals as they really are. However it ends, the terminal is put back and the game is kept.

use std::time::{Duration, Instant};

use nix::sys::signal::Signal;

use crate::player::{PROGRAM, Player};
use crate::pty::Pty;
use crate::terminal::{BEGIN_FRAME, END_FRAME};

const PYTHON: &str = "play python --size 10x10 --seed 2";

fn two_shots_in(player: &Player) -> Pty {
    fire_twice(player.in_terminal(PYTHON))
}

/// A game at rest, in which only a key brings a frame.
fn at_rest(player: &Player, environment: &[(&str, &str)]) -> Pty {
    std::fs::write(player.home.path().join("settings.toml"), "motion = false").unwrap();
    let mut game = Pty::start(PROGRAM, PYTHON, player.home.path(), environment);
    game.wait_for("Plays").finish_frame();
    game
}

fn fire_twice(mut game: Pty) -> Pty {
    game.wait_for("Plays").fire("b7", 1).fire("c3", 2);
    game
}

#[test]
fn every_exit_that_can_be_caught_restores_the_terminal_and_saves() {
    let exits: [fn(&mut Pty) -> &mut Pty; 9] = [
        |game| game.send("q"),
        |game| game.send("?\x03"),
        |game| game.send("\x1b\x03"),
        // Ctrl-C in kitty's key mode.
        |game| game.send("\x1b[99;5u"),
        |game| game.signal(Signal::SIGQUIT),
        |game| game.signal(Signal::SIGINT),
        |game| game.signal(Signal::SIGTERM),
        |game| game.signal(Signal::SIGHUP),
        // An escape sequence that never ends must not hold a signal up.
        |game| game.send("\x1b[200~").signal(Signal::SIGTERM),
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
fn a_signal_ends_a_game_whose_terminal_has_stopped_reading() {
    let games = [Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM].map(|signal| {
        let player = Player::new();
        let mut game = two_shots_in(&player);
        game.stall().send("\x0c").signal(signal);
        (signal, game, player)
    });
    for (signal, mut game, player) in games {
        assert_eq!(game.exit_status(), 128 + signal as u32);
        assert!(!game.is_raw());
        player.in_terminal("resume").wait_for("Plays          2");
    }
}

#[test]
fn a_signal_ends_a_game_that_cannot_draw_its_first_frame() {
    let player = Player::new();
    let mut game = player.in_script(&format!("read _; exec $GAME {PYTHON}"));
    game.stall().send("\r");
    while !game.is_raw() {
        assert!(game.child.try_wait().unwrap().is_none(), "the game never started");
        game.read(Duration::from_millis(1));
    }
    assert_eq!(game.signal(Signal::SIGTERM).exit_status(), 143);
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
    game.signal(Signal::SIGKILL).exit_status();
    let mut resumed = player.in_terminal("resume");
    resumed.wait_for("Plays          2").fire("d4", 3).send("q").exit_status();
    assert!(player.output("resume", "c3\nd4\n").contains("D4 was already played"));
}

#[test]
fn a_closed_terminal_ends_the_program_even_if_no_signal_reaches_it() {
    let player = Player::new();
    let mut shell = fire_twice(player.in_script(&format!("trap : HUP; $GAME {PYTHON}; exit 7")));
    assert_eq!(shell.hang_up().exit_status(), 7);
    assert_eq!(player.moves("unfinished").len(), 4);
}

#[test]
fn ctrl_z_stops_the_whole_job_and_fg_takes_the_terminal_again() {
    for job in [format!("$GAME {PYTHON}"), format!("/bin/sh -c '$GAME {PYTHON}; exit'")] {
        let player = Player::new();
        let mut shell =
            fire_twice(player.in_script_with_jobs(&format!("{job}; echo at the prompt; read _; fg")));
        shell.send("\x1a").wait_for("at the prompt").assert_restored();
        shell.send("\r").wait_until("game", vt100::Screen::alternate_screen).wait_for("Plays").fire("d4", 3);
        assert_eq!(shell.send("q").exit_status(), 0);
    }
}

#[test]
fn a_suspended_game_can_be_ended_from_the_shell_and_is_kept() {
    let player = Player::new();
    let script = format!("$GAME {PYTHON}; echo at the prompt; kill %1; bg; wait %1; echo ended with $?");
    fire_twice(player.in_script_with_jobs(&script)).send("\x1a").wait_for("ended with 143").assert_restored();
    player.in_terminal("resume").wait_for("Plays          2");
}

#[test]
fn ctrl_z_stops_plain_mode_until_fg() {
    let player = Player::new();
    let mut shell = player.in_script_with_jobs(&format!("$GAME --plain {PYTHON}; echo at the prompt; fg"));
    shell.wait_for("Row").send("\x1a").wait_for("at the prompt").send("b7\r").wait_for("Fire at B7?");
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_bring_the_game_back() {
    let player = Player::new();
    two_shots_in(&player).send("\x1a").signal(Signal::SIGTSTP).fire("d4", 3).fire("e5", 4);
    let mut plain = player.in_terminal(&format!("--plain {PYTHON}"));
    plain.wait_for("Row").send("\x1a").wait_for("^Z").send("b7\r").wait_for("Fire at B7?");
}

/// In such a container the session and the process group both have the id 0.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs `unshare` and the right to make a PID namespace"]
fn it_runs_in_a_container_that_hides_its_session() {
    const CONTAINER: &str = "unshare --map-root-user --pid --fork --kill-child";
    let player = Player::new();
    let mut game = fire_twice(player.in_script(&format!("{CONTAINER} $GAME {PYTHON}")));
    assert_eq!(game.send("\x1a").fire("d4", 3).send("q").exit_status(), 0);
    player.in_script(&format!("{CONTAINER} $GAME --plain {PYTHON}")).wait_for("Row");
    let bot = "\"$GAME bot classic\"";
    let mut arena =
        player.in_script(&format!("{CONTAINER} $GAME arena classic cadet {bot} --games 2 --json"));
    assert_eq!(arena.exit_status(), 0);
    assert!(arena.text().replace([' ', '\n'], "").contains(r#""forfeits":[0,0]"#), "{}", arena.text());
}

#[test]
fn a_limit_on_file_size_is_a_failed_write_in_every_command() {
    let player = Player::new();
    let mut game = player.in_script(&format!("ulimit -f 0; exec $GAME {PYTHON}"));
    game.wait_for("Plays").send("/b7\ry").wait_for("Cannot save");
    assert_eq!(game.send("\x03").exit_status(), 0);
    game.assert_restored();
    for command in ["rules", "stats", "manpage", "simulate classic --games 1", "play java"] {
        let mut shell = player.in_script(&format!("ulimit -f 0; exec $GAME {command} >output"));
        assert_eq!(shell.wait_for("File too large").exit_status(), 1, "{command}");
    }
}

#[test]
fn a_terminal_with_no_alternate_screen_is_left_clear() {
    let player = Player::new();
    let mut game = two_shots_in(&player);
    game.send("\x03").exit_status();
    let mut simple = vt100::Parser::default();
    simple.process(String::from_utf8_lossy(&game.written).replace("\x1b[?1049", "\x1b[?0").as_bytes());
    assert!(!simple.screen().contents().contains("Plays"), "{}", simple.screen().contents());
}

#[test]
fn long_bursts_are_read_to_their_end() {
    let player = Player::new();
    let mut game = two_shots_in(&player);
    game.send(&"\x1b[C\x1b[D".repeat(250)).send(&"\x04".repeat(60_000)).fire("d4", 3);
    game.send(&format!("?\x1b[200~{}\x1b[201~\x1b", "q\r".repeat(1 << 16))).fire("e5", 4);
}

#[test]
fn esc_joined_to_the_next_key_is_both() {
    let player = Player::new();
    let mut game = two_shots_in(&player);
    game.send("d4\r").wait_for("Fire at D4?").send("\x1be5\r").wait_for("Fire at E5?");
}

#[test]
fn ctrl_h_erases_and_ctrl_j_enters() {
    let player = Player::new();
    at_rest(&player, &[]).send("/b7\x085\n").wait_for("Fire at B5?");
}

#[test]
fn the_keypad_is_set_to_digits_and_its_other_codes_do_nothing() {
    let player = Player::new();
    let mut game = at_rest(&player, &[]);
    assert!(game.codes().contains("\x1b>"));
    // In application mode the keypad's 1 sends a sequence that ends in q.
    game.send("\x1bOq").fire("d4", 1);
}

#[test]
fn a_frame_is_synchronized_and_a_repaint_asks_the_terminal_nothing() {
    let player = Player::new();
    let mut game = at_rest(&player, &[]);
    let before = game.text();
    game.parser.process(b"\x1b[2Jrubbish");
    let frame = game.frame_after("\x0c");
    assert!(frame.starts_with(BEGIN_FRAME) && frame.matches(END_FRAME).count() == 1, "{frame:?}");
    assert_eq!(game.text(), before);
    assert!(!game.codes().contains("\x1b[6n"));
}

#[test]
fn an_aiming_move_is_one_small_frame() {
    let player = Player::new();
    let mut game = at_rest(&player, &[]);
    for arrow in ["\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"] {
        let frame = game.frame_after(arrow);
        assert!(frame.len() < 1000 && frame.matches(BEGIN_FRAME).count() == 1, "{}: {frame:?}", frame.len());
    }
}

#[test]
fn a_mouse_report_with_a_coordinate_of_0_does_nothing() {
    let player = Player::new();
    at_rest(&player, &[]).send("\x1b[<0;0;0M").fire("d4", 1);
}

#[test]
fn a_mouse_that_stays_off_every_cell_draws_nothing() {
    let player = Player::new();
    let mut game = at_rest(&player, &[]);
    let start = game.written.len();
    for _ in 0..20 {
        game.send("\x1b[<35;1;1M\x1b[<35;1;2M");
    }
    game.send("?").wait_until("help", |screen| screen.contents().contains("Help")).finish_frame();
    assert_eq!(String::from_utf8_lossy(&game.written[start..]).matches(BEGIN_FRAME).count(), 1);
}

/// The main thread may wake to move the clock on, so this watches the menu.
#[cfg(target_os = "linux")]
#[test]
fn no_thread_wakes_while_the_player_is_idle() {
    let player = Player::new().with_file("settings.toml", "motion = false");
    let mut menu = player.in_terminal("");
    menu.wait_for("Python mode").frame_after("\x1b[B");
    let threads = format!("/proc/{}/task", menu.child.process_id().unwrap());
    let activity = || -> Vec<String> {
        let statuses = std::fs::read_dir(&threads).unwrap().flatten();
        let statuses =
            statuses.filter_map(|thread| std::fs::read_to_string(thread.path().join("status")).ok());
        let statuses: String = statuses.collect();
        let lines =
            statuses.lines().filter(|line| line.starts_with("State") || line.contains("ctxt_switches"));
        lines.map(String::from).collect()
    };
    // The threads may still be settling at first.
    let sleeps_through_a_second = |_| {
        let before = activity();
        std::thread::sleep(Duration::from_millis(1100));
        before == activity() && !before.concat().contains("running")
    };
    assert!((0..20).any(sleeps_through_a_second), "{:?}", activity());
}

#[test]
fn a_game_that_was_stopped_unawares_sets_the_terminal_up_again() {
    let player = Player::new();
    let mut game = at_rest(&player, &[]);
    game.signal(Signal::SIGSTOP).parser = vt100::Parser::default();
    game.signal(Signal::SIGCONT).wait_for("Plays").fire("d4", 1);
    let screen = game.parser.screen();
    assert!(screen.alternate_screen() && screen.hide_cursor() && screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::AnyMotion);
    assert_eq!(game.codes().matches("\x1b[?1004h").count(), 2);
}

#[test]
fn without_colour_bold_and_reverse_still_show_and_glyphs_mark_the_aim() {
    let player = Player::new();
    let mut game = at_rest(&player, &[("NO_COLOR", "1")]);
    let cells: Vec<_> = cells(game.parser.screen()).collect();
    assert!(cells.iter().any(|cell| cell.bold()) && cells.iter().any(|cell| cell.inverse()));
    assert!(cells.iter().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
    let aim = |game: &Pty| game.text().find("[");
    let before = aim(&game);
    game.frame_after("\x1b[C");
    assert!(aim(&game) > before, "{}", game.text());
}

fn cells(screen: &vt100::Screen) -> impl Iterator<Item = &vt100::Cell> {
    (0..24).flat_map(move |row| (0..80).map(move |column| screen.cell(row, column).unwrap()))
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
    // Whether there is an RGB colour, one of the 256 beyond the basic 16, and any of the 256.
    let depths = |text: String| {
        let index = |rest: &str| rest.split([';', 'm']).next().unwrap().parse::<u8>().unwrap();
        let highest = text.split("38;5;").skip(1).map(index).max();
        [text.contains("38;2;"), highest >= Some(16), highest.is_some()]
    };
    assert_eq!(depths(written(&[])), [true, false, false]);
    assert_eq!(depths(written(&[("COLORTERM", "")])), [false, true, true]);
    let screen_in_iterm =
        [("STY", "1.pts"), ("TERM_PROGRAM", "iTerm.app"), ("TERM_PROGRAM_VERSION", "3.5.0")];
    assert_eq!(depths(written(&screen_in_iterm)), [false, true, true]);
    assert_eq!(
        depths(written(&[("COLORTERM", ""), ("TERM_PROGRAM", "Apple_Terminal")])),
        [false, true, true]
    );
    assert_eq!(depths(written(&[("COLORTERM", ""), ("TERM", "xterm")])), [false, false, true]);
    assert_eq!(depths(written(&[("NO_COLOR", "1")])), [false; 3]);
    assert!(!written(&[]).is_ascii() && written(&[("LANG", "C")]).is_ascii());
    assert!(!written(&[("LANG", "en_IN")]).is_ascii());
    assert!(!written(&[("TERM", "dumb")]).contains('\x1b'));
}

#[test]
fn the_ascii_setting_overrules_the_locale_both_ways() {
    for (setting, locale, is_ascii) in
        [("true", "C.UTF-8", true), ("false", "C", true), ("'never'", "C", false)]
    {
        let player = Player::new().with_file("settings.toml", format!("ascii = {setting}"));
        let mut game = Pty::start(PROGRAM, PYTHON, player.home.path(), &[("LANG", locale)]);
        assert_eq!(game.wait_for("quit").text().is_ascii(), is_ascii, "{setting} in {locale}");
    }
}

#[test]
fn the_linux_console_gets_only_colours_and_corners_that_it_has() {
    let player = Player::new();
    let mut game = Pty::start(PROGRAM, PYTHON, player.home.path(), &[("TERM", "linux")]);
    let screen = game.wait_for("Plays").send("b7\r").wait_for("Fire at B7?").wait_for("┘").parser.screen();
    assert!(!screen.contents().contains(['╭', '╮', '╰', '╯', '━']));
    for cell in cells(screen) {
        assert!(matches!(cell.fgcolor(), vt100::Color::Idx(0..16) | vt100::Color::Default), "{cell:?}");
        assert!(matches!(cell.bgcolor(), vt100::Color::Idx(0..8) | vt100::Color::Default), "{cell:?}");
    }
}
