//! The two folders that games are kept in.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::NaiveDate;

use super::file;
use super::game_file::{Decoder, GAME_EXTENSION};

/// The folders of unfinished and of finished games. They are apart so that starting up need not read every game.
#[derive(Clone, Debug)]
pub(super) struct Folders {
    pub unfinished: PathBuf,
    pub finished: PathBuf,
}

/// The name of the file that holds the daily attempt that counts for `date`.
pub(super) fn daily_file_name(date: NaiveDate) -> String {
    format!("daily-{date}.{GAME_EXTENSION}")
}

/// The latest time of saving that a game in `folder` records. It is in the future if the clock has gone back.
///
/// Only a few files are read: the newest of those modified in the future, and the newest of the rest.
pub(super) fn latest_save_unix_ms(folder: &Path) -> u64 {
    const READ_OF_EACH: usize = 4;
    let entries = file::entries(folder, GAME_EXTENSION).into_iter().flatten();
    let mut files: Vec<(SystemTime, PathBuf)> =
        entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    files.sort_unstable_by_key(|(modified, _)| Reverse(*modified));
    let now = SystemTime::now();
    let (future, past) = files.split_at(files.partition_point(|(modified, _)| *modified > now));
    let last_written = future.iter().take(READ_OF_EACH).chain(past.iter().take(READ_OF_EACH));
    let mut decoder = Decoder::default();
    let saves = last_written.filter_map(|(_, path)| decoder.read(path).ok());
    saves.map(|(_, saved)| saved.unix_ms).max().unwrap_or(0)
}
