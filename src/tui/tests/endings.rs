//! The card that gives a game's result.

use super::driver::{Driver, Sandbox, at_level, game};
use crate::session::testing::{at, choices, finish};
use crate::session::{Choices, Seed};

fn ended(choices: Choices) -> Driver {
    Sandbox::still().resume(finish(choices.start(at(0)), at(90)))
}

#[test]
fn a_hunt_ends_with_its_plays_and_minutes_and_then_explains_par() {
    let mut screen = ended(choices("python", 7));
    for (columns, rows) in [(60, 20), (80, 24), (120, 30)] {
        screen.resize(columns, rows).shows(" plays").shows("1.5 minutes.").shows("Par 44: you");
        assert!(screen.find("1.5 minutes").unwrap().y < screen.find("Par 44").unwrap().y);
    }
}

#[test]
fn the_card_takes_the_room_of_the_shot_list() {
    for (name, columns, rows) in
        [("java", 80, 24), ("matlab", 120, 30), ("classic", 120, 30), ("classic", 120, 40)]
    {
        let mut screen = ended(choices(name, 7));
        screen.resize(columns, rows).shows("ccuracy").shows("fleet").lacks("Shots");
        screen.press("pause r").shows("Shots");
    }
}

#[test]
fn a_seed_is_on_the_card_if_it_was_chosen_and_in_the_help_once_the_game_is_over() {
    let chosen = Choices { seed: Seed { value: 7, chosen: true }, ..choices("java", 7) };
    ended(chosen).shows("Seed 7");
    ended(choices("java", 7)).lacks("Seed").press("?").shows("7 repeats this game");
    game("java", "?").shows("Board").lacks("Seed");
}

#[test]
fn a_defeat_names_an_opponent_that_has_a_name() {
    ended(at_level("sea-battle", "captain")).shows("Captain wins");
    ended(at_level("matlab", "watery-death")).shows("The computer wins");
}
