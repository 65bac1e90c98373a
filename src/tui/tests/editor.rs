//! The fleet editor.

use super::driver::{Driver, game};
use crate::engine::{Rules, Side};
use crate::tui::Opening;
use crate::tui::terminal::{Direction, Input};

/// The characters on these cells.
fn marks(screen: &Driver, cells: &str) -> String {
    cells.split(' ').map(|cell| screen.buffer[screen.place_of(cell)].symbol()).collect()
}

#[test]
fn the_next_ship_appears_where_it_fits() {
    for rules in Rules::all_built_in().filter(|rules| rules.has_fleet(Side::Player)) {
        let mut screen = game(rules.name(), "1 e5 esc");
        for placed in 0..rules.ship_count() {
            screen.shows(&format!("{placed} of {} placed", rules.ship_count())).lacks("!").lacks("would");
            screen.press("pause enter");
        }
    }
}

#[test]
fn a_ship_is_picked_up_steered_turned_and_put_down_after_a_scatter() {
    let mut screen = game("classic", "1 a1 enter s");
    screen
        .shows("start the battle")
        .press("down")
        .shows("picks up your Carrier")
        .press("enter")
        .shows("4 of 5 placed");
    assert_eq!(marks(&screen, "A1 A5"), "++");
    assert_eq!(marks(screen.press("r"), "A5"), ".");
    assert_eq!(marks(screen.press("esc").shows("5 of 5 placed"), "A1 A5"), "CC");

    let mut screen = game("classic", "1 a1 enter b1 enter c1 enter d1 enter e1 enter");
    screen.press("a3 enter up up enter").shows("start the battle");
    assert_eq!(marks(&screen, "A1 I1 I5 I6"), ".CC.");
    assert_eq!(marks(screen.press("i1 enter r a9 enter"), "I1 A9 E9"), ".CC");
    assert_eq!(marks(screen.press("u u"), "A9 I1 A1"), "..C");
}

#[test]
fn the_mouse_drags_and_turns_a_ship() {
    let mut screen = game("classic", "1 a1 enter b1 enter c1 enter d1 enter e1 enter");
    let [middle, water, corner] = ["A3", "H5", "C8"].map(|cell| screen.place_of(cell));
    screen.send(Input::Click(middle)).send(Input::Drag(water)).send(Input::Release(water));
    assert_eq!(marks(&screen, "A3 H2 H3 H7"), "..CC");

    for turn in [Input::RightClick(corner), Input::Wheel(Direction::Down)] {
        screen.wait(1000).send(Input::Click(water)).send(Input::Release(water)).shows("4 of 5 placed");
        screen.send(turn).send(Input::Hover(corner)).send(Input::Click(corner)).send(Input::Release(corner));
        assert_eq!(marks(&screen, "H5 C8 G8"), ".CC");
        screen.press("u");
    }
}

#[test]
fn a_double_click_places_once_and_a_right_click_turns_a_placed_ship() {
    let mut screen = game("classic", "1");
    let [start, middle] = ["D4", "D6"].map(|cell| screen.place_of(cell));
    for _ in 0..2 {
        screen.send(Input::Click(start)).send(Input::Release(start));
    }
    screen.shows("1 of 5 placed").send(Input::RightClick(middle)).press("enter");
    assert_eq!(marks(&screen, "D4 H4 D8"), "CC.");
}

#[test]
fn ships_are_placed_in_any_order() {
    let mut screen = game("classic", "1 tab tab j1 enter");
    assert_eq!(marks(screen.click("Destroyer").press("h1 enter"), "J1 J3 H1 H2"), "RRDD");
    screen.press("q").shows("ahead of their turn").press("n s enter").shows("Enemy waters").shows("R  R  R");
}

#[test]
fn a_typed_overlap_is_refused_by_its_cause() {
    game("classic", "1 a1 enter a2 enter")
        .shows("The Battleship would overlap the Carrier")
        .shows("1 of 5 placed");
}

#[test]
fn each_scatter_gives_another_fleet_and_the_last_games_can_be_reused() {
    let mut screen = game("classic", "1 l");
    let first = screen.shows("not finished a game").press("s").text();
    let second = screen.press("s").text();
    assert_ne!(first, second);
    screen
        .press("enter pause a1 enter y")
        .pick("Resign")
        .press("y pause enter")
        .shows("0 of 5 placed")
        .press("l");
    assert_eq!(screen.lines()[4..], second.lines().collect::<Vec<_>>()[4..]);
}

#[test]
fn a_moved_ship_is_saved_and_one_in_hand_stays_where_it_was() {
    let screen = game("classic", "1 a1 enter b1 enter a1 esc enter up enter b1 esc enter down down");
    let resumed = screen.close().open(Opening::Menu).after("enter enter");
    assert_eq!(marks(&resumed, "J1 J5 B1 B4"), "CCBB");
}

#[test]
fn in_matlab_mode_a_moved_ship_still_takes_a_starting_cell() {
    let mut screen = game("matlab", "1 a1 enter s up");
    screen
        .wait(5000)
        .reads("Plays", 0)
        .press("enter")
        .shows("Starting cell for your Battleship")
        .lacks("rotate");
}

#[test]
fn a_ship_that_is_turned_on_the_last_row_slides_onto_the_board() {
    let screen = game("classic", "1 up r enter");
    assert_eq!(marks(&screen, "E1 F1 J1 J2"), ".CC.");
}

#[test]
fn r_after_a_typed_cell_turns_the_ship_there() {
    let mut screen = game("classic", "1 c9 r enter");
    assert_eq!(marks(screen.shows("1 of 5 placed"), "B9 C9 G9 H9"), ".CC.");
    assert_eq!(marks(screen.press("a1 enter a1 r enter"), "A1 A4"), "BB");
}
