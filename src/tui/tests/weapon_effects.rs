//! The effects of weapons, and the look of land.

use std::time::Duration;

use ratatui::buffer::Buffer;

use super::driver::{Driver, Sandbox, at_level, duel};
use crate::analysis::Replay;
use crate::engine::testing::cell;
use crate::engine::{Action, Side};
use crate::session::testing::at;
use crate::tui::Opening;

const OWN: &str = "A1 A2 A3 A4 A5, C1 C2 C3 C4, E1 E2 E3, G1 G2 G3, I1 I2";
/// All but the last ship of a hidden fleet, clear of every weapon that is fired here.
const HIDDEN: &str = "F1 F2 F3 F4 F5, G1 G2 G3 G4, H1 H2 H3, I1 I2 I3";

/// A paused replay whose next and last move but one is `order`, at a fleet whose last ship is on `destroyer`.
fn before(order: &str, destroyer: &str, sandbox: Sandbox) -> Driver {
    let mut session =
        duel(&at_level("arsenal", "cadet"), Side::Player, [OWN, &format!("{HIDDEN}, {destroyer}")]);
    for miss in ["J1", "J1", "J2", "J2", "J3", "J3", "J4", "J4"] {
        session.act(Action::Fire(vec![cell(miss)]), at(0)).unwrap();
    }
    let order = session.rules().parse_order(order, session.game().size()).unwrap().unwrap();
    session.act(Action::Launch(order), at(0)).unwrap();
    session.act(Action::Fire(vec![cell("J5")]), at(0)).unwrap();
    let mut replay = Replay::new(session);
    replay.go_to(8);
    sandbox.open(Opening::Replay(Box::new(replay)))
}

/// Every frame up to the one in which the weapon's move is on view, each with its time.
fn film(mut screen: Driver) -> Vec<(Duration, Buffer)> {
    let mut frames = Vec::new();
    while screen.find("move 9 of").is_none() {
        let next = screen.app.deadline().unwrap();
        screen.wait((next - screen.now.running).as_millis() as u64 + 1);
        frames.push((screen.now.running, screen.buffer.clone()));
    }
    frames
}

#[test]
fn no_frame_tells_a_weapons_answer_before_its_cell_is_struck() {
    // The fleets differ in the last cell that the weapon strikes in the first game.
    for (order, struck) in [
        ("torpedo B right", "B6 C6"),
        ("torpedo 7 up", "C7 C8"),
        ("air strike B2 right", "B5 B6"),
        ("air strike A7 down", "D7 D8"),
        ("barrage B5", "C6 D6"),
    ] {
        let [hit, missed] = [struck, "E9 E10"].map(|ship| film(before(order, ship, Sandbox::new())));
        let last = hit.len() - 1;
        assert!(hit[..last] == missed[..last], "{order}");
        assert_eq!(hit[last].0, missed[last].0, "{order}");
        assert!(hit[last].1 != missed[last].1, "{order}");
        assert!(hit.windows(2).filter(|pair| pair[0].1 != pair[1].1).count() > 15, "{order} moves");
    }
}

#[test]
fn a_weapons_cells_are_revealed_one_by_one() {
    let [hit, missed] = ["A4 A3", "E9 E10"].map(|ship| film(before("barrage B5", ship, Sandbox::new())));
    let alike = hit.iter().zip(&missed).take_while(|(hit, missed)| hit == missed).count();
    assert!(alike > 5 && alike < hit.len() / 2, "{alike} of {}", hit.len());
}

#[test]
fn a_weapon_has_no_effect_without_motion() {
    assert_eq!(film(before("barrage B5", "E9 E10", Sandbox::still())).len(), 1);
}

#[test]
fn stepping_back_takes_a_weapon_and_its_answers_off_the_board() {
    let [hit, missed] = ["A4 A3", "E9 E10"].map(|ship| {
        let mut screen = before("barrage B5", ship, Sandbox::new());
        for _ in 0..10 {
            screen.wait(100);
        }
        screen.shows("move 8 of").press("left").wait(2000).shows("move 7 of").buffer.clone()
    });
    assert!(hit == missed);
}
