//! Meeting through a Magic Wormhole transit relay, which joins two connections that ask for the same token.
//!
//! Both sides dial out, so this crosses any two routers. Once they are joined, the stream is like any other.
//!
//! A relay never notices that a waiting connection has died, as when its machine changed networks. It may join a
//! newcomer to that one, and then it drops the others that wait. So both sides retry before they report an error.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::str::FromStr;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::acceptor::Acceptor;
use super::attempt_limiter::AttemptLimiter;
use super::backoff::Backoff;
use super::channel::{self, Cipher};
use super::frames::DeadlineStream;
use super::{Address, Credential, Endpoint, Handler, LinkError, LinkEvent, Purpose, Secret, dialer};
use crate::fair_play::{Bytes32, PeerRole, hash};
use crate::system::lock;
use crate::text::{quoted, tidy};

const PUBLIC_NAME: &str = "wormhole";
const PUBLIC_HOST: &str = "transit.magic-wormhole.io";
const DEFAULT_PORT: u16 = 4001;
/// How long a server must stay silent to be taken for a relay. A relay says nothing until both sides have come, and
/// any other server replies or hangs up within about this.
const INITIAL_SILENCE: Duration = Duration::from_millis(400);
/// How long a guest with a code waits for the host, who should be there already.
const ROOM_TIMEOUT: Duration = Duration::from_secs(6);
/// How often any other wait is begun afresh, before a router forgets the idle connection.
const RENEWAL_INTERVAL: Duration = Duration::from_secs(45);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// How often a waiting side checks for the relay's reply.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How many failures in a row are put down to a dead connection at the relay, and not reported.
const QUIET_RETRIES: usize = 2;

/// Where a relay is. It is written as an address, or as `wormhole` for the public one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Relay(Address);

impl Relay {
    pub(crate) fn public() -> Self {
        Self(Address::Named(PUBLIC_HOST.into(), DEFAULT_PORT))
    }

    /// The relay as one word of a command line.
    pub(crate) fn for_shell(&self) -> String {
        if *self == Self::public() { PUBLIC_NAME.into() } else { self.0.for_shell() }
    }
}

impl From<Relay> for String {
    fn from(relay: Relay) -> Self {
        relay.to_string()
    }
}

impl TryFrom<String> for Relay {
    type Error = anyhow::Error;

    fn try_from(text: String) -> anyhow::Result<Self> {
        text.parse()
    }
}

impl fmt::Display for Relay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Relay {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        if tidy(text) == PUBLIC_NAME {
            return Ok(Self::public());
        }
        let address = Address::parse_with_default_port(text, DEFAULT_PORT).with_context(|| {
            format!("{} is not a relay: give HOST:PORT, or {PUBLIC_NAME}", quoted(text.trim()))
        })?;
        Ok(Self(address))
    }
}

/// The token that both sides ask for. It never depends on a code's words, which the relay could search for.
fn token(credential: &Credential) -> Bytes32 {
    match credential {
        Credential::Code(code, _) => hash("relay-room", code.room),
        Credential::Secret(secret) => hash("relay-resume", [Bytes32(*secret)]),
    }
}

/// Whether the [`RelayEndpoint`] still exists.
enum EndpointState {
    /// It does. This holds any socket that has yet to become a link, so that dropping the endpoint can close it.
    Open(Weak<TcpStream>),
    Closed,
}

/// The [`Endpoint`] of either side at a relay. Dropping it leaves the relay at once.
struct RelayEndpoint(RelayClient);

impl Endpoint for RelayEndpoint {
    fn use_secret(&mut self, secret: Secret) {
        lock(&self.0.acceptor.attempt_limiter).use_secret(secret);
    }
}

impl Drop for RelayEndpoint {
    fn drop(&mut self) {
        let previous = std::mem::replace(&mut *lock(&self.0.state), EndpointState::Closed);
        if let EndpointState::Open(socket) = previous
            && let Some(socket) = socket.upgrade()
        {
            let _ = socket.shutdown(Shutdown::Both);
        }
    }
}

/// Starts a thread that meets the other side at `relay`, and meets it again whenever the connection breaks.
pub(super) fn meet(
    relay: Relay,
    role: PeerRole,
    credential: Credential,
    handler: Handler,
) -> Box<dyn Endpoint> {
    let acceptor =
        Acceptor { attempt_limiter: Arc::new(Mutex::new(AttemptLimiter::new(credential))), handler };
    let state = Arc::new(Mutex::new(EndpointState::Open(Weak::new())));
    let client = RelayClient { relay, role, acceptor, state };
    let endpoint = Box::new(RelayEndpoint(client.clone()));
    thread::spawn(move || client.run());
    endpoint
}

/// One side's client of the relay, which connects again whenever it has no link.
#[derive(Clone)]
struct RelayClient {
    relay: Relay,
    role: PeerRole,
    acceptor: Acceptor,
    state: Arc<Mutex<EndpointState>>,
}

