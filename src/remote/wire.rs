//! The two ways out: the link to the friend, and the news for the front end.

use std::net::SocketAddr;
use std::sync::mpsc::Sender;

use super::{Dependencies, News};
use crate::net::{
    Address, Advert, Code, Connection, Credential, Endpoint, Handler, LinkError, LinkEvent, ListenAt,
    Purpose, Running, Secret,
};
use crate::session::Moment;
use crate::storage::Storage;

/// A [`LinkEvent`] that is about the present connection.
pub(super) enum WireEvent {
    Connected,
    Text(String),
    Lost(LinkError),
    Failed(LinkError),
    NewCode(Code),
}

pub(super) struct Wire {
    dependencies: Dependencies,
    handler: Handler,
    news: Sender<News>,
    /// With the kind of key that it now takes.
    endpoint: Option<(Box<dyn Endpoint>, Purpose)>,
    connection: Option<Connection>,
}

impl Wire {
    pub(super) fn new(dependencies: Dependencies, handler: Handler, news: Sender<News>) -> Self {
        Self { dependencies, handler, news, endpoint: None, connection: None }
    }

    pub(super) fn storage(&self) -> &Storage {
        &self.dependencies.storage
    }

    pub(super) fn now(&self) -> Moment {
        (self.dependencies.clock)()
    }

    pub(super) fn tell(&self, news: News) {
        if self.news.send(news).is_ok() {
            (self.dependencies.wake)();
        }
    }

    /// Gives the port, and the addresses that lead to it.
    pub(super) fn listen(
        &mut self,
        listen_at: ListenAt,
        key: Credential,
    ) -> Result<(u16, Vec<SocketAddr>), LinkError> {
        self.shut();
        let purpose = key.purpose();
        let listening = self.dependencies.network.listen(listen_at, key, self.handler.clone())?;
        self.endpoint = Some((listening.endpoint, purpose));
        Ok((listening.port, listening.addresses))
    }

    pub(super) fn dial(&mut self, addresses: Vec<Address>, key: Credential) {
        self.shut();
        let purpose = key.purpose();
        self.endpoint = Some((self.dependencies.network.dial(addresses, key, self.handler.clone()), purpose));
    }

    pub(super) fn announce(&self, advert: &Advert, addresses: &[SocketAddr]) -> Option<Running> {
        self.dependencies.network.announce(advert, addresses)
    }

    pub(super) fn keep(&mut self, secret: Secret) {
        if let Some((endpoint, purpose)) = &mut self.endpoint {
            endpoint.keep(secret);
            *purpose = Purpose::Resume;
        }
    }

    pub(super) fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    /// With no connection it is dropped: the next one sends again whatever matters.
    pub(super) fn send(&self, text: impl ToString) {
        if let Some(connection) = &self.connection {
            connection.send(text.to_string());
        }
    }

    /// Drops the present connection. The link goes on to make another.
    pub(super) fn hang_up(&mut self) {
        self.connection = None;
    }

    /// Stops listening or dialling, and gives up the present connection.
    pub(super) fn shut(&mut self) -> Option<Connection> {
        self.endpoint = None;
        self.connection.take()
    }

    /// Takes a new connection in place of the old, and passes over what comes from one that was replaced.
    pub(super) fn sift(&mut self, event: LinkEvent) -> Option<WireEvent> {
        let present = self.connection.as_ref().map(|connection| connection.id);
        let wanted = self.endpoint.as_ref().map(|(_, purpose)| *purpose)?;
        match event {
            // A second guest with the code may finish a handshake just as the first begins the game.
            LinkEvent::Connected(connection) if connection.purpose == wanted => {
                self.connection = Some(connection);
                Some(WireEvent::Connected)
            }
            LinkEvent::Received(id, text) if Some(id) == present => Some(WireEvent::Text(text)),
            LinkEvent::Lost(id, cause) if Some(id) == present => {
                self.connection = None;
                Some(WireEvent::Lost(cause))
            }
            LinkEvent::Failed(cause) => Some(WireEvent::Failed(cause)),
            LinkEvent::NewCode(code) => Some(WireEvent::NewCode(code)),
            LinkEvent::Connected(_) | LinkEvent::Received(..) | LinkEvent::Lost(..) => None,
        }
    }
}
