//! The settings file.

use std::collections::BTreeMap;
use std::fs;

use serde::{Deserialize, Deserializer, Serialize, de};
use toml::{Spanned, Table, Value};

use super::Storage;
use super::file::{self, FileError};
use crate::system;
use crate::text::parse_toml;

const MAX_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub confirm_moves: bool,
    /// From 1, the slowest, to [`Self::FASTEST`].
    #[serde(deserialize_with = "speed")]
    pub auto_fire_speed: u8,
    pub hjkl: bool,
    pub mouse: bool,
    pub ascii: Ascii,
    pub motion: bool,
    pub bell: bool,
    pub theme: String,
}

impl Settings {
    pub(crate) const FASTEST: u8 = 5;
}

impl Default for Settings {
    fn default() -> Self {
        let theme = "default".into();
        Self {
            confirm_moves: true,
            auto_fire_speed: 3,
            hjkl: false,
            mouse: true,
            ascii: Ascii::Auto,
            motion: true,
            bell: false,
            theme,
        }
    }
}

/// When to draw with ASCII alone. The file says `false`, `true` or `"never"`: stored files hold `false`
/// where the choice is left to the locale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub(crate) enum Ascii {
    Auto,
    Always,
    Never,
}

impl Ascii {
    pub(crate) const ALL: [Self; 3] = [Self::Auto, Self::Always, Self::Never];

    pub(crate) fn applies(self, terminal_has_unicode: bool) -> bool {
        match self {
            Self::Auto => !terminal_has_unicode,
            Self::Always => true,
            Self::Never => false,
        }
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Auto => "if needed",
            Self::Always => "always",
            Self::Never => "never",
        }
    }
}

impl From<Ascii> for Value {
    fn from(ascii: Ascii) -> Self {
        match ascii {
            Ascii::Auto => false.into(),
            Ascii::Always => true.into(),
            Ascii::Never => "never".into(),
        }
    }
}

impl TryFrom<Value> for Ascii {
    type Error = &'static str;

    fn try_from(written: Value) -> Result<Self, Self::Error> {
        let known = Self::ALL.into_iter().find(|&ascii| Value::from(ascii) == written);
        known.ok_or("ascii must be true, false or \"never\"")
    }
}

fn speed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    let written = Value::deserialize(deserializer)?.as_integer().and_then(|speed| u8::try_from(speed).ok());
    let speed = written.filter(|speed| (1..=Settings::FASTEST).contains(speed));
    speed.ok_or_else(|| {
        de::Error::custom(format!("auto_fire_speed must be a number from 1 to {}", Settings::FASTEST))
    })
}

impl Storage {
    /// The settings, or the defaults and a warning if the file is broken.
    pub(crate) fn load_settings(&self) -> (Settings, Option<String>) {
        match self.read_settings() {
            Ok((settings, _)) => (settings, None),
            Err(fault) => (Settings::default(), Some(format!("Using the default settings. {fault}"))),
        }
    }

    /// Writes what differs between `before` and `after`, and keeps the rest of the file: its comments, and
    /// changes by another copy of the program. A broken file is left as it is.
    pub(crate) fn change_settings(&self, before: &Settings, after: &Settings) -> Result<(), FileError> {
        let path = self.settings_file();
        let (_, mut text) = self.read_settings()?;
        if text.trim().is_empty() {
            text = toml::to_string(before).map_err(|error| FileError::new(&path, error))?;
        }
        let table =
            |settings: &Settings| Table::try_from(settings).map_err(|error| FileError::new(&path, error));
        let old = table(before)?;
        for (key, value) in table(after)?.iter().filter(|(key, value)| old.get(*key) != Some(value)) {
            let written: BTreeMap<String, Spanned<Value>> =
                parse_toml(&text).map_err(|cause| FileError::new(&path, cause))?;
            match written.get(key) {
                Some(found) => text.replace_range(found.span(), &value.to_string()),
                None => text = format!("{}\n{key} = {value}\n", text.trim_end()),
            }
        }
        file::create_folder(&self.config)?;
        // Settings are often a link into a dotfiles folder, which a rename would cut.
        let path = fs::canonicalize(&path).unwrap_or(path);
        file::replace(
            &path,
            &path.with_extension(format!("{:08x}.draft", system::entropy() as u32)),
            &text,
            || {},
        )
    }

    fn read_settings(&self) -> Result<(Settings, String), FileError> {
        let path = self.settings_file();
        let text = if path.exists() { file::read_text(&path, MAX_BYTES)? } else { String::new() };
        Ok((parse_toml(&text).map_err(|cause| FileError::new(&path, cause))?, text))
    }
}
