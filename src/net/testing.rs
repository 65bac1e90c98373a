//! A network in memory, for the tests of every later layer. Nothing moves on it until [`MemoryNetwork::settle`].

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::TryRecvError;
use std::sync::{Arc, Mutex, Weak};

use super::channel::Outlet;
use super::ports::USUAL_PORT;
use super::*;
use crate::system::lock;

/// A listener or a dialer. It is gone once its endpoint is dropped.
struct Station {
    addresses: Vec<Address>,
    key: Mutex<Credential>,
    handler: Handler,
    /// For a dialer: whether its last call is still connected, or was its one try with a code.
    is_resting: Mutex<bool>,
}

impl Endpoint for Arc<Station> {
    fn keep(&mut self, secret: Secret) {
        *lock(&self.key) = Credential::Secret(secret);
    }
}

struct End {
    id: ConnectionId,
    outlet: Outlet,
    handler: Handler,
}

struct Call {
    ends: [End; 2],
    dialer: Weak<Station>,
}

#[derive(Default)]
pub(crate) struct MemoryNetwork {
    listeners: Mutex<Vec<Weak<Station>>>,
    dialers: Mutex<Vec<Weak<Station>>>,
    /// Those at a relay who have not been told that they are waiting.
    newcomers: Mutex<Vec<Weak<Station>>>,
    calls: Mutex<Vec<Call>>,
    games: Mutex<Vec<Weak<LocalGame>>>,
    watchers: Mutex<Vec<Weak<Mutex<Watcher>>>>,
}

fn alive<T>(list: &Mutex<Vec<Weak<T>>>) -> Vec<Arc<T>> {
    lock(list).iter().filter_map(Weak::upgrade).collect()
}

fn enlist<T>(list: &Mutex<Vec<Weak<T>>>, item: T) -> Arc<T> {
    let item = Arc::new(item);
    lock(list).push(Arc::downgrade(&item));
    item
}

impl Station {
    fn new(addresses: Vec<Address>, key: Credential, handler: Handler) -> Self {
        Self { addresses, key: Mutex::new(key), handler, is_resting: Mutex::new(false) }
    }

    fn connect(&self, purpose: Purpose) -> End {
        let (connection, outlet) = Connection::new(purpose);
        let id = connection.id;
        // Nothing is ever left to flush.
        let outlet = Outlet { open: std::sync::mpsc::channel().0, ..outlet };
        (self.handler)(LinkEvent::Connected(connection));
        End { id, outlet, handler: self.handler.clone() }
    }
}

impl MemoryNetwork {
    /// Has each dialer that is not connected call once, and delivers until nothing is left on its way.
    pub(crate) fn settle(&self) {
        for newcomer in std::mem::take(&mut *lock(&self.newcomers)).iter().filter_map(Weak::upgrade) {
            (newcomer.handler)(LinkEvent::Waiting);
        }
        self.deliver();
        for dialer in alive(&self.dialers) {
            if !std::mem::replace(&mut *lock(&dialer.is_resting), true) {
                self.call(&dialer);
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
        let calls = std::mem::take(&mut *lock(&self.calls));
        calls.into_iter().for_each(|call| call.end(&LinkError::Silent));
    }

    /// Has the host hear `text` as if its guest had sent it.
    pub(crate) fn send_to_host(&self, text: &str) {
        let calls = lock(&self.calls);
        let host = &calls[0].ends[0];
        (host.handler)(LinkEvent::Received(host.id, text.to_owned()));
    }

    /// Has the first host that is listening hear `event`.
    pub(crate) fn tell_host(&self, event: LinkEvent) {
        (alive(&self.listeners)[0].handler)(event);
    }

    fn call(&self, dialer: &Arc<Station>) {
        let key = lock(&dialer.key).clone();
        let is_wanted = |listener: &Arc<Station>| dialer.addresses.contains(&listener.addresses[0]);
        let cause = match alive(&self.listeners).into_iter().find(is_wanted) {
            Some(listener) if *lock(&listener.key) == key => {
                let ends = [listener.connect(key.purpose()), dialer.connect(key.purpose())];
                return lock(&self.calls).push(Call { ends, dialer: Arc::downgrade(dialer) });
            }
            Some(listener) => {
                (listener.handler)(LinkEvent::Failed(LinkError::WrongCode));
                LinkError::WrongCode
            }
            None => LinkError::NobodyHosting(dialer.addresses[0].to_string().parse().unwrap()),
        };
        *lock(&dialer.is_resting) = key.purpose() == Purpose::Pair;
        (dialer.handler)(LinkEvent::Failed(cause));
    }

    fn deliver(&self) {
        let calls = std::mem::take(&mut *lock(&self.calls));
        for call in calls {
            match call.deliver() {
                Ok(()) => lock(&self.calls).push(call),
                Err(cause) => call.end(&cause),
            }
        }
    }
}

impl Call {
    fn deliver(&self) -> Result<(), LinkError> {
        loop {
            let waiting = self.ends.each_ref().map(|end| end.outlet.outgoing.try_recv());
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

    fn end(self, cause: &LinkError) {
        for end in &self.ends {
            (end.handler)(LinkEvent::Lost(end.id, cause.clone()));
        }
        if let Some(dialer) = self.dialer.upgrade() {
            *lock(&dialer.is_resting) = false;
        }
    }
}

impl Network for MemoryNetwork {
    /// Its addresses are those of a range that is set aside for documentation.
    fn listen(&self, binding: ListenAt, key: Credential, handler: Handler) -> Result<Listening, LinkError> {
        let (Port::Exactly(port) | Port::Preferably(port)) = binding.port;
        let port = if port == 0 { USUAL_PORT } else { port };
        if let Some(foreign) = binding.ip.filter(|ip| !ip.to_string().starts_with("192.0.2.")) {
            return Err(LinkError::NotOurAddress(foreign));
        }
        let address = self.addresses(binding.ip, port)[0];
        let station = enlist(&self.listeners, Station::new(vec![Address::Numeric(address)], key, handler));
        Ok(Listening { endpoint: Box::new(station), port })
    }

    fn dial(&self, addresses: Vec<Address>, key: Credential, handler: Handler) -> Box<dyn Endpoint> {
        Box::new(enlist(&self.dialers, Station::new(addresses, key, handler)))
    }

    /// A host waits under its relay's name, where a guest finds it.
    fn meet(&self, relay: Relay, role: PeerRole, key: Credential, handler: Handler) -> Box<dyn Endpoint> {
        let station = Station::new(vec![relay.to_string().parse().unwrap()], key, handler);
        let station = enlist(if role == PeerRole::Host { &self.listeners } else { &self.dialers }, station);
        lock(&self.newcomers).push(Arc::downgrade(&station));
        Box::new(station)
    }

    fn addresses(&self, ip: Option<IpAddr>, port: u16) -> Vec<SocketAddr> {
        vec![SocketAddr::new(ip.unwrap_or(Ipv4Addr::new(192, 0, 2, 5).into()), port)]
    }

    fn announce(&self, advert: &Advert, ip: Option<IpAddr>, port: u16) -> Option<Running> {
        let addresses = self.addresses(ip, port).into_iter().map(Address::Numeric).collect();
        Some(Box::new(enlist(&self.games, LocalGame { advert: advert.clone(), addresses })))
    }

    fn browse(&self, watcher: Watcher) -> Result<Running, LinkError> {
        Ok(Box::new(enlist(&self.watchers, Mutex::new(watcher))))
    }
}
