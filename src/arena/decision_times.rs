//! The time that a shooter takes to choose its volleys.

use std::time::{Duration, Instant};

/// The count, total and maximum of the times that a shooter's decisions took.
#[derive(Clone, Copy, Default)]
pub(crate) struct DecisionTimes {
    decisions: u64,
    total: Duration,
    longest: Duration,
}

impl DecisionTimes {
    /// Runs `decide`, and counts it as one decision.
    pub(crate) fn time<T>(&mut self, decide: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let decision = decide();
        let taken = start.elapsed();
        self.add(Self { decisions: 1, total: taken, longest: taken });
        decision
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.decisions += other.decisions;
        self.total += other.total;
        self.longest = self.longest.max(other.longest);
    }

    pub(crate) fn mean_ms(self) -> f64 {
        1e3 * self.total.as_secs_f64() / self.decisions.max(1) as f64
    }

    pub(crate) fn longest_ms(self) -> f64 {
        1e3 * self.longest.as_secs_f64()
    }
}
