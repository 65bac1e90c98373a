//! The file of one game being played, and the lock that keeps other copies of the program off it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::contact::{self, Contact};
use super::file::{self, FileError};
use super::folders::{Folders, latest_save_unix_ms};
use super::game_file;
use crate::session::{Moment, Session};

/// The extension of a game's lock file.
pub(super) const LOCK_EXTENSION: &str = "lock";

/// The handle through which one game is saved. Its lock lets only one copy of the program save that game.
#[derive(Debug)]
pub(crate) struct SaveFile {
    folders: Folders,
    file_name: String,
    /// The locked file, from the first save at the latest. The system unlocks it however the program ends.
    lock: Option<File>,
    /// The time given to the last save.
    saved_unix_ms: Option<u64>,
    /// Whether the game has ended and been put with the finished ones.
    archived: bool,
}

impl SaveFile {
    /// A handle for the unfinished game that has the file name of `path`. It takes no lock yet.
    pub(super) fn new(folders: &Folders, path: &Path) -> Self {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { folders: folders.clone(), file_name, lock: None, saved_unix_ms: None, archived: false }
    }

    pub(crate) fn file_name(&self) -> &str {
        &self.file_name
    }

    /// Writes the game, and returns once it is synced. A game that is over goes with the finished ones.
    pub(crate) fn save(&mut self, session: &Session, now: Moment) -> Result<(), FileError> {
        if self.archived || session.is_retry() {
            return Ok(());
        }
        if self.lock.is_none() && !self.try_lock()? {
            return Err(self.in_use());
        }

        let is_over = session.game().is_over();
        let now = Moment { unix_ms: self.next_save_time(now.unix_ms, is_over), ..now };
        let path = self.path();
        let written = game_file::encode(session, now)
            .map_err(|error| FileError::new(&path, error))
            .and_then(|text| file::write(&path, &text));
        if written.is_err() {
            self.remove_unused_lock();
        } else if is_over {
            self.archive();
        }
        written
    }

    /// Deletes the game from among the unfinished ones.
    pub(crate) fn discard(self) -> Result<(), FileError> {
        for path in [self.path(), self.contact_path()] {
            if let Err(error) = fs::remove_file(&path)
                && path.is_file()
            {
                return Err(FileError::new(&path, error));
            }
        }
        Ok(())
    }

    /// Reads how to reach this game's friend, and deletes any contact left from the game before it.
    pub(crate) fn load_contact(&self) -> Result<Contact, FileError> {
        let contact = contact::read(&self.contact_path())?;
        // A kill can come between the start of a rematch and the closing of the game before it.
        if let Some(earlier) = contact.follows.as_ref().and_then(|name| Path::new(name).file_name()) {
            let _ = fs::remove_file(contact::path_for(&self.path().with_file_name(earlier)));
        }
        Ok(contact)
    }

    pub(crate) fn save_contact(&self, contact: &Contact) -> Result<(), FileError> {
        contact::write(&self.contact_path(), contact)
    }

    /// Deletes the contact file, and moves the game to the finished ones.
    pub(crate) fn close_contact(&mut self) {
        let _ = fs::remove_file(self.contact_path());
        self.archive();
    }

    /// Takes the lock. It fails only if another copy of the program has the game open.
    pub(super) fn lock(&mut self) -> Result<(), FileError> {
        // Where no lock can be made, nothing can be saved either: the game says so, and plays on.
        if self.try_lock() == Ok(false) { Err(self.in_use()) } else { Ok(()) }
    }

    /// Makes this a handle that writes nothing, for a finished game that is only looked at again.
    pub(super) fn into_read_only(mut self) -> Self {
        self.archived = true;
        self.remove_unused_lock();
        self
    }

    /// Moves the game to the finished ones. If this fails it stays where it is, and still counts as finished.
    pub(super) fn archive(&mut self) {
        let target = self.folders.finished.join(&self.file_name);
        if !self.contact_path().exists()
            && file::create_folder(&self.folders.finished).is_ok()
            && !target.exists()
            && file::rename(&self.path(), &target).is_ok()
        {
            self.archived = true;
            self.remove_unused_lock();
        }
    }

    /// Takes the lock. False if another copy of the program holds it.
    pub(super) fn try_lock(&mut self) -> Result<bool, FileError> {
        file::create_folder(&self.folders.unfinished)?;
        let path = self.path().with_extension(LOCK_EXTENSION);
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

    /// The time to give a save: `now`, unless the clock has gone back. The game that was saved last must be the
    /// one that `resume` picks, and the game that was finished last the one that `replay` picks.
    fn next_save_time(&mut self, now_unix_ms: u64, is_over: bool) -> u64 {
        let after_all_in = |folder: &Path| latest_save_unix_ms(folder).saturating_add(1);
        let mut time = now_unix_ms;
        if self.saved_unix_ms.is_none_or(|last| last > now_unix_ms) {
            time = time.max(after_all_in(&self.folders.unfinished));
        }
        if is_over {
            time = time.max(after_all_in(&self.folders.finished));
        }
        self.saved_unix_ms = Some(time);
        time
    }

    /// Removes the lock file if its game's file is gone. Only then is that safe, as whoever locks that name
    /// afterwards finds no game under it.
    fn remove_unused_lock(&mut self) {
        let path = self.path();
        if self.lock.is_some() && !path.exists() {
            let _ = fs::remove_file(path.with_extension(LOCK_EXTENSION));
            self.lock = None;
        }
    }

    fn path(&self) -> PathBuf {
        self.folders.unfinished.join(&self.file_name)
    }

    fn contact_path(&self) -> PathBuf {
        contact::path_for(&self.path())
    }

    fn in_use(&self) -> FileError {
        FileError::new(&self.path(), "this game is open in another window")
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        self.remove_unused_lock();
    }
}
