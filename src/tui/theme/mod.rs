//! Themes: finding and reading their files, and giving a drawn frame its real colours.

mod ascii;
mod colour;
mod palette;
mod role;
mod shade;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use serde::Deserialize;

use self::ascii::{ascii_stand_in, is_half_block};
use self::colour::Colour;
use self::palette::Palette;
pub(super) use self::role::Role;
pub(super) use self::shade::Shade;
use super::terminal::{Capabilities, ColourDepth};
use crate::storage::file::{self, FileError};
use crate::storage::{Settings, Storage};
use crate::text::{alternatives, parse_toml, printable, quoted, slug};

const MAX_BYTES: usize = 64 << 10;
const BUILT_IN: [(&str, &str); 4] = [
    ("default", include_str!("../../../assets/themes/default.toml")),
    ("light", include_str!("../../../assets/themes/light.toml")),
    ("colour-blind", include_str!("../../../assets/themes/colour-blind.toml")),
    ("monochrome", include_str!("../../../assets/themes/monochrome.toml")),
];

/// The contents of a theme's TOML file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ThemeFile {
    title: Option<String>,
    /// The built-in theme that gives the colours which this one leaves out.
    base: Option<String>,
    #[serde(default)]
    monochrome: bool,
    #[serde(default, alias = "colors")]
    colours: BTreeMap<Role, Colour>,
}

/// A theme as this terminal shows it.
#[derive(Clone, Debug)]
pub(super) struct Theme {
    pub title: String,
    /// Whether only ASCII characters may be shown.
    pub ascii: bool,
    /// `None` in monochrome, which uses the terminal's own two colours.
    palette: Option<Palette>,
}

impl Theme {
    /// Loads the theme that the settings name. If that fails, it returns the default theme and a warning.
    pub(super) fn load(
        storage: &Storage,
        settings: &Settings,
        capabilities: Capabilities,
    ) -> (Self, Option<String>) {
        let found = find(storage, &settings.theme);
        let warning = found.as_ref().err().map(|error| format!("Using the default theme. {error:#}"));
        let theme = found.or_else(|_| built_in("default")).ok();
        let title = theme.as_ref().and_then(|theme| theme.title.as_deref()).unwrap_or(&settings.theme);
        let title = printable(title);
        let palette = theme
            .filter(|theme| !theme.monochrome && capabilities.depth != ColourDepth::None)
            .map(|theme| Palette::new(&theme.colours, capabilities.depth));
        let ascii = settings.ascii.applies(capabilities.unicode);
        (Self { title, ascii, palette }, warning)
    }

    /// The names that the `theme` setting can take, and the index of `setting` among them.
    pub(super) fn choices(storage: &Storage, setting: &str) -> (Vec<String>, usize) {
        let mut names: Vec<String> = BUILT_IN.iter().map(|(name, _)| (*name).to_owned()).collect();
        let own: Vec<String> = storage.theme_files().iter().map(|path| slug(&file::stem(path))).collect();
        names.retain(|name| !own.contains(name));
        names.extend(own);
        let by_name = names.iter().position(|name| *name == slug(setting));
        let by_title =
            names.iter().position(|name| find(storage, name).is_ok_and(|theme| theme.is_titled(setting)));
        (names, by_name.or(by_title).unwrap_or(0))
    }

    /// Whether there are the colours and the characters for ships to be told apart by their art.
    pub(super) fn shows_art(&self) -> bool {
        !self.ascii && self.palette.as_ref().is_some_and(Palette::has_shades)
    }

    /// Replaces the frame's encoded [`Shade`]s with real colours, and its characters with ASCII if need be. It must
    /// run once, after everything is drawn.
    pub(super) fn apply(&self, frame: &mut Buffer) {
        match &self.palette {
            Some(palette) => palette.apply(&mut frame.content),
            None => frame.content.iter_mut().for_each(remove_colour),
        }
        if self.ascii {
            for cell in frame.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char(ascii_stand_in(cell.symbol()));
            }
        }
    }
}

/// Makes a cell monochrome. A solid fill is drawn in reverse, and any other as the background.
fn remove_colour(cell: &mut Cell) {
    let is_solid = |colour: Color| Shade::decode(colour).map(|shade| shade.main.is_solid());
    let is_foreground_solid = is_solid(cell.fg).unwrap_or(true);
    let is_background_solid = is_solid(cell.bg).unwrap_or(false);
    cell.fg = Color::Reset;
    cell.bg = Color::Reset;
    cell.modifier.set(Modifier::REVERSED, is_background_solid);
    if is_foreground_solid == is_background_solid && is_half_block(cell.symbol()) {
        cell.set_char(' ');
    }
}

impl ThemeFile {
    fn is_titled(&self, name: &str) -> bool {
        self.title.as_deref().is_some_and(|title| slug(title) == slug(name))
    }
}

/// A built-in theme, by its name or its title.
fn built_in(name: &str) -> anyhow::Result<ThemeFile> {
    if let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| *known == slug(name)) {
        return parse_toml(text);
    }
    let mut themes = BUILT_IN.iter().filter_map(|(_, text)| parse_toml::<ThemeFile>(text).ok());
    themes.find(|theme| theme.is_titled(name)).with_context(|| {
        let known = alternatives(BUILT_IN.map(|(name, _)| name));
        format!("There is no theme {}; built in are {known}", quoted(name))
    })
}

/// Finds a theme. The player's own file of that name comes first, then a built-in theme, and then a file with that
/// title.
fn find(storage: &Storage, name: &str) -> anyhow::Result<ThemeFile> {
    let paths = storage.theme_files();
    if let Some(path) = paths.iter().find(|path| slug(&file::stem(path)) == slug(name)) {
        return read(path);
    }
    built_in(name).or_else(|error| {
        paths.iter().filter_map(|path| read(path).ok()).find(|theme| theme.is_titled(name)).ok_or(error)
    })
}

/// Reads a theme file. An error names the file.
fn read(path: &Path) -> anyhow::Result<ThemeFile> {
    let text = file::read_text(path, MAX_BYTES)?;
    let theme = parse_with_base(&text).map_err(|error| FileError::new(path, error))?;
    Ok(theme)
}

/// Parses a theme, and takes the colours that it leaves out from its base.
fn parse_with_base(text: &str) -> anyhow::Result<ThemeFile> {
    let mut theme: ThemeFile = parse_toml(text)?;
    theme.title.take_if(|title| title.trim().is_empty());
    // The base's chequer would clash with water of another hue.
    if let Some(&water) = theme.colours.get(&Role::Water) {
        theme.colours.entry(Role::WaterAlt).or_insert(water.lightened());
    }
    let base = built_in(theme.base.as_deref().unwrap_or("default"))?;
    theme.colours = base.colours.into_iter().chain(theme.colours).collect();
    theme.monochrome |= base.monochrome;
    Ok(theme)
}

#[cfg(test)]
mod tests;
