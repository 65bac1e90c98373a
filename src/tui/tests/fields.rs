//! Editing text, and the place of the terminal's own cursor.

use ratatui::layout::Position;

use super::driver::{Driver, Sandbox, two_people};
use crate::analysis::Assistant;
use crate::engine::testing::rules;
use crate::engine::{Chart, Skill};
use crate::live::JoinAt;
use crate::tui::Opening;
use crate::tui::terminal::Input;

fn menu() -> Driver {
    Sandbox::still().open(Opening::Menu)
}

#[track_caller]
fn assert_cursor_at(screen: &mut Driver, text: &str) {
    assert_eq!(Some(screen.cursor), screen.shows(text).find(text), "{}", screen.text());
}

#[test]
fn every_field_is_edited_at_its_caret() {
    let ways = [
        &["Python mode", "Random seed"][..],
        &["More games", "Custom game", "Name"],
        &["Play a friend", "At this keyboard", "Classic"],
        &["Play a friend", "Join a game"],
        &["Play a friend", "Host a game", "Classic"],
        &["Python mode"],
    ];
    let mut screens = Vec::from(ways.map(|way| {
        let mut screen = menu();
        for label in way {
            screen.click(label);
        }
        screen
    }));
    screens.push(Sandbox::still().open(Opening::Join(
        Some(JoinAt::Addresses(vec!["127.0.0.1".parse().unwrap()])),
        Some("Ann".into()),
    )));

    for screen in &mut screens {
        screen.press("1357 left left backspace 2 home delete right");
        assert_cursor_at(screen.shows("257"), "57");
        screen.send(Input::Paste("4".into())).press("end 9").shows("24579_");
    }
}

#[test]
fn the_caret_steps_over_wide_and_accented_letters_whole() {
    two_people("a戦e\u{301}z left left delete backspace o").shows("aoz");
}

#[test]
fn the_caret_stays_on_view_in_a_text_that_is_too_long_for_its_row() {
    let mut screen = menu();
    screen.click("Play a friend").click("Join a game").press(&format!("start{}end", "-".repeat(90)));
    assert_cursor_at(screen.shows("end_").lacks("start"), "_");
    assert_cursor_at(screen.press("home"), "start");
}

#[test]
fn the_cursor_is_on_the_chosen_line_the_aimed_cell_the_caret_or_the_popup() {
    let mut screen = menu();
    assert_cursor_at(screen.press("down"), "► Java mode");
    screen.press("up enter enter down right");
    assert_eq!(screen.cursor, screen.place_of("B2"));
    screen.press("c");
    let Position { x, y } = screen.find("C_").unwrap();
    assert_eq!(screen.cursor, Position::new(x + 1, y));
    assert_cursor_at(screen.press("3 enter"), " Y Yes");
    assert_cursor_at(screen.press("right"), " N No");
    assert_cursor_at(screen.press("esc esc"), "► Back to the game");
}

#[test]
fn the_cursor_follows_a_typed_cell_in_the_assistant_and_in_how_it_works() {
    let classic = rules("classic");
    let assistant = Assistant::new(Chart::blank(&classic, classic.sizes()[0]), Skill::Captain, 7);
    let assist = Sandbox::still().open(Opening::Assist(Box::new(assistant)));
    let mut lesson = menu();
    lesson.click("More games").click("How it works").press("end");
    for mut screen in [assist, lesson] {
        for (columns, rows) in [(60, 20), (81, 24), (120, 40)] {
            screen.resize(columns, rows).press("b2").shows("B2_");
            assert_cursor_at(&mut screen, "_");
            screen.press("backspace backspace");
        }
    }
}
