//! The menus, and what is said on leaving.

use super::driver::{Sandbox, game, two_people};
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
fn the_main_menu_is_whole_and_clear_of_the_footer() {
    let mut screen = game("java", "b2 enter y").close().open(Opening::Menu);
    for (columns, rows) in [(60, 20), (80, 24), (120, 30), (200, 55)] {
        screen.resize(columns, rows).shows("► Continue").shows("Python mode").lacks("...");
        assert!(screen.shows("Settings").find("Settings").unwrap().y < rows - 2);
    }
}

#[test]
fn java_mode_starts_at_once_or_takes_a_seed_first() {
    let mut screen = Sandbox::still().open(Opening::Menu);
    screen.press("down # 42x enter").shows("is not a seed").press("backspace . enter").reads("Plays", 0);
    screen.press("pause enter y").pick("Resign").press("y").shows("Seed 42");
    screen
        .press("pause")
        .leave()
        .click("Java mode")
        .press("pause enter y")
        .pick("Resign")
        .press("y")
        .lacks("Seed")
        .press("?")
        .shows("7 repeats this game");
}

#[test]
fn a_seed_is_given_while_a_game_is_set_up() {
    let mut screen = game("python", "# 18446744073709551615 enter");
    screen.shows("With seed 18446744073709551615").press("# 5 esc").shows("615").shows("How large");
    screen.press("# backspace home").press(&"delete ".repeat(20)).press("enter").shows("Random seed");
    let mut screen = Sandbox::still().open(Opening::Menu);
    screen
        .click("Play a friend")
        .click("At this keyboard")
        .press("# 9 enter")
        .shows("Who is playing?")
        .shows("With seed 9");
    screen
        .press("esc esc esc")
        .click("More games")
        .click("Custom game")
        .press("# 9 enter")
        .shows("With seed 9");
}

#[test]
fn a_size_is_read_as_people_type_it() {
    for typed in [
        "10. enter 10. enter",
        "10 space by space 10 enter",
        "ten enter Ten enter",
        "10by10 enter",
        "10 space x space 10. enter",
    ] {
        assert_eq!(game("open-sea", typed).text(), game("open-sea", "10x10 enter").text(), "{typed}");
    }
    assert_eq!(game("python", "six enter").text(), game("python", "6 enter").text());
}

#[test]
fn a_cell_or_a_row_is_read_as_in_plain_mode() {
    game("python", "enter c9. enter").shows("Fire at C9?");
    game("python", "enter b. enter 7. enter").shows("Fire at B7?");
    game("python", "enter row space b enter column space seven enter").shows("Fire at B7?");
    game("java", "1 row space b enter 4 enter").shows("Fire at B4?");
}

#[test]
fn two_people_give_their_names_and_may_open_the_table() {
    let mut screen = two_people("Ann enter ann enter right enter");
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
fn the_counts_of_a_custom_game_stop_at_their_ends_and_take_digits() {
    let mut screen = Sandbox::still().open(Opening::Menu);
    screen.click("More games").click("Custom game").press("7 left").shows("the computer").press("right");
    screen.press("down 12 enter").reads("Rows", 12).press("99999 right").reads("Rows", 26);
    screen.press("backspace backspace left").reads("Rows", 2).press("8").reads("Rows", 8);
    screen
        .press("down 9")
        .reads("Columns", 9)
        .press("down left")
        .reads("Titan (6)", 0)
        .lacks("Cannot be played");
    screen
        .press("down 2")
        .reads("Carrier (5)", 2)
        .click("Salvo size")
        .press("left left")
        .shows("ships afloat");
    screen.press("down down left").reads("Missiles", "unlimited").press("42").reads("Missiles", 42);
    screen.press("right").reads("Missiles", 45).press("42 left").reads("Missiles", 40);
    screen
        .press("down down 7 down down enter")
        .press("esc")
        .click("Play the computer")
        .shows("6 ships on 8x9");
}

#[test]
fn a_duel_tells_how_its_turns_go_before_it_is_chosen() {
    game("salvo", "").shows("Who is your opponent?").shows("A turn is one shot for each ship afloat");
}
