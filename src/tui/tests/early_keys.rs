//! Keys that come while the screen is behind the game, or just as it catches up.

use std::time::Duration;

use proptest::prelude::*;

use super::driver::{Driver, Sandbox, at_level, game};
use crate::engine::testing::cases;
use crate::engine::{Action, Side};
use crate::live::testing::DiskState;
use crate::session::Session;
use crate::session::testing::{at, choices, next_action, unhit_cells};
use crate::storage::read_game;
use crate::tui::Opening;
use crate::tui::terminal::{Direction, Input, Key};

/// A hunt with `spared` cells unhit, in which a shot at one of them has been asked about.
fn about_to_hit(name: &str, spared: usize) -> Driver {
    let mut session = choices(name, 7).start(at(0));
    while unhit_cells(&session).len() > spared {
        session.act(Action::Fire(vec![unhit_cells(&session)[0]]), at(0)).unwrap();
    }
    let target = unhit_cells(&session)[0];
    Sandbox::new().resume(session).after(&format!("pause {target} enter"))
}

/// A round of Matlab mode that the computer will lose, with one missile left.
fn before_last_missile() -> Driver {
    let mut session = at_level("matlab", "easy-as-pie").start(at(0));
    while session.game().missiles_left(Side::Opponent) > Some(1) {
        session.act(next_action(&session).unwrap(), at(0)).unwrap();
    }
    Sandbox::new().resume(session)
}

/// Ends the program, and gives what it prints, and the sandbox.
fn quit(screen: Driver) -> (String, Sandbox) {
    screen.sandbox.disk.set(DiskState::Working);
    (screen.app.close(screen.now).unwrap_or_default(), screen.sandbox)
}

fn stored_games(sandbox: &Sandbox) -> Vec<Session> {
    let games = sandbox.storage().games().all().games;
    games.iter().map(|stored| read_game(&stored.path).unwrap()).collect()
}

fn type_slowly(screen: &mut Driver, text: &str, gap_ms: u64) {
    for character in text.chars() {
        screen.send(Input::from_char(character).unwrap()).wait(gap_ms);
    }
}

#[test]
fn a_row_that_is_off_the_board_is_refused_and_uses_no_aid() {
    for cell in ["k5", "m3", "t2", "K10"] {
        for (name, opening) in
            [("python", "enter"), ("python", "enter b7 enter"), ("java", ""), ("classic", "1 s enter")]
        {
            let mut screen = game(name, opening);
            type_slowly(&mut screen, &format!("{cell}\r"), 300);
            screen.shows("Invalid input").lacks("Aided").lacks("Key shown").lacks("Quit?");
            assert!(!stored_games(&screen.close()).iter().any(Session::is_assisted), "{name}, {cell}");
        }
    }
}

#[test]
fn a_hotkey_waits_for_a_digit_only_on_its_first_use_and_tab_never_does() {
    let k = || Input::Key(Key::Char('k'));
    let mut screen = game("python", "enter");
    screen.send(k()).wait(329).lacks(" S ").wait(1).shows(" S ");
    screen.send(k()).lacks(" S ").send(k()).shows(" S ");
    game("python", "enter").send(Input::Key(Key::Tab)).shows(" S ");
    game("python", "enter").send(k()).press("right").shows(" S ");
}

#[test]
fn a_digit_takes_back_a_hotkey_that_acted_at_once() {
    game("python", "enter k k pause k5 enter").shows("Row must be").lacks(" S ");
    game("python", "enter m m pause m5 enter").shows("Row must be").lacks("highest");
    game("matlab", "1 s5 enter").shows("Row must be").shows("0 of 4 placed");
    game("classic", "1 s5 enter").shows("Row must be").shows("0 of 5 placed");
}

#[test]
fn no_error_hides_that_an_aid_was_used() {
    game("python", "enter k pause 5 enter").shows("Invalid input").shows("Key shown");
    game("python", "enter m pause 3 enter").shows("Invalid input").shows("Aided");
}

