//! Finding and reading the stored games.

use std::cmp::Reverse;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;

use super::file::{self, FileError};
use super::game_file::{Decoder, MAX_BYTES};
use super::{Home, Slot};
use crate::session::{Digest, Moment, Record, Session, new_bests, tally};

pub(super) const GAME: &str = "json";
/// A save on its way to disk. If it is whole, it is newer than the game file beside it.
pub(super) const DRAFT: &str = "draft";

#[derive(Clone, Debug)]
pub(crate) struct Stored {
    pub path: PathBuf,
    pub digest: Digest,
}

/// The games that could be read, latest first, and what is wrong with the rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Library {
    pub games: Vec<Stored>,
    pub faults: Vec<FileError>,
}

impl Library {
    pub(crate) fn records(&self) -> Vec<Record> {
        tally(self.games.iter().map(|stored| &stored.digest))
    }

    fn read(paths: &[PathBuf], with_drafts: bool) -> Self {
        let mut library = Self::default();
        let mut decoder = Decoder::default();
        for path in paths {
            match if with_drafts { read_latest(path, &mut decoder) } else { read(path, &mut decoder) } {
                Ok((session, saved)) => {
                    library.games.push(Stored { path: path.clone(), digest: session.digest(saved) })
                }
                // Another copy has just finished the game and moved it, or was killed in its first save.
                Err(_) if !path.exists() => {}
                Err(fault) => library.faults.push(fault),
            }
        }
        library
    }

    fn merge(mut self, other: Self) -> Self {
        self.games.extend(other.games);
        self.faults.extend(other.faults);
        self
    }

    fn latest_first(mut self) -> Self {
        self.games.sort_by_key(|stored| Reverse(stored.digest.last_played_unix_ms));
        self
    }
}

impl From<FileError> for Library {
    fn from(fault: FileError) -> Self {
        Self { games: Vec::new(), faults: vec![fault] }
    }
}

impl Home {
    /// How many games wait to be continued, without reading any.
    pub(crate) fn count_unfinished(&self) -> usize {
        self.unfinished_paths().map_or(0, |paths| paths.len())
    }

    pub(crate) fn unfinished_games(&self) -> Library {
        let mut library = self.read_unfinished_folder();
        // A kill can come between a game's last save and its move to the other folder.
        for stray in library.games.extract_if(.., |stored| stored.digest.finished) {
            self.claim(&stray.path).into_iter().for_each(|(_, mut slot)| slot.archive());
        }
        library.latest_first()
    }

    pub(crate) fn finished_games(&self) -> Library {
        let mut library = self.all_games();
        library.games.retain(|stored| stored.digest.finished);
        library
    }

    pub(crate) fn all_games(&self) -> Library {
        let finished = file::list(&self.finished_folder(), GAME).map_or_else(Library::from, |paths| {
            let threads = thread::available_parallelism().map_or(1, NonZero::get);
            thread::scope(|scope| {
                let shares = paths.chunks(paths.len().div_ceil(threads).max(64));
                let readers: Vec<_> =
                    shares.map(|share| scope.spawn(|| Library::read(share, false))).collect();
                let parts = readers.into_iter().map(|reader| reader.join());
                parts
                    .map(|part| part.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                    .fold(Library::default(), Library::merge)
            })
        });
        finished.merge(self.read_unfinished_folder()).latest_first()
    }

    /// Takes up the latest unfinished game that no other copy has open, and that `objection` finds nothing
    /// against. `faults` gets those passed over.
    pub(crate) fn claim_latest(
        &self,
        objection: impl Fn(&Digest) -> Option<&'static str>,
        faults: &mut Vec<FileError>,
    ) -> Option<(Session, Slot)> {
        let library = self.unfinished_games();
        faults.extend(library.faults);
        let claim = |stored: &Stored| match objection(&stored.digest) {
            Some(cause) => Err(FileError::new(&stored.path, cause)),
            None => self.claim(&stored.path),
        };
        library.games.iter().find_map(|stored| claim(stored).map_err(|fault| faults.push(fault)).ok())
    }

    /// The celebration that a finished game has earned. `file_name` is its own, which it is not compared with.
    pub(crate) fn new_bests(&self, game: &Digest, file_name: &str) -> Option<String> {
        let library = self.all_games();
        let others = library.games.iter().filter(|stored| !stored.path.ends_with(file_name));
        new_bests(game, others.map(|stored| &stored.digest))
    }

    fn read_unfinished_folder(&self) -> Library {
        self.unfinished_paths().map_or_else(Library::from, |paths| Library::read(&paths, true))
    }

    fn unfinished_paths(&self) -> Result<Vec<PathBuf>, FileError> {
        let mut paths = file::list(&self.unfinished_folder(), GAME)?;
        paths.extend(
            file::list(&self.unfinished_folder(), DRAFT)?.iter().map(|draft| draft.with_extension(GAME)),
        );
        paths.sort();
        paths.dedup();
        Ok(paths)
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
fn read_latest(path: &Path, decoder: &mut Decoder) -> Result<(Session, Moment), FileError> {
    match read(path, decoder) {
        Err(fault) if path.exists() => Err(fault),
        saved => read(&path.with_extension(DRAFT), decoder).or(saved),
    }
}
