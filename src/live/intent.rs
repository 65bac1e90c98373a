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
    /// Use the fleet that the player has arranged.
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

/// A signal that a request has been handled: its sender waits until this is dropped.
pub(super) type Receipt = Sender<()>;

/// A message to the thread of a game or a lobby. It is all that the thread waits for.
pub(super) enum Request {
    Intent(Intent, Moment),
    /// An event from the link, which reads no further until the receipt is dropped, so a flood cannot fill the
    /// memory.
    Link(LinkEvent, Receipt),
    /// Drop the receipt once all earlier requests have been handled.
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
