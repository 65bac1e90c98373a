//! A list of stored games, without duplicates.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::file::{self, FileError};
use super::game_file::{Decoder, GAME_EXTENSION};
use crate::analysis::{CampaignProgress, GameSummary, Record, records};
use crate::session::campaign::Mission;
use crate::system;

/// A game in a list, and its file.
#[derive(Clone, Debug)]
pub(crate) struct StoredGame {
    pub path: PathBuf,
    pub summary: GameSummary,
}

/// The games that could be read, latest first, and what is wrong with the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Library {
    pub games: Vec<StoredGame>,
    pub errors: Vec<FileError>,
}

impl Library {
    /// Reads every game file in `folders`.
    pub(super) fn read(folders: &[&Path]) -> Self {
        let mut library = Self::default();
        let mut decoder = Decoder::default();
        for folder in folders {
            let paths = match file::list(folder, GAME_EXTENSION) {
                Ok(paths) => paths,
                Err(error) => {
                    library.errors.push(error);
                    continue;
                }
            };
            for path in paths {
                match decoder.read(&path) {
                    Ok((session, saved)) => {
                        library.games.push(StoredGame { path, summary: GameSummary::of(&session, saved) });
                    }
                    Err(error) if path.exists() => library.errors.push(error),
                    Err(_moved_meanwhile) => {}
                }
            }
        }
        library.drop_copies();
        library.games.sort_by_key(|stored| Reverse(stored.summary.last_played_unix_ms));
        library
    }

    /// The player's records over these games, as of today.
    pub(crate) fn records(&self) -> Vec<Record> {
        records::as_of(system::local_date(system::now()), self.games.iter().map(|stored| &stored.summary))
    }

    pub(crate) fn campaign(&self) -> CampaignProgress {
        CampaignProgress::of(self.games.iter().map(|stored| &stored.summary))
    }

    /// The file of the latest unfinished attempt at a mission.
    pub(crate) fn unfinished_attempt(&self, number: usize) -> Option<&Path> {
        let is_attempt = |game: &GameSummary| !game.finished && game.category.mission == Some(number);
        self.games.iter().find(|stored| is_attempt(&stored.summary)).map(|stored| stored.path.as_path())
    }

    /// The mission to suggest: the one that was played last if it is unfinished, and otherwise the next.
    pub(crate) fn suggested_mission(&self) -> &'static Mission {
        let mut summaries = self.games.iter().map(|stored| &stored.summary);
        let latest = summaries.find(|game| game.category.mission.is_some());
        let unfinished = latest.filter(|game| !game.finished).and_then(|game| game.category.mission);
        unfinished.and_then(Mission::numbered).unwrap_or_else(|| &Mission::all()[self.campaign().next() - 1])
    }

    pub(crate) fn into_summaries(self) -> Vec<GameSummary> {
        self.games.into_iter().map(|stored| stored.summary).collect()
    }

    /// Keeps one file of each game: the first that was finished, or else the one that was played furthest.
    fn drop_copies(&mut self) {
        self.games.sort_by_key(|StoredGame { summary, .. }| {
            (summary.ended_unix_ms.unwrap_or(u64::MAX), Reverse(summary.last_played_unix_ms))
        });
        let mut seen = HashSet::new();
        self.games.retain(|stored| seen.insert(stored.summary.identity.clone()));
    }
}
