//! The pause before dialling again.

use std::thread;
use std::time::{Duration, Instant};

const SHORTEST: Duration = Duration::from_millis(50);

/// A pause that doubles while attempts keep ending quickly.
pub(super) struct Backoff {
    pause: Duration,
    longest: Duration,
    attempt_began: Instant,
}

impl Backoff {
    pub(super) fn up_to(longest: Duration) -> Self {
        Self { pause: SHORTEST, longest, attempt_began: Instant::now() }
    }

    /// Sleeps between the attempt that has just ended and the next.
    pub(super) fn wait(&mut self) {
        if self.attempt_began.elapsed() > self.longest {
            self.pause = SHORTEST;
        }
        thread::sleep(self.pause);
        self.pause = self.longest.min(2 * self.pause);
        self.attempt_began = Instant::now();
    }
}
