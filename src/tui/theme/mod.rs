//! Themes, and what the terminal can show of them.

mod ascii;
mod colour;
mod role;

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};
use serde::Deserialize;

use self::ascii::{ascii_stand_in, is_half_block};
use self::colour::Colour;
pub(super) use self::role::Role;
use super::terminal::{Abilities, Depth};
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
    pub ascii: bool,
    /// By role. Without it, the terminal's own two colours serve.
    palette: Option<[Color; Role::ALL.len()]>,
}

impl Theme {
    /// The look that the settings ask for, or the default theme and a warning.
    pub(super) fn load(
        storage: &Storage,
        settings: &Settings,
        abilities: Abilities,
    ) -> (Self, Option<String>) {
        let found = find(storage, &settings.theme);
        let warning = found.as_ref().err().map(|cause| format!("Using the default theme. {cause}"));
        let theme = found.or_else(|_| built_in("default")).ok();
        let title = theme.as_ref().and_then(|theme| theme.title.as_deref()).unwrap_or(&settings.theme);
        let title = printable(title);
        let palette =
            theme.filter(|theme| !theme.monochrome && abilities.depth != Depth::None).map(|theme| {
                let mut palette = [Color::Reset; Role::ALL.len()];
                for (&role, colour) in &theme.colours {
                    palette[role as usize] = colour.at(abilities.depth);
                }
                palette
            });
        (Self { title, ascii: settings.ascii.applies(abilities.unicode), palette }, warning)
    }

    /// The names that the `theme` setting can take.
    pub(super) fn names(storage: &Storage) -> Vec<String> {
        let mut names: Vec<String> = BUILT_IN.iter().map(|(name, _)| (*name).to_owned()).collect();
        let own: Vec<String> = storage.theme_files().iter().map(|path| slug(&file::stem(path))).collect();
        names.retain(|name| !own.contains(name));
        names.extend(own);
        names
    }

    /// Turns a frame that was drawn in roles into what this terminal can show.
    pub(super) fn apply(&self, frame: &mut Buffer) {
        for cell in &mut frame.content {
            let fore = Role::of(cell.fg).unwrap_or(Role::Text);
            let back = Role::of(cell.bg).unwrap_or(Role::Background);
            if let Some(palette) = &self.palette {
                (cell.fg, cell.bg) = (palette[fore as usize], palette[back as usize]);
            } else {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
                cell.modifier.set(Modifier::REVERSED, back.is_solid());
                if fore.is_solid() == back.is_solid() && is_half_block(cell.symbol()) {
                    cell.set_char(' ');
                }
            }
            if self.ascii && !cell.symbol().is_ascii() {
                cell.set_char(ascii_stand_in(cell.symbol()));
            }
        }
    }
}

fn built_in(name: &str) -> Result<ThemeFile, String> {
    let text = BUILT_IN.iter().find(|(known, _)| *known == slug(name)).map(|(_, text)| *text);
    let known = || alternatives(BUILT_IN.map(|(name, _)| name));
    parse_toml(text.ok_or_else(|| format!("There is no theme {}; built in are {}", quoted(name), known()))?)
}

/// The player's own file of that name comes first.
fn find(storage: &Storage, name: &str) -> Result<ThemeFile, String> {
    let Some(path) = storage.theme_files().into_iter().find(|path| slug(&file::stem(path)) == slug(name))
    else {
        return built_in(name);
    };
    let complete = |text: String| {
        let mut theme: ThemeFile = parse_toml(&text)?;
        let base = built_in(theme.base.as_deref().unwrap_or("default"))?;
        theme.colours = base.colours.into_iter().chain(theme.colours).collect();
        Ok(ThemeFile { monochrome: theme.monochrome || base.monochrome, ..theme })
    };
    let theme = file::read_text(&path, MAX_BYTES)
        .and_then(|text| complete(text).map_err(|cause: String| FileError::new(&path, cause)));
    theme.map_err(|fault| fault.to_string())
}
