//! The two folders that games are kept in.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::NaiveDate;

use super::file;
use super::game_file::{Decoder, GAME};

/// The unfinished games are kept apart, so that starting up need not read the rest.
#[derive(Clone, Debug)]
pub(super) struct Folders {
    pub unfinished: PathBuf,
    pub finished: PathBuf,
}

/// The name of the file that holds the daily attempt that counts for `date`.
pub(super) fn daily_file_name(date: NaiveDate) -> String {
    format!("daily-{date}.{GAME}")
}

/// The latest time that a game in `folder` claims for its save, which is ahead if the clock has gone back.
///
/// Only the files written last are read: by the clock as it stands, and by the clock as it stood.
pub(super) fn latest_save_unix_ms(folder: &Path) -> u64 {
    const READ_OF_EACH: usize = 4;
    let entries = file::entries(folder, GAME).into_iter().flatten();
    let mut files: Vec<(SystemTime, PathBuf)> =
        entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    files.sort_unstable_by_key(|(modified, _)| Reverse(*modified));
    let now = SystemTime::now();
    let (ahead, behind) = files.split_at(files.partition_point(|(modified, _)| *modified > now));
    let last_written = ahead.iter().take(READ_OF_EACH).chain(behind.iter().take(READ_OF_EACH));
    let mut decoder = Decoder::default();
    let saves = last_written.filter_map(|(_, path)| decoder.read(path).ok());
    saves.map(|(_, saved)| saved.unix_ms).max().unwrap_or(0)
}