#[test]
fn quitting_under_the_last_missile_keeps_the_game_for_continue() {
    let mut flights = 0;
    for delay in (0..1400).step_by(100) {
        let mut screen = before_last_missile();
        flights += usize::from(screen.wait(delay).find("play on?").is_none());
        let (_, sandbox) = quit(screen.after("q"));
        sandbox.open(Opening::Menu).shows("Continue");
    }
    assert!((6..14).contains(&flights), "some keys come before the landing, and some after");
}

#[test]
fn no_key_skips_an_ending_while_its_missile_flies_or_just_after() {
    for delay in [0, 100, 200, 800] {
        for key in ["r", "v", "esc", "enter", "?"] {
            let mut screen = about_to_hit("python", 1).after("y");
            screen.wait(delay).press(key).wait(2000);
            if key == "?" && delay >= 200 {
                screen.press("esc");
            }
            screen.shows("You Won!").shows("play again").lacks("Paused");
        }
        let mut screen = about_to_hit("python", 1).after("y");
        screen.wait(delay).press("q");
        assert_eq!(quit(screen).0, "You Won! You sank every ship in 9 plays and 0.0 minutes.");
    }
    assert_eq!(quit(about_to_hit("python", 1).after("y pause q")).0, "", "a result is said once");
}

#[test]
fn a_key_that_was_pressed_on_the_screen_before_uses_no_aid() {
    for keys in ["\ty", "ty\ry"] {
        let mut screen = game("classic", "1 s pause");
        screen.sandbox.disk.set(DiskState::Stalled);
        type_slowly(screen.press("enter"), keys, 0);
        screen.sandbox.disk.set(DiskState::Working);
        screen.settle().wait(1000).reads("Plays", 0).lacks("Aided");
    }
}

#[test]
fn a_game_that_could_not_be_saved_is_not_dropped_without_a_question() {
    let unsaved_win = || {
        let screen = about_to_hit("java", 1);
        screen.sandbox.disk.set(DiskState::Full);
        screen.after("y pause")
    };
    let mut screen = unsaved_win();
    screen.press("enter").shows("would be lost").press("pause enter").shows("You Won!");
    screen.press("pause enter y").reads("Plays", 0);
    unsaved_win().press("v pause enter").shows("Try again?").shows("would be lost");

    let mut screen = about_to_hit("java", 2);
    screen.sandbox.disk.set(DiskState::Full);
    screen.press("y pause").pick("Restart").shows("would be lost");
}

