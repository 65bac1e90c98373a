//! The file of one game being played, and the lock that keeps other copies of the program off it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::file::{self, FileError};
use super::game_file::{self, Decoder};
use super::games::{self, DRAFT, GAME, LOCK};
use super::{Storage, contact};
use crate::engine::{Action, Side};
use crate::session::daily::Attempt;
use crate::session::{Moment, Session};
use crate::system;

#[derive(Debug)]
pub(crate) struct SaveFile {
    storage: Storage,
    file_name: String,
    /// Taken with the first save. The system frees it however the program ends.
    lock: Option<File>,
    /// The time given to the last save.
    saved_unix_ms: Option<u64>,
    /// Whether the game has ended and been put with the finished ones.
    archived: bool,
}

impl Storage {
    /// A slot under a name that no other game has. It touches no file before its first save.
    pub(crate) fn new_save_file(&self, session: &Session) -> SaveFile {
        let rules: String =
            session.rules().name().chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect();
        let started = session.meta().started_unix_ms;
        self.save_file_at(format!("{started}-{rules}-{:08x}.{GAME}", system::entropy() as u32).as_ref())
    }

    /// Takes up an unfinished game, unless another copy of the program has it open.
    pub(crate) fn claim(&self, path: &Path) -> Result<(Session, SaveFile), FileError> {
        let mut save_file = self.save_file_at(path);
        save_file.take_up()?;
        // Read only now, as the last holder may have saved until a moment ago.
        let session = games::read_game(path)?;
        save_file.adopt_draft();
        Ok((session, save_file))
    }

    /// Deletes an unfinished game that can be read and is not open elsewhere. One that must not be forgotten is
    /// given up instead.
    pub(crate) fn discard(&self, path: &Path, now: Moment) -> Result<(), FileError> {
        let (mut session, mut save_file) = self.claim(path)?;
        let is_counted = session.daily().is_some_and(|daily| daily.attempt == Attempt::Counted);
        if is_counted && session.act(Action::Resign(Side::Player), now).is_ok() {
            save_file.save(&session, now)
        } else {
            save_file.discard()
        }
    }

    pub(super) fn save_file_at(&self, path: &Path) -> SaveFile {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        SaveFile { storage: self.clone(), file_name, lock: None, saved_unix_ms: None, archived: false }
    }
}

impl SaveFile {
    pub(crate) fn file_name(&self) -> &str {
        &self.file_name
    }

    pub(crate) fn save(&mut self, session: &Session, now: Moment) -> Result<(), FileError> {
        self.save_and_notify(session, now, || {})
    }

    /// Calls `on_drafted` as soon as the game would outlive a kill, which is before the slow sync.
    pub(super) fn save_and_notify(
        &mut self,
        session: &Session,
        now: Moment,
        on_drafted: impl FnOnce(),
    ) -> Result<(), FileError> {
        if self.archived || session.is_retry() {
            return Ok(());
        }
        if self.lock.is_none() && !self.try_lock()? {
            return Err(self.in_use());
        }
        let is_first_save = self.saved_unix_ms.is_none();
        let now = Moment { unix_ms: self.next_save_time(now.unix_ms), ..now };
        let path = self.path();
        let written = game_file::encode(session, now)
            .map_err(|cause| FileError::new(&path, cause))
            .and_then(|text| file::replace(&path, &path.with_extension(DRAFT), &text, on_drafted));
        if written.is_err() {
            self.remove_lock_if_empty();
        } else if session.game().is_over() {
            self.archive();
        }
        if is_first_save {
            self.storage.clear_leftovers();
        }
        written
    }

    /// Keeps other copies of the program off the game, unless one has it open.
    pub(super) fn take_up(&mut self) -> Result<(), FileError> {
        // Where no lock can be made, nothing can be saved either: the game says so, and plays on.
        if self.try_lock() == Ok(false) { Err(self.in_use()) } else { Ok(()) }
    }

    /// Makes a whole draft the game's file, so that the next save cannot cut the only copy short.
    pub(super) fn adopt_draft(&self) {
        let draft = self.path().with_extension(DRAFT);
        if self.lock.is_some() && games::read(&draft, &mut Decoder::default()).is_ok() {
            let _ = file::rename(&draft, &self.path());
        }
    }

    /// The slot of a game that is only looked at again. It writes nothing.
    pub(super) fn closed(mut self) -> Self {
        self.archived = true;
        self.remove_lock_if_empty();
        self
    }

    /// Deletes the game, unless it has been finished.
    pub(crate) fn discard(self) -> Result<(), FileError> {
        for path in [self.path().with_extension(DRAFT), self.path(), contact::path_for(&self.path())] {
            if let Err(error) = fs::remove_file(&path)
                && path.is_file()
            {
                return Err(FileError::new(&path, error));
            }
        }
        Ok(())
    }

    /// If this fails the game stays where it is, and still counts as finished.
    pub(super) fn archive(&mut self) {
        if contact::path_for(&self.path()).exists() {
            return;
        }
        let folder = self.storage.finished_folder();
        let target = folder.join(&self.file_name);
        let shortlist = self.storage.current_shortlist();
        if file::create_folder(&folder).is_ok()
            && !target.exists()
            && file::rename(&self.path(), &target).is_ok()
        {
            self.archived = true;
            self.remove_lock_if_empty();
            if let Some(shortlist) = shortlist {
                self.storage.extend_shortlist(shortlist, &target);
            }
        }
    }

    /// False if another copy of the program holds the lock.
    pub(super) fn try_lock(&mut self) -> Result<bool, FileError> {
        file::create_folder(&self.storage.unfinished_folder())?;
        let path = self.path().with_extension(LOCK);
        let lock = File::options().create(true).truncate(false).write(true).open(&path);
        let lock = lock.map_err(|error| FileError::new(&path, error))?;
        // A file system without locks still gets its saves.
        let is_held_elsewhere = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        // Another copy may just have removed the file, and a lock on that would keep nobody out.
        if is_held_elsewhere || !path.exists() {
            return Ok(false);
        }
        self.lock = Some(lock);
        Ok(true)
    }

    /// `now`, unless the clock has gone back: the game that was saved last must be the one that `resume` picks.
    fn next_save_time(&mut self, now_unix_ms: u64) -> u64 {
        let time = match self.saved_unix_ms {
            Some(last) if last <= now_unix_ms => now_unix_ms,
            _ => now_unix_ms.max(self.storage.latest_save_unix_ms().saturating_add(1)),
        };
        self.saved_unix_ms = Some(time);
        time
    }

    /// A lock file may go only once its game has: whoever locks that name afterwards finds nothing under it.
    fn remove_lock_if_empty(&mut self) {
        let path = self.path();
        if self.lock.is_some() && !path.exists() && !path.with_extension(DRAFT).is_file() {
            let _ = fs::remove_file(path.with_extension(LOCK));
            self.lock = None;
        }
    }

    pub(super) fn path(&self) -> PathBuf {
        self.storage.unfinished_folder().join(&self.file_name)
    }

    fn in_use(&self) -> FileError {
        FileError::new(&self.path(), "this game is open in another window")
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        self.remove_lock_if_empty();
    }
}
