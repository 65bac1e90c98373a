//! The fleet that a player placed last time.

use super::{Home, read_game};
use crate::engine::{CellSet, Side};
use crate::session::Digest;
use crate::session::trial::fleet_of;

impl Home {
    /// The ships of `owner` in the latest finished game with the rules, board and kind of opponent of `like`.
    pub(crate) fn last_fleet(&self, like: &Digest, owner: Side) -> Option<Vec<CellSet>> {
        let wanted = &like.category;
        let latest = self.finished_games().games.into_iter().find(|stored| {
            let found = &stored.digest.category;
            (found.size, found.opponent) == (wanted.size, wanted.opponent) && found.has_rules(&wanted.rules)
        })?;
        let session = read_game(&latest.path).ok()?;
        Some(fleet_of(session.game(), owner))
    }
}