impl RelayClient {
    /// Connects and serves each connection in turn, until the endpoint is dropped or a guest's code has failed.
    fn run(&self) {
        let mut backoff = Backoff::up_to(LONGEST_PAUSE);
        let mut retries = 0;
        while self.is_open() {
            let outcome = self.connect(retries > 0);
            retries = if outcome.as_ref().is_err_and(suggests_dead_connection) { retries + 1 } else { 0 };
            match outcome {
                _ if !self.is_open() => return,
                // No preambles were exchanged, so this has cost no try at the code.
                Err(_) if (1..=QUIET_RETRIES).contains(&retries) => {
                    backoff.wait();
                    continue;
                }
                Err(LinkError::NotBattleship | LinkError::NoGreeting | LinkError::GreetingTimedOut) => {
                    (self.acceptor.handler)(LinkEvent::Failed(LinkError::StrangerAtRelay));
                }
                Ok(Some((socket, cipher, purpose))) => {
                    channel::serve(socket, cipher, purpose, &self.acceptor.handler)
                }
                Ok(None) => {}
                Err(error) => (self.acceptor.handler)(LinkEvent::Failed(error)),
            }
            backoff.wait();
            // A guest tries a code once: each try uses up one of the host's five.
            if self.room_to_try().is_some() {
                return;
            }
        }
    }

    /// Waits at the relay, and runs the handshake with whoever comes. `None` if nobody came and that is no error.
    fn connect(&self, is_retry: bool) -> Result<Option<(TcpStream, Cipher, Purpose)>, LinkError> {
        let socket = dialer::connect(std::slice::from_ref(&self.relay.0));
        let socket = Arc::new(socket.map_err(|_| LinkError::RelayUnreachable(self.relay.clone()))?);
        match &mut *lock(&self.state) {
            EndpointState::Open(waiting) => *waiting = Arc::downgrade(&socket),
            EndpointState::Closed => return Ok(None),
        }
        let credential = self.credential();
        let timeout = match self.room_to_try() {
            // A host whose connection has died may find that out only when it renews its wait.
            Some(_) if is_retry => RENEWAL_INTERVAL + ROOM_TIMEOUT,
            Some(_) => ROOM_TIMEOUT,
            None => RENEWAL_INTERVAL,
        };
        if !self.wait_for_pairing(&socket, &credential, timeout)? {
            return match self.room_to_try() {
                Some(room) => Err(LinkError::EmptyRoom(room)),
                None => Ok(None),
            };
        }
        let (cipher, purpose) = match self.role {
            PeerRole::Host => self.acceptor.accept(&socket)?,
            PeerRole::Guest => (dialer::run_handshake(&socket, &credential)?, credential.purpose()),
        };
        Ok(Some((socket.try_clone()?, cipher, purpose)))
    }

    /// Asks to be paired. False if the other side does not come in time.
    fn wait_for_pairing(
        &self,
        mut socket: &TcpStream,
        credential: &Credential,
        timeout: Duration,
    ) -> Result<bool, LinkError> {
        // Each role has a side of its own, so that two hosts never pair.
        let side = if self.role == PeerRole::Host { 1 } else { 2 };
        let hung_up = || LinkError::RelayHungUp(self.relay.clone());
        let request = format!("please relay {} for side {side:016x}\n", token(credential));
        socket.write_all(request.as_bytes()).map_err(|_| hung_up())?;

        if !wait_for_input(socket, INITIAL_SILENCE).map_err(|_| hung_up())? {
            (self.acceptor.handler)(LinkEvent::Waiting);
            if !wait_for_input(socket, timeout).map_err(|_| hung_up())? {
                return Ok(false);
            }
        }
        let mut reply = [0; 3];
        match DeadlineStream::new(socket, ROOM_TIMEOUT).read_exact(&mut reply).map_err(LinkError::from) {
            Ok(()) if reply == *b"ok\n" => Ok(true),
            Ok(()) | Err(LinkError::Silent) => Err(LinkError::NotARelay(self.relay.clone())),
            Err(_) => Err(hung_up()),
        }
    }

    fn credential(&self) -> Credential {
        lock(&self.acceptor.attempt_limiter).credential().clone()
    }

    /// The room of a guest who has yet to get in with a code.
    fn room_to_try(&self) -> Option<u64> {
        match (self.role, self.credential()) {
            (PeerRole::Guest, Credential::Code(code, _)) => code.room,
            _ => None,
        }
    }

    fn is_open(&self) -> bool {
        matches!(*lock(&self.state), EndpointState::Open(_))
    }
}

/// Whether `error` could come from the relay having joined one of the two sides to a dead connection.
fn suggests_dead_connection(error: &LinkError) -> bool {
    matches!(error, LinkError::RelayHungUp(_) | LinkError::NoGreeting | LinkError::GreetingTimedOut)
}

/// Waits until `socket` has input or is closed, and says whether that came in time.
///
/// It polls, because on Windows a socket whose read has timed out must not be used again.
fn wait_for_input(socket: &TcpStream, timeout: Duration) -> io::Result<bool> {
    let deadline = Instant::now() + timeout;
    let is_quiet = || socket.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
    socket.set_nonblocking(true)?;
    while is_quiet() && Instant::now() < deadline {
        thread::sleep(POLL_INTERVAL);
    }
    let has_input = !is_quiet();
    socket.set_nonblocking(false)?;
    Ok(has_input)
}
