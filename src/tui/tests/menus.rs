//! The menus, and what is said on leaving.

use super::driver::{Sandbox, game};
use crate::tui::Opening;
use crate::tui::terminal::Input;

#[test]
fn the_three_modes_come_first_and_the_menu_remembers_its_place() {
    let mut screen = Sandbox::still().open(Opening::Menu);
    let rows = ["Python", "Java", "Matlab", "Play the computer", "Play a friend"]
        .map(|label| screen.find(label).unwrap().y);
    assert!(rows.is_sorted());
    screen.click("Play the computer").click("Salvo").press("esc").shows("► Salvo").press("enter 1");
    screen.leave().shows("► Play the computer").press("enter").shows("► Salvo");
}

#[test]
fn a_seed_from_the_menu_serves_for_the_next_game() {
    let mut screen = Sandbox::still().open(Opening::Menu);
    screen
        .click("Seed")
        .press("42x enter")
        .shows("is not a seed")
        .press("backspace enter")
        .shows("42, for the next game");
    screen
        .click("Java mode")
        .press("enter y")
        .pick("Resign")
        .press("y")
        .shows("Seed 42")
        .shows("Chosen seed");
    screen.leave().shows("Random");
}

#[test]
fn two_people_give_their_names_and_may_open_the_table() {
    let mut screen = game("classic", "5 Ann enter ann enter right enter");
    screen
        .shows("must differ")
        .press("up backspace backspace backspace Bo enter pause enter")
        .shows("Ann, place your fleet");
    screen.press("pause enter s enter pause enter s enter").lacks("Pass the keyboard").shows("Bo's fleet");
}

#[test]
fn leaving_in_mid_game_says_how_to_resume() {
    let last_word = |keys: &str| {
        let mut screen = game("python", keys);
        screen.send(Input::Interrupt);
        screen.app.close(screen.now)
    };
    assert!(last_word("enter a1 enter y").unwrap().contains("battleship resume"));
    assert_eq!(last_word("enter"), None);
}

#[test]
fn the_custom_game_plays_fixed_salvos_without_sinkings() {
    let mut screen = Sandbox::still().open(Opening::Menu);
    screen.click("More games").click("Custom game").click("Who fires").click("Turn order").click("Sinkings");
    screen.click("Salvo size").press("right").shows("3 shots").shows("not announced").click("Play");
    screen.shows("0 of 17 hit").press("?").shows("A turn is 3 shots");
}

#[test]
fn a_duel_tells_how_its_turns_go_before_it_is_chosen() {
    game("salvo", "").shows("Who is your opponent?").shows("A turn is one shot for each ship afloat");
}
