//! A friend on another machine: meeting them, waiting for them, and the state of the link.

use core::net::SocketAddr;

use crate::engine::Side;
use crate::live::{JoinAttempt, LinkState, Snapshot};
use crate::net::{Address, LinkError, Relay};
use crate::session::{PeerStep, Session, peer};
use crate::text::alternatives;

pub(crate) const NEW_CODE: &str = "Five wrong tries have used the last code up.";
pub(crate) const ONLY_LOOPBACK: &str = "Only this machine can reach the game: it has no other address.";
pub(crate) const PUBLIC_RELAY: &str = "The public relay is run by a volunteer, and may go away. It sees both your IP \
    addresses, and nothing of the game.";

/// The command line with which a guest joins a host at `address`.
pub(crate) fn join_command(address: SocketAddr) -> String {
    format!("battleship join {}", Address::Numeric(address).for_shell())
}

pub(crate) fn join_command_for_relay(relay: &Relay) -> String {
    format!("battleship join --relay {}", relay.for_shell())
}

/// What a waiting host is told of an attempt to join.
pub(crate) fn join_attempt(attempt: &JoinAttempt) -> String {
    match attempt {
        JoinAttempt::Failed(LinkError::WrongCode) => "Someone tried a wrong code.".into(),
        JoinAttempt::Failed(error) if error.is_about_relay() => format!("{error}. The game keeps trying."),
        JoinAttempt::Failed(error) => format!("{error}."),
        JoinAttempt::Refused(reason) => format!("A guest was refused: {reason}."),
        JoinAttempt::Left => "A guest gave the code, but left without a game.".into(),
        JoinAttempt::BackAtRelay => "The relay is back, and the code still holds.".into(),
    }
}

/// What the game is waiting for, as in `Waiting for Ada's shot.`
pub(crate) fn waiting(session: &Session, step: PeerStep) -> String {
    let awaited = match step {
        PeerStep::Place => "fleet",
        PeerStep::Fire => "shot",
        PeerStep::Answer => "answer",
    };
    format!("Waiting for {}'s {awaited}.", session.name_of(Side::Opponent))
}

/// The notice that a friend has taken so long that the game may be closed.
pub(crate) fn overdue(session: &Session) -> String {
    format!(
        "{} has kept you waiting for two minutes, so you may close the game.",
        session.name_of(Side::Opponent)
    )
}

/// Where a rematch stands, once either side has asked for one.
pub(crate) fn rematch(snapshot: &Snapshot) -> Option<String> {
    let session = &snapshot.session;
    let friend = snapshot.friend.as_ref()?;
    let name = session.name_of(Side::Opponent);
    if friend.wants_rematch || peer::is_rematch_offered_by(session, Side::Player) {
        Some(format!("Waiting for {name} to agree to a rematch."))
    } else {
        peer::is_rematch_offered_by(session, Side::Opponent).then(|| rematch_offered(session))
    }
}

pub(super) fn rematch_offered(session: &Session) -> String {
    format!("{} asks for a rematch.", session.name_of(Side::Opponent))
}

/// What comes before a line of chat: `You say: ` or `Ada says: `.
pub(crate) fn speaker(session: &Session, side: Side) -> String {
    format!("{} {}: ", session.name_of(side), if side == Side::Player { "say" } else { "says" })
}

pub(crate) fn listening(addresses: &[SocketAddr]) -> String {
    format!("Listening at {}.", alternatives(addresses))
}

/// The state of the link, in a sentence or more.
pub(crate) fn link(state: &LinkState, session: &Session) -> String {
    let name = session.name_of(Side::Opponent);
    let lost =
        |reason: String| format!("No link to {name}. {reason}. The game is kept, and the link mends itself.");
    match state {
        LinkState::Connecting => format!("Waiting for {name}, who needs to resume the game too."),
        LinkState::Connected => format!("Connected to {name}."),
        LinkState::Lost(error) => lost(link_error(error)),
        LinkState::HungUp(reason) => lost(format!("What your friend sent was refused: {reason}")),
        LinkState::CannotListen(error) => format!("{name} cannot reach you. {}.", link_error(error)),
        LinkState::Left if session.game().is_over() => format!("{name} has left."),
        LinkState::Left => format!("{name} has left, and can resume the game later."),
        LinkState::Withdrew => format!("{name} left before the rematch began, so it is off."),
    }
}

/// Why a link failed in a game under way. The error's own advice is about hosting and joining.
pub(super) fn link_error(error: &LinkError) -> String {
    match error {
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
        LinkError::RelayUnreachable(relay) | LinkError::RelayHungUp(relay) | LinkError::NotARelay(relay) => {
            format!("The relay at {relay} is not working. You can both give the address of another")
        }
        _ => error.to_string(),
    }
}
