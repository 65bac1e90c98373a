//! What the duel's screen tells, its aids, resigning, and two people at one keyboard.

use super::driver::{Driver, Sandbox, at_level, duel, game, two_people};
use crate::analysis::Replay;
use crate::engine::testing::cell;
use crate::engine::{Action, Side};
use crate::session::testing::at;
use crate::session::{Choices, Names, Seats, Secrecy};
use crate::tui::Opening;

const CLASSIC: &str = "A1 A2 A3 A4 A5, C1 C2 C3 C4, E1 E2 E3, G1 G2 G3, J9 J10";
const SEA: &str = "A1 A2 A3 A4, C1 C2 C3, E1 E2 E3, G1 G2, I1 I2, A9 A10, C10, E10, G10, I10";

/// A duel in which both sides hide `fleet`, after these volleys.
fn after(name: &str, fleet: &str, volleys: &[&str]) -> Driver {
    let mut session = duel(&at_level(name, "captain"), Side::Player, [fleet; 2]);
    for volley in volleys {
        session.act(Action::Fire(volley.split(' ').map(cell).collect()), at(0)).unwrap();
    }
    Sandbox::still().resume(session)
}

#[test]
fn one_glance_tells_the_turn_and_the_damage() {
    let mut screen = after("classic", CLASSIC, &["B1", "J9", "B2", "J10"]);
    screen.shows("Your turn").lacks("lead").shows("Hit 0 of 17").shows("Lost 2 of 17");
    screen
        .shows("You: B2 miss.")
        .shows("Captain: J10 hit, sank your Destroyer!")
        .lacks("Missiles")
        .lacks("Score");
    screen.press("a1 enter y").shows("Captain's turn").shows("You: A1 hit.");
}

#[test]
fn a_run_of_shots_is_summed_up_whole() {
    after("sea-battle", SEA, &["J5", "C10", "G1", "G2", "J5"])
        .shows("Captain: 3 hits in 4 shots (C10 G1 G2), sank your");
    after("sea-battle", SEA, &["A1"]).shows("You: A1 hit.").shows("A hit earns another shot");
    after("salvo", CLASSIC, &["B1 B2 B3 B4 B5", "J9 J10 B1 B2 B3"])
        .shows("You: 5 shots, all misses.")
        .shows("Captain: 2 hits in 5 shots (J9 J10), sank your Destroyer!")
        .shows("Mark 4 targets");
}

#[test]
fn two_wrecks_that_touch_are_told_apart_and_ruled_out_water_is_shaded() {
    let in_line = "A1 A2 A3 A4 A5, C1 C2 C3 C4, E1 E2 E3, J6 J7 J8, J9 J10";
    let mut screen = after("salvo", in_line, &["B1 B2 B3 B4 B5", "J6 J7 J8 J9 J10"]);
    screen.shows("▐X▒▒X▒▒X▌▐X▒▒X▌");
    after("sea-battle", SEA, &["G1", "G2"]).shows("░░░░░░░░░");
}

#[test]
fn a_stray_key_does_not_make_a_duel_assisted() {
    for aid in ["k", "tab", "m", "t"] {
        let mut screen = after("classic", CLASSIC, &[]);
        screen.press(aid).shows("recorded as assisted").press("b7 enter a1 enter y").reads("Plays", 1);
        screen.pick("Resign").press("y").shows("You resigned").lacks("Used");
    }
}

#[test]
fn only_the_first_aid_is_asked_about_and_the_summary_names_those_used() {
    let mut screen = after("classic", CLASSIC, &[]);
    screen.press("m y").shows("exact").press("t").shows("Tip:").press("enter y");
    screen.pick("Resign").press("y").shows("Used the heat map or a tip");
    after("classic", CLASSIC, &[]).press("key enter").shows("Key shown").lacks("Fire at");
}

