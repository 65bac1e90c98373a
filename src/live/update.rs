//! What comes out of a running game. The words for all of it are in `narration`.

use std::net::SocketAddr;
use std::sync::Arc;

use crate::engine::{Event, Phase, Refusal, Side};
use crate::fair_play::MessageLog;
use crate::net::LinkError;
use crate::session::{Session, peer};
use crate::storage::FileError;

/// All that has happened since the last update. It has been synced, unless its snapshot says otherwise.
#[derive(Debug)]
pub(crate) struct Update {
    pub snapshot: Arc<Snapshot>,
    pub events: Vec<Event>,
    pub notices: Vec<Notice>,
    pub(super) intents_answered: usize,
}

impl Update {
    /// Makes an update that answers no intent and has no notice.
    pub(crate) fn unasked(snapshot: Arc<Snapshot>, events: Vec<Event>) -> Self {
        Self { snapshot, events, notices: Vec::new(), intents_answered: 0 }
    }
}

/// A running game at one moment, for a front end to read and draw.
#[derive(Debug)]
pub(crate) struct Snapshot {
    pub session: Session,
    /// The name of the game's file, which tells one game from the next.
    pub file_name: String,
    /// False while saving fails.
    pub is_saved: bool,
    pub friend: Option<FriendStatus>,
}

impl Snapshot {
    /// Makes a snapshot of a stored game, which is not running.
    pub(crate) fn stored(session: Session) -> Self {
        Self { session, file_name: String::new(), is_saved: true, friend: None }
    }

    /// Whether a friend is there to play again with, after a game that was fair.
    pub(crate) fn allows_rematch(&self) -> bool {
        let is_there = self.friend.as_ref().is_some_and(|friend| !friend.link.has_friend_left());
        is_there && peer::allows_rematch(&self.session)
    }
}

/// What a front end shows of a friend on another machine.
#[derive(Clone, Debug)]
pub(crate) struct FriendStatus {
    pub link: LinkState,
    /// Where a host that has resumed can be reached.
    pub addresses: Vec<SocketAddr>,
    /// Whether the player has asked for a rematch. The offer itself waits for the verdict and the link.
    pub wants_rematch: bool,
    /// Whether the friend has been connected for two minutes without sending what the game waits for.
    pub is_overdue: bool,
}

impl FriendStatus {
    /// Checks that the player may close the game with no result, which must not be a way out of a defeat.
    pub(crate) fn check_closing(&self, session: &Session) -> Result<(), Refusal> {
        let reason = match session.game().phase() {
            _ if session.message_log().is_some_and(MessageLog::is_judged) => "The game has ended already",
            _ if self.link != LinkState::Connected || self.is_overdue => return Ok(()),
            Phase::Placing(_) => return Ok(()),
            Phase::Over(_) => "Your friend is connected, and has two minutes to show their fleet",
            Phase::Firing(_) | Phase::BetweenRounds => {
                "Your friend is connected, so play on or resign. You can close the game if they keep you \
                 waiting for two minutes"
            }
        };
        Err(Refusal::NotNow(reason))
    }
}

/// The state of the connection to a friend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LinkState {
    /// A game has been resumed, and the friend has not been reached yet.
    Connecting,
    Connected,
    /// The connection has failed. It is tried again for as long as the game is open.
    Lost(LinkError),
    /// This side hung up on what the friend sent, for this reason. They may connect again.
    HungUp(String),
    /// A host's port could not be opened. Only a new address tries again.
    CannotListen(LinkError),
    /// The friend has closed the game.
    Left,
    /// The friend closed the last game just as this rematch began, and so never had it.
    Withdrew,
}

impl LinkState {
    pub(crate) fn has_friend_left(&self) -> bool {
        matches!(self, Self::Left | Self::Withdrew)
    }
}

/// Something to tell the player that is not a move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    /// The rules refused an intent, and nothing changed.
    Refused(Refusal),
    /// Another game has taken the place of the last.
    NewGame,
    /// Saving has begun to fail. A game on this machine goes on, and one with a friend sends no move.
    CannotSave(FileError),
    SavingAgain,
    Link(LinkState),
    /// A host that has resumed can be reached at these addresses.
    Listening(Vec<SocketAddr>),
    Chat(Side, String),
    /// A line of chat was not sent, for this reason.
    NotSent(String),
    /// A new address cannot be used.
    BadAddress(LinkError),
    /// A new address was not even tried, for this reason.
    NotMoved(String),
    RematchOffered,
    /// The friend has kept the player waiting for so long that the game can be closed.
    Overdue,
}

/// What is left of a game that the player has closed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LeaveOutcome {
    /// It was over already, or had never begun.
    Nothing,
    /// Leaving between two rounds has finished it.
    Finished(Box<Session>),
    Saved,
    SavedWithFriend,
    /// It is over, but one side has yet to show its fleet. It can be resumed once more for that.
    Unsettled,
    /// This game, or one before it, is not on the disk as it was played.
    NotSaved(FileError),
}
