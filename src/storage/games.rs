//! Listing the stored games, and opening one to play it.

use std::ffi::OsStr;
use std::path::Path;

use super::file::{self, FileError};
use super::folders::{Folders, daily_file_name};
use super::game_file::{GAME_EXTENSION, read_game};
use super::save_file::LOCK_EXTENSION;
use super::{Library, SaveFile, StoredGame, contact, drafts};
use crate::analysis::{Category, Discard, GameIdentity, GameSummary};
use crate::session::{Moment, Session};
use crate::system;

/// The stored games, finished and unfinished.
#[derive(Clone, Debug)]
pub(crate) struct Games {
    pub(super) folders: Folders,
}

impl Games {
    pub(crate) fn all(&self) -> Library {
        self.clean_up();
        Library::read(&[&self.folders.finished, &self.folders.unfinished])
    }

    pub(crate) fn finished(&self) -> Library {
        let mut library = self.all();
        library.games.retain(|stored| stored.summary.finished);
        library
    }

    /// The games that wait to be continued. A copy of a game that has since been finished is not among them.
    pub(crate) fn unfinished(&self) -> Library {
        self.clean_up();
        let mut library = Library::read(&[&self.folders.unfinished]);
        library.games.retain(|stored| !self.is_stale(&stored.path, &stored.summary.identity));
        // A kill can come between a game's last save and its move to the other folder.
        let is_stray =
            |stored: &mut StoredGame| stored.summary.finished && !contact::path_for(&stored.path).exists();
        for stray in library.games.extract_if(.., is_stray) {
            if let Ok((_, mut save_file)) = self.claim(&stray.path) {
                save_file.archive();
            }
        }
        library
    }

    /// The latest finished game with the rules, the board and the kind of opponent of `wanted`.
    pub(crate) fn latest_like(&self, wanted: &Category) -> Option<Session> {
        let latest = self.finished().games.into_iter().find(|stored| {
            let found = &stored.summary.category;
            found.size == wanted.size && found.opponent == wanted.opponent && found.has_rules(&wanted.rules)
        })?;
        read_game(&latest.path).ok()
    }

    /// A file for a new game, under a name that no other has. Nothing is written before its first save.
    pub(crate) fn new_save_file(&self, session: &Session) -> SaveFile {
        self.clean_up();
        let rules: String =
            session.rules().name().chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect();
        let started = session.meta().started_unix_ms;
        let tag = system::entropy() as u32;
        let file_name = format!("{started}-{rules}-{tag:08x}.{GAME_EXTENSION}");
        SaveFile::new(&self.folders, file_name.as_ref())
    }

    /// Locks and reads an unfinished game, unless another copy of the program has it open or has finished it.
    pub(crate) fn claim(&self, path: &Path) -> Result<(Session, SaveFile), FileError> {
        let mut save_file = SaveFile::new(&self.folders, path);
        save_file.lock()?;
        // Read only now, as the last holder may have saved until a moment ago.
        let session = read_game(path)?;
        if self.is_stale(path, &GameIdentity::of(&session)) {
            return Err(FileError::new(path, "this is an old copy of a game that has been finished"));
        }
        Ok((session, save_file))
    }

    /// Claims the latest unfinished game that no other copy has open, and for which `objection` gives no reason to
    /// skip it. `errors` gets the reason for each game that is skipped.
    pub(crate) fn claim_latest(
        &self,
        objection: impl Fn(&GameSummary) -> Option<&'static str>,
        errors: &mut Vec<FileError>,
    ) -> Option<(Session, SaveFile)> {
        let library = self.unfinished();
        errors.extend(library.errors);
        for StoredGame { path, summary } in library.games {
            if let Some(reason) = objection(&summary) {
                errors.push(FileError::new(&path, reason));
                continue;
            }
            match self.claim(&path) {
                Ok(claimed) => return Some(claimed),
                Err(error) => errors.push(error),
            }
        }
        None
    }

    /// Takes a game off the list of unfinished ones, in the way that [`Discard`] says.
    pub(crate) fn discard(&self, path: &Path, now: Moment) -> Result<(), FileError> {
        let (mut session, mut save_file) = self.claim(path)?;
        match Discard::of(&session) {
            Discard::Delete | Discard::CloseUndecided => save_file.discard(),
            Discard::FileDecided => {
                save_file.close_contact();
                Ok(())
            }
            Discard::Concede(action) | Discard::GiveUpDaily(action) => {
                session.act(action, now).map_err(|refusal| FileError::new(path, refusal))?;
                save_file.save(&session, now)
            }
        }
    }

    /// Clears away what a killed program left in the folder of unfinished games.
    pub(super) fn clean_up(&self) {
        drafts::migrate(&self.folders);
        file::remove_abandoned_writes(&self.folders.unfinished);
        for lock in file::entries(&self.folders.unfinished, LOCK_EXTENSION).into_iter().flatten() {
            let path = lock.path().with_extension(GAME_EXTENSION);
            if !path.exists() {
                // Dropping a `SaveFile` removes its lock file if there is no game.
                let _ = SaveFile::new(&self.folders, &path).try_lock();
            }
        }
    }

    /// Whether the game at `path`, among the unfinished, is also among the finished, as after a backup has been
    /// restored. Names tell where to look, so that the menu need not read every game.
    fn is_stale(&self, path: &Path, identity: &GameIdentity) -> bool {
        let is_same = |name: &OsStr| {
            read_game(&self.folders.finished.join(name))
                .is_ok_and(|game| GameIdentity::of(&game) == *identity)
        };
        if is_same(path.file_name().unwrap_or_default()) {
            return true;
        }
        match identity {
            GameIdentity::Daily(date) => is_same(daily_file_name(*date).as_ref()),
            GameIdentity::Other { .. } if has_generated_name(path) => false,
            GameIdentity::Other { started_unix_ms, .. } => {
                let prefix = format!("{started_unix_ms}-");
                let files = file::entries(&self.folders.finished, GAME_EXTENSION).into_iter().flatten();
                let mut names = files.map(|entry| entry.file_name());
                names.any(|name| name.to_string_lossy().starts_with(&prefix) && is_same(&name))
            }
        }
    }
}

/// Whether a file is named as [`Games::new_save_file`] names it, such as `1800000000000-salvo-0badf00d.json`.
fn has_generated_name(path: &Path) -> bool {
    let stem = file::stem(path);
    let mut parts = stem.split('-');
    parts.next().is_some_and(|started| started.parse::<u64>().is_ok())
        && parts.next_back().is_some_and(|tag| tag.len() == 8 && u32::from_str_radix(tag, 16).is_ok())
}
