//! Taking, aiming and firing weapons, and the list of them.

use insta::assert_snapshot;

use super::driver::{Driver, Sandbox, at_level, duel, game};
use crate::analysis::Replay;
use crate::engine::testing::cell;
use crate::engine::{Action, Rules, Side};
use crate::session::testing::at;
use crate::session::{Choices, Names, Seats, Secrecy, Seed, Session, aids};
use crate::tui::Opening;
use crate::tui::terminal::{Direction, Input};

const FLEET: &str = "A1 A2 A3 A4 A5, C1 C2 C3 C4, E1 E2 E3, G1 G2 G3, J9 J10";
/// Four misses by each side, which pay for any weapon.
const CHARGED: &str = "B1 B1 B2 B2 B3 B3 B4 B4";

fn session_after(choices: &Choices, shots: &str) -> Session {
    let mut session = duel(choices, Side::Player, [FLEET; 2]);
    for shot in shots.split_whitespace() {
        session.act(Action::Fire(vec![cell(shot)]), at(0)).unwrap();
    }
    session
}

/// Arsenal against the computer, after these shots by each side in turn.
fn after(shots: &str) -> Driver {
    Sandbox::still().resume(session_after(&at_level("arsenal", "captain"), shots))
}

/// A hunt on a board of `size`, with one weapon that a single miss pays for.
fn hunt(size: &str) -> Driver {
    let text = format!(
        "play = 'hunt'\nsizes = ['{size}']\n[[fleet]]\nname = 'Ark'\nlength = 2\n\
         [[weapons]]\nname = 'Rake'\ncost = 1\nshape = ['@##']"
    );
    let choices = Choices::new(Rules::from_toml(&text).unwrap(), Seed { value: 7, chosen: false });
    Sandbox::still().open(Opening::Play(choices))
}

#[test]
fn the_screen_leads_from_a_miss_to_a_weapon() {
    after("").shows("W weapon").press("w").shows("costs 2 charges, and you have 0. A miss earns a charge.");
    after("B1 B1").shows("A miss earns a charge. Air strike needs 1 more.").shows("Charges 1 of 6");
    after("B1 B1 B2 B2")
        .shows("Air strike is ready: press W, or save up for the Torpedo.")
        .shows("Air strike ready");
    after("B1 B1 B2 B2 A1 B3").shows("Press W for a weapon.").lacks("A miss earns");
    after(CHARGED).shows("Barrage is ready: press W 3 times.").press("w").shows("W takes the Torpedo.");
    after(CHARGED).press("w w w").lacks("W takes");
    after("B1 G1 B2 G2 B3 G3").shows("sank your Submarine!").shows("Torpedo lost too.");
    after("G1 B1 G2 B2 G3 B3").shows("Torpedo lost").lacks("lost too");
    game("classic", "s enter").lacks("W weapon").lacks("Charges");
}

#[test]
fn no_weapon_is_offered_while_one_is_in_the_air() {
    let mut screen = Sandbox::new().resume(session_after(&at_level("arsenal", "captain"), CHARGED));
    screen.shows("press W").press("w e5 enter y").wait(300).reads("Plays", 4).lacks("ress W");
}

#[test]
fn w_goes_through_the_weapons_and_esc_puts_one_away() {
    let mut screen = after(CHARGED);
    assert_snapshot!("air_strike", screen.press("down down right w").text());
    assert_snapshot!("torpedo", screen.press("w r r").text());
    assert_snapshot!("barrage", screen.press("w enter").text());
    assert_snapshot!("weapons_at_60x20", screen.press("n").resize(60, 20).text());
    screen.resize(80, 24).press("w").lacks("in hand").press("w").shows("in hand");
    screen.press("esc").lacks("in hand").lacks("Paused").press("esc").shows("Paused");
}

#[test]
fn a_weapon_slides_onto_the_board_is_one_play_and_is_then_put_away() {
    let mut screen = after(CHARGED);
    screen.press("w j10 enter").shows("Fire Air strike J7 right?").reads("Plays", 4);
    screen.press("r").lacks("Fire Air").press("enter").shows("Fire Air strike G10 down?");
    screen.press("y pause pause pause").reads("Plays", 5).shows("Hit 1 of 17").lacks("in hand");
    screen.press("h5 enter").shows("Fire at H5?");
}

#[test]
fn a_weapon_with_nothing_to_fire_at_is_refused() {
    after(CHARGED).press("w b1 enter").shows("has nothing to fire at there").lacks("Fire Air").shows("[!]");
}

