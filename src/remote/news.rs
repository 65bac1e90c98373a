//! What a front end is told.

use std::io;
use std::net::SocketAddr;

use crate::engine::Side;
use crate::net::{Code, LinkError};
use crate::session::{Session, peer};
use crate::storage::FileError;

#[derive(Debug)]
pub(crate) enum News {
    /// The words for the host to read out. They come again if wrong tries use them up.
    Code(Code),
    /// Where the host may be reached.
    Listening(Vec<SocketAddr>),
    /// Someone came to the host and did not get in, for this reason.
    TurnedAway(String),
    /// No game will come of this.
    Failed(Failure),
    /// A first game or a rematch, and the name of its file.
    Began(Box<Session>, String),
    /// It has been saved, unless [`News::Saving`] has said otherwise.
    Changed(Box<Session>),
    Link(LinkState),
    Chat(String),
    /// Saving has begun to fail, or works again. Meanwhile no move is sent.
    Saving(Result<(), FileError>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("The game cannot be saved, and so cannot be played fairly. {0}")]
    File(#[from] FileError),
    #[error("The host's game was refused: {0}")]
    Offer(String),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Link(error.into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LinkState {
    /// A game has been taken up again, and the friend has not been reached yet.
    Connecting,
    Connected,
    /// For this reason. It is tried again for as long as the game is open.
    Lost(String),
    /// A host's port could not be opened, for this reason. Only a new address tries again.
    CannotListen(String),
    /// The friend has closed the game.
    Left,
    /// The friend closed the last game just as this rematch began, and so never had it.
    Withdrew,
}

impl LinkState {
    pub(crate) fn has_friend_left(&self) -> bool {
        matches!(self, Self::Left | Self::Withdrew)
    }

    pub(crate) fn allows_rematch(&self, session: &Session) -> bool {
        peer::allows_rematch(session) && !self.has_friend_left()
    }

    /// In whole sentences, about the friend in `session`.
    pub(crate) fn describe(&self, session: &Session) -> String {
        let name = session.name_of(Side::Opponent);
        match self {
            Self::Left if !session.game().is_over() => {
                format!("{name} has left, and can resume the game later.")
            }
            Self::Connecting => format!("Waiting for {name}, who needs to resume the game too."),
            Self::Connected => format!("Connected to {name}."),
            Self::Lost(cause) => {
                format!("No link to {name}. {cause}. The game is kept, and the link mends itself.")
            }
            Self::CannotListen(cause) => format!("{name} cannot reach you. {cause}."),
            Self::Left => format!("{name} has left."),
            Self::Withdrew => format!("{name} left before the rematch began, so it is off."),
        }
    }
}

/// A failure's own advice is about hosting and joining. In a game under way the next step is another.
pub(super) fn explain_in_game(cause: &LinkError) -> String {
    match cause {
        LinkError::NobodyHosting(at) => {
            format!("Nobody is hosting at {at}: they need to resume the game too")
        }
        LinkError::NoAnswer(at) | LinkError::NoRoute(at) => {
            format!("{at} does not answer. If the host has moved, give the new address")
        }
        LinkError::PortTaken(port) | LinkError::PortForbidden(port) => {
            format!("Port {port} is in use or forbidden. Give a new address, such as 0.0.0.0:PORT")
        }
        LinkError::NotOurAddress(ip) => {
            format!("{ip} is not an address of this machine. Give a new address, or 0.0.0.0 for all")
        }
        _ => cause.to_string(),
    }
}

/// What is left of a game that the player has closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeaveOutcome {
    /// It is finished, never began, or could not be saved.
    Nothing,
    Unfinished,
    /// It is over, but a fleet has yet to cross. It can be resumed once more for that.
    Unsettled,
}

impl LeaveOutcome {
    /// What to tell the player on the way out.
    pub(crate) fn advice(self) -> Option<&'static str> {
        match self {
            Self::Nothing => None,
            Self::Unfinished => Some("The game is saved: `battleship resume`, on both sides, continues it."),
            Self::Unsettled => Some(
                "The fleets are not both checked. There is one more try: `battleship resume`, on both sides at once.",
            ),
        }
    }
}
