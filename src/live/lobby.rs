//! Hosting or joining a game with a friend, as a front end sees it.

use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, thread};

use super::intent::Request;
use super::link::Link;
use super::lobby_runner::{Agreement, LobbyRunner, draw_nonce};
use super::{Dependencies, LiveGame};
use crate::engine::{Rules, Setup};
use crate::fair_play::{Acceptance, Offer, PeerRole};
use crate::net::{Address, Code, Credential, LinkError, ListenAt, MAX_TEXT, Port, Relay, Versions};
use crate::storage::{ContactRoute, FileError};

/// Where a host waits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum HostAt {
    Port(ListenAt),
    Relay(Relay),
}

/// Where a guest looks for the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum JoinAt {
    /// Whichever of these answers first.
    Addresses(Vec<Address>),
    Relay(Relay),
}

/// An event that a [`Lobby`] reports to the front end.
pub(crate) enum LobbyEvent {
    /// The code for the host to read out.
    Code(Code),
    /// Wrong tries have used up the last code.
    NewCode(Code),
    /// Where the host may be reached. It comes again whenever that changes.
    Listening(Vec<SocketAddr>),
    /// The host has no guest yet, and goes on waiting.
    JoinAttempt(JoinAttempt),
    /// No game will come of this.
    Failed(LobbyError),
    Began(LiveGame),
}

/// An attempt to reach a waiting host that brought no game, or the return of its relay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum JoinAttempt {
    /// Someone did not get in, or the relay is out of reach.
    Failed(LinkError),
    /// A guest had the code, but what they said was refused for this reason.
    Refused(String),
    /// A guest had the code, but left without a game.
    Left,
    /// The relay can be reached again.
    BackAtRelay,
}

/// Why hosting or joining has failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LobbyError {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("The game cannot be saved, and so cannot be played fairly. {0}")]
    File(#[from] FileError),
    #[error("The host's game was refused: {0}")]
    Offer(String),
    #[error("A code for a relay starts with the number of its room, as in 48213-amber-otter-reef")]
    NoRoom,
    #[error("A code that starts with a number is for a relay. Join over the internet, with --relay")]
    NoRelay,
}

impl From<io::Error> for LobbyError {
    fn from(error: io::Error) -> Self {
        Self::Link(error.into())
    }
}

/// A front end's handle on hosting or joining. Dropping it stops that, and frees the port.
pub(crate) struct Lobby {
    requests: Sender<Request>,
    news: Receiver<LobbyEvent>,
}

impl Lobby {
    /// Waits for a guest. With no `name`, the player goes by `Host`.
    pub(crate) fn host(
        dependencies: Dependencies,
        name: Option<&str>,
        setup: Setup,
        at: HostAt,
    ) -> Result<Self, LobbyError> {
        let offer = Offer::new(name.unwrap_or("Host"), draw_nonce()?, &setup);
        if offer.to_text().len() > MAX_TEXT {
            return Err(LobbyError::Offer(format!("its rules pass the limit of {MAX_TEXT} bytes")));
        }
        let code = match at {
            HostAt::Relay(_) => Code::random_with_room()?,
            HostAt::Port(_) => Code::random()?,
        };
        let route = match at {
            HostAt::Relay(relay) => ContactRoute::Relay(relay),
            HostAt::Port(ListenAt { ip, port: Port::Exactly(port) }) => {
                ContactRoute::Listen { ip, port, is_port_chosen: true }
            }
            HostAt::Port(ListenAt { ip, port: Port::Preferably(port) }) => {
                ContactRoute::Listen { ip, port, is_port_chosen: false }
            }
        };
        let credential = Credential::Code(code, versions_for(&setup.rules));
        Self::open(dependencies, PeerRole::Host, route, credential, move |runner| {
            runner.await_guest(code, offer, setup)
        })
    }

    /// Calls a host. With no `name`, the player goes by `Guest`.
    pub(crate) fn join(
        dependencies: Dependencies,
        name: Option<&str>,
        at: JoinAt,
        code: Code,
    ) -> Result<Self, LobbyError> {
        let acceptance = Acceptance { name: name.unwrap_or("Guest").to_owned(), nonce: draw_nonce()? };
        let route = match (at, code.room) {
            (JoinAt::Addresses(addresses), None) => ContactRoute::Dial(addresses),
            (JoinAt::Relay(relay), Some(_)) => ContactRoute::Relay(relay),
            (JoinAt::Addresses(_), Some(_)) => return Err(LobbyError::NoRelay),
            (JoinAt::Relay(_), None) => return Err(LobbyError::NoRoom),
        };
        let credential = Credential::Code(code, Versions::ALL);
        Self::open(dependencies, PeerRole::Guest, route, credential, move |runner| {
            runner.await_offer(acceptance)
        })
    }

    /// Opens the link, and runs `greet` on the lobby's thread.
    fn open(
        dependencies: Dependencies,
        role: PeerRole,
        mut route: ContactRoute,
        credential: Credential,
        greet: impl FnOnce(&mut LobbyRunner) -> Result<Option<Agreement>, LobbyError> + Send + 'static,
    ) -> Result<Self, LobbyError> {
        let (requests, inbox) = mpsc::channel();
        let (news_sender, news) = mpsc::channel();
        let mut link = Link::new(dependencies.network.clone(), requests.clone());
        link.open(&mut route, role, credential)?;
        let runner = LobbyRunner {
            dependencies,
            role,
            route,
            link,
            requests: requests.clone(),
            inbox,
            receipt: None,
            news_sender,
        };
        thread::spawn(move || runner.run(greet));
        Ok(Self { requests, news })
    }

    /// Waits until the lobby has reported all that it knows.
    #[cfg(test)]
    pub(crate) fn wait(&self) {
        Request::send_and_wait(&self.requests, Request::Flush);
    }

    /// Takes the oldest news that has not been taken.
    pub(crate) fn next_event(&self) -> Option<LobbyEvent> {
        self.news.try_recv().ok()
    }
}

/// The oldest version of the protocol that can carry `rules`, so that only a guest who needs to is told to update.
fn versions_for(rules: &Rules) -> Versions {
    let is_crowded = rules.sizes().iter().any(|&size| rules.is_crowded(size));
    if rules.has_weapons() || !rules.land().is_empty() || is_crowded {
        Versions::SECOND
    } else {
        Versions::FIRST
    }
}

impl Drop for Lobby {
    fn drop(&mut self) {
        let _ = self.requests.send(Request::CloseLobby);
        // The news ends when the lobby's thread does. A game that began meanwhile is left, and kept.
        self.news.iter().for_each(drop);
    }
}
