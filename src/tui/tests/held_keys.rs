//! A held or doubled key never carries out an irreversible next step, and moves typed ahead still work.

use super::driver::{Driver, Sandbox, game, two_people};
use crate::live::testing::DiskState;
use crate::tui::inbox::LoopEvent;
use crate::tui::terminal::{Input, Key};

/// As a keyboard does it: one press, a delay, and then repeats for more than a second.
fn hold<'a>(screen: &'a mut Driver, key: &str) -> &'a mut Driver {
    screen.press(key).wait(660);
    for _ in 0..15 {
        screen.press(key).wait(90);
    }
    screen
}

fn without_questions() -> Sandbox {
    Sandbox::still().with_file("settings.toml", "confirm_moves = false\nmotion = false")
}

#[test]
fn a_held_key_does_not_skip_a_victory() {
    for key in ["enter", "space"] {
        for sandbox in [Sandbox::still(), without_questions()] {
            let mut screen = sandbox.play("java");
            while screen.find("You Won!").is_none() {
                hold(screen.press("t"), key);
            }
            screen.shows("Let go").wait(1000).lacks("Let go").press(key).reads("Plays", 0);
        }
    }
}

#[test]
fn a_held_key_does_not_fire_in_the_game_that_it_started() {
    for sandbox in [Sandbox::still(), without_questions()] {
        hold(&mut sandbox.play("python"), "enter").reads("Plays", 0);
    }
}

#[test]
fn a_held_key_does_not_pass_a_hand_over() {
    let mut screen = two_people("enter pause enter s");
    hold(&mut screen, "enter")
        .shows("Player 2, place your fleet")
        .press("pause enter s enter pause enter a1");
    hold(&mut screen, "enter").reads("Plays", 1).shows("end your turn").wait(1000);
    hold(&mut screen, "enter").shows("Pass the keyboard").wait(1000);
    hold(&mut screen, "enter").reads("Plays", 0);
}

#[test]
fn a_held_key_neither_accepts_a_fleet_nor_starts_the_countdown() {
    hold(&mut game("classic", "1"), "enter").shows("5 of 5 placed");
    hold(&mut game("matlab", "1"), "enter").shows("3 of 4 placed");
}

#[test]
fn a_doubled_key_does_not_answer_the_question_that_it_raised() {
    let mut screen = game("python", "enter a1 enter y esc up up up up up");
    screen.shows("► Resign").press("enter enter").shows("Resign?").press("space").shows("You gave up");
}

#[test]
fn a_cell_that_is_typed_on_into_a_defeat_does_not_skip_it() {
    let mut screen = game("classic", "1 s enter pause");
    screen.pick("Resign").press("y j").wait(200).press("1").wait(200).press("enter");
    screen.shows("Cadet wins").press("pause enter").shows("0 of 5 placed");
}

#[test]
fn nothing_that_is_typed_ahead_leaves_an_ending_unread() {
    for typed in ["1 c enter 2 enter", "c3 enter y", "space", "pause es enter"] {
        just_won().press(typed).shows("You Won!").press("pause y enter").reads("Plays", 0);
    }
    game("matlab", "1 s enter end key").shows("play on?").press("pause no enter").shows("Its accuracy");
}

fn just_won() -> Driver {
    let mut screen = game("java", "");
    while screen.find("You Won!").is_none() {
        screen.press("t enter y");
    }
    screen
}

#[test]
fn an_ending_is_guarded_for_700_ms_which_neither_a_refused_nor_a_stray_key_prolongs() {
    let mut screen = just_won();
    screen.wait(699).press("space x").shows("You Won!").wait(1).press("enter").reads("Plays", 0);
}

#[test]
fn tapping_twice_a_second_gets_past_an_ending() {
    let mut screen = just_won();
    screen.wait(500).press("enter").wait(500).shows("You Won!").press("enter").wait(150).reads("Plays", 0);
}

#[test]
fn a_key_that_is_held_from_just_after_an_ending_does_not_skip_it() {
    for after in [0, 100, 400, 699] {
        hold(just_won().wait(after), "enter").wait(1000).shows("You Won!");
    }
}

#[test]
fn a_move_that_is_typed_ahead_does_not_pass_a_hand_over() {
    let mut screen = two_people("enter pause enter s enter pause enter s enter pause enter");
    screen.press("a1 enter y").shows("end your turn").lacks("'s turn");
    screen.press("b2 enter y c3 enter y space").shows("Pass the keyboard");
}

#[test]
fn help_pause_and_aiming_do_not_wait_for_the_game() {
    let mut screen = game("classic", "3 s enter pause");
    screen.sandbox.disk.set(DiskState::Stalled);
    for (keys, shown) in [("a1\ryb7", "B7_"), ("?", "Esc close"), ("\r\x1b\x1b", "Paused")] {
        for c in keys.chars() {
            let key = match c {
                '\r' => Key::Enter,
                '\x1b' => Key::Esc,
                _ => Key::Char(c),
            };
            screen.app.receive(LoopEvent::Input(Input::Key(key)), screen.now);
        }
        screen.draw().shows(shown);
    }
    screen.sandbox.disk.set(DiskState::Working);
}

#[test]
fn the_rest_of_a_typed_yes_is_not_taken_for_a_cell() {
    game("python", "enter a1 enter yes enter").reads("Plays", 1).lacks("Invalid").lacks("Fire at");
    game("python", "enter a1 enter y e5 enter").shows("Fire at E5?");
}

#[test]
fn moves_typed_ahead_all_land_behind_a_save_and_the_computers_turn() {
    let typed = "a1\r\rb2\ryc\r3\r\r";
    let keys = || typed.chars().map(|c| Input::Key(if c == '\r' { Key::Enter } else { Key::Char(c) }));
    let mut patient = game("classic", "3 s enter pause");
    for key in keys() {
        patient.send(key);
    }

    let mut hasty = game("classic", "3 s enter pause");
    hasty.sandbox.disk.set(DiskState::Stalled);
    for key in keys() {
        hasty.app.receive(LoopEvent::Input(key), hasty.now);
    }
    hasty.draw().reads("Plays", 0);
    hasty.sandbox.disk.set(DiskState::Working);
    assert_eq!(hasty.settle().reads("Plays", 3).buffer, patient.buffer);
}

#[test]
fn a_tip_from_the_pause_menu_waits_for_the_computers_shot() {
    let mut screen = without_questions().play("classic").after("3 s enter pause m y enter");
    screen.pick("Tip").lacks("Tip:").wait(1000).shows("Tip:").reads("Plays", 1);
}

#[test]
fn ctrl_c_does_not_wait_for_the_game() {
    let mut screen = game("classic", "3 s enter pause");
    screen.sandbox.disk.set(DiskState::Stalled);
    for input in
        [Input::Key(Key::Enter), Input::Key(Key::Char('y')), Input::Key(Key::Enter), Input::Interrupt]
    {
        screen.app.receive(LoopEvent::Input(input), screen.now);
    }
    assert!(screen.app.is_quitting());
    screen.sandbox.disk.set(DiskState::Working);
}
