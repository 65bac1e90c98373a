//! Sessions that play themselves, for the tests of every later layer.

use std::time::Duration;

use super::*;
use crate::engine::testing::{cell, rules, ship_cells};
use crate::engine::{Cell, Move, Skill};

pub(crate) fn at(seconds: u64) -> Moment {
    Moment { running: Duration::from_secs(seconds), unix_ms: 1_800_000_000_000 + seconds * 1000 }
}

pub(crate) fn choices(name: &str, seed: u64) -> Choices {
    Choices::new(rules(name), Seed { value: seed, chosen: false })
}

/// The next action of whoever is on turn, until the game is over. A person is played by the Captain.
pub(crate) fn next_action(session: &Session) -> Option<Action> {
    Some(match session.waiting_on() {
        Waiting::Peer(_) | Waiting::Nobody => return None,
        Waiting::Preparing(_) => panic!("Nemesis has not been prepared"),
        Waiting::Thinking(automatic) => automatic.decide(),
        Waiting::Person(Step::Place) if session.game.next_ship().is_some() => Action::Scatter,
        Waiting::Person(Step::Place) => Action::Ready,
        Waiting::Person(Step::ChooseNextRound) if session.game.rounds().len() == 1 => Action::StartOver,
        Waiting::Person(Step::ChooseNextRound) => Action::PlayOn,
        Waiting::Person(Step::Fire) => {
            let Phase::Firing(side) = session.game.phase() else { unreachable!() };
            Action::Fire(Aim::new(session, side, Skill::Captain).decide())
        }
    })
}

pub(crate) fn finish(mut session: Session, now: Moment) -> Session {
    while let Some(action) = next_action(&session) {
        session.act(action, now).unwrap();
    }
    session
}

pub(crate) const EDGE_FLEET: &str = "A4 A5 A6 A7 A8, D1 E1 F1 G1, J7 J8 J9, G10 H10 I10, A1 B1";

/// A game of Classic against `level`, in which the player has just got `fleet` ready.
pub(crate) fn classic_against(level: &str, seed: u64, fleet: &str) -> Session {
    let level = Some(rules("classic").level(level).unwrap().clone());
    let mut session = Choices { level, ..choices("classic", seed) }.start(at(0));
    let ships = fleet.split(',').map(|ship| ship.split_whitespace().map(cell).collect());
    session.game.apply_move(Move::Place(ships.collect())).unwrap();
    session.act(Action::Ready, at(0)).unwrap();
    session
}

/// A short game against the Cadet: the player hides `fleet`, fires at E5 and resigns.
pub(crate) fn resigned_with(fleet: &str, now: Moment) -> Session {
    let mut session = classic_against("cadet", now.unix_ms, fleet);
    while let Waiting::Thinking(next) = session.waiting_on() {
        session.play_automatic(next.decide(), now);
    }
    session.act(Action::Fire(vec![cell("E5")]), now).unwrap();
    session.act(Action::Resign(Side::Player), now).unwrap();
    session
}

/// The cells of the computer's ships that the player has yet to hit.
pub(crate) fn unhit_cells(session: &Session) -> Vec<Cell> {
    let hits = session.game.chart(Side::Player).hits();
    (ship_cells(&session.game, Side::Opponent) - hits).iter().collect()
}

/// A game of Classic, at second `seed`, in which the player has hit every cell but `spared`, and never missed.
pub(crate) fn won_against(level: &str, seed: u64, spared: usize) -> Session {
    let mut session = classic_against(level, seed, EDGE_FLEET);
    while unhit_cells(&session).len() > spared || matches!(session.waiting_on(), Waiting::Thinking(_)) {
        let action = match session.waiting_on() {
            Waiting::Thinking(next) => next.decide(),
            _ => Action::Fire(vec![unhit_cells(&session)[0]]),
        };
        session.act(action, at(seed)).unwrap();
    }
    session
}
