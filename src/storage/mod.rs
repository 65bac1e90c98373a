//! Reading and writing the player's files. [`Storage`] knows where they are, and gives a small type for each kind.

mod contact;
mod dailies;
mod drafts;
pub(crate) mod file;
mod folders;
mod game_file;
mod games;
mod library;
mod match_folder;
mod moves;
mod nemesis;
mod peer_record;
mod rule_files;
mod save_file;
mod settings;

use std::env;
use std::path::PathBuf;

use etcetera::BaseStrategy;

pub(crate) use self::contact::{Contact, ContactRoute};
use self::dailies::Dailies;
pub(crate) use self::file::FileError;
use self::folders::Folders;
pub(crate) use self::game_file::read_game;
use self::games::Games;
pub(crate) use self::library::{Library, StoredGame};
pub(crate) use self::match_folder::MatchFolder;
use self::nemesis::NemesisFiles;
use self::rule_files::RuleFiles;
pub(crate) use self::rule_files::{ListedRules, RulesLookupError, RulesSource};
pub(crate) use self::save_file::SaveFile;
use self::settings::SettingsFile;
pub(crate) use self::settings::{Ascii, Settings};

/// Where the player's files are.
#[derive(Clone, Debug)]
pub(crate) struct Storage {
    config: PathBuf,
    data: PathBuf,
}

impl Storage {
    /// Uses `BATTLESHIP_HOME`, or else the platform's usual folders, or else `.battleship` in the current folder.
    pub(crate) fn locate() -> Self {
        if let Some(folder) = env::var_os("BATTLESHIP_HOME").filter(|folder| !folder.is_empty()) {
            return Self::at(folder.into());
        }
        match etcetera::choose_base_strategy() {
            Ok(base) => Self {
                config: base.config_dir().join("battleship"),
                data: base.data_dir().join("battleship"),
            },
            Err(_) => Self::at(".battleship".into()),
        }
    }

    /// Keeps everything in one `folder`.
    pub(crate) fn at(folder: PathBuf) -> Self {
        Self { config: folder.clone(), data: folder }
    }

    pub(crate) fn games(&self) -> Games {
        Games {
            folders: Folders {
                unfinished: self.data.join("unfinished"),
                finished: self.data.join("finished"),
            },
        }
    }

    pub(crate) fn dailies(&self) -> Dailies {
        Dailies { games: self.games() }
    }

    pub(crate) fn nemesis(&self) -> NemesisFiles {
        NemesisFiles { games: self.games(), forgotten_file: self.data.join("nemesis-forgot") }
    }

    pub(crate) fn settings(&self) -> SettingsFile {
        SettingsFile { path: self.config.join("settings.toml") }
    }

    pub(crate) fn rule_files(&self) -> RuleFiles {
        RuleFiles { folder: self.config.join("rules") }
    }

    pub(crate) fn theme_files(&self) -> Vec<PathBuf> {
        file::list(&self.config.join("themes"), "toml").unwrap_or_default()
    }
}

#[cfg(test)]
mod tests;
