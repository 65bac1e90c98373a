//! What a finished daily challenge comes to.

use chrono::NaiveDate;

use super::Daily;
use super::streak::days_won_before;
use crate::engine::{Answer, Side};
use crate::session::Session;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DailyResult {
    pub daily: Daily,
    /// In the order fired. It holds no cell, so nothing made from it can spoil the fleet.
    pub answers: Vec<Answer>,
    pub is_won: bool,
    days_won_before: usize,
    /// On the same fleet. `None` until it has been worked out.
    pub admiral_mean: Option<f64>,
}

impl DailyResult {
    /// `None` for any game but a finished daily challenge.
    pub(crate) fn of(session: &Session, was_won: impl Fn(NaiveDate) -> bool) -> Option<Self> {
        let daily = session.daily().filter(|_| session.game.is_over())?;
        Some(Self {
            daily,
            answers: session.game.chart(Side::Player).shots().iter().map(|shot| shot.answer).collect(),
            is_won: session.has_player_won(),
            days_won_before: days_won_before(daily.date, was_won),
            admiral_mean: None,
        })
    }

    pub(crate) fn streak(&self) -> usize {
        if self.is_won { self.days_won_before + 1 } else { 0 }
    }
}
