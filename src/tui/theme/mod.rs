//! Themes, and what the terminal can show of them.

mod colour;

use std::collections::BTreeMap;

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier, Style};
use serde::Deserialize;

use self::colour::Colour;
use super::terminal::{Abilities, Depth};
use crate::storage::file::{self, FileError};
use crate::storage::{Home, Settings};
use crate::text::{alternatives, parse_toml, printable, quoted, slug};

const MAX_BYTES: usize = 64 << 10;
const BUILT_IN: [(&str, &str); 4] = [
    ("default", include_str!("../../../assets/themes/default.toml")),
    ("light", include_str!("../../../assets/themes/light.toml")),
    ("colour-blind", include_str!("../../../assets/themes/colour-blind.toml")),
    ("monochrome", include_str!("../../../assets/themes/monochrome.toml")),
];

/// What a colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Role {
    Background,
    Text,
    Muted,
    Border,
    Accent,
    Highlight,
    Good,
    Bad,
    Water,
    WaterAlt,
    Ripple,
    Foam,
    Hull,
    Hit,
    Wreck,
    WreckText,
    #[serde(rename = "heat_1")]
    Heat1,
    #[serde(rename = "heat_2")]
    Heat2,
    #[serde(rename = "heat_3")]
    Heat3,
    #[serde(rename = "heat_4")]
    Heat4,
}

const ROLES: usize = Role::Heat4 as usize + 1;

impl Role {
    /// This colour as text on the background.
    pub(super) const fn text(self) -> Ink {
        Ink { fore: self, back: Self::Background, bold: false }
    }

    /// This colour as a fill, with text that can be read on it.
    pub(super) const fn fill(self) -> Ink {
        let fore = match self {
            Self::Water | Self::WaterAlt => Self::Ripple,
            Self::Wreck => Self::WreckText,
            _ if self.is_solid() => Self::Background,
            _ => Self::Text,
        };
        Ink { fore, back: self, bold: false }
    }

    /// Whether it stands out from the background: without colours, such a fill is drawn in reverse.
    pub(super) const fn is_solid(self) -> bool {
        !matches!(
            self,
            Self::Background | Self::Water | Self::WaterAlt | Self::Foam | Self::Heat1 | Self::Heat2
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ink {
    pub fore: Role,
    pub back: Role,
    pub bold: bool,
}

impl Ink {
    pub(super) const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

impl From<Role> for Ink {
    fn from(role: Role) -> Self {
        role.text()
    }
}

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
pub(super) struct Look {
    pub title: String,
    pub ascii: bool,
    /// By role. Without it, the terminal's own two colours serve.
    palette: Option<[Color; ROLES]>,
}

impl Look {
    /// The look that the settings ask for, or the default theme and a warning.
    pub(super) fn load(home: &Home, settings: &Settings, abilities: Abilities) -> (Self, Option<String>) {
        let found = find(home, &settings.theme);
        let warning = found.as_ref().err().map(|cause| format!("Using the default theme. {cause}"));
        let theme = found.or_else(|_| built_in("default")).ok();
        let title = theme.as_ref().and_then(|theme| theme.title.as_deref()).unwrap_or(&settings.theme);
        let title = printable(title);
        let palette =
            theme.filter(|theme| !theme.monochrome && abilities.depth != Depth::None).map(|theme| {
                let mut palette = [Color::Reset; ROLES];
                theme
                    .colours
                    .iter()
                    .for_each(|(&role, colour)| palette[role as usize] = colour.at(abilities.depth));
                palette
            });
        (Self { title, ascii: settings.ascii.applies(abilities.unicode), palette }, warning)
    }

    /// The names that the `theme` setting can take.
    pub(super) fn names(home: &Home) -> Vec<String> {
        let mut names: Vec<String> = BUILT_IN.iter().map(|(name, _)| (*name).to_owned()).collect();
        let own: Vec<String> = home.theme_files().iter().map(|path| slug(&file::stem(path))).collect();
        names.retain(|name| !own.contains(name));
        names.extend(own);
        names
    }

    pub(super) fn has_colour(&self) -> bool {
        self.palette.is_some()
    }

    /// `cell` must have no style yet.
    pub(super) fn inked(&self, mut cell: Cell, ink: Ink) -> Cell {
        cell.modifier.set(Modifier::BOLD, ink.bold);
        match &self.palette {
            Some(palette) => (cell.fg, cell.bg) = (palette[ink.fore as usize], palette[ink.back as usize]),
            None => cell.modifier.set(Modifier::REVERSED, ink.back.is_solid()),
        }
        cell
    }

    pub(super) fn style(&self, ink: Ink) -> Style {
        Style::reset().patch(self.inked(Cell::EMPTY, ink).style())
    }
}

fn built_in(name: &str) -> Result<ThemeFile, String> {
    let text = BUILT_IN.iter().find(|(known, _)| *known == slug(name)).map(|(_, text)| *text);
    let known = || alternatives(BUILT_IN.map(|(name, _)| name));
    parse_toml(text.ok_or_else(|| format!("There is no theme {}; built in are {}", quoted(name), known()))?)
}

/// The player's own file of that name comes first.
fn find(home: &Home, name: &str) -> Result<ThemeFile, String> {
    let Some(path) = home.theme_files().into_iter().find(|path| slug(&file::stem(path)) == slug(name)) else {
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
