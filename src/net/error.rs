//! The errors of a link.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};

use super::Relay;

/// Why a link could not be made or was lost. Each message names the likely cause and the next step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LinkError {
    #[error("{0} refused the connection, so nobody is hosting there. Check the address and the port")]
    NobodyHosting(SocketAddr),
    #[error(
        "{0} timed out. A firewall, WSL or macOS's Local Network setting may be in the way, \
         and two homes need a relay"
    )]
    NoAnswer(SocketAddr),
    #[error(
        "{0} cannot be reached from this machine. Check the address, your network, \
         and on macOS the Local Network setting"
    )]
    NoRoute(SocketAddr),
    #[error("No machine is called {0}. Check the spelling, or use the numbers that the host shows")]
    UnknownName(String),
    #[error("What answers there is not Battleship. Check the address and the port")]
    NotBattleship,
    #[error("What answers there says nothing, so it is not Battleship. Check the address and the port")]
    GreetingTimedOut,
    #[error(
        "The other side hung up without a greeting. If there is a tunnel, nobody may be hosting behind it"
    )]
    NoGreeting,
    #[error("Your friend's Battleship is too old for yours: they must update it")]
    TheirsIsOlder,
    #[error("Your Battleship is too old for your friend's: you must update it")]
    OursIsOlder,
    #[error("The code was wrong. Check the three words: after five wrong tries the host shows new ones")]
    WrongCode,
    #[error("That host is in a game already. If it is with you, `battleship resume` picks it up")]
    Busy,
    #[error("That host has another game open. `battleship resume` on their side picks this one up")]
    OtherGame,
    #[error("The other side hung up")]
    HungUp,
    #[error("The other side has gone silent")]
    Silent,
    #[error("What arrived was damaged")]
    Garbled,
    #[error("Port {0} is in use. Pick another with --port, or leave that out to take a free one")]
    PortTaken(u16),
    #[error("Port {0} is forbidden to this user. Pick one above 1023 with --port")]
    PortForbidden(u16),
    #[error("{0} is not an address of this machine. Leave out --bind to listen on all of them")]
    NotOurAddress(IpAddr),
    #[error("Games on the local network cannot be listed ({0}). Type the address that the host shows")]
    CannotBrowse(String),
    #[error(
        "The relay at {0} cannot be reached. Check its address and your connection, or use another relay"
    )]
    RelayUnreachable(Relay),
    #[error("What answers at {0} is no relay. Check its address and its port")]
    NotARelay(Relay),
    #[error("{0} hung up, so it is restarting or is no relay. Check its address and its port, and try again")]
    RelayHungUp(Relay),
    #[error(
        "Nobody is in room {0}. Either the number is mistyped, or the host is not waiting at this relay: \
         check both with them"
    )]
    EmptyRoom(u64),
    #[error("What came through the relay is not Battleship. Check the room's number, or use another relay")]
    StrangerAtRelay,
    #[error("The network failed: {0}")]
    Other(String),
}

impl LinkError {
    /// Whether the relay itself is at fault, and not whoever came through it.
    pub(crate) fn is_about_relay(&self) -> bool {
        matches!(self, Self::RelayUnreachable(_) | Self::NotARelay(_) | Self::RelayHungUp(_))
    }

    /// The error for a failure to connect to `address`.
    pub(super) fn from_connect(address: SocketAddr, error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::ConnectionRefused => Self::NobodyHosting(address),
            ErrorKind::TimedOut | ErrorKind::WouldBlock => Self::NoAnswer(address),
            ErrorKind::HostUnreachable
            | ErrorKind::NetworkUnreachable
            | ErrorKind::NetworkDown
            | ErrorKind::AddrNotAvailable
            | ErrorKind::PermissionDenied => Self::NoRoute(address),
            _ => error.into(),
        }
    }

    /// The error for a failure to listen at `address`.
    pub(super) fn from_bind(address: SocketAddr, error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::AddrInUse => Self::PortTaken(address.port()),
            ErrorKind::PermissionDenied => Self::PortForbidden(address.port()),
            ErrorKind::AddrNotAvailable => Self::NotOurAddress(address.ip()),
            _ => error.into(),
        }
    }
}

impl From<io::Error> for LinkError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => Self::Silent,
            ErrorKind::UnexpectedEof
            | ErrorKind::BrokenPipe
            | ErrorKind::ConnectionReset
            | ErrorKind::ConnectionAborted => Self::HungUp,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<snow::Error> for LinkError {
    fn from(_: snow::Error) -> Self {
        Self::Garbled
    }
}
