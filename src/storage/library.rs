//! A list of stored games, in which each game stands once.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::file::{self, FileError};
use super::game_file::{Decoder, GAME};
use crate::analysis::{GameSummary, Record, records};
use crate::system;

/// A game in a list, and its file.
#[derive(Clone, Debug)]
pub(crate) struct Stored {
    pub path: PathBuf,
    pub summary: GameSummary,
}

/// The games that could be read, latest first, and what is wrong with the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Library {
    pub games: Vec<Stored>,
    pub faults: Vec<FileError>,
}

impl Library {
    /// Reads every game file in `folders`.
    pub(super) fn read(folders: &[&Path]) -> Self {
        let (mut library, mut decoder) = (Self::default(), Decoder::default());
        for folder in folders {
            let paths = file::list(folder, GAME).map_err(|fault| library.faults.push(fault));
            for path in paths.unwrap_or_default() {
                match decoder.read(&path) {
                    Ok((session, saved)) => {
                        library.games.push(Stored { path, summary: GameSummary::of(&session, saved) });
                    }
                    Err(fault) if path.exists() => library.faults.push(fault),
                    Err(_moved_meanwhile) => {}
                }
            }
        }
        library.drop_copies();
        library.games.sort_by_key(|stored| Reverse(stored.summary.last_played_unix_ms));
        library
    }

    pub(crate) fn records(&self) -> Vec<Record> {
        records::as_of(system::local_date(system::now()), self.games.iter().map(|stored| &stored.summary))
    }

    pub(crate) fn into_summaries(self) -> Vec<GameSummary> {
        self.games.into_iter().map(|stored| stored.summary).collect()
    }

    /// Keeps one file of each game: the first that was finished, or else the one that was played furthest.
    fn drop_copies(&mut self) {
        self.games.sort_by_key(|Stored { summary, .. }| {
            (summary.ended_unix_ms.unwrap_or(u64::MAX), Reverse(summary.last_played_unix_ms))
        });
        let mut seen = HashSet::new();
        self.games.retain(|stored| seen.insert(stored.summary.identity.clone()));
    }
}
