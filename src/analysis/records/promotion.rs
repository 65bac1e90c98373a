//! The offer of the next level, after a run of wins.

use super::{GameSummary, Record};
use crate::engine::{Level, Side};
use crate::session::Seat;

/// The wins in a row that earn the offer.
const WINS_NEEDED: usize = 3;

/// An offer to play the next level up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Promotion {
    /// How many have been won in a row.
    pub wins: usize,
    pub level: Level,
}

impl Promotion {
    /// The offer that `game` has earned, if any. `record` is that of the game's category, and includes the game.
    pub(super) fn earned(game: &GameSummary, record: &Record) -> Option<Self> {
        let level = next_level(game)?;
        (record.streak >= WINS_NEEDED).then(|| Self { wins: record.streak, level: level.clone() })
    }
}

/// The level above `game`'s, if the game was won unaided against the computer. Rules list their easiest level
/// first.
pub(super) fn next_level(game: &GameSummary) -> Option<&Level> {
    let category = &game.category;
    let is_won = game.rounds.last()?.winner == Some(Side::Player);
    if !is_won || category.assisted || category.opponent != Seat::Computer {
        return None;
    }
    let levels = category.rules.levels();
    let played = levels.iter().position(|level| Some(level) == category.level.as_ref())?;
    levels.get(played + 1)
}
