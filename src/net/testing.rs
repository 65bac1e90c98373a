//! A network in memory, for the tests of every later layer. Nothing moves on it until [`MemoryNetwork::settle`].

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::TryRecvError;
use std::sync::{Arc, Mutex, Weak};

use super::channel::WriteQueue;
use super::ports::DEFAULT_PORT;
use super::*;
use crate::system::lock;

/// A listener or a dialer. It is gone once its endpoint is dropped.
struct Node {
    addresses: Vec<Address>,
    credential: Mutex<Credential>,
    handler: Handler,
    /// Whether a dialer has no need to dial: it is still connected, or has had its one attempt with a code.
    is_idle: Mutex<bool>,
}

impl Endpoint for Arc<Node> {
    fn use_secret(&mut self, secret: Secret) {
        *lock(&self.credential) = Credential::Secret(secret);
    }
}

/// One side of a [`Pipe`].
struct End {
    id: ConnectionId,
    write_queue: WriteQueue,
    handler: Handler,
}

/// A connection in memory. The host's end is the first.
struct Pipe {
    ends: [End; 2],
    dialer: Weak<Node>,
}

/// A [`Network`] that uses no socket.
#[derive(Default)]
pub(crate) struct MemoryNetwork {
    listeners: Mutex<Vec<Weak<Node>>>,
    dialers: Mutex<Vec<Weak<Node>>>,
    /// The nodes at a relay that have yet to get [`LinkEvent::Waiting`].
    newcomers: Mutex<Vec<Weak<Node>>>,
    pipes: Mutex<Vec<Pipe>>,
    games: Mutex<Vec<Weak<LocalGame>>>,
    watchers: Mutex<Vec<Weak<Mutex<Watcher>>>>,
}

fn alive<T>(list: &Mutex<Vec<Weak<T>>>) -> Vec<Arc<T>> {
    lock(list).iter().filter_map(Weak::upgrade).collect()
}

fn register<T>(list: &Mutex<Vec<Weak<T>>>, item: T) -> Arc<T> {
    let item = Arc::new(item);
    lock(list).push(Arc::downgrade(&item));
    item
}

impl Node {
    fn new(addresses: Vec<Address>, credential: Credential, handler: Handler) -> Self {
        Self { addresses, credential: Mutex::new(credential), handler, is_idle: Mutex::new(false) }
    }

    fn connect(&self, purpose: Purpose) -> End {
        let (connection, write_queue) = Connection::new(purpose);
        let id = connection.id;
        // Nothing is ever left to flush.
        let write_queue = WriteQueue { open: std::sync::mpsc::channel().0, ..write_queue };
        (self.handler)(LinkEvent::Connected(connection));
        End { id, write_queue, handler: self.handler.clone() }
    }
}

impl MemoryNetwork {
    /// Lets each dialer that is not connected dial once, and delivers until nothing is left on its way.
    pub(crate) fn settle(&self) {
        for newcomer in std::mem::take(&mut *lock(&self.newcomers)).iter().filter_map(Weak::upgrade) {
            (newcomer.handler)(LinkEvent::Waiting);
        }
        self.deliver();
        for dialer in alive(&self.dialers) {
            if !std::mem::replace(&mut *lock(&dialer.is_idle), true) {
                self.connect(&dialer);
            }
        }
        self.deliver();
        let games: Vec<LocalGame> = alive(&self.games).iter().map(|game| LocalGame::clone(game)).collect();
        for watcher in alive(&self.watchers) {
            lock(&watcher)(games.clone());
        }
    }

    /// Breaks every connection, and loses what was on its way.
    pub(crate) fn cut(&self) {
        let pipes = std::mem::take(&mut *lock(&self.pipes));
        pipes.into_iter().for_each(|pipe| pipe.end(&LinkError::Silent));
    }

    /// Gives the host `text`, as if its guest had sent it.
    pub(crate) fn send_to_host(&self, text: &str) {
        let pipes = lock(&self.pipes);
        let host = &pipes[0].ends[0];
        (host.handler)(LinkEvent::Received(host.id, text.to_owned()));
    }

    /// Gives `event` to the first host that is listening.
    pub(crate) fn tell_host(&self, event: LinkEvent) {
        (alive(&self.listeners)[0].handler)(event);
    }

