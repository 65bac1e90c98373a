//! Sessions that play themselves, for the tests of every later layer.

use std::time::Duration;

use super::*;
use crate::engine::Skill;
use crate::engine::testing::rules;

pub(crate) fn at(seconds: u64) -> Moment {
    Moment { running: Duration::from_secs(seconds), unix_ms: 1_800_000_000_000 + seconds * 1000 }
}

pub(crate) fn choices(name: &str, seed: u64) -> Choices {
    Choices::new(rules(name), Seed { value: seed, chosen: false })
}

/// The next action of whoever is on turn, until the game is over. A person is played by the Captain.
pub(crate) fn next_action(session: &Session) -> Option<Action> {
    Some(match session.waiting_on() {
        Waiting::Nobody => return None,
        Waiting::Thinking(automatic) => automatic.decide(),
        Waiting::Person(_, Step::Place) if session.game.next_ship().is_some() => Action::Scatter,
        Waiting::Person(_, Step::Place) => Action::Ready,
        Waiting::Person(_, Step::EndBreak) if session.game.rounds().len() == 1 => Action::StartOver,
        Waiting::Person(_, Step::EndBreak) => Action::PlayOn,
        Waiting::Person(side, Step::Fire) => Action::Fire(session.aim(side, Skill::Captain).decide()),
    })
}

pub(crate) fn finish(mut session: Session, now: Moment) -> Session {
    while let Some(action) = next_action(&session) {
        session.act(action, now).unwrap();
    }
    session
}
