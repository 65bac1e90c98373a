//! The link to a friend: the endpoint that makes connections, and the one connection that counts.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::intent::Request;
use crate::fair_play::PeerRole;
use crate::net::{
    Code, Connection, Credential, Endpoint, Handler, LinkError, LinkEvent, ListenAt, Network, Port, Purpose,
    Secret,
};
use crate::storage::ContactRoute;

/// A [`LinkEvent`] that is about the present connection.
pub(super) enum Incoming {
    Waiting,
    Connected,
    Text(String),
    Lost(LinkError),
    Failed(LinkError),
    NewCode(Code),
}

/// The connection to a friend, and the endpoint that makes another when it breaks.
pub(super) struct Link {
    network: Arc<dyn Network>,
    handler: Handler,
    /// What listens or dials, and the kind of key that it now takes.
    endpoint: Option<(Box<dyn Endpoint>, Purpose)>,
    connection: Option<Connection>,
}

impl Link {
    /// Makes a link that is not open yet. Its events go to `requests`.
    pub(super) fn new(network: Arc<dyn Network>, requests: Sender<Request>) -> Self {
        let handler =
            Arc::new(move |event| Request::send_and_wait(&requests, |receipt| Request::Link(event, receipt)));
        Self { network, handler, endpoint: None, connection: None }
    }

    /// Listens or dials as `route` says, in place of whatever it did. A host's route gets the port that it took.
    pub(super) fn open(
        &mut self,
        route: &mut ContactRoute,
        role: PeerRole,
        key: Credential,
    ) -> Result<(), LinkError> {
        self.close();
        let purpose = key.purpose();
        let handler = self.handler.clone();
        let endpoint = match route {
            ContactRoute::Dial(addresses) => self.network.dial(addresses.clone(), key, handler),
            ContactRoute::Relay(relay) => self.network.meet(relay.clone(), role, key, handler),
            ContactRoute::Listen { ip, port, is_port_chosen } => {
                let wanted = if *is_port_chosen { Port::Exactly(*port) } else { Port::Preferably(*port) };
                let listening = self.network.listen(ListenAt { ip: *ip, port: wanted }, key, handler)?;
                // Port 0 asks for any, so what came of it is no choice of the player's.
                *is_port_chosen &= *port == listening.port;
                *port = listening.port;
                listening.endpoint
            }
        };
        self.endpoint = Some((endpoint, purpose));
        Ok(())
    }

    /// Returns where a guest may reach a host on this `route`. Only one that listens has addresses.
    pub(super) fn addresses(&self, route: &ContactRoute) -> Vec<SocketAddr> {
        match *route {
            ContactRoute::Listen { ip, port, .. } => self.network.addresses(ip, port),
            ContactRoute::Dial(_) | ContactRoute::Relay(_) => Vec::new(),
        }
    }

    /// Has a broken connection made again with `secret` from now on, and no longer with the code.
    pub(super) fn reconnect_with(&mut self, secret: Secret) {
        if let Some((endpoint, purpose)) = &mut self.endpoint {
            endpoint.use_secret(secret);
            *purpose = Purpose::Resume;
        }
    }

    pub(super) fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    /// Sends a line. With no connection it is dropped: the next one sends again whatever matters.
    pub(super) fn send(&self, text: impl ToString) {
        if let Some(connection) = &self.connection {
            connection.send(text.to_string());
        }
    }

    /// Drops the present connection. The link goes on to make another.
    pub(super) fn hang_up(&mut self) {
        self.connection = None;
    }

    /// Stops listening or dialling, and returns the present connection.
    pub(super) fn close(&mut self) -> Option<Connection> {
        self.endpoint = None;
        self.connection.take()
    }

    /// Returns the event, unless it is about a connection that was replaced. A new connection replaces the old.
    pub(super) fn filter_event(&mut self, event: LinkEvent) -> Option<Incoming> {
        let present = self.connection.as_ref().map(|connection| connection.id);
        let wanted = self.endpoint.as_ref().map(|(_, purpose)| *purpose)?;
        match event {
            // A second guest with the code may finish a handshake just as the first begins the game.
            LinkEvent::Connected(connection) if connection.purpose == wanted => {
                self.connection = Some(connection);
                Some(Incoming::Connected)
            }
            LinkEvent::Received(id, text) if Some(id) == present => Some(Incoming::Text(text)),
            LinkEvent::Lost(id, error) if Some(id) == present => {
                self.connection = None;
                Some(Incoming::Lost(error))
            }
            LinkEvent::Waiting => Some(Incoming::Waiting),
            LinkEvent::Failed(error) => Some(Incoming::Failed(error)),
            LinkEvent::NewCode(code) => Some(Incoming::NewCode(code)),
            LinkEvent::Connected(_) | LinkEvent::Received(..) | LinkEvent::Lost(..) => None,
        }
    }
}
