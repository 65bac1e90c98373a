//! Reading the finished games.

use super::game_file::Decoder;
use super::games::{self, GAME};
use super::{Library, Storage, Stored, file};
use crate::analysis::GameSummary;

impl Storage {
    /// In no order.
    pub(super) fn read_finished_folder(&self) -> Library {
        let paths = match file::list(&self.finished_folder(), GAME) {
            Ok(paths) => paths,
            Err(fault) => return fault.into(),
        };
        let (mut library, mut decoder) = (Library::default(), Decoder::default());
        for path in paths {
            match games::read(&path, &mut decoder) {
                Ok((session, saved)) => {
                    library.games.push(Stored { path, summary: GameSummary::of(&session, saved) })
                }
                Err(fault) if path.exists() => library.faults.push(fault),
                Err(_deleted_meanwhile) => {}
            }
        }
        library
    }
}
