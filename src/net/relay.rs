//! Meeting through a Magic Wormhole transit relay, which joins two connections that ask for the same token.
//!
//! Both sides dial out, so this crosses any two routers. Once they are joined, the stream is like any other.
//!
//! A relay never notices that a waiting connection has died, as when its machine changed networks. It may join a
//! newcomer to that one, and then it drops the others that wait. So both sides visit again before they complain.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::str::FromStr;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use serde::{Deserialize, Serialize};

use super::attempt_limiter::AttemptLimiter;
use super::backoff::Backoff;
use super::channel::{self, Cipher};
use super::frames::Timed;
use super::reception::Reception;
use super::{Address, Credential, Endpoint, Handler, LinkError, LinkEvent, Purpose, Secret, dialer};
use crate::fair_play::{Bytes32, PeerRole, hash};
use crate::system::lock;
use crate::text::{quoted, tidy};

const PUBLIC_NAME: &str = "wormhole";
const PUBLIC_HOST: &str = "transit.magic-wormhole.io";
const USUAL_PORT: u16 = 4001;
/// A relay says nothing until both sides have come. Any other server speaks up, or hangs up, within about this.
const FIRST_QUIET: Duration = Duration::from_millis(400);
/// How long a guest with a code waits for the host, who should be there already.
const ROOM_PATIENCE: Duration = Duration::from_secs(6);
/// Any other wait is begun afresh this often, before a router forgets the idle connection.
const RENEWAL: Duration = Duration::from_secs(45);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// How often a wait looks whether the relay has spoken.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How many failures in a row are put down to a dead connection at the relay, and not reported.
const QUIET_RETRIES: usize = 2;

/// Where a relay is. It is written as an address, or as `wormhole` for the public one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Relay(Address);

impl Relay {
    pub(crate) fn public() -> Self {
        Self(Address::Named(PUBLIC_HOST.into(), USUAL_PORT))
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
        let refusal = || format!("{} is not a relay: give HOST:PORT, or {PUBLIC_NAME}", quoted(text.trim()));
        Address::read(text, USUAL_PORT).map(Self).ok_or_else(refusal).map_err(anyhow::Error::msg)
    }
}

/// The token that both sides ask for. It never depends on a code's words, which the relay could search for.
fn token(key: &Credential) -> Bytes32 {
    match key {
        Credential::Code(code) => hash("relay-room", code.room),
        Credential::Secret(secret) => hash("relay-resume", [Bytes32(*secret)]),
    }
}

/// Whether this side still wants to meet the other.
enum Interest {
    /// It does, and may have a connection that has yet to become a link.
    Open(Weak<TcpStream>),
    Closed,
}

/// The end that the game holds. Dropping it leaves the relay at once.
struct RelayEndpoint(Visitor);

impl Endpoint for RelayEndpoint {
    fn keep(&mut self, secret: Secret) {
        lock(&self.0.reception.attempt_limiter).keep(secret);
    }
}

impl Drop for RelayEndpoint {
    fn drop(&mut self) {
        if let Interest::Open(socket) = std::mem::replace(&mut *lock(&self.0.interest), Interest::Closed)
            && let Some(socket) = socket.upgrade()
        {
            let _ = socket.shutdown(Shutdown::Both);
        }
    }
}

pub(super) fn meet(relay: Relay, role: PeerRole, key: Credential, handler: Handler) -> Box<dyn Endpoint> {
    let reception = Reception { attempt_limiter: Arc::new(Mutex::new(AttemptLimiter::new(key))), handler };
    let visitor =
        Visitor { relay, role, reception, interest: Arc::new(Mutex::new(Interest::Open(Weak::new()))) };
    let endpoint = Box::new(RelayEndpoint(visitor.clone()));
    thread::spawn(move || visitor.keep_visiting());
    endpoint
}

/// One side, which goes back to the relay whenever it has no link.
#[derive(Clone)]
struct Visitor {
    relay: Relay,
    role: PeerRole,
    reception: Reception,
    interest: Arc<Mutex<Interest>>,
}

