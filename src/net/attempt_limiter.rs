//! The limit on guesses at a host's code.

use std::io;

use super::{Code, Credential, Secret};

/// The guesses allowed at one code. With 256³ codes, they succeed once in 3.4 million.
const MAX_ATTEMPTS: usize = 5;

/// The current credential, and the count of attempts at it. Too many failures replace a code. A secret has no
/// limit.
#[derive(Debug)]
pub(super) struct AttemptLimiter {
    credential: Credential,
    /// Attempts that have begun and not ended. They count, so that guessing in parallel gains nothing.
    in_progress: usize,
    failed: usize,
}

impl AttemptLimiter {
    pub(super) fn new(credential: Credential) -> Self {
        Self { credential, in_progress: 0, failed: 0 }
    }

    pub(super) fn credential(&self) -> &Credential {
        &self.credential
    }

    /// Replaces the credential with `secret`.
    pub(super) fn use_secret(&mut self, secret: Secret) {
        *self = Self::new(Credential::Secret(secret));
    }

    /// Begins an attempt, and returns the credential to check it against. `None` if no attempt at the code is left.
    pub(super) fn begin_attempt(&mut self) -> Option<Credential> {
        if let Credential::Code(..) = self.credential {
            if self.in_progress + self.failed == MAX_ATTEMPTS {
                return None;
            }
            self.in_progress += 1;
        }
        Some(self.credential.clone())
    }

    /// Ends an attempt that succeeded.
    pub(super) fn record_success(&mut self) {
        if let Credential::Code(..) = self.credential {
            self.in_progress -= 1;
        }
    }

    /// Ends an attempt that failed. Returns the new code, if this was the last attempt at the old one.
    pub(super) fn record_failure(&mut self) -> io::Result<Option<Code>> {
        let Credential::Code(spent, versions) = self.credential else { return Ok(None) };
        self.in_progress -= 1;
        self.failed += 1;
        if self.failed < MAX_ATTEMPTS {
            return Ok(None);
        }
        let code = spent.renewed()?;
        *self = Self::new(Credential::Code(code, versions));
        Ok(Some(code))
    }
}
