//! The questions before a game: which are still open, and the session that the answers make.

use super::{Moment, Seats, Session, has_level};
use crate::engine::{Level, Rules, SeededRng, Setup, Size, Stream};

/// A game's seed, and where it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seed {
    pub value: u64,
    /// Whether someone picked it, rather than the game making it up.
    pub chosen: bool,
}

impl Seed {
    /// The bound on seeds that the game makes up, which keeps them short enough to read out and type.
    const LIMIT: u64 = 1_000_000_000;

    pub(crate) fn from_entropy(entropy: u64) -> Self {
        Self { value: entropy % Self::LIMIT, chosen: false }
    }

    /// The seed of the next game, derived from this game's `seed`.
    pub(crate) fn following(seed: u64) -> u64 {
        SeededRng::new(seed, Stream::NextGame, 0).bits() % Self::LIMIT
    }
}

/// Something to ask the player before a game can start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetupQuestion {
    Size,
    Level,
}

/// The choices made so far for a game that has not started.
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

    /// These choices for hosting a game over the network. The friend has yet to join, so the seats are set to two
    /// people at one keyboard, which gives the same questions.
    pub(crate) fn for_friend(self) -> Self {
        Self { seats: Seats::two_people(), ..self }
    }

    pub(crate) fn next_question(&self) -> Option<SetupQuestion> {
        let has_choice_of_level = has_level(&self.rules, &self.seats) && self.rules.levels().len() > 1;
        if self.size.is_none() && self.rules.asks_size() {
            Some(SetupQuestion::Size)
        } else if self.level.is_none() && has_choice_of_level {
            Some(SetupQuestion::Level)
        } else {
            None
        }
    }

    /// The engine's setup for these choices. A size or level that was not chosen is the rule set's first.
    pub(crate) fn setup(&self) -> Setup {
        let defaults = Setup::new(&self.rules, self.seed.value);
        Setup {
            size: self.size.unwrap_or(defaults.size),
            level: self.level.clone().or(defaults.level.clone()),
            ..defaults
        }
    }

    /// Starts the session. Its clock runs from `chosen_at`, when the player chose the game, so it includes set-up.
    pub(crate) fn start(&self, chosen_at: Moment) -> Session {
        Session::start(self.setup(), self.seats.clone(), self.seed.chosen, chosen_at)
    }
}
