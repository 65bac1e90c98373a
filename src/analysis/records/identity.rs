//! What tells one game from another, whatever its file is called.

use chrono::NaiveDate;

use crate::engine::Side;
use crate::session::Session;
use crate::session::daily::{Attempt, Daily};

/// A key that all copies of a game share, however far each has been played.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GameIdentity {
    /// The counted attempt at a daily challenge, of which each date has only one.
    Daily(NaiveDate),
    Other {
        started_unix_ms: u64,
        seed: u64,
        rules: String,
        level: Option<String>,
        names: [String; 2],
    },
}

impl GameIdentity {
    pub(crate) fn of(session: &Session) -> Self {
        match session.daily() {
            Some(Daily { date, attempt: Attempt::Counted }) => Self::Daily(date),
            _ => Self::Other {
                started_unix_ms: session.meta().started_unix_ms,
                seed: session.seed(),
                rules: session.rules().name().to_owned(),
                level: session.level().map(|level| level.name()),
                names: Side::BOTH.map(|side| session.name_of(side).to_owned()),
            },
        }
    }
}
