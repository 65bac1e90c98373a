//! What keys, the mouse and pasted text do, and what they must not.

use super::driver::{Sandbox, game};
use crate::tui::Opening;
use crate::tui::terminal::Input;

#[test]
fn a_first_timer_reaches_a_board_in_two_keys() {
    Sandbox::still().open(Opening::Menu).press("enter enter").shows("Enter fires").reads("Plays", 0);
}

#[test]
fn a_wrong_size_is_told_so_and_asked_again() {
    let mut screen = game("python", "8 enter");
    screen.shows("incorrect: the board must be 10x10").press("10 enter 10 enter").reads("Plays", 0);
}

#[test]
fn errors_repeats_and_cancelled_moves_cost_no_play() {
    let mut screen = game("python", "enter b7 enter");
    screen.shows("Fire at B7?").press("n").reads("Plays", 0);
    screen.press("enter y").reads("Plays", 1);
    screen.press("enter").shows("B7 was already played");
    screen.press("/z1 enter").shows("Row must be a letter from A to J");
    screen.press("a11 enter").shows("Column must be a number from 1 to 10").reads("Plays", 1);
}

#[test]
fn the_cursor_starts_at_a1_and_wraps() {
    game("python", "enter enter").shows("Fire at A1?").press("n left up enter").shows("Fire at J10?");
}

#[test]
fn caps_lock_changes_nothing() {
    let keys = "b7 /c3 k m m";
    let [lower, upper] = [keys.to_owned(), keys.to_uppercase()].map(|keys| {
        let mut screen = game("python", "enter");
        for word in keys.split(' ') {
            screen.press(word).press(if word.len() > 1 { "enter Y" } else { "" });
        }
        screen.reads("Plays", 2).shows("Key shown").text()
    });
    assert_eq!(lower, upper);
}

#[test]
fn key_typed_for_the_row_or_the_column_shows_the_ships_and_leaves_no_text() {
    for keys in ["k", "tab", "key", "KEY enter", "bkey", "/key enter"] {
        let mut screen = game("python", "enter");
        screen.lacks(" S ").press(keys).shows(" S ").lacks("Cell:").lacks("Fire at").reads("Plays", 0);
        screen.press("tab").lacks(" S ");
    }
}

#[test]
fn only_enter_and_space_fire() {
    let sandbox = || Sandbox::new().with_file("settings.toml", "confirm_moves = false\nmotion = false");
    let mut screen = sandbox().play("python").after("enter");
    for typed in ('!'..='~').filter(|typed| !"qQ".contains(*typed)) {
        screen.press(&format!("{typed} esc"));
        if screen.find("Paused").is_some() {
            screen.press("esc");
        }
        screen.reads("Plays", 0);
    }
    screen.press("a1 enter right space").reads("Plays", 2);
}

#[test]
fn pasted_text_is_never_a_command() {
    let mut screen = game("python", "enter");
    screen.send(Input::Paste("b7\ny\nq\x1b[2J".into())).shows("Cell:").reads("Plays", 0);
    assert!(!screen.app.is_quitting() && !screen.text().contains('\x1b'));
    screen.press("esc").send(Input::Paste(" c4\n".into())).press("enter").shows("Fire at C4?");
    screen.send(Input::Paste("y".into())).lacks("Fire at").reads("Plays", 0);
}

#[test]
fn a_click_aims_by_row_and_column_and_a_second_confirms() {
    let mut screen = game("python", "enter");
    let b7 = screen.place_of("B7");
    screen.send(Input::Click(b7)).shows("Fire at B7?").send(Input::Click(b7)).reads("Plays", 1);
}

#[test]
fn the_question_in_a_duel_covers_neither_the_target_nor_the_figures() {
    for (columns, rows) in [(60, 20), (80, 24), (120, 40)] {
        let mut screen = game("classic", "1 s enter pause");
        screen.resize(columns, rows);
        for cell in ["a1", "a10", "e5", "j1", "j10"] {
            screen.press(cell).press("enter").shows("Fire at").shows("Plays").shows("Elapsed").shows("[.]");
            screen.press("n");
        }
    }
}

#[test]
fn the_question_offers_to_stop_asking_under_these_rules_alone() {
    let mut screen = game("java", "b2 enter s");
    screen.reads("Plays", 1).press("c2 enter").reads("Plays", 2);
    let mut screen = screen.close().play("python").after("enter b7 enter");
    screen
        .shows("Fire at B7?")
        .press("n")
        .pick("Settings")
        .shows("on, except java")
        .click("Confirm moves")
        .lacks("except");
    let sandbox = screen.close();
    assert!(sandbox.storage().settings().load().0.confirm_moves);
    sandbox.play("java").press("b2 enter").shows("Fire at B2?");
}

#[test]
fn arrows_enter_and_esc_reach_every_action() {
    let mut screen = game("classic", "enter esc down down enter");
    screen.shows("5 of 5 placed").press("pause enter esc down enter left enter pause").shows("Key shown");
}

