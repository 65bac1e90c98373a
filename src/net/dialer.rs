//! The guest's end: a thread that dials, and dials again whenever the connection breaks.

use std::net::{SocketAddr, TcpStream};
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::thread;
use std::time::Duration;

use super::backoff::Backoff;
use super::frames::DeadlineStream;
use super::{Address, Credential, Endpoint, Handler, LinkError, LinkEvent, Secret, channel, handshake};
use crate::system::{self, lock};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(6);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// The [`Endpoint`] of a guest that dials its host. The thread ends when it finds that this has been dropped.
pub(super) struct Dialer {
    credential: Arc<Mutex<Credential>>,
}

impl Endpoint for Dialer {
    fn use_secret(&mut self, secret: Secret) {
        *lock(&self.credential) = Credential::Secret(secret);
    }
}

pub(super) fn dial(addresses: Vec<Address>, credential: Credential, handler: Handler) -> Dialer {
    let dialer = Dialer { credential: Arc::new(Mutex::new(credential)) };
    let credential = Arc::downgrade(&dialer.credential);
    thread::spawn(move || keep_dialling(&addresses, &credential, &handler));
    dialer
}

fn keep_dialling(addresses: &[Address], credential: &Weak<Mutex<Credential>>, handler: &Handler) {
    let current_credential = || credential.upgrade().map(|credential| lock(&credential).clone());
    let mut backoff = Backoff::up_to(LONGEST_PAUSE);
    while let Some(credential) = current_credential() {
        let outcome =
            connect(addresses).and_then(|socket| Ok((run_handshake(&socket, &credential)?, socket)));
        if current_credential().is_none() {
            return;
        }
        match outcome {
            Ok((cipher, socket)) => channel::serve(socket, cipher, credential.purpose(), handler),
            Err(error) => handler(LinkEvent::Failed(error)),
        }
        backoff.wait();
        // A code is tried once: each try uses up one of the host's five.
        if matches!(current_credential(), Some(Credential::Code(..))) {
            return;
        }
    }
}

/// Runs the guest's side of the handshake.
pub(super) fn run_handshake(
    socket: &TcpStream,
    credential: &Credential,
) -> Result<channel::Cipher, LinkError> {
    handshake::initiate(
        &mut DeadlineStream::new(socket, handshake::TIMEOUT),
        credential,
        system::secret_bytes()?,
    )
}

/// Resolves `addresses`, and opens a socket to whichever answers first.
pub(super) fn connect(addresses: &[Address]) -> Result<TcpStream, LinkError> {
    let resolved: Vec<Vec<SocketAddr>> = addresses.iter().map(Address::resolve).collect::<Result<_, _>>()?;
    let socket = connect_to_first(resolved.concat())?;
    socket.set_nodelay(true)?;
    Ok(socket)
}

/// Tries all addresses at once, as most of a machine's addresses lead nowhere from any one place.
fn connect_to_first(addresses: Vec<SocketAddr>) -> Result<TcpStream, LinkError> {
    let (sender, attempts) = mpsc::channel();
    for address in addresses {
        let sender = sender.clone();
        thread::spawn(move || {
            let attempt = TcpStream::connect_timeout(&address, CONNECT_TIMEOUT);
            let _ = sender.send(attempt.map_err(|error| LinkError::from_connect(address, error)));
        });
    }
    drop(sender);
    let mut failure = LinkError::Other("the host has no address".into());
    for attempt in attempts {
        match attempt {
            Ok(socket) => return Ok(socket),
            // A refusal says the most: the machine is there.
            Err(_) if matches!(failure, LinkError::NobodyHosting(_)) => {}
            Err(error) => failure = error,
        }
    }
    Err(failure)
}
