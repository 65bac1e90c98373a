//! Files: games, settings, rule sets and themes.

mod autosave;
mod contact;
mod daily;
pub(crate) mod file;
mod finished;
mod game_file;
mod games;

mod last_fleet;
mod lessons;
mod match_folder;
mod moves;
mod peer_record;
mod rule_files;
mod save_file;
mod settings;
mod unfinished;

use std::env;
use std::path::PathBuf;

use etcetera::BaseStrategy;

pub(crate) use self::autosave::Autosave;
pub(crate) use self::contact::{Contact, Route};
pub(crate) use self::file::FileError;
pub(crate) use self::games::{Library, Stored, read_game};
pub(crate) use self::match_folder::MatchFolder;
pub(crate) use self::rule_files::{ListedRules, RulesLookupError, RulesSource};
pub(crate) use self::save_file::SaveFile;
pub(crate) use self::settings::{Ascii, Settings};

/// Where the player's files are.
#[derive(Clone, Debug)]
pub(crate) struct Storage {
    config: PathBuf,
    data: PathBuf,
}

impl Storage {
    /// `BATTLESHIP_HOME`, or else the platform's usual folders. With no home folder at all, `.battleship` here.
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

    pub(crate) fn at(folder: PathBuf) -> Self {
        Self { config: folder.clone(), data: folder }
    }

    pub(crate) fn theme_files(&self) -> Vec<PathBuf> {
        file::list(&self.config.join("themes"), "toml").unwrap_or_default()
    }

    fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    fn rules_folder(&self) -> PathBuf {
        self.config.join("rules")
    }

    /// Kept apart from the finished games, so that starting up never reads those.
    fn unfinished_folder(&self) -> PathBuf {
        self.data.join("unfinished")
    }

    fn finished_folder(&self) -> PathBuf {
        self.data.join("finished")
    }
}

#[cfg(test)]
mod tests;
