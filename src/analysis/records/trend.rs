//! The latest results of a record, one by one.

use std::collections::VecDeque;

use crate::engine::Side;

/// The number of results that are kept, which is more than the widest screen shows.
const KEPT: usize = 40;

/// How one round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RoundResult {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The plays that the record counts: the player's, the computer's where it alone fires, or the winner's
    /// between two people.
    pub plays: usize,
}

/// The results of a record's latest rounds, oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct RecentResults(VecDeque<RoundResult>);

impl RecentResults {
    pub(super) fn add(&mut self, outcome: RoundResult) {
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        self.0.push_back(outcome);
    }

    /// Up to `count` of the latest outcomes, oldest first.
    pub(crate) fn latest(&self, count: usize) -> Vec<RoundResult> {
        self.0.range(self.0.len().saturating_sub(count)..).copied().collect()
    }
}
