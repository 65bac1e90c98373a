//! What keeps the game on the play screen safe.

use std::time::Duration;

use super::friend::FriendState;
use crate::engine::{Draft, Refusal};
use crate::session::{Moment, Session};
use crate::storage::Autosave;

pub(super) enum Keeper {
    File(Autosave),
    /// The game itself runs, and is saved, below the screen. The screen's session is a copy.
    Friend(Box<FriendState>),
}

impl Keeper {
    pub(super) fn file_name(&self) -> &str {
        match self {
            Self::File(autosave) => autosave.file_name(),
            Self::Friend(friend) => &friend.file_name,
        }
    }

    pub(super) fn save(&mut self, session: &Session, now: Moment) {
        if let Self::File(autosave) = self {
            autosave.save(session, now);
        }
    }

    pub(super) fn await_draft(&mut self, patience: Duration) {
        if let Self::File(autosave) = self {
            autosave.await_draft(patience);
        }
    }

    /// Takes up a draft's ships, and saves them.
    pub(super) fn arrange(
        &mut self,
        session: &mut Session,
        draft: &Draft,
        now: Moment,
    ) -> Result<(), Refusal> {
        match self {
            Self::File(autosave) => {
                let outcome = session.arrange(draft);
                autosave.save(session, now);
                outcome
            }
            Self::Friend(friend) => friend.remote.arrange(draft),
        }
    }
}