#[test]
fn hjkl_aim_and_do_nothing_else() {
    let mut screen = Sandbox::new().with_file("settings.toml", "hjkl = true").play("python");
    screen.press("enter jjjkllh enter").shows("Fire at C2?").press("n /h1 enter").shows("Fire at H1?");
    screen.lacks("Key shown");
}

#[test]
fn the_turn_menu_takes_1_and_2_only_and_a_win_resets_the_board() {
    let mut screen = game("java", "3");
    screen.shows("Invalid input").press("2").shows("Quit?").press("n f1 enter").shows("Invalid input");
    while screen.find("You Won!").is_none() {
        screen.press("t enter y");
    }
    screen.press("pause enter").reads("Plays", 0).lacks("*").shows("1. Fire Shot");
}

#[test]
fn a_start_cell_without_room_says_why_and_undo_takes_a_ship_back() {
    let mut screen = game("matlab", "1 i9 enter");
    screen.shows("The Battleship").shows("0 of 4 placed").press("a1 enter").shows("1 of 4 placed");
    screen.press("s").shows("4 of 4 placed").press("u").shows("1 of 4 placed");
}

#[test]
fn a_salvo_is_marked_unmarked_and_confirmed() {
    let mut screen = game("salvo", "1 s enter a1 enter a2 enter a1 enter");
    screen.shows("1 of 5 marked").press("q").shows("not the targets").press("n");
    screen.press("b1 enter c1 enter d1 enter e1 enter").shows("Fire at A2, B1, C1, D1, E1?");
    screen.press("y").reads("Plays", 5);
}

#[test]
fn a_game_that_cannot_be_saved_says_so_plays_on_and_is_not_quit_by_one_key() {
    let mut screen = Sandbox::still().with_file("unfinished", "in the way").play("python");
    screen.press("enter enter y").shows("Cannot save");
    screen.press("right enter y").reads("Plays", 2).shows("NOT SAVED").press("q").shows("would be lost");
    assert!(!screen.app.is_quitting());
}

#[test]
fn continue_restores_the_game_and_a_new_one_leaves_it_be() {
    let mut first = game("python", "enter b7 enter y");
    let before = first.wait(30_000).reads("Elapsed", "0.5").text();
    let sandbox = first.close().play("java").after("enter y").close();
    let mut screen = sandbox.open(Opening::Menu);
    screen.shows("2 unfinished games").press("enter");
    let row = screen.find("Python mode").unwrap();
    assert_eq!(screen.send(Input::Click(row)).press("b7 esc").text(), before);
}

#[test]
fn a_custom_game_is_saved_to_the_menu_and_an_impossible_one_says_why() {
    let mut screen = Sandbox::still().open(Opening::Menu);
    screen.click("More games").click("Custom game");
    screen.press("down left left left left left left left down left left left left left left left");
    screen.shows("Cannot be played").press("right right right right up right right right");
    screen.lacks("Cannot be played").press("up up enter").shows("Saved, and added to the menu");
    screen.press("esc").click("Play the computer").shows("5 ships on 6x7");
}

#[test]
fn typing_at_the_question_withdraws_the_move() {
    game("java", "1 b3 enter").shows("Fire at B3?").reads("Plays", 0);
    for keys in ["key", "tab"] {
        game("python", "enter b7 enter").press(keys).shows("Key shown").lacks("Fire at").reads("Plays", 0);
    }
}

#[test]
fn a_row_or_a_level_that_is_not_there_is_named_as_the_cause() {
    game("python", "enter z9 enter").shows("Row must be a letter from A to J");
    game("matlab", "7").shows("Choose 1 to 3");
}

#[test]
fn a_typed_salvo_is_taken_whole_or_refused_whole() {
    let mut screen = game("salvo", "1 s enter");
    screen.press("a1,a1,a2 enter").shows("A1 is in this salvo twice");
    screen.press("b1,b2,b3,b4,b5,b6 enter").shows("This turn takes 5 shots");
    screen.press("c1,c2 enter").shows("2 of 5 marked");
    screen.press("d1,d2,d3 enter").shows("Fire at C1, C2, D1, D2, D3?");
    screen.press("e1,e2,e3,e4,e5 enter").shows("Fire at E1, E2, E3, E4, E5?");
}

#[test]
fn leaving_between_rounds_finishes_the_game_and_gives_its_seed() {
    let between_rounds = || game("matlab", "1 s enter end pause");
    let mut screen = between_rounds();
    screen.shows("leave and quit").press("esc up up enter").shows("Seed: 7").lacks("unfinished game");
    let screen = between_rounds().after("q");
    assert!(screen.app.close(screen.now).unwrap().ends_with("Seed: 7"));
}

#[test]
fn a_new_speed_in_the_settings_reaches_the_running_game() {
    let mut screen = game("matlab", "1 s enter esc up up up enter down down right right esc");
    screen.wait(600).reads("Plays", 10);
}

#[test]
fn home_and_end_reach_the_ends_of_the_menu() {
    Sandbox::still()
        .open(Opening::Menu)
        .press("end")
        .shows("► Settings")
        .press("home")
        .shows("► Python mode");
}
