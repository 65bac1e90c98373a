//! The fleet that a player placed last time.

use super::{Storage, read_game};
use crate::analysis::GameSummary;
use crate::engine::{CellSet, Side};

impl Storage {
    /// The ships of `owner` in the latest finished game with the rules, board and kind of opponent of `like`.
    pub(crate) fn last_fleet(&self, like: &GameSummary, owner: Side) -> Option<Vec<CellSet>> {
        let wanted = &like.category;
        let latest = self.finished_games().games.into_iter().find(|stored| {
            let found = &stored.summary.category;
            (found.size, found.opponent) == (wanted.size, wanted.opponent) && found.has_rules(&wanted.rules)
        })?;
        let session = read_game(&latest.path).ok()?;
        Some(session.game().fleet_of(owner))
    }
}
