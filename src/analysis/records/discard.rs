//! What it costs to discard a game. It must be no way round a loss.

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
    /// The attempt that counts is ended by this action, even before its first shot.
    GiveUpDaily(Action),
    /// A game with a friend that has ended goes with the finished games.
    FileDecided,
    /// A game with a friend that has not ended is deleted, with no result.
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
