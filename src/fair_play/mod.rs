//! The protocol that keeps a game between two machines fair: its messages, commitments and audit. It has no
//! socket, file or clock.
//!
//! `docs/protocol.md` describes every line. A released version of the protocol never changes.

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

/// Which of the two machines a side is: the one that offered the game, or the one that joined it.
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

/// The identity of one game. Every commitment includes it, so none is valid in another game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameId {
    /// A hash of both sides' nonces, shared by a game and its rematches.
    pub series: Bytes32,
    /// The place of the game in its series, from 1.
    pub number: u32,
}

/// Why something that the other side sent was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Violation {
    /// It is illegal, or out of turn. The connection is dropped, and the game stays as it was.
    #[error("{0}")]
    Invalid(String),
    /// It contradicts an earlier message or a commitment, and voids the game.
    #[error("{0}")]
    Cheat(String),
    /// The other side's record of the game is not this side's. That voids the game, with nobody to blame.
    #[error("their record of the game differs from yours")]
    RecordsDiffer,
}

#[cfg(test)]
mod tests;
