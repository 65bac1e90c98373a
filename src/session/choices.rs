//! The questions before a game: which are still open, and the session that the answers make.

use super::{Moment, Seats, Session, has_level};
use crate::engine::{Level, Rules, SeededRng, Setup, Size, Stream};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seed {
    pub value: u64,
    /// Whether someone picked it.
    pub chosen: bool,
}

impl Seed {
    /// Seeds that the game makes up are short enough to read out and type.
    const LIMIT: u64 = 1_000_000_000;

    pub(crate) fn from_entropy(entropy: u64) -> Self {
        Self { value: entropy % Self::LIMIT, chosen: false }
    }

    /// The seed of the game after the one on `seed`.
    pub(crate) fn following(seed: u64) -> u64 {
        SeededRng::new(seed, Stream::NextGame, 0).bits() % Self::LIMIT
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Size,
    Level,
}

/// A game that has been chosen, with whatever has been settled about it.
#[derive(Clone, Debug)]
pub(crate) struct Choices {
    pub rules: Rules,
    pub seed: Seed,
    pub size: Option<Size>,
    pub level: Option<Level>,
    pub seats: Seats,
}

impl Choices {
    pub(crate) fn new(rules: Rules, seed: Seed) -> Self {
        Self { rules, seed, size: None, level: None, seats: Seats::Solo }
    }

    /// For a friend who has yet to join. The questions are those that any two people are asked.
    pub(crate) fn for_friend(self) -> Self {
        Self { seats: Seats::two_people(), ..self }
    }

    pub(crate) fn next_question(&self) -> Option<Question> {
        if self.size.is_none() && self.rules.asks_size() {
            Some(Question::Size)
        } else if self.level.is_none() && has_level(&self.rules, &self.seats) && self.rules.levels().len() > 1
        {
            Some(Question::Level)
        } else {
            None
        }
    }

    /// What is unsettled takes the rule set's first alternative.
    pub(crate) fn setup(&self) -> Setup {
        let first = Setup::new(&self.rules, self.seed.value);
        Setup {
            size: self.size.unwrap_or(first.size),
            level: self.level.clone().or(first.level.clone()),
            ..first
        }
    }

    pub(crate) fn start(&self, chosen_at: Moment) -> Session {
        Session::start(self.setup(), self.seats.clone(), self.seed.chosen, chosen_at)
    }
}
