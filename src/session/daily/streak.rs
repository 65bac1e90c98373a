//! Runs of days on which the daily challenge was won.

use std::collections::BTreeMap;
use std::iter;

use chrono::NaiveDate;

/// The current and the longest run of daily challenges won, in days.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Streak {
    pub current: usize,
    pub best: usize,
}

impl Streak {
    /// Works out the streaks from `wins`, which says of each finished attempt whether it was won. Today breaks no
    /// streak while it can still be played.
    pub(crate) fn of(wins: &BTreeMap<NaiveDate, bool>, today: NaiveDate) -> Self {
        let is_won = |date: NaiveDate| wins.get(&date) == Some(&true);
        let ending_on = |date: NaiveDate| if is_won(date) { days_won_before(date, is_won) + 1 } else { 0 };
        let last_days = wins.keys().copied().filter(|date| !date.succ_opt().is_some_and(is_won));
        let best = last_days.map(ending_on).max().unwrap_or(0);
        let current =
            if wins.contains_key(&today) { ending_on(today) } else { days_won_before(today, is_won) };
        Self { current, best }
    }
}

/// How many days in a row were won, up to the one before `date`.
pub(super) fn days_won_before(date: NaiveDate, is_won: impl Fn(NaiveDate) -> bool) -> usize {
    iter::successors(date.pred_opt(), NaiveDate::pred_opt).take_while(|&day| is_won(day)).count()
}
