//! What goes into a running game.

use std::sync::mpsc::{self, Sender};

use super::LeaveOutcome;
use crate::engine::{Action, Draft, Level, Side};
use crate::net::LinkEvent;
use crate::session::{Aid, ExitReason, Moment};

/// Something that the player wants.
#[derive(Debug)]
pub(crate) enum Intent {
    Act(Action),
    /// Take up the fleet that the player has arranged.
    Arrange(Box<Draft>),
    UseAid(Aid),
    /// Make up to this many of the computer's or the referee's moves. The front end sets their pace. A pause, or
    /// leaving, cancels those that are still to come.
    AutoPlay(usize),
    /// Stop the clock. A game with a friend does not pause.
    Pause,
    Unpause,
    /// Begin the next game, or offer a friend a rematch.
    PlayAgain,
    PlayAtLevel(Level),
    /// Give this game up as [`Session::concession`](crate::session::Session::concession) says, and begin another.
    Restart(Side),
    Chat(String),
    /// Dial this address from now on, or listen there.
    MoveTo(String),
    /// End a game with a friend who is not coming back, if [`super::FriendStatus::check_closing`] allows it.
    Abandon,
}

/// Whoever sent this waits until it is dropped.
pub(super) type Receipt = Sender<()>;

/// All that a game's thread sleeps on.
pub(super) enum Request {
    Intent(Intent, Moment),
    /// The link reads no further until it has its receipt, so a flood cannot fill the memory.
    Link(LinkEvent, Receipt),
    Flush(Receipt),
    Leave(ExitReason, Moment, Sender<LeaveOutcome>),
    /// The lobby has been closed. It means nothing once a game has begun.
    CloseLobby,
}

impl Request {
    /// Sends a request, and waits until it has been dealt with or the game is gone.
    pub(super) fn send_and_wait(requests: &Sender<Self>, request: impl FnOnce(Receipt) -> Self) {
        let (receipt, dropped) = mpsc::channel();
        if requests.send(request(receipt)).is_ok() {
            let _ = dropped.recv();
        }
    }
}
