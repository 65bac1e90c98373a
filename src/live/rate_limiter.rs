//! A limit on how often something may happen.

use std::collections::VecDeque;
use std::time::Duration;

pub(super) const WINDOW: Duration = Duration::from_secs(10);

/// A limit on the number of uses in any [`WINDOW`].
#[derive(Debug)]
pub(super) struct RateLimiter {
    limit: usize,
    /// When it was used within the last [`WINDOW`], oldest first.
    uses: VecDeque<Duration>,
}

impl RateLimiter {
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, uses: VecDeque::new() }
    }

    /// Counts a use at the running time `now`, or returns false if the limit has been reached.
    pub(super) fn try_acquire(&mut self, now: Duration) -> bool {
        self.uses.retain(|&used| now.saturating_sub(used) < WINDOW);
        let has_room = self.uses.len() < self.limit;
        if has_room {
            self.uses.push_back(now);
        }
        has_room
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_use_counts_for_ten_seconds() {
        let mut rate_limiter = RateLimiter::new(2);
        let taken =
            [0, 4, 9, 10, 13, 14].map(|seconds| rate_limiter.try_acquire(Duration::from_secs(seconds)));
        assert_eq!(taken, [true, true, false, true, false, true]);
    }
}
