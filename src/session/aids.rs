//! The aids that a player can ask for, and when each is allowed.

use super::{Aim, Seats, Session};
use crate::engine::{BoardView, Phase, Play, Refusal, Side, Skill};

/// Help that a lone player can ask for. Its use is recorded with the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aid {
    /// Shows the hidden ships, like the answer key to a puzzle.
    Key,
    /// Shows the chance of a ship on each cell.
    HeatMap,
    /// Suggests the next shot.
    Tip,
}

/// Whether this kind of game has aids at all.
pub(crate) fn are_offered(session: &Session) -> bool {
    *session.seats() == Seats::Solo && session.daily().is_none()
}

/// Refuses an aid that cannot be had now.
pub(crate) fn check(session: &Session, aid: Aid) -> Result<(), Refusal> {
    let refuse = |cause| Err(Refusal::NotNow(cause));
    if session.daily().is_some() {
        return refuse("The daily challenge is played with no aids");
    }
    if !are_offered(session) {
        return refuse("The key, the heat map and tips are refused between two people");
    }
    if session.is_defence() {
        return match aid {
            Aid::Key => Ok(()),
            Aid::HeatMap | Aid::Tip => refuse("Nothing is hidden from you: the computer does the firing"),
        };
    }
    match session.game.phase() {
        Phase::Placing(_) => refuse("That can be had once the battle begins"),
        Phase::Over(_) => refuse("The game is over"),
        Phase::Firing(_) | Phase::BetweenRounds => Ok(()),
    }
}

/// Whether the use of `aid` would be put on record now, and so has a lasting cost.
pub(crate) fn is_first_use(session: &Session, aid: Aid) -> bool {
    let is_on_record = match aid {
        Aid::Key => session.game.is_key_granted() || session.is_defence(),
        Aid::HeatMap | Aid::Tip => session.meta.used_advice,
    };
    check(session, aid).is_ok() && !is_on_record
}

/// Whether to ask before using an aid, because it would take a duel out of the records, or a mission's stars, for good.
pub(crate) fn needs_confirmation(session: &Session) -> bool {
    let has_much_to_lose = match session.rules().play() {
        Play::Duel => true,
        Play::Hunt => session.mission().is_some(),
        Play::Defend => false,
    };
    has_much_to_lose && !session.is_assisted() && !session.is_retry()
}

/// The board that the key shows, once its use is on record.
pub(crate) fn key(session: &Session) -> Option<BoardView<'_>> {
    if session.is_defence() {
        Some(session.game.view(Side::Player, Side::Player))
    } else {
        session.game.key(Side::Opponent)
    }
}

/// The work that finds a tip: the volley that the Admiral would fire in the place of `shooter`.
pub(crate) fn tip(session: &Session, shooter: Side) -> Aim {
    Aim::new(session, shooter, Skill::Admiral)
}
