//! Fair play between two machines: what they say, and what each makes of it. It has no socket, file or clock.
//!
//! `docs/protocol.md` describes every line. What version 1 says is a promise: it is never changed.

mod audit;
mod greeting;
mod hashes;
mod message;
mod message_log;
mod sync_state;

use serde::{Deserialize, Serialize};

pub(crate) use self::greeting::{Acceptance, Offer, SeriesKeys, check_playable};
pub(crate) use self::hashes::{Bytes32, hash};
pub(crate) use self::message::{Line, MAX_CHAT, Message, check_chat};
pub(crate) use self::message_log::{Fairness, MessageLog, Secrets, Void};
pub(crate) use self::sync_state::SyncState;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PeerRole {
    Host,
    Guest,
}

impl PeerRole {
    fn other(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Host => "host",
            Self::Guest => "guest",
        }
    }
}

/// Which game this is. No commitment made for one game holds in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameId {
    /// Made from both sides' nonces, and shared by a game and its rematches.
    pub series: Bytes32,
    /// From 1.
    pub number: u32,
}

/// Why something that the other side sent was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Violation {
    /// It makes no sense, or not now. The connection is dropped, and the game stays as it was.
    #[error("{0}")]
    Nonsense(String),
    /// It goes back on something that was said or committed to, and voids the game.
    #[error("{0}")]
    Cheat(String),
    /// The other side's record of the game is not this side's. That voids the game, with nobody to blame.
    #[error("their record of the game differs from yours")]
    RecordsDiffer,
}

#[cfg(test)]
mod tests;