#[test]
fn the_mouse_takes_aims_rotates_and_fires() {
    let mut screen = after("B1 A1 B2 A2 B3 A3");
    let d6 = screen.place_of("D6");
    screen.click("Torpedo ready").send(Input::Hover(d6)).shows("Torpedo D right, from the left edge");
    screen.send(Input::RightClick(d6)).shows("Torpedo 6 down").send(Input::Wheel(Direction::Down));
    screen.send(Input::Click(d6)).shows("Fire Torpedo D left?").send(Input::Click(d6)).reads("Plays", 4);
}

#[test]
fn a_weapon_asks_even_where_shots_fire_at_once() {
    let mut screen = after(CHARGED);
    screen.press("d1 enter s pause pause pause d2 enter pause pause pause").reads("Plays", 6);
    screen.press("w f1 enter").shows("Fire Air strike F1 right?").lacks("Stop asking").reads("Plays", 6);
}

#[test]
fn a_letter_and_a_digit_take_no_weapon() {
    after(CHARGED).press("w5").lacks("in hand").shows("Cell:");
}

#[test]
fn keys_for_a_weapon_that_is_lost_meanwhile_fire_nothing() {
    // Four hits in a row from the corner leave the computer one likely cell.
    let mut screen = after("B1 A1 B2 A2 B3 A3 B4 A4 B5");
    screen.press("w").shows("Air strike in hand").press("enter y pause");
    screen.shows("Air strike was lost with the Carrier").shows("Air strike lost").reads("Plays", 5);
}

#[test]
fn the_next_person_does_not_inherit_a_weapon() {
    let seats = Seats::Shared(Names::new("Ann", "Bo").unwrap(), Secrecy::OpenTable);
    let choices = Choices { seats, ..at_level("arsenal", "captain") };
    let mut screen = Sandbox::still().resume(session_after(&choices, CHARGED));
    screen.press("w d1 enter y pause").lacks("in hand").press("d1 enter").shows("Fire at D1?");
}

#[test]
fn a_tip_that_is_a_weapon_is_taken_in_hand_and_aimed() {
    let session = session_after(&at_level("arsenal", "captain"), &format!("{CHARGED} B5 B5 B6 B6"));
    let order = session.rules().order_text(aids::tip(&session, Side::Player).order().unwrap());
    let mut screen = Sandbox::still().resume(session);
    screen.press("t y pause").shows(&format!("Tip: try {order}.")).shows("in hand").reads("Plays", 6);
    screen.press("enter").shows(&format!("Fire {order}?"));
}

#[test]
fn a_replay_lists_both_sides_charges() {
    let replay = Replay::new(session_after(&at_level("arsenal", "captain"), "B1 B1 B2"));
    let mut screen = Sandbox::still().open(Opening::Replay(Box::new(replay)));
    screen
        .press("end")
        .shows("Charges 2 of 6")
        .shows("Captain 1 of 6")
        .click("Air strike ready")
        .lacks("in hand");
}

#[test]
fn a_defence_lists_the_computers_weapons() {
    let mut screen = Sandbox::still().open(Opening::Menu);
    screen.click("More games").click("Custom game").press("left").click("Weapons").click("Play");
    screen
        .press("enter")
        .lacks("Charges")
        .press("s pause pause pause")
        .shows("Enemy weapons")
        .lacks("W weapon");
}

#[test]
fn a_hunt_lists_its_weapons_and_numbers_one_as_one_play() {
    let mut screen = hunt("9x9");
    screen.press("a1 enter y").shows("Your weapons").shows("Rake ready").resize(100, 30);
    screen.press("w b1 enter y pause c1 enter y").reads("Plays", 3);
    screen.shows("3 C1").shows("2 Rake B1 right").shows("1 A1");
}

#[test]
fn signs_stand_for_the_keys_whose_letters_are_rows() {
    let mut screen = hunt("26x2");
    screen.press("a1 enter y").shows("* weapon").press("* > enter").shows("Fire Rake A1 down?");
}

#[test]
fn a_custom_game_has_weapons_unless_its_turns_clash() {
    let mut screen = Sandbox::still().open(Opening::Menu);
    screen.click("More games").click("Custom game").click("Weapons").click("Turn order");
    screen.shows("Weapons need Turn order to be one shot.").press("left").lacks("Cannot be played");
    screen.click("Who fires").click("Play").shows("Your weapons").shows("Barrage costs 4");
}
