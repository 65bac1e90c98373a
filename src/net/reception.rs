//! Letting a caller in at the host's end, whether it came to a port or through a relay.

use std::net::TcpStream;
use std::sync::{Arc, Mutex};

use super::attempt_limiter::AttemptLimiter;
use super::channel::Cipher;
use super::frames::Timed;
use super::{Handler, LinkError, LinkEvent, Purpose, handshake};
use crate::system::{self, lock};

#[derive(Clone)]
pub(super) struct Reception {
    pub attempt_limiter: Arc<Mutex<AttemptLimiter>>,
    pub handler: Handler,
}

impl Reception {
    /// Runs the host's side of the handshake, and counts a try at the code.
    pub(super) fn admit(&self, caller: &TcpStream) -> Result<(Cipher, Purpose), LinkError> {
        caller.set_nonblocking(false)?;
        caller.set_nodelay(true)?;
        let entropy = system::secret_bytes()?;
        let mut stream = Timed::new(caller, handshake::PATIENCE);
        let purpose = lock(&self.attempt_limiter).key().purpose();
        let greeting = handshake::greet_guest(&mut stream, purpose)?;
        if greeting.their_purpose != purpose {
            return Err(LinkError::OtherGame);
        }
        let key = lock(&self.attempt_limiter).begin_try();
        let Some(key) = key.filter(|key| key.purpose() == purpose) else {
            handshake::refuse(&mut stream);
            return Err(LinkError::Busy);
        };
        match handshake::answer(&mut stream, &greeting, &key, entropy) {
            Ok(cipher) => {
                lock(&self.attempt_limiter).pass_try();
                Ok((cipher, purpose))
            }
            Err(cause) => {
                let renewed = lock(&self.attempt_limiter).fail_try()?;
                if let Some(code) = renewed {
                    (self.handler)(LinkEvent::NewCode(code));
                }
                handshake::refuse(&mut stream);
                Err(cause)
            }
        }
    }
}
