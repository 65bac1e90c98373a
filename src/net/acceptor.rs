//! The host's side of a new connection, whether it came to a port or through a relay.

use std::net::TcpStream;
use std::sync::{Arc, Mutex};

use super::attempt_limiter::AttemptLimiter;
use super::channel::Cipher;
use super::frames::DeadlineStream;
use super::{Handler, LinkError, LinkEvent, Purpose, handshake};
use crate::system::{self, lock};

/// What a host needs to authenticate clients, shared by the threads that do so.
#[derive(Clone)]
pub(super) struct Acceptor {
    pub attempt_limiter: Arc<Mutex<AttemptLimiter>>,
    pub handler: Handler,
}

impl Acceptor {
    /// Runs the host's side of the handshake, and counts it as an attempt at the code.
    pub(super) fn accept(&self, client: &TcpStream) -> Result<(Cipher, Purpose), LinkError> {
        client.set_nonblocking(false)?;
        client.set_nodelay(true)?;
        let entropy = system::secret_bytes()?;
        let mut stream = DeadlineStream::new(client, handshake::TIMEOUT);
        let expected = lock(&self.attempt_limiter).credential().clone();
        let purpose = expected.purpose();
        let greeting = handshake::greet_guest(&mut stream, &expected)?;
        if greeting.their_purpose != purpose {
            return Err(LinkError::OtherGame);
        }
        let credential = lock(&self.attempt_limiter).begin_attempt();
        let Some(credential) = credential.filter(|credential| credential.purpose() == purpose) else {
            handshake::refuse(&mut stream);
            return Err(LinkError::Busy);
        };
        match handshake::respond(&mut stream, &greeting, &credential, entropy) {
            Ok(cipher) => {
                lock(&self.attempt_limiter).record_success();
                Ok((cipher, purpose))
            }
            Err(error) => {
                let renewed = lock(&self.attempt_limiter).record_failure()?;
                if let Some(code) = renewed {
                    (self.handler)(LinkEvent::NewCode(code));
                }
                handshake::refuse(&mut stream);
                Err(error)
            }
        }
    }
}
