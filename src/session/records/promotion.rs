//! The offer of the next level, after a run of wins.

use super::{Digest, Record};
use crate::engine::{Level, Setup, Side};
use crate::session::{Moment, Seat, Seed, Session};

/// The wins in a row that earn the offer.
const RUN: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Promotion {
    /// How many have been won in a row.
    pub wins: usize,
    pub level: Level,
}

impl Promotion {
    /// `record` is the game's own, and includes it.
    pub(super) fn earned(game: &Digest, record: &Record) -> Option<Self> {
        let level = level_in_reach(game).filter(|_| record.streak >= RUN)?;
        Some(Self { wins: record.streak, level: level.clone() })
    }
}

/// The level above that of a game which was won unaided against the computer. Levels are listed from the easiest.
pub(super) fn level_in_reach(game: &Digest) -> Option<&Level> {
    let category = &game.category;
    let is_won = game.rounds.last()?.winner == Some(Side::Player);
    if !is_won || category.assisted || category.opponent != Seat::Computer {
        return None;
    }
    let levels = category.rules.levels();
    let played = levels.iter().position(|level| Some(level) == category.level.as_ref())?;
    levels.get(played + 1)
}

impl Session {
    /// A rematch at another level, where the score starts afresh.
    pub(crate) fn rematch_at(&self, level: Level, fresh: Seed, now: Moment) -> Self {
        let setup = Setup { level: Some(level), ..self.rematch(fresh, now).game.setup().clone() };
        Self::start(setup, self.seats().clone(), self.facts.seed_chosen, now)
    }
}