impl Visitor {
    fn keep_visiting(&self) {
        let mut backoff = Backoff::up_to(LONGEST_PAUSE);
        let mut retries = 0;
        while self.is_wanted() {
            let outcome = self.visit(retries > 0);
            retries = if outcome.as_ref().is_err_and(may_be_dead_waiter) { retries + 1 } else { 0 };
            match outcome {
                _ if !self.is_wanted() => return,
                // No preambles were exchanged, so this has cost no try at the code.
                Err(_) if (1..=QUIET_RETRIES).contains(&retries) => {
                    backoff.wait();
                    continue;
                }
                Err(LinkError::NotBattleship | LinkError::NoGreeting | LinkError::GreetingTimedOut) => {
                    (self.reception.handler)(LinkEvent::Failed(LinkError::StrangerAtRelay));
                }
                Ok(Some((socket, cipher, purpose))) => {
                    channel::serve(socket, cipher, purpose, &self.reception.handler)
                }
                Ok(None) => {}
                Err(cause) => (self.reception.handler)(LinkEvent::Failed(cause)),
            }
            backoff.wait();
            // A guest tries a code once: each try uses up one of the host's five.
            if self.room_to_try().is_some() {
                return;
            }
        }
    }

    /// Waits at the relay for a while, and shakes hands with whoever comes.
    fn visit(&self, is_retry: bool) -> Result<Option<(TcpStream, Cipher, Purpose)>, LinkError> {
        let socket = dialer::connect(std::slice::from_ref(&self.relay.0));
        let socket = Arc::new(socket.map_err(|_| LinkError::RelayUnreachable(self.relay.clone()))?);
        match &mut *lock(&self.interest) {
            Interest::Open(waiting) => *waiting = Arc::downgrade(&socket),
            Interest::Closed => return Ok(None),
        }
        let key = self.key();
        let patience = match self.room_to_try() {
            // A host whose connection has died may find that out only when it renews its wait.
            Some(_) if is_retry => RENEWAL + ROOM_PATIENCE,
            Some(_) => ROOM_PATIENCE,
            None => RENEWAL,
        };
        if !self.await_pairing(&socket, &key, patience)? {
            return self.room_to_try().map_or(Ok(None), |room| Err(LinkError::EmptyRoom(room)));
        }
        let (cipher, purpose) = match self.role {
            PeerRole::Host => self.reception.admit(&socket)?,
            PeerRole::Guest => (dialer::call(&socket, &key)?, key.purpose()),
        };
        Ok(Some((socket.try_clone()?, cipher, purpose)))
    }

    /// Asks to be paired. False if the other side does not come in time.
    fn await_pairing(
        &self,
        mut socket: &TcpStream,
        key: &Credential,
        patience: Duration,
    ) -> Result<bool, LinkError> {
        // Each role has a side of its own, so that two hosts never pair.
        let side = if self.role == PeerRole::Host { 1 } else { 2 };
        let hung_up = || LinkError::RelayHungUp(self.relay.clone());
        socket
            .write_all(format!("please relay {} for side {side:016x}\n", token(key)).as_bytes())
            .map_err(|_| hung_up())?;

        if !await_input(socket, FIRST_QUIET).map_err(|_| hung_up())? {
            (self.reception.handler)(LinkEvent::Waiting);
            if !await_input(socket, patience).map_err(|_| hung_up())? {
                return Ok(false);
            }
        }
        let mut reply = [0; 3];
        match Timed::new(socket, ROOM_PATIENCE).read_exact(&mut reply).map_err(LinkError::from) {
            Ok(()) if reply == *b"ok\n" => Ok(true),
            Ok(()) | Err(LinkError::Silent) => Err(LinkError::NotARelay(self.relay.clone())),
            Err(_) => Err(hung_up()),
        }
    }

    fn key(&self) -> Credential {
        lock(&self.reception.attempt_limiter).key().clone()
    }

    /// The room of a guest who has yet to get in with a code.
    fn room_to_try(&self) -> Option<u64> {
        match (self.role, self.key()) {
            (PeerRole::Guest, Credential::Code(code)) => code.room,
            _ => None,
        }
    }

    fn is_wanted(&self) -> bool {
        matches!(*lock(&self.interest), Interest::Open(_))
    }
}

/// Whether a visit fails so when the relay has joined one of the two sides to a dead connection.
fn may_be_dead_waiter(cause: &LinkError) -> bool {
    matches!(cause, LinkError::RelayHungUp(_) | LinkError::NoGreeting | LinkError::GreetingTimedOut)
}

/// Waits until `socket` has input or is closed, and says whether that came in time.
///
/// It polls, because on Windows a socket whose read has timed out must not be used again.
fn await_input(socket: &TcpStream, patience: Duration) -> io::Result<bool> {
    let deadline = Instant::now() + patience;
    let is_quiet = || socket.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
    socket.set_nonblocking(true)?;
    while is_quiet() && Instant::now() < deadline {
        thread::sleep(POLL_INTERVAL);
    }
    let has_input = !is_quiet();
    socket.set_nonblocking(false)?;
    Ok(has_input)
}
