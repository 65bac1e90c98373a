//! The migration of `.draft` files, which a kill could leave beside a game in version 0.1.

use std::fs;
use std::path::Path;

use serde::de::IgnoredAny;

use super::folders::Folders;
use super::game_file::{Decoder, GAME_EXTENSION, MAX_BYTES};
use super::{SaveFile, file};

/// Renames each complete draft over its game's file, and deletes those that were cut short or are older than the
/// game. A draft is left alone if it cannot be understood, if its game is damaged, or if its game is open
/// elsewhere.
pub(super) fn migrate(folders: &Folders) {
    let saved_at = |path: &Path| Decoder::default().read(path).ok().map(|(_, saved)| saved.unix_ms);
    for draft in file::list(&folders.unfinished, "draft").unwrap_or_default() {
        let path = draft.with_extension(GAME_EXTENSION);
        let mut save_file = SaveFile::new(folders, &path);
        if save_file.try_lock() != Ok(true) {
            continue;
        }
        let _ = match (saved_at(&draft), saved_at(&path)) {
            (Some(drafted), Some(saved)) if drafted < saved => fs::remove_file(&draft),
            (Some(_), saved) if saved.is_some() || !path.exists() => file::rename(&draft, &path),
            (None, _) if is_cut_short(&draft) => fs::remove_file(&draft),
            _ => Ok(()),
        };
    }
}

fn is_cut_short(draft: &Path) -> bool {
    let is_cut = |text: String| serde_json::from_str::<IgnoredAny>(&text).is_err_and(|error| error.is_eof());
    file::read_text(draft, MAX_BYTES).is_ok_and(is_cut)
}
