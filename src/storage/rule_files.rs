//! Rule files: the player's folder of them, and finding a rule set by name or path.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::file::{self, FileError, stem};
use crate::engine::{Play, RuleFile, Rules};
use crate::text::{alternatives, printable, quoted, slug};

/// A rule set as menus list it.
#[derive(Clone, Debug)]
pub(crate) struct ListedRules {
    /// The name that the `play` command takes. For a file, that is the file's name.
    pub name: String,
    pub title: String,
    /// Its own summary, or what is wrong with it.
    pub summary: String,
    /// Who fires. `None` for a file that cannot be read.
    pub play: Option<Play>,
    pub source: RulesSource,
}

/// Where a listed rule set comes from.
#[derive(Clone, Debug)]
pub(crate) enum RulesSource {
    BuiltIn(Rules),
    /// A file in the rules folder. It is fully checked only when loaded, as checking that its fleet fits can take a
    /// while.
    File(PathBuf),
}

impl RulesSource {
    pub(crate) fn load(&self) -> Result<Rules, FileError> {
        match self {
            Self::BuiltIn(rules) => Ok(rules.clone()),
            Self::File(path) => read_rules(path),
        }
    }
}

impl ListedRules {
    fn built_in(rules: Rules) -> Self {
        Self {
            name: rules.name().into(),
            title: rules.title().into(),
            summary: rules.summary().into(),
            play: Some(rules.play()),
            source: RulesSource::BuiltIn(rules),
        }
    }

    fn file(path: PathBuf) -> Self {
        let name = printable(&slug(&stem(&path)));
        let (title, summary, play) = match parse(&path) {
            Ok(file) => {
                let title = [file.title, file.name].into_iter().find(|title| !title.trim().is_empty());
                (title.unwrap_or_else(|| name.clone()), file.summary, Some(file.play))
            }
            Err(error) => (name.clone(), format!("Cannot be played: {}", error.cause), None),
        };
        Self {
            name,
            title: printable(&title),
            summary: printable(&summary),
            play,
            source: RulesSource::File(path),
        }
    }
}

/// Why [`RuleFiles::find`] has no rule set to give.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RulesLookupError {
    #[error("there is no rule set {name}; choose {known}, or give a .toml file")]
    Unknown { name: String, known: String },
    #[error(transparent)]
    File(#[from] FileError),
}

/// The player's folder of rule files.
pub(crate) struct RuleFiles {
    pub(super) folder: PathBuf,
}

impl RuleFiles {
    /// The built-in rule sets, and then the player's own.
    pub(crate) fn list(&self) -> Vec<ListedRules> {
        let files = file::list(&self.folder, "toml").unwrap_or_default();
        Rules::all_built_in()
            .map(ListedRules::built_in)
            .chain(files.into_iter().map(ListedRules::file))
            .collect()
    }

    /// Loads a built-in rule set, a file in the rules folder by its name, or any file by its path.
    pub(crate) fn find(&self, wanted: &Path) -> Result<Rules, RulesLookupError> {
        let name = wanted.to_string_lossy();
        if let Some(rules) = Rules::built_in(&name) {
            return Ok(rules);
        }
        let rule_sets = self.list();
        if let Some(found) = rule_sets.iter().find(|listed| listed.name == slug(&name)) {
            return Ok(found.source.load()?);
        }
        if wanted.extension().is_some() || wanted.components().count() > 1 || wanted.is_file() {
            return Ok(read_rules(wanted)?);
        }
        let known = alternatives(rule_sets.iter().map(|listed| &listed.name));
        Err(RulesLookupError::Unknown { name: quoted(&name), known })
    }

    /// Saves a rule set in the rules folder. No file is ever replaced.
    pub(crate) fn add(&self, rules: &Rules) -> Result<PathBuf, FileError> {
        file::create_folder(&self.folder)?;
        let name = rules.name().replace(|c: char| !c.is_alphanumeric(), "-");
        let path = self.folder.join(format!("{name}.toml"));
        let written = File::create_new(&path).and_then(|mut file| {
            file.write_all(rules.to_toml().as_bytes()).inspect_err(|_| {
                let _ = fs::remove_file(&path);
            })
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

fn read_rules(path: &Path) -> Result<Rules, FileError> {
    Rules::new(parse(path)?).map_err(|error| FileError::new(path, error))
}

fn parse(path: &Path) -> Result<RuleFile, FileError> {
    let text = file::read_text(path, Rules::MAX_BYTES)?;
    Rules::parse(&text, &printable(&stem(path))).map_err(|error| FileError::new(path, error))
}
