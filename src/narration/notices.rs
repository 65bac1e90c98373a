//! What a running game has to tell apart from its moves, and what is said on leaving it.

use std::fmt::Display;

use super::{friend, score_line};
use crate::live::{LeaveOutcome, Notice};
use crate::session::Session;

/// What the player is told of a notice.
pub(crate) fn notice(notice: &Notice, session: &Session) -> String {
    match notice {
        Notice::Refused(refusal) => format!("{refusal}."),
        Notice::NewGame => "A new game begins.".into(),
        Notice::CannotSave(error) if session.peer().is_some() => {
            format!("Cannot save, so no move is sent. {error}")
        }
        Notice::CannotSave(error) => format!("Cannot save; the game goes on. {error}"),
        Notice::SavingAgain => "Saving works again.".into(),
        Notice::Link(state) => friend::link(state, session),
        Notice::Listening(addresses) => friend::listening(addresses),
        Notice::Chat(side, words) => friend::speaker(session, *side) + words,
        Notice::NotSent(reason) => format!("Not sent: {reason}."),
        Notice::NotMoved(reason) => format!("{reason}."),
        Notice::BadAddress(error) => format!("{}.", friend::link_error(error)),
        Notice::RematchOffered => friend::rematch_offered(session),
        Notice::Overdue => friend::overdue(session),
    }
}

/// What the player is told on leaving a game, if anything.
pub(crate) fn farewell(outcome: &LeaveOutcome) -> Option<String> {
    Some(match outcome {
        LeaveOutcome::Nothing => return None,
        LeaveOutcome::Finished(session) => {
            let score = score_line(session, |side| session.name_of(side));
            format!("Leaving after a round finished the game. {score}. Seed: {}", session.seed())
        }
        LeaveOutcome::Saved => "The game is saved: `battleship resume` continues it.".into(),
        LeaveOutcome::SavedWithFriend => "The game is saved: `battleship resume`, on both sides, continues it.".into(),
        LeaveOutcome::Unsettled => {
            "The fleets are not both checked. There is one more try: `battleship resume`, on both sides at once.".into()
        }
        LeaveOutcome::NotSaved(error) => format!("The game could not be saved. {error}"),
    })
}

/// The refusal of something that was typed. `reason` is a sentence.
pub(crate) fn invalid(reason: impl Display) -> String {
    format!("Invalid input. {reason}")
}
