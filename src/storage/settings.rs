//! The settings file.

use std::path::PathBuf;

use anyhow::Context;
use serde::{Deserialize, Deserializer, Serialize, de};
use toml::Value;
use toml_edit::DocumentMut;

use super::file::{self, FileError};
use crate::engine::Rules;
use crate::net::Relay;
use crate::text::{check_name, parse_toml};

const MAX_BYTES: usize = 64 << 10;

/// What the player has set. `docs/settings.md` describes each key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub confirm_moves: bool,
    /// From 1, the slowest, to [`Self::FASTEST`].
    #[serde(deserialize_with = "deserialize_speed")]
    pub auto_fire_speed: u8,
    pub hjkl: bool,
    pub mouse: bool,
    pub ascii: Ascii,
    pub motion: bool,
    pub bell: bool,
    pub theme: String,
    /// What a friend on another machine calls the player.
    #[serde(deserialize_with = "deserialize_name")]
    pub name: Option<String>,
    /// The relay through which to meet a friend.
    #[serde(deserialize_with = "deserialize_relay")]
    pub relay: Option<Relay>,
    /// Whether to play in plain mode, with no grids unless they are asked for.
    pub brief: bool,
    /// The names of the rule sets under which the player has asked not to confirm moves.
    pub fire_at_once: Vec<String>,
}

impl Settings {
    pub(crate) const FASTEST: u8 = 5;

    /// Whether a shot under `rules` is asked about first.
    pub(crate) fn confirms_moves(&self, rules: &Rules) -> bool {
        self.confirm_moves && !self.fire_at_once.iter().any(|name| name == rules.name())
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            confirm_moves: true,
            auto_fire_speed: 3,
            hjkl: false,
            mouse: true,
            ascii: Ascii::Auto,
            motion: true,
            bell: false,
            theme: "default".into(),
            name: None,
            relay: None,
            brief: false,
            fire_at_once: Vec::new(),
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

    /// Whether to draw with ASCII alone on this terminal.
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
    type Error = anyhow::Error;

    fn try_from(written: Value) -> anyhow::Result<Self> {
        let known = Self::ALL.into_iter().find(|&ascii| Value::from(ascii) == written);
        known.context("ascii must be true, false or \"never\"")
    }
}

fn deserialize_speed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    let written = Value::deserialize(deserializer)?.as_integer().and_then(|speed| u8::try_from(speed).ok());
    let speed = written.filter(|speed| (1..=Settings::FASTEST).contains(speed));
    speed.ok_or_else(|| {
        de::Error::custom(format!("auto_fire_speed must be a number from 1 to {}", Settings::FASTEST))
    })
}

fn deserialize_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let Some(name) = unless_blank(deserializer)? else { return Ok(None) };
    check_name(&name).map_err(|error| de::Error::custom(format!("name: {error:#}")))?;
    Ok(Some(name))
}

fn deserialize_relay<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Relay>, D::Error> {
    unless_blank(deserializer)?.map(|relay| relay.parse().map_err(de::Error::custom)).transpose()
}

/// Reads a text that may be left blank, which is how people unset one.
fn unless_blank<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Some(String::deserialize(deserializer)?).filter(|text| !text.trim().is_empty()))
}

/// The file that holds the [`Settings`].
pub(crate) struct SettingsFile {
    pub(super) path: PathBuf,
}

impl SettingsFile {
    /// The settings, and a warning about the first error in the file. A bad setting gets its default.
    pub(crate) fn load(&self) -> (Settings, Option<String>) {
        let text = match self.text() {
            Ok(text) => text,
            Err(error) => return (Settings::default(), Some(format!("Using the default settings. {error}"))),
        };
        match self.parse(&text) {
            Ok(settings) => (settings, None),
            Err(error) => {
                (readable_settings(&text), Some(format!("Using default settings for bad lines. {error}")))
            }
        }
    }

    /// Writes what differs between `before` and `after`, and keeps the rest of the file: its comments, and
    /// changes by another copy of the program. A broken file is left as it is.
    pub(crate) fn change(&self, before: &Settings, after: &Settings) -> Result<(), FileError> {
        let text = self.text()?;
        let stored = self.parse(&text)?;
        let after = Settings { fire_at_once: merged_fire_at_once(stored, before, after), ..after.clone() };
        let edited = edit(&text, before, &after).map_err(|error| FileError::new(&self.path, error))?;
        // A bad value would keep every later change from being saved.
        self.parse(&edited)?;
        file::write(&self.path, &edited)
    }

    fn text(&self) -> Result<String, FileError> {
        if self.path.exists() { file::read_text(&self.path, MAX_BYTES) } else { Ok(String::new()) }
    }

    fn parse(&self, text: &str) -> Result<Settings, FileError> {
        parse_toml(text).map_err(|error| FileError::new(&self.path, error))
    }
}

/// The settings that are valid in a text that has errors. Each is read alone, because after a syntax error the
/// parser can lose the lines that follow.
fn readable_settings(text: &str) -> Settings {
    let lines: Vec<&str> = text.lines().collect();
    let mut readable = toml::Table::new();
    // A group is a line with a key, and the lines after it that have none.
    for group in lines.chunk_by(|_, next| !next.contains('=')) {
        // A list may go on over several lines.
        let list_end = group.iter().position(|line| line.contains(']')).unwrap_or(0);
        let candidates = [group[0].to_owned(), group[..=list_end].join("\n")];
        let Some(entry) = candidates.iter().find(|entry| parse_toml::<Settings>(entry).is_ok()) else {
            continue;
        };
        for (key, value) in entry.parse::<toml::Table>().unwrap_or_default() {
            readable.entry(key).or_insert(value);
        }
    }
    readable.try_into().unwrap_or_default()
}

/// The list to write for `fire_at_once`. New names join the `stored` ones, which another window may have changed.
fn merged_fire_at_once(stored: Settings, before: &Settings, after: &Settings) -> Vec<String> {
    let Some(added @ [_, ..]) = after.fire_at_once.strip_prefix(before.fire_at_once.as_slice()) else {
        return after.fire_at_once.clone();
    };
    let mut names = stored.fire_at_once;
    names.retain(|name| !added.contains(name));
    names.extend_from_slice(added);
    names
}

/// `text` with the change from `before` to `after`. An empty file gets every key, to show what can be set.
fn edit(text: &str, before: &Settings, after: &Settings) -> anyhow::Result<String> {
    if text.trim().is_empty() {
        return Ok(toml::to_string(after)?);
    }
    let old = toml::Table::try_from(before)?;
    let new = toml::Table::try_from(after)?;
    let mut document: DocumentMut = text.parse()?;
    document.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    for (key, value) in new.iter().filter(|(key, value)| old.get(*key) != Some(value)) {
        let mut value: toml_edit::Value = value.to_string().parse()?;
        if let Some(written) = document.get(key).and_then(|item| item.as_value()) {
            *value.decor_mut() = written.decor().clone();
        }
        document[key] = value.into();
    }
    Ok(document.to_string())
}
