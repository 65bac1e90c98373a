//! The library of stored games, and reading one of them.

use std::path::{Path, PathBuf};

use super::Storage;
use super::file::{self, FileError};
use super::game_file::{Decoder, MAX_BYTES};
use crate::analysis::{GameSummary, Honours, Record, tally};
use crate::session::daily::Attempt;
use crate::session::{Moment, Session};
use crate::system;

pub(super) const GAME: &str = "json";
/// A save on its way to disk. If it is whole, it is newer than the game file beside it.
pub(super) const DRAFT: &str = "draft";
pub(super) const LOCK: &str = "lock";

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
    pub(crate) fn records(&self) -> Vec<Record> {
        let mut records = tally(self.games.iter().map(|stored| &stored.summary));
        // A day that is left out ends the daily challenge's streak too.
        if let Some(daily) = records.iter_mut().find(|record| record.category.daily == Some(Attempt::Counted))
        {
            let streak = self.daily_streak(system::local_date(system::now()));
            (daily.streak, daily.best_streak) = (streak.current, streak.best);
        }
        records
    }

    pub(super) fn latest_first(mut self) -> Self {
        self.games.sort_unstable_by(|a, b| {
            let by_time = b.summary.last_played_unix_ms.cmp(&a.summary.last_played_unix_ms);
            by_time.then_with(|| a.path.as_os_str().cmp(b.path.as_os_str()))
        });
        self
    }
}

impl From<FileError> for Library {
    fn from(fault: FileError) -> Self {
        Self { games: Vec::new(), faults: vec![fault] }
    }
}

impl Storage {
    pub(crate) fn finished_games(&self) -> Library {
        let mut library = self.all_games();
        library.games.retain(|stored| stored.summary.finished);
        library
    }

    pub(crate) fn all_games(&self) -> Library {
        let mut library = self.read_finished_folder();
        let unfinished = self.read_unfinished_folder();
        library.games.extend(unfinished.games);
        library.faults.extend(unfinished.faults);
        library.latest_first()
    }

    /// What a finished game has earned. `file_name` is its own, which it is not compared with.
    pub(crate) fn honours(&self, game: &GameSummary, file_name: &str) -> Honours {
        if !Honours::are_open_to(game) {
            return Honours::default();
        }
        let library = self.all_games();
        let others = library.games.iter().filter(|stored| !stored.path.ends_with(file_name));
        Honours::of(game, others.map(|stored| &stored.summary))
    }
}

/// Reads any game file, without taking it up.
pub(crate) fn read_game(path: &Path) -> Result<Session, FileError> {
    read_latest(path, &mut Decoder::default()).map(|(session, _)| session)
}

pub(super) fn read(path: &Path, decoder: &mut Decoder) -> Result<(Session, Moment), FileError> {
    decoder.decode(&file::read_text(path, MAX_BYTES)?).map_err(|cause| FileError::new(path, cause))
}

/// Reads a game, or its draft if a kill left a whole one. A damaged game file is never passed over for a draft.
pub(super) fn read_latest(path: &Path, decoder: &mut Decoder) -> Result<(Session, Moment), FileError> {
    match read(path, decoder) {
        Err(fault) if path.exists() => Err(fault),
        saved => read(&path.with_extension(DRAFT), decoder).or(saved),
    }
}
