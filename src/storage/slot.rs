//! The file of one game being played, and the lock that keeps other copies of the program off it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::Home;
use super::file::{self, FileError};
use super::game_file::{self, Decoder};
use super::games::{self, DRAFT, GAME};
use crate::session::{Moment, Session};
use crate::system;

const LOCK: &str = "lock";

#[derive(Debug)]
pub(crate) struct Slot {
    home: Home,
    file_name: String,
    /// Taken with the first save. The system frees it however the program ends.
    lock: Option<File>,
    /// Whether the game has ended and been put with the finished ones.
    archived: bool,
}

impl Home {
    /// A slot under a name that no other game has. It touches no file before its first save.
    pub(crate) fn new_slot(&self, session: &Session) -> Slot {
        let rules: String =
            session.rules().name().chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect();
        let started = session.facts().started_unix_ms;
        self.slot(format!("{started}-{rules}-{:08x}.{GAME}", system::entropy() as u32))
    }

    /// Takes up an unfinished game, unless another copy of the program has it open.
    pub(crate) fn claim(&self, path: &Path) -> Result<(Session, Slot), FileError> {
        let mut slot = self.slot(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        // Where no lock can be made, nothing can be saved either: the game says so, and plays on.
        if let Ok(false) = slot.try_lock() {
            return Err(slot.in_use());
        }
        // Read only now, as the last holder may have saved until a moment ago.
        let session = games::read_game(path)?;
        let draft = path.with_extension(DRAFT);
        if slot.lock.is_some() && games::read(&draft, &mut Decoder::default()).is_ok() {
            let _ = fs::rename(draft, path);
        }
        Ok((session, slot))
    }

    /// Deletes an unfinished game that can be read and is not open elsewhere.
    pub(crate) fn discard(&self, path: &Path) -> Result<(), FileError> {
        let (_, _held) = self.claim(path)?;
        fs::remove_file(path).map_err(|error| FileError::new(path, error))?;
        let _ = fs::remove_file(path.with_extension(DRAFT));
        let _ = fs::remove_file(path.with_extension(LOCK));
        Ok(())
    }

    fn slot(&self, file_name: String) -> Slot {
        Slot { home: self.clone(), file_name, lock: None, archived: false }
    }
}

impl Slot {
    pub(crate) fn file_name(&self) -> &str {
        &self.file_name
    }

    pub(crate) fn save(&mut self, session: &Session, now: Moment) -> Result<(), FileError> {
        self.save_telling(session, now, || {})
    }

    /// Calls `drafted` as soon as the game would outlive a kill, which is before the slow sync.
    pub(super) fn save_telling(
        &mut self,
        session: &Session,
        now: Moment,
        drafted: impl FnOnce(),
    ) -> Result<(), FileError> {
        if self.archived {
            return Ok(());
        }
        if self.lock.is_none() && !self.try_lock()? {
            return Err(self.in_use());
        }
        let path = self.path();
        let text = game_file::encode(session, now).map_err(|cause| FileError::new(&path, cause))?;
        file::replace(&path, &path.with_extension(DRAFT), &text, drafted)?;
        if session.game().is_over() {
            self.archive();
        }
        Ok(())
    }

    /// If this fails the game stays where it is, and still counts as finished.
    pub(super) fn archive(&mut self) {
        let (path, folder) = (self.path(), self.home.finished_folder());
        let target = folder.join(&self.file_name);
        if file::create_folder(&folder).is_ok() && !target.exists() && fs::rename(&path, target).is_ok() {
            // Safe only now: whoever locks the old name after this finds no game under it.
            let _ = fs::remove_file(path.with_extension(LOCK));
            self.archived = true;
        }
    }

    fn path(&self) -> PathBuf {
        self.home.unfinished_folder().join(&self.file_name)
    }

    /// False if another copy of the program holds the lock.
    fn try_lock(&mut self) -> Result<bool, FileError> {
        file::create_folder(&self.home.unfinished_folder())?;
        let path = self.path().with_extension(LOCK);
        let lock = File::options().create(true).truncate(false).write(true).open(&path);
        let lock = lock.map_err(|error| FileError::new(&path, error))?;
        // A file system without locks still gets its saves.
        let taken = !matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        self.lock = taken.then_some(lock);
        Ok(taken)
    }

    fn in_use(&self) -> FileError {
        FileError::new(&self.path(), "this game is open in another window")
    }
}
