//! Who a host lets try: the key, and the limit on guesses at a code.

use std::io;

use super::{Code, Credential, Secret};

/// Guesses at one code. With 256³ codes, they succeed once in 3.4 million.
const TRIES: usize = 5;

#[derive(Debug)]
pub(super) struct AttemptLimiter {
    key: Credential,
    /// Counted from their start, so that guesses made side by side get no more than those made in turn.
    tries_under_way: usize,
    tries_failed: usize,
}

impl AttemptLimiter {
    pub(super) fn new(key: Credential) -> Self {
        Self { key, tries_under_way: 0, tries_failed: 0 }
    }

    pub(super) fn key(&self) -> &Credential {
        &self.key
    }

    pub(super) fn keep(&mut self, secret: Secret) {
        *self = Self::new(Credential::Secret(secret));
    }

    /// The key to hold a caller to, unless every try at the code is taken.
    pub(super) fn begin_try(&mut self) -> Option<Credential> {
        if let Credential::Code(_) = self.key {
            if self.tries_under_way + self.tries_failed == TRIES {
                return None;
            }
            self.tries_under_way += 1;
        }
        Some(self.key.clone())
    }

    pub(super) fn pass_try(&mut self) {
        if let Credential::Code(_) = self.key {
            self.tries_under_way -= 1;
        }
    }

    /// Gives the new code, if this was the last try at the old one.
    pub(super) fn fail_try(&mut self) -> io::Result<Option<Code>> {
        let Credential::Code(spent) = self.key else { return Ok(None) };
        self.tries_under_way -= 1;
        self.tries_failed += 1;
        if self.tries_failed < TRIES {
            return Ok(None);
        }
        let code = spent.renewed()?;
        *self = Self::new(Credential::Code(code));
        Ok(Some(code))
    }
}
