//! The guest's end: a thread that dials, and dials again whenever the connection breaks.

use std::net::{SocketAddr, TcpStream};
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::frames::Timed;
use super::{Address, Credential, Endpoint, Handler, LinkError, LinkEvent, Secret, channel, handshake};
use crate::system::{self, lock};

const CONNECT_PATIENCE: Duration = Duration::from_secs(6);
/// The pause before dialling again doubles from the first of these to the second.
const SHORTEST_PAUSE: Duration = Duration::from_millis(50);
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
    let mut pause = SHORTEST_PAUSE;
    while let Some(key) = present_key() {
        let (began, outcome) = (Instant::now(), call(addresses, &key));
        if present_key().is_none() {
            return;
        }
        match outcome {
            Ok((socket, cipher)) => {
                channel::serve(socket, cipher, key.purpose(), handler);
                if began.elapsed() > LONGEST_PAUSE {
                    pause = SHORTEST_PAUSE;
                }
            }
            Err(cause) => handler(LinkEvent::Failed(cause)),
        }
        thread::sleep(pause);
        pause = LONGEST_PAUSE.min(2 * pause);
        // A code is tried once: each try uses up one of the host's five.
        if matches!(present_key(), Some(Credential::Code(_))) {
            return;
        }
    }
}

fn call(addresses: &[Address], key: &Credential) -> Result<(TcpStream, channel::Cipher), LinkError> {
    let resolved: Vec<Vec<SocketAddr>> = addresses.iter().map(Address::resolve).collect::<Result<_, _>>()?;
    let socket = connect_to_first(resolved.concat())?;
    socket.set_nodelay(true)?;
    let cipher =
        handshake::call(&mut Timed::new(&socket, handshake::PATIENCE), key, system::secret_bytes()?)?;
    Ok((socket, cipher))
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
