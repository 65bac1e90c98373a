//! The guest's end: a thread that dials, and dials again whenever the connection breaks.

use std::net::{SocketAddr, TcpStream};
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::thread;
use std::time::Duration;

use super::backoff::Backoff;
use super::frames::Timed;
use super::{Address, Credential, Endpoint, Handler, LinkError, LinkEvent, Secret, channel, handshake};
use crate::system::{self, lock};

const CONNECT_PATIENCE: Duration = Duration::from_secs(6);

const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// The thread ends when it finds that this has been dropped.
pub(super) struct Dialer {
    key: Arc<Mutex<Credential>>,
}

impl Endpoint for Dialer {
    fn keep(&mut self, secret: Secret) {
        *lock(&self.key) = Credential::Secret(secret);
    }
}

pub(super) fn dial(addresses: Vec<Address>, key: Credential, handler: Handler) -> Dialer {
    let dialer = Dialer { key: Arc::new(Mutex::new(key)) };
    let key = Arc::downgrade(&dialer.key);
    thread::spawn(move || keep_dialling(&addresses, &key, &handler));
    dialer
}

fn keep_dialling(addresses: &[Address], key: &Weak<Mutex<Credential>>, handler: &Handler) {
    let present_key = || key.upgrade().map(|key| lock(&key).clone());
    let mut backoff = Backoff::up_to(LONGEST_PAUSE);
    while let Some(key) = present_key() {
        let outcome = connect(addresses).and_then(|socket| Ok((call(&socket, &key)?, socket)));
        if present_key().is_none() {
            return;
        }
        match outcome {
            Ok((cipher, socket)) => channel::serve(socket, cipher, key.purpose(), handler),
            Err(cause) => handler(LinkEvent::Failed(cause)),
        }
        backoff.wait();
        // A code is tried once: each try uses up one of the host's five.
        if matches!(present_key(), Some(Credential::Code(_))) {
            return;
        }
    }
}

/// Runs the guest's side of the handshake.
pub(super) fn call(socket: &TcpStream, key: &Credential) -> Result<channel::Cipher, LinkError> {
    handshake::call(&mut Timed::new(socket, handshake::PATIENCE), key, system::secret_bytes()?)
}

pub(super) fn connect(addresses: &[Address]) -> Result<TcpStream, LinkError> {
    let resolved: Vec<Vec<SocketAddr>> = addresses.iter().map(Address::resolve).collect::<Result<_, _>>()?;
    let socket = connect_to_first(resolved.concat())?;
    socket.set_nodelay(true)?;
    Ok(socket)
}

/// Tries all at once, as most of a machine's addresses lead nowhere from any one place.
fn connect_to_first(addresses: Vec<SocketAddr>) -> Result<TcpStream, LinkError> {
    let (report, attempts) = mpsc::channel();
    for address in addresses {
        let report = report.clone();
        thread::spawn(move || {
            let attempt = TcpStream::connect_timeout(&address, CONNECT_PATIENCE);
            let _ = report.send(attempt.map_err(|error| LinkError::connecting(address, error)));
        });
    }
    drop(report);
    let mut failure = LinkError::Other("the host has no address".into());
    for attempt in attempts {
        match attempt {
            Ok(socket) => return Ok(socket),
            // A refusal says the most: the machine is there.
            Err(_) if matches!(failure, LinkError::NobodyHosting(_)) => {}
            Err(cause) => failure = cause,
        }
    }
    Err(failure)
}