#[test]
fn resigning_shows_the_ships_and_counts_as_a_loss() {
    let mut screen = after("classic", CLASSIC, &[]);
    assert_eq!(screen.text().matches("C  C  C  C  C").count(), 1);
    screen.pick("Resign").press("y").shows("Captain wins").shows("You 0, Captain 1");
    assert_eq!(screen.text().matches("C  C  C  C  C").count(), 2);
    assert_eq!(screen.close().storage().games().all().records()[0].losses, 1);
}

#[test]
fn restarting_is_a_loss_only_once_a_shot_has_been_fired() {
    let stored = |keys: &str| {
        let mut screen = game("classic", keys);
        screen.pick("Restart").press("y").shows("0 of 5 placed");
        let games = screen.close().storage().games().all().games;
        games.iter().map(|game| game.summary.finished).collect::<Vec<_>>()
    };
    assert_eq!((stored("1 s"), stored("1 s enter a1 enter y")), (vec![], vec![true]));
}

#[test]
fn an_open_table_shows_no_fleet_and_needs_no_hand_over() {
    let seats = Seats::Shared(Names::new("Ann", "Bo").unwrap(), Secrecy::OpenTable);
    let choices = Choices { seats, ..at_level("classic", "cadet") };
    let mut screen = Sandbox::still().resume(duel(&choices, Side::Player, [CLASSIC; 2]));
    let places = |screen: &Driver| ["Ann's fleet", "Bo's fleet"].map(|title| screen.find(title).unwrap());
    let before = places(screen.shows("Ann's turn").lacks("C  C"));
    screen.press("a1 enter y").shows("Bo's turn").shows("Ann: A1 hit.").shows("Lost 1 of 17").lacks("C  C");
    assert_eq!(places(screen.press("b1 enter y").shows("Ann's turn")), before);
}

#[test]
fn the_bell_rings_for_a_sinking_and_for_your_turn_if_it_is_set() {
    for is_set in [true, false] {
        let sandbox = Sandbox::new().with_file("settings.toml", &format!("bell = {is_set}"));
        let mut screen = sandbox.resume(duel(&at_level("classic", "cadet"), Side::Player, [CLASSIC; 2]));
        let rings =
            ["j9 enter y", "pause", "j10 enter y"].map(|keys| screen.press(keys).wait(200).app.take_bell());
        assert_eq!(rings, [false, is_set, is_set]);
    }
}

#[test]
fn the_hardest_win_gets_the_longest_celebration() {
    let length = |level: &str| {
        let mut session = duel(&at_level("classic", level), Side::Player, [CLASSIC; 2]);
        let ships = CLASSIC.replace(',', "");
        let mut water =
            ["B", "D"].into_iter().flat_map(|row| (1..=10).map(move |column| format!("{row}{column}")));
        for hit in ships.split(' ').skip(1) {
            for target in [hit, &water.next().unwrap()] {
                session.act(Action::Fire(vec![cell(target)]), at(0)).unwrap();
            }
        }
        let mut screen = Sandbox::new().resume(session).after("a1 enter y");
        screen.wait(200).shows("You Won!");
        (0..).find(|_| screen.wait(500).app.deadline().is_none()).unwrap()
    };
    assert!(length("cadet") < length("captain") && length("captain") < length("admiral"));
}

#[test]
fn two_people_see_the_plays_of_whoever_is_on_turn_in_the_game_and_its_replay() {
    let seats = Seats::Shared(Names::new("Ann", "Bo").unwrap(), Secrecy::OpenTable);
    let mut session = duel(&Choices { seats, ..at_level("classic", "cadet") }, Side::Player, [CLASSIC; 2]);
    session.act(Action::Fire(vec![cell("A1")]), at(0)).unwrap();
    let mut screen = Sandbox::still().resume(session.clone());
    screen.shows("Plays 0 by Bo").press("b1 enter y").shows("Plays 1 by Ann");
    let mut replay = Sandbox::still().open(Opening::Replay(Box::new(Replay::new(session))));
    replay.shows("Plays 0 by Ann").press("right").shows("Plays 0 by Bo");
}

#[test]
fn a_hand_over_shows_no_logo() {
    two_people("enter").resize(120, 30).shows("Pass the keyboard").lacks("▄").lacks("▀");
}
