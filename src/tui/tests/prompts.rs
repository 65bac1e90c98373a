//! Giving a row and then a column, and input of any length.

use super::driver::{Sandbox, game, two_people};
use crate::engine::{Rules, Size};
use crate::session::testing::choices;
use crate::session::{Choices, Seed};
use crate::tui::Opening;
use crate::tui::terminal::Input;

#[test]
fn fire_shot_asks_for_the_row_and_then_the_column() {
    for choice in ["1", "1 enter"] {
        let mut screen = game("java", choice);
        screen
            .shows("Row (A-E)")
            .press("b enter")
            .shows("Column (1-5)")
            .press("2 enter")
            .shows("Fire at B2?");
        screen.press("enter").reads("Plays", 1).lacks("Row (A-E)").press("2").shows("Quit?");
    }
}

#[test]
fn the_next_fire_shot_confirms_the_last() {
    game("java", "1 b enter 2 enter 1 c enter 3 enter 1").reads("Plays", 2);
}

#[test]
fn a_lone_row_letter_asks_for_the_column_in_every_mode() {
    game("python", "enter b enter").shows("Column (1-10)").press("7 enter").shows("Fire at B7?");
    game("java", "b enter 2 enter").shows("Fire at B2?");
    game("matlab", "1 b enter 2 enter").shows("1 of 4 placed");
    game("classic", "1 s enter b enter 10 enter").shows("Fire at B10?");
    game("salvo", "1 s enter b enter 7 enter").shows("1 of 5 marked");
}

#[test]
fn a_wrong_entry_is_asked_for_again() {
    let mut screen = game("java", "1");
    for row in ["f", "z", "7", "bb", "k", "m", "t", "q", "y"] {
        screen.press(row).press("enter").shows("Invalid input").shows("Row (A-E)");
    }
    screen.press("b enter");
    for column in ["6", "0", "x", ""] {
        screen
            .press(column)
            .press("enter")
            .shows("Column must be a number from 1 to 5")
            .shows("Column (1-5)");
    }
    screen.press("2 enter y 1 b enter 2 enter").shows("B2 was already played").shows("Row (A-E)");
    screen.press("1 c enter 2 enter").shows("Fire at C2?").reads("Plays", 1);
}

#[test]
fn key_works_at_either_prompt_and_leaves_it_open() {
    for word in ["key", "KEY enter", "tab"] {
        game("java", "1")
            .press(word)
            .shows(" S ")
            .shows("Row (A-E)")
            .press("b enter 2 enter")
            .shows("Fire at B2?");
        game("python", "enter b enter").press(word).shows(" S ").press("7 enter").shows("Fire at B7?");
    }
}

#[test]
fn arrows_and_whole_cells_work_at_either_prompt() {
    game("java", "1 right down enter").shows("Fire at B2?");
    game("java", "1 c4 enter").shows("Fire at C4?");
    game("java", "1 b enter c4 enter").shows("Fire at C4?");
    game("java", "1 b enter backspace").shows("Row (A-E)").press("esc").lacks("Row (A-E)").lacks("Paused");
}

#[test]
fn a_long_salvo_is_taken_whole_and_an_endless_entry_is_refused_whole() {
    let text =
        "sizes = ['20x20']\nplay = 'hunt'\nturn = 'salvo'\n[[fleet]]\nname = 'Boat'\ncount = 20\nlength = 1";
    let choices = Choices::new(Rules::from_toml(text).unwrap(), Seed { value: 1, chosen: false });
    let salvo = crate::text::joined(('A'..='T').map(|row| format!("{row}12")), ",");
    let mut screen = Sandbox::still().open(Opening::Play(choices));
    screen.press(&salvo).shows("T12_").press("enter").shows("Fire at A12,").shows("T12?").press("esc");
    screen
        .send(Input::Paste(format!("A1{}2", " ".repeat(2000))))
        .press("enter")
        .shows("too long")
        .reads("Plays", 0);
}

#[test]
fn a_name_or_a_size_that_is_too_long_is_told_so() {
    game("python", "00000000000000100").shows("too long");
    two_people("").send(Input::Paste("x".repeat(25))).shows("the limit is 24").shows("Player 1");
}

#[test]
fn another_cell_withdraws_the_move_however_it_is_given() {
    let asked = || game("python", "enter b7 enter");
    asked().send(Input::Paste("c4".into())).press("enter").shows("Fire at C4?").reads("Plays", 0);
    asked().press("10c enter").shows("Fire at C10?").reads("Plays", 0);
    for cell in ["S5", "Q5"] {
        let choices = Choices { size: Size::new(26, 26), ..choices("open-sea", 1) };
        let mut screen = Sandbox::still().open(Opening::Play(choices)).after("b7 enter");
        screen.press(cell).press("enter").shows(&format!("Fire at {cell}?")).reads("Plays", 0);
        screen.press("!").reads("Plays", 1);
    }
    game("salvo", "1 s enter pause a1,a2,a3,a4,a5 enter j9 enter").shows("make room for J9").lacks("Fire at");
}
