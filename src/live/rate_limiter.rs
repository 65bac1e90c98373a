//! A limit on how often something may happen.

use std::collections::VecDeque;
use std::time::Duration;

pub(super) const WINDOW: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(super) struct RateLimiter {
    most: usize,
    /// When it was used within the last [`WINDOW`], oldest first.
    uses: VecDeque<Duration>,
}

impl RateLimiter {
    pub(super) fn of(most: usize) -> Self {
        Self { most, uses: VecDeque::new() }
    }

    /// False if it is used up at the running time `now`.
    pub(super) fn take(&mut self, now: Duration) -> bool {
        self.uses.retain(|&used| now.saturating_sub(used) < WINDOW);
        let has_room = self.uses.len() < self.most;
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
        let mut rate_limiter = RateLimiter::of(2);
        let taken = [0, 4, 9, 10, 13, 14].map(|seconds| rate_limiter.take(Duration::from_secs(seconds)));
        assert_eq!(taken, [true, true, false, true, false, true]);
    }
}
