//! Saving the games of an arena match.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::file::{self, FileError};
use super::game_file::{self, GAME_EXTENSION};
use crate::session::Session;
use crate::system;

/// The folder that keeps the games of an arena match.
pub(crate) struct MatchFolder {
    path: PathBuf,
    /// When the match began. Each file's name starts with this, so that several matches can share the folder.
    started_unix_ms: u64,
    /// The width that game numbers are padded to, so that the names sort.
    digits: usize,
}

impl MatchFolder {
    pub(crate) fn create(path: &Path, games: u64) -> Result<Self, FileError> {
        file::create_folder(path)?;
        Ok(Self {
            path: path.to_owned(),
            started_unix_ms: system::now().unix_ms,
            digits: games.to_string().len(),
        })
    }

    /// Writes one game of the match. It never replaces a file.
    pub(crate) fn save(&self, number: u64, session: &Session) -> Result<(), FileError> {
        let Self { started_unix_ms, digits, .. } = *self;
        let path = self.path.join(format!("{started_unix_ms}-game-{number:0digits$}.{GAME_EXTENSION}"));
        let text = game_file::encode(session, system::now()).map_err(|error| FileError::new(&path, error))?;
        let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| FileError::new(&path, error))
    }
}
