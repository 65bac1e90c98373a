//! An encrypted link between two machines, which carries lines of text and knows nothing of the game.
//!
//! `docs/protocol.md` describes what goes over the wire.

mod acceptor;
mod address;
mod attempt_limiter;
mod backoff;
mod channel;
mod code;
mod dialer;
mod discovery;
mod error;
mod frames;
mod handshake;
mod listener;
mod ports;
mod relay;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

pub(crate) use self::address::{Address, MAX_ADDRESS};
pub(crate) use self::channel::{Connection, ConnectionId, MAX_TEXT};
pub(crate) use self::code::Code;
pub(crate) use self::discovery::{Advert, LocalGame};
pub(crate) use self::error::LinkError;
pub(crate) use self::handshake::Versions;
pub(crate) use self::ports::{ListenAt, Port};
pub(crate) use self::relay::Relay;
use crate::fair_play::PeerRole;

/// The key that two machines share once they have met, and with which they reconnect.
pub(crate) type Secret = [u8; 32];

/// What a guest must prove that it knows: the code at first, and the secret afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Credential {
    /// A code, and the versions of the protocol that this side will pair in.
    Code(Code, Versions),
    Secret(Secret),
}

/// Which kind of [`Credential`] a connection is made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A first meeting, with a code.
    Pair,
    /// A reconnection, with the secret.
    Resume,
}

impl Credential {
    pub(crate) fn purpose(&self) -> Purpose {
        match self {
            Self::Code(..) => Purpose::Pair,
            Self::Secret(_) => Purpose::Resume,
        }
    }
}

/// Something that has happened on a link, as reported to its [`Handler`].
#[derive(Debug)]
pub(crate) enum LinkEvent {
    /// The other side has proved that it knows the credential.
    Connected(Connection),
    /// A line has arrived. An empty one is a ping.
    Received(ConnectionId, String),
    Lost(ConnectionId, LinkError),
    /// The relay has taken this side's request, and waits for the other's.
    Waiting,
    /// An attempt to connect has failed. A host is told only of attempts that may be a friend's.
    Failed(LinkError),
    /// Too many wrong tries have used up the host's code.
    NewCode(Code),
}

/// The callback for a link's events. It runs on the link's own threads, and nothing more is read from a connection
/// until it returns.
pub(crate) type Handler = Arc<dyn Fn(LinkEvent) + Send + Sync>;

/// The callback for games found on the local network. It gets the whole list whenever that changes.
pub(crate) type Watcher = Box<dyn Fn(Vec<LocalGame>) + Send>;

/// A guard for background work, which stops when this is dropped.
pub(crate) type TaskGuard = Box<dyn Send>;

/// One side's end of a link, which makes connections until it is dropped.
pub(crate) trait Endpoint: Send {
    /// Switches from the code to `secret`. From now on, a broken connection is made again.
    fn use_secret(&mut self, secret: Secret);
}

/// A host's open port.
pub(crate) struct Listening {
    pub endpoint: Box<dyn Endpoint>,
    pub port: u16,
}

/// The ways to reach another machine. Nothing is bound or sent before one of these is called.
pub(crate) trait Network: Send + Sync {
    /// Opens a port, and accepts guests who know `credential`.
    fn listen(
        &self,
        listen_at: ListenAt,
        credential: Credential,
        handler: Handler,
    ) -> Result<Listening, LinkError>;

    /// Connects to whichever of a host's `addresses` answers first.
    fn dial(&self, addresses: Vec<Address>, credential: Credential, handler: Handler) -> Box<dyn Endpoint>;

    /// Meets the other side at a relay, which both dial.
    fn meet(
        &self,
        relay: Relay,
        role: PeerRole,
        credential: Credential,
        handler: Handler,
    ) -> Box<dyn Endpoint>;

    /// Where a guest may now reach a host that listens at `ip` and `port`, the likeliest first.
    fn addresses(&self, ip: Option<IpAddr>, port: u16) -> Vec<SocketAddr>;

    /// Lists a game on the local network, unless its host listens on loopback alone.
    fn announce(&self, advert: &Advert, ip: Option<IpAddr>, port: u16) -> Option<TaskGuard>;

    /// Watches for games on the local network.
    fn browse(&self, watcher: Watcher) -> Result<TaskGuard, LinkError>;
}

/// The real network: TCP, and mDNS.
pub(crate) struct Sockets;

impl Network for Sockets {
    fn listen(
        &self,
        listen_at: ListenAt,
        credential: Credential,
        handler: Handler,
    ) -> Result<Listening, LinkError> {
        listener::listen(listen_at, credential, handler)
    }

    fn dial(&self, addresses: Vec<Address>, credential: Credential, handler: Handler) -> Box<dyn Endpoint> {
        Box::new(dialer::dial(addresses, credential, handler))
    }

    fn meet(
        &self,
        relay: Relay,
        role: PeerRole,
        credential: Credential,
        handler: Handler,
    ) -> Box<dyn Endpoint> {
        relay::meet(relay, role, credential, handler)
    }

    fn addresses(&self, ip: Option<IpAddr>, port: u16) -> Vec<SocketAddr> {
        ports::addresses(ip, port)
    }

    fn announce(&self, advert: &Advert, ip: Option<IpAddr>, port: u16) -> Option<TaskGuard> {
        discovery::announce(advert, ip, port)
    }

    fn browse(&self, watcher: Watcher) -> Result<TaskGuard, LinkError> {
        discovery::browse(watcher)
    }
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
