//! Rule files: the player's folder of them, and finding a rule set by name or path.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Home;
use super::file::{self, FileError, stem};
use crate::engine::{RuleFile, Rules};
use crate::text::{alternatives, printable, quoted, slug};

/// A file in the rules folder, read only far enough to list it: the search for room can take a while.
#[derive(Clone, Debug)]
pub(crate) struct HouseRules {
    pub path: PathBuf,
    /// What `play` calls it: the file's name.
    pub name: String,
    pub title: String,
    /// Its own summary, or what is wrong with it.
    pub summary: String,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RulesLookupError {
    #[error("there is no rule set {name}; choose {known}, or give a .toml file")]
    Unknown { name: String, known: String },
    #[error(transparent)]
    File(#[from] FileError),
}

impl Home {
    pub(crate) fn house_rules(&self) -> Vec<HouseRules> {
        let list = |path: PathBuf| {
            let name = printable(&slug(&stem(&path)));
            let (title, summary) = match parse(&path) {
                Ok(file) => (if file.title.is_empty() { file.name } else { file.title }, file.summary),
                Err(fault) => (name.clone(), format!("Cannot be played: {}", fault.cause)),
            };
            HouseRules { path, name, title: printable(&title), summary: printable(&summary) }
        };
        file::list(&self.rules_folder(), "toml").unwrap_or_default().into_iter().map(list).collect()
    }

    /// A built-in rule set, a file in the rules folder by its name, or any file by its path.
    pub(crate) fn find_rules(&self, wanted: &Path) -> Result<Rules, RulesLookupError> {
        let name = wanted.to_string_lossy();
        if let Some(rules) = Rules::built_in(&name) {
            return Ok(rules);
        }
        let house_rules = self.house_rules();
        if let Some(found) = house_rules.iter().find(|listed| listed.name == slug(&name)) {
            return Ok(read_rules(&found.path)?);
        }
        if wanted.extension().is_some() || wanted.components().count() > 1 || wanted.is_file() {
            return Ok(read_rules(wanted)?);
        }
        let built_in = Rules::all_built_in().map(|rules| rules.name().to_owned());
        let known = alternatives(built_in.chain(house_rules.into_iter().map(|listed| listed.name)));
        Err(RulesLookupError::Unknown { name: quoted(&name), known })
    }

    /// Saves a rule set in the rules folder. No file is ever replaced.
    pub(crate) fn add_rules(&self, rules: &Rules) -> Result<PathBuf, FileError> {
        file::create_folder(&self.rules_folder())?;
        let name = rules.name().replace(|c: char| !c.is_alphanumeric(), "-");
        let path = self.rules_folder().join(format!("{name}.toml"));
        let written = File::create_new(&path).and_then(|mut file| {
            file.write_all(rules.to_toml().as_bytes()).inspect_err(|_| drop(std::fs::remove_file(&path)))
        });
        match written {
            Ok(()) => Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                Err(FileError::new(&path, "a rule set of that name is already there; pick another name"))
            }
            Err(error) => Err(FileError::new(&path, error)),
        }
    }
}

pub(crate) fn read_rules(path: &Path) -> Result<Rules, FileError> {
    Rules::new(parse(path)?).map_err(|error| FileError::new(path, error))
}

fn parse(path: &Path) -> Result<RuleFile, FileError> {
    let text = file::read_text(path, Rules::MAX_BYTES)?;
    Rules::parse(&text, &printable(&stem(path))).map_err(|error| FileError::new(path, error))
}
