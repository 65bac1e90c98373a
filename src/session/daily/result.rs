//! What a finished daily challenge comes to, in words.

use chrono::NaiveDate;

use super::streak::days_won_before;
use super::{Attempt, Daily};
use crate::engine::{Answer, Side};
use crate::session::Session;
use crate::text::counted;

/// Not the board's width, so that nobody takes the strip for a map.
const SHOTS_IN_A_LINE: usize = 25;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DailyResult {
    daily: Daily,
    /// In the order fired. It holds no cell, so nothing made from it can spoil the fleet.
    answers: Vec<Answer>,
    is_won: bool,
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

    pub(crate) fn comparison(&self) -> Option<String> {
        let mean = self.shown_mean()?;
        let margin = mean - self.answers.len() as f64;
        Some(if !self.is_won {
            format!("The Admiral's mean on this fleet is {mean:.1} shots.")
        } else if margin > 0.0 {
            format!("{margin:.1} shots fewer than the Admiral's mean on this fleet.")
        } else if margin < 0.0 {
            format!("{:.1} shots more than the Admiral's mean on this fleet.", -margin)
        } else {
            "Level with the Admiral's mean on this fleet.".into()
        })
    }

    /// Plain ASCII, which reads the same wherever it is pasted.
    pub(crate) fn lines_to_share(&self) -> Vec<String> {
        let shots = counted(self.answers.len(), "shot");
        let mut score = if self.is_won { shots } else { "Gave up".into() };
        if let Some(mean) = self.shown_mean() {
            score += &format!(" (Admiral {mean:.1})");
        }
        let mut lines = vec![format!("Battleship daily {}", self.daily.date), score];
        for answers in self.answers.chunks(SHOTS_IN_A_LINE) {
            lines.push(answers.iter().map(|&answer| mark(answer)).collect());
        }
        lines.push(match self.daily.attempt {
            Attempt::Counted => format!("Streak: {}", counted(self.streak(), "day")),
            Attempt::Late => "Practice".into(),
        });
        lines
    }

    fn streak(&self) -> usize {
        if self.is_won { self.days_won_before + 1 } else { 0 }
    }

    /// Rounded before any sum, so that the figures on view agree.
    fn shown_mean(&self) -> Option<f64> {
        self.admiral_mean.map(|mean| (mean * 10.0).round() / 10.0)
    }
}

fn mark(answer: Answer) -> char {
    match answer {
        Answer::Miss => '.',
        Answer::Hit(_) => 'x',
        Answer::Sunk(_) => '#',
    }
}