    fn connect(&self, dialer: &Arc<Node>) {
        let credential = lock(&dialer.credential).clone();
        let is_wanted = |listener: &Arc<Node>| dialer.addresses.contains(&listener.addresses[0]);
        let is_accepted = |listener: &Node| match (&*lock(&listener.credential), &credential) {
            (Credential::Code(wanted, _), Credential::Code(given, _)) => wanted == given,
            (wanted, given) => wanted == given,
        };
        let error = match alive(&self.listeners).into_iter().find(is_wanted) {
            Some(listener) if is_accepted(&listener) => {
                let ends = [listener.connect(credential.purpose()), dialer.connect(credential.purpose())];
                lock(&self.pipes).push(Pipe { ends, dialer: Arc::downgrade(dialer) });
                return;
            }
            Some(listener) => {
                (listener.handler)(LinkEvent::Failed(LinkError::WrongCode));
                LinkError::WrongCode
            }
            None => LinkError::NobodyHosting(dialer.addresses[0].to_string().parse().unwrap()),
        };
        *lock(&dialer.is_idle) = credential.purpose() == Purpose::Pair;
        (dialer.handler)(LinkEvent::Failed(error));
    }

    fn deliver(&self) {
        let pipes = std::mem::take(&mut *lock(&self.pipes));
        for pipe in pipes {
            match pipe.deliver() {
                Ok(()) => lock(&self.pipes).push(pipe),
                Err(error) => pipe.end(&error),
            }
        }
    }
}

impl Pipe {
    fn deliver(&self) -> Result<(), LinkError> {
        loop {
            let waiting = self.ends.each_ref().map(|end| end.write_queue.outgoing.try_recv());
            for (text, receiver) in waiting.iter().zip(self.ends.iter().rev()) {
                if let Ok(text) = text {
                    (receiver.handler)(LinkEvent::Received(receiver.id, text.clone()));
                }
            }
            if waiting.contains(&Err(TryRecvError::Disconnected)) {
                return Err(LinkError::HungUp);
            } else if waiting.iter().all(Result::is_err) {
                return Ok(());
            }
        }
    }

    fn end(self, error: &LinkError) {
        for end in &self.ends {
            (end.handler)(LinkEvent::Lost(end.id, error.clone()));
        }
        if let Some(dialer) = self.dialer.upgrade() {
            *lock(&dialer.is_idle) = false;
        }
    }
}

impl Network for MemoryNetwork {
    /// Listens at an address in the range that is set aside for documentation.
    fn listen(
        &self,
        listen_at: ListenAt,
        credential: Credential,
        handler: Handler,
    ) -> Result<Listening, LinkError> {
        let (Port::Exactly(port) | Port::Preferably(port)) = listen_at.port;
        let port = if port == 0 { DEFAULT_PORT } else { port };
        if let Some(foreign) = listen_at.ip.filter(|ip| !ip.to_string().starts_with("192.0.2.")) {
            return Err(LinkError::NotOurAddress(foreign));
        }
        let address = self.addresses(listen_at.ip, port)[0];
        let node = register(&self.listeners, Node::new(vec![Address::Numeric(address)], credential, handler));
        Ok(Listening { endpoint: Box::new(node), port })
    }

    fn dial(&self, addresses: Vec<Address>, credential: Credential, handler: Handler) -> Box<dyn Endpoint> {
        Box::new(register(&self.dialers, Node::new(addresses, credential, handler)))
    }

    /// Lists a host under its relay's address, where a guest finds it.
    fn meet(
        &self,
        relay: Relay,
        role: PeerRole,
        credential: Credential,
        handler: Handler,
    ) -> Box<dyn Endpoint> {
        let node = Node::new(vec![relay.to_string().parse().unwrap()], credential, handler);
        let node = register(if role == PeerRole::Host { &self.listeners } else { &self.dialers }, node);
        lock(&self.newcomers).push(Arc::downgrade(&node));
        Box::new(node)
    }

    fn addresses(&self, ip: Option<IpAddr>, port: u16) -> Vec<SocketAddr> {
        vec![SocketAddr::new(ip.unwrap_or(Ipv4Addr::new(192, 0, 2, 5).into()), port)]
    }

    fn announce(&self, advert: &Advert, ip: Option<IpAddr>, port: u16) -> Option<TaskGuard> {
        let addresses = self.addresses(ip, port).into_iter().map(Address::Numeric).collect();
        Some(Box::new(register(&self.games, LocalGame { advert: advert.clone(), addresses })))
    }

    fn browse(&self, watcher: Watcher) -> Result<TaskGuard, LinkError> {
        Ok(Box::new(register(&self.watchers, Mutex::new(watcher))))
    }
}
