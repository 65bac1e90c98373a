//! The folder of unfinished games, with their drafts and whatever a kill has left there.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::de::IgnoredAny;

use super::file::{self, FileError};
use super::game_file::{Decoder, MAX_BYTES};
use super::games::{self, DRAFT, GAME, LOCK};
use super::{Library, SaveFile, Storage, Stored, contact};
use crate::analysis::GameSummary;
use crate::session::Session;

impl Storage {
    /// How many games wait to be continued. It reads none, but for a draft that has no game file.
    pub(crate) fn count_unfinished(&self) -> usize {
        self.unfinished_paths().map_or(0, |paths| paths.len())
    }

    pub(crate) fn unfinished_games(&self) -> Library {
        self.clear_leftovers();
        let mut library = self.read_unfinished_folder();
        // A kill can come between a game's last save and its move to the other folder.
        let is_stray =
            |stored: &mut Stored| stored.summary.finished && !contact::path_for(&stored.path).exists();
        for stray in library.games.extract_if(.., is_stray) {
            if let Ok((_, mut save_file)) = self.claim(&stray.path) {
                save_file.archive();
            }
        }
        library.latest_first()
    }

    /// Takes up the latest unfinished game that no other copy has open, and that `objection` finds nothing
    /// against. `faults` gets those passed over.
    pub(crate) fn claim_latest(
        &self,
        objection: impl Fn(&GameSummary) -> Option<&'static str>,
        faults: &mut Vec<FileError>,
    ) -> Option<(Session, SaveFile)> {
        let library = self.unfinished_games();
        faults.extend(library.faults);
        for Stored { path, summary } in library.games {
            if let Some(cause) = objection(&summary) {
                faults.push(FileError::new(&path, cause));
                continue;
            }
            match self.claim(&path) {
                Ok(claimed) => return Some(claimed),
                Err(fault) => faults.push(fault),
            }
        }
        None
    }

    /// In no order.
    pub(super) fn read_unfinished_folder(&self) -> Library {
        let paths = match self.unfinished_paths() {
            Ok(paths) => paths,
            Err(fault) => return fault.into(),
        };
        let mut library = Library::default();
        let mut decoder = Decoder::default();
        for path in paths {
            match games::read_latest(&path, &mut decoder) {
                Ok((session, saved)) => {
                    library.games.push(Stored { path, summary: GameSummary::of(&session, saved) })
                }
                Err(fault) if path.exists() => library.faults.push(fault),
                Err(_finished_meanwhile) => {}
            }
        }
        library
    }

    /// The latest time that an unfinished game claims for its save, which is ahead if the clock has gone back.
    ///
    /// Only the files written last are read: by the clock as it stands, and by the clock as it stood.
    pub(super) fn latest_save_unix_ms(&self) -> u64 {
        const READ_OF_EACH: usize = 4;
        let entries = file::entries(&self.unfinished_folder(), GAME).into_iter().flatten();
        let mut files: Vec<(SystemTime, PathBuf)> = entries
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
            .collect();
        files.sort_unstable_by_key(|(modified, _)| Reverse(*modified));
        let now = SystemTime::now();
        let (ahead, behind) = files.split_at(files.partition_point(|(modified, _)| *modified > now));
        let last_written = ahead.iter().take(READ_OF_EACH).chain(behind.iter().take(READ_OF_EACH));
        let mut decoder = Decoder::default();
        let saves = last_written.filter_map(|(_, path)| games::read(path, &mut decoder).ok());
        saves.map(|(_, saved)| saved.unix_ms).max().unwrap_or(0)
    }

    /// Removes the lock and the broken draft of each game that was killed in its first save.
    pub(super) fn clear_leftovers(&self) {
        for lock in file::entries(&self.unfinished_folder(), LOCK).into_iter().flatten() {
            let path = lock.path().with_extension(GAME);
            if path.exists() {
                continue;
            }
            let (mut save_file, draft) = (self.save_file_at(&path), path.with_extension(DRAFT));
            if save_file.try_lock() == Ok(true) && is_cut_short(&draft) {
                let _ = fs::remove_file(draft);
            }
        }
    }

    fn unfinished_paths(&self) -> Result<Vec<PathBuf>, FileError> {
        let mut paths = file::list(&self.unfinished_folder(), GAME)?;
        for draft in file::list(&self.unfinished_folder(), DRAFT)? {
            let path = draft.with_extension(GAME);
            if !path.exists() && games::read(&draft, &mut Decoder::default()).is_ok() {
                paths.push(path);
            }
        }
        paths.sort();
        paths.dedup();
        Ok(paths)
    }
}

/// A whole draft that cannot be read may be a newer version's, and is left alone.
fn is_cut_short(draft: &Path) -> bool {
    let is_cut = |text: String| serde_json::from_str::<IgnoredAny>(&text).is_err_and(|error| error.is_eof());
    file::read_text(draft, MAX_BYTES).is_ok_and(is_cut)
}
