//! Playing Nemesis, and the page of what it knows.

use std::convert::identity;

use insta::assert_snapshot;

use super::driver::{Driver, Sandbox, at_level, game};
use crate::engine::testing::cell;
use crate::engine::{Action, Heading, Side};
use crate::live::GameReport;
use crate::narration;
use crate::session::Waiting;
use crate::session::testing::{EDGE_FLEET, at, choices, finish, resigned_with};
use crate::tui::Opening;

const CENTRE_FLEET: &str = "A4 A5 A6 A7 A8, D4 E4 F4 G4, D6 D7 D8, F6 G6 H6, A1 B1";

fn page(sandbox: Sandbox) -> Driver {
    let mut screen = sandbox.open(Opening::Menu);
    screen.visit("Nemesis");
    screen
}

fn with_two_games() -> Sandbox {
    Sandbox::still()
        .with_game(&resigned_with(EDGE_FLEET, at(2)))
        .with_game(&resigned_with(CENTRE_FLEET, at(3)))
}

#[test]
fn the_page_shows_both_maps_and_reads_a_cell() {
    assert_snapshot!("knows_nothing", page(Sandbox::still()).text());
    let mut screen = page(Sandbox::still().with_game(&resigned_with(EDGE_FLEET, at(2))));
    assert_snapshot!("maps", screen.text());
    screen.press("down down").shows("B1: a ship in 100% of games").shows("B1: 0, where");
    assert_snapshot!("maps_at_60x20", screen.resize(60, 20).text());
}

#[test]
fn a_part_of_the_board_is_named_only_if_it_stands_out() {
    for (fleet, claim) in [
        (EDGE_FLEET, "You hide most along the edges,"),
        ("A1 A2 A3 A4 A5, B2 B3 B4 B5, C2 C3 C4, E2 E3 E4, J9 J10", "You hide most at the top left,"),
        ("H2 H3 H4 H5 H6, G6 G7 G8 G9, I2 I3 I4, I7 I8 I9, A1 B1", "You hide most at the bottom,"),
        // Seven cells at the top left, and ten at the bottom right.
        ("G6 G7 G8 G9 G10, B1 B2 B3 B4, C1 C2 C3, I6 I7 I8, F7 F8", "You fire soonest in the middle."),
    ] {
        page(Sandbox::still().with_game(&resigned_with(fleet, at(2)))).shows(claim);
    }
}

#[test]
fn each_rule_set_has_its_own_maps_and_the_latest_comes_first() {
    let mut screen = page(with_two_games().with_game(&finish(choices("salvo", 1).start(at(0)), at(4))));
    screen
        .shows("Salvo, 10x10: your last game  (1 of 2)")
        .press("tab")
        .shows("Classic, 10x10: your last 2 games");
    screen.press("tab").shows("Salvo");
}

#[test]
fn it_forgets_only_on_a_yes_and_the_records_stay() {
    let mut screen = page(with_two_games());
    screen.press("f").shows("forget you?").press("pause enter").shows("Where you hide");
    screen.press("f y").shows("knows nothing").visit("Records").shows("Games 2");
}

#[test]
fn forgetting_mends_a_damaged_note() {
    let mut screen = page(with_two_games().with_file("nemesis-forgot", "soon"));
    screen.shows("nemesis-forgot").press("f y").shows("knows nothing");
}

#[test]
fn a_rematch_knows_the_game_just_finished() {
    let mut screen = game("classic", "4 s enter pause");
    screen.pick("Resign").press("y").shows("You resigned").press("pause enter").shows("Carrier");
    screen.press("pause s enter pause").shows("Enemy waters");
    let sandbox = screen.close();
    let storage = sandbox.storage();
    let (rematch, _) = storage.games().claim_latest(|_| None, &mut Vec::new()).unwrap();
    assert_eq!(rematch.meta().dossier, Some(storage.nemesis().profiles().unwrap()[0].memory.dossier()));
}

#[test]
fn only_against_nemesis_does_the_heat_map_own_up_to_its_assumption() {
    let with_map = |level: &str| game("classic", &format!("{level} s enter pause a1 enter y pause m y"));
    with_map("2").shows("highest").lacks("random fleet");
    let mut screen = with_map("4");
    screen.shows("highest").shows("assumes a uniformly random fleet");
    screen.resize(60, 20).shows("highest").shows("assumes a uniformly random fleet");
}

/// What Nemesis says after a game against `fleet` from second 10 to 20. It is prepared from the files of `sandbox`,
/// which `meanwhile` then changes.
fn habit_summary(sandbox: Sandbox, fleet: &str, meanwhile: fn(Sandbox) -> Sandbox) -> Option<String> {
    let mut session = at_level("classic", "nemesis").start(at(10));
    for ship in fleet.split(',') {
        let cells: Vec<_> = ship.split_whitespace().map(cell).collect();
        let heading = if cells[0].row() == cells[1].row() { Heading::Right } else { Heading::Down };
        session.act(Action::Place(cells[0], heading), at(10)).unwrap();
    }
    session.act(Action::Ready, at(10)).unwrap();
    loop {
        match session.waiting_on() {
            Waiting::Preparing(preparation) => {
                session.adopt(preparation.plan(|rules, size| sandbox.storage().nemesis().memory(rules, size)))
            }
            Waiting::Thinking(next) => session.play_automatic(next.decide(), at(11)),
            _ => break,
        }
    }
    session.act(Action::Fire(vec![cell("E5")]), at(11)).unwrap();
    session.act(Action::Resign(Side::Player), at(20)).unwrap();
    let sandbox = meanwhile(sandbox).with_game(&session);
    GameReport::of(&session, &sandbox.storage(), at(20)).habit_summary.map(narration::ending::habit_summary)
}

#[test]
fn it_says_what_it_used_and_no_more() {
    const REMEMBERED: &str = "You hid here last game, and Nemesis remembered.";
    let after = |second| Sandbox::still().with_game(&resigned_with(CENTRE_FLEET, at(second)));
    let another_game_ends = |sandbox: Sandbox| sandbox.with_game(&resigned_with(EDGE_FLEET, at(17)));
    let forget = |sandbox: Sandbox| sandbox.with_file("nemesis-forgot", &at(5).unix_ms.to_string());
    assert_eq!(habit_summary(Sandbox::still(), EDGE_FLEET, another_game_ends), None);
    assert_eq!(habit_summary(forget(after(2)), CENTRE_FLEET, identity), None);
    assert_eq!(habit_summary(after(2), CENTRE_FLEET, forget), None);
    // The game of second 15 ended in another window, while this fleet was being placed.
    for second in [2, 15] {
        assert_eq!(
            habit_summary(after(second), CENTRE_FLEET, another_game_ends).as_deref(),
            Some(REMEMBERED)
        );
    }
    for (fleet, sentence) in [
        (CENTRE_FLEET, REMEMBERED),
        (&CENTRE_FLEET.replace("A1 B1", "J1 J2"), "Nemesis knew 15 of these cells from your last fleet."),
        (EDGE_FLEET, "Nemesis went by how you played your last game."),
    ] {
        assert_eq!(habit_summary(after(2), fleet, identity).as_deref(), Some(sentence));
    }
}
