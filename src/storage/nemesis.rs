//! The finished games that Nemesis learns from, and the note of what it was told to forget.

use std::path::PathBuf;

use super::StoredGame;
use super::file::{self, FileError};
use super::game_file::Decoder;
use super::games::Games;
use crate::analysis::GameSummary;
use crate::analysis::profile::Profile;
use crate::computer::nemesis::{Dossier, Memory};
use crate::engine::{Rules, Size};
use crate::system;

/// The files that Nemesis's memory is worked out from.
pub(crate) struct NemesisFiles {
    pub(super) games: Games,
    /// The file that holds the time up to which games are forgotten.
    pub(super) forgotten_file: PathBuf,
}

impl NemesisFiles {
    /// What Nemesis has learnt for one rule set and size. It is empty if the time of forgetting cannot be read.
    pub(crate) fn memory(&self, rules: &Rules, size: Size) -> Memory {
        learn(rules, size, &self.training_games().unwrap_or_default()).memory
    }

    /// The memory that `dossier` was written from, for `game`. `None` if its games have since been forgotten or deleted.
    ///
    /// No file says when a dossier was written, so each moment since `started_unix_ms` is tried, the earliest first.
    pub(crate) fn memory_behind(
        &self,
        dossier: &Dossier,
        game: &GameSummary,
        started_unix_ms: u64,
    ) -> Option<Memory> {
        let rules = &game.category.rules;
        let size = game.category.size;
        let mut training_games = self.training_games().ok()?;
        training_games.retain(|stored| {
            has_rules_and_size(stored, rules, size) && stored.summary.identity != game.identity
        });
        let ended_since =
            training_games.partition_point(|stored| stored.summary.ended_unix_ms >= Some(started_unix_ms));
        let mut memories =
            (0..=ended_since).rev().map(|skipped| learn(rules, size, &training_games[skipped..]).memory);
        memories.find(|memory| memory.dossier() == *dossier)
    }

    /// All that Nemesis has learnt, with the rule set that was last played first.
    pub(crate) fn profiles(&self) -> Result<Vec<Profile>, FileError> {
        let training_games = self.training_games()?;
        let mut profiles: Vec<Profile> = Vec::new();
        for category in training_games.iter().map(|stored| &stored.summary.category) {
            let rules = &category.rules;
            let size = category.size;
            if !profiles.iter().any(|known| known.rules.name() == rules.name() && known.size == size) {
                profiles.push(learn(rules, size, &training_games));
            }
        }
        Ok(profiles)
    }

    /// Makes Nemesis forget every game so far. The games, and so the records, stay.
    pub(crate) fn forget(&self) -> Result<(), FileError> {
        // A game from a clock that ran ahead is forgotten too.
        let ends = self.games.finished().games.into_iter().filter_map(|stored| stored.summary.ended_unix_ms);
        let until = ends.fold(system::now().unix_ms, u64::max);
        file::write(&self.forgotten_file, &format!("{until}\n"))
    }

    /// The games that Nemesis learns from and has not forgotten, latest first.
    fn training_games(&self) -> Result<Vec<StoredGame>, FileError> {
        let forgotten = Some(self.forgotten_unix_ms()?);
        let mut games = self.games.finished().games;
        games.retain(|StoredGame { summary, .. }| {
            summary.teaches_nemesis && summary.ended_unix_ms > forgotten
        });
        Ok(games)
    }

    fn forgotten_unix_ms(&self) -> Result<u64, FileError> {
        let path = &self.forgotten_file;
        if !path.exists() {
            return Ok(0);
        }
        let damaged = |_| FileError::new(path, "it holds no time; have Nemesis forget again");
        file::read_text(path, 1 << 10)?.trim().parse().map_err(damaged)
    }
}

fn has_rules_and_size(StoredGame { summary, .. }: &StoredGame, rules: &Rules, size: Size) -> bool {
    summary.category.size == size && summary.category.has_rules(rules)
}

/// Learns from the latest of `training_games` that were played under `rules` on a board of `size`.
fn learn(rules: &Rules, size: Size, training_games: &[StoredGame]) -> Profile {
    let mut decoder = Decoder::default();
    let mut games: Vec<_> = training_games
        .iter()
        .filter(|stored| has_rules_and_size(stored, rules, size))
        .take(Memory::GAMES_THAT_MATTER)
        .filter_map(|stored| decoder.read(&stored.path).ok().map(|(session, _)| session))
        .collect();
    games.reverse();
    Profile::learn(rules, size, &games)
}
