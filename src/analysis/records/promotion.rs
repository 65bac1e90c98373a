//! The offer of the next level, after a run of wins.

use super::{GameSummary, Record};
use crate::engine::{Level, Side};
use crate::session::Seat;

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
    pub(super) fn earned(game: &GameSummary, record: &Record) -> Option<Self> {
        let level = level_in_reach(game).filter(|_| record.streak >= RUN)?;
        Some(Self { wins: record.streak, level: level.clone() })
    }
}

/// The level above that of a game which was won unaided against the computer. Levels are listed from the easiest.
pub(super) fn level_in_reach(game: &GameSummary) -> Option<&Level> {
    let category = &game.category;
    let is_won = game.rounds.last()?.winner == Some(Side::Player);
    if !is_won || category.assisted || category.opponent != Seat::Computer {
        return None;
    }
    let levels = category.rules.levels();
    let played = levels.iter().position(|level| Some(level) == category.level.as_ref())?;
    levels.get(played + 1)
}