/// A moment at which the game is about to run ahead of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Situation {
    Hit(&'static str),
    Win(&'static str),
    LastMissile,
}

/// A key, with what the player could see as they pressed it.
#[derive(Debug)]
struct SeenPress {
    key: Key,
    at: Duration,
    screen: String,
    /// For how long the round's result had been on view.
    result_age: Option<Duration>,
}

impl SeenPress {
    fn is(&self, characters: &str) -> bool {
        match self.key {
            Key::Char(character) => characters.contains(character),
            Key::Enter => characters.contains('\r'),
            Key::Tab => characters.contains('\t'),
            _ => false,
        }
    }

    fn follows_a_read_result(&self) -> bool {
        self.result_age >= Some(Duration::from_millis(700 - TICK_MS))
    }
}

const TICK_MS: u64 = 50;

fn any_key() -> impl Strategy<Value = Key> {
    let named = [Key::Enter, Key::Esc, Key::Tab, Key::End, Key::Home, Key::Backspace, Key::F1];
    let arrows = [Direction::Up, Direction::Down, Direction::Right].map(Key::Arrow);
    prop_oneof![
        3 => prop::sample::select([&named[..], &arrows].concat()),
        5 => prop::sample::select("  qqrvkmtynw125".chars().collect::<Vec<_>>()).prop_map(Key::Char),
        1 => prop::char::range(' ', '~').prop_map(|character| Key::Char(character.to_ascii_lowercase())),
    ]
}

/// Presses each key after its number of ticks, with the disk stalled for the first `stalled_ticks`.
fn press_at_moments(screen: &mut Driver, stalled_ticks: u64, keys: Vec<(u64, Key)>) -> Vec<SeenPress> {
    let mut presses = Vec::new();
    let mut result_since = None;
    let mut tick = 0;
    for (ticks, key) in keys {
        for _ in 0..ticks {
            tick += 1;
            if tick == stalled_ticks {
                screen.sandbox.disk.set(DiskState::Working);
            }
            screen.settle().wait(TICK_MS);
            if screen.find("You Won!").is_some() {
                result_since.get_or_insert(screen.now.running);
            }
        }
        let at = screen.now.running;
        presses.push(SeenPress {
            key,
            at,
            screen: screen.text(),
            result_age: result_since.map(|since| at - since),
        });
        if screen.send(Input::Key(key)).app.is_quitting() {
            break;
        }
        if screen.find("You Won!").is_some() {
            result_since.get_or_insert(at);
        }
    }
    presses
}

proptest! {
    #![proptest_config(cases(250))]

    #[test]
    fn no_key_does_more_than_it_meant_on_the_screen_that_was_showing(
        situation in prop::sample::select(vec![
            Situation::Hit("python"), Situation::Hit("java"), Situation::Win("python"), Situation::Win("java"),
            Situation::LastMissile, Situation::LastMissile,
        ]),
        stalled_ticks in prop_oneof![Just(0), 1..24_u64],
        keys in prop::collection::vec((prop_oneof![0..3_u64, 0..20_u64], any_key()), 1..5),
    ) {
        let mut screen = match situation {
            Situation::Hit(name) => about_to_hit(name, 4),
            Situation::Win(name) => about_to_hit(name, 1),
            Situation::LastMissile => before_last_missile(),
        };
        if stalled_ticks > 0 {
            screen.sandbox.disk.set(DiskState::Stalled);
        }
        if situation != Situation::LastMissile {
            screen.press("y");
        }
        let presses = press_at_moments(&mut screen, stalled_ticks, keys);
        screen.sandbox.disk.set(DiskState::Working);
        if !screen.app.is_quitting() {
            screen.settle().wait(2000);
        }
        let has_read_result = presses.iter().any(SeenPress::follows_a_read_result);
        let is_result_on_view = screen.find("You Won!").or(screen.find("Esc close")).is_some();
        let has_quit = screen.app.is_quitting();
        let (printed, sandbox) = quit(screen);
        let games = stored_games(&sandbox);

        let asks_for_aid = |(index, press): (usize, &SeenPress)| {
            let starts_cell = presses.get(index + 1).is_some_and(|next| {
                next.is("0123456789") && next.at - press.at <= Duration::from_millis(330)
            });
            let is_in_pause_menu = press.screen.contains("Paused");
            let is_hotkey = press.is("\t") || (press.is("kmt") && !starts_cell);
            (is_hotkey && !press.screen.contains("play again")) || (is_in_pause_menu && press.is("\r kmt"))
        };
        let is_aided = games.iter().any(Session::is_assisted);
        prop_assert!(!is_aided || presses.iter().enumerate().any(asks_for_aid), "{presses:#?}");

        let shots: usize = games.iter().map(|session| session.game().plays(Side::Player)).sum();
        let is_finished = games.iter().any(|session| session.game().is_over());
        let asks_to_leave = |press: &SeenPress| press.is("n") && press.screen.contains("play on?");
        match situation {
            Situation::Hit(name) => {
                // A shot takes a key that asks its question, and another that answers it.
                let confirming = presses.iter().skip_while(|press| !press.is("\r ")).skip(1);
                let shots_before = choices(name, 7).rules.fleet_area() - 3;
                prop_assert!(shots <= shots_before + confirming.filter(|press| press.is("\r ys1")).count());
                prop_assert!(!is_finished, "{presses:#?}");
            }
            Situation::Win(name) if !has_read_result => {
                prop_assert_eq!(shots, choices(name, 7).rules.fleet_area());
                let is_told = if has_quit { printed.contains("You Won!") } else { is_result_on_view };
                prop_assert!(is_told, "{presses:#?}");
            }
            Situation::Win(_) => prop_assert!(is_finished),
            Situation::LastMissile => {
                prop_assert!(!is_finished || has_read_result || presses.iter().any(asks_to_leave), "{presses:#?}");
            }
        }
    }
}
