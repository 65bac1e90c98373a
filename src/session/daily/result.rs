//! The result of a finished daily challenge.

use chrono::NaiveDate;

use super::Daily;
use super::streak::days_won_before;
use crate::engine::{Answer, Side};
use crate::session::Session;

/// The result of a finished daily challenge. It has no cell in it, so sharing it cannot spoil the fleet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DailyResult {
    pub daily: Daily,
    /// The answer to each shot, in the order fired.
    pub answers: Vec<Answer>,
    pub is_won: bool,
    days_won_before: usize,
    /// The Admiral's mean number of shots on the same fleet. `None` until it has been worked out.
    pub admiral_mean: Option<f64>,
}

impl DailyResult {
    /// The result of `session`, or `None` if it is not a finished daily challenge. `was_won` tells whether the
    /// challenge of an earlier date was won.
    pub(crate) fn of(session: &Session, was_won: impl Fn(NaiveDate) -> bool) -> Option<Self> {
        let daily = session.daily()?;
        if !session.game.is_over() {
            return None;
        }
        Some(Self {
            daily,
            answers: session.game.chart(Side::Player).shots().iter().map(|shot| shot.answer).collect(),
            is_won: session.has_player_won(),
            days_won_before: days_won_before(daily.date, was_won),
            admiral_mean: None,
        })
    }

    /// How many days in a row were won, ending with this one.
    pub(crate) fn streak(&self) -> usize {
        if self.is_won { self.days_won_before + 1 } else { 0 }
    }
}
