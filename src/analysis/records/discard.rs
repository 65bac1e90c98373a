//! How discarding an unfinished game affects the records. A player must not be able to avoid a loss by it.

use crate::engine::{Action, Phase, Side};
use crate::session::daily::Attempt;
use crate::session::{Seats, Session};

/// What becomes of a game that is taken off the list of unfinished ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Discard {
    /// No shot has been fired, so it is deleted.
    Delete,
    /// It is ended by this action, as by a restart, and goes into the records.
    Concede(Action),
    /// It is the counted attempt at a daily challenge, which this action ends even before its first shot.
    GiveUpDaily(Action),
    /// It is a game with a friend that has ended, so it is moved to the finished games.
    FileDecided,
    /// It is a game with a friend that has not ended, so it is deleted with no result.
    CloseUndecided,
}

impl Discard {
    pub(crate) fn of(session: &Session) -> Self {
        // Between two people, a restart is the loss of whoever is to fire.
        let loser = match (session.seats(), session.game().phase()) {
            (Seats::Shared(..), Phase::Firing(side)) => side,
            _ => Side::Player,
        };
        if session.game().is_over() {
            Self::FileDecided
        } else if session.peer().is_some() {
            Self::CloseUndecided
        } else if session.daily().is_some_and(|daily| daily.attempt == Attempt::Counted) {
            Self::GiveUpDaily(Action::Resign(loser))
        } else {
            session.concession(loser).map_or(Self::Delete, Self::Concede)
        }
    }
}
