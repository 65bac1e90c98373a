//! The summary of one game that lists and records use, and the reasons why a game may set no personal best.

use std::time::Duration;

use super::{Category, Discard, GameIdentity};
use crate::engine::{BySide, Move, Round, Side};
use crate::session::daily::{Attempt, Daily};
use crate::session::{Moment, Session, campaign, nemesis};

/// The facts about one game that lists and records need, without its moves.
#[derive(Clone, Debug)]
pub(crate) struct GameSummary {
    pub identity: GameIdentity,
    pub category: Category,
    pub may_set_best: bool,
    pub rounds: Vec<Round>,
    /// Its [stars](campaign::stars), if it is a mission.
    pub stars: usize,
    pub finished: bool,
    pub teaches_nemesis: bool,
    pub discard: Discard,
    pub daily: Option<Daily>,
    pub names: BySide<String>,
    pub plays: usize,
    pub elapsed: Duration,
    pub ended_unix_ms: Option<u64>,
    /// The time of its last save. Unlike the time of its end, that keeps games in order when the clock goes back.
    pub last_played_unix_ms: u64,
}

impl GameSummary {
    /// Sums up `session`, which was last played at `now`.
    pub(crate) fn of(session: &Session, now: Moment) -> Self {
        let game = session.game();
        Self {
            identity: GameIdentity::of(session),
            category: Category {
                rules: session.rules().clone(),
                size: game.size(),
                level: session.level().cloned(),
                opponent: session.seats().opponent(),
                assisted: session.is_assisted(),
                daily: session.daily().map(|daily| daily.attempt),
                mission: session.mission().map(|terms| terms.number),
            },
            may_set_best: UnrankedReason::of(session).is_none(),
            rounds: session.results(),
            stars: campaign::stars(session),
            finished: game.is_over(),
            teaches_nemesis: nemesis::teaches(session),
            discard: Discard::of(session),
            daily: session.daily(),
            names: BySide::from_fn(|side| session.name_of(side).to_owned()),
            plays: game.plays(session.counted_shooter(Side::Player)),
            elapsed: session.clock().elapsed(now),
            ended_unix_ms: session.meta().ended_unix_ms,
            last_played_unix_ms: now.unix_ms,
        }
    }
}

/// A reason why a game cannot set a personal best. In each case the player could have known where the ships were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnrankedReason {
    Retry,
    Assisted,
    ChosenSeed,
    PastDate,
    MarksCleared,
}

impl UnrankedReason {
    /// The first reason that applies to `session`, or `None` if it may set a best.
    pub(crate) fn of(session: &Session) -> Option<Self> {
        if session.is_retry() {
            Some(Self::Retry)
        } else if session.is_assisted() {
            Some(Self::Assisted)
        } else if session.meta().seed_chosen {
            Some(Self::ChosenSeed)
        } else if session.daily().is_some_and(|daily| daily.attempt == Attempt::Late) {
            Some(Self::PastDate)
        } else {
            has_cleared_own_marks(session).then_some(Self::MarksCleared)
        }
    }
}

/// Whether a person has started over on the same ships, with the plays wiped but the answers remembered.
pub(crate) fn has_cleared_own_marks(session: &Session) -> bool {
    !session.is_defence() && session.game().moves().contains(&Move::StartOver)
}
