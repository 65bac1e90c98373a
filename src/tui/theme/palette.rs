//! A theme's colours as one terminal shows them.

use std::collections::{BTreeMap, HashMap};

use ratatui::buffer::Cell;
use ratatui::style::Color;

use super::ascii::is_block;
use super::colour::{self, Colour};
use super::{Role, Shade};
use crate::tui::terminal::ColourDepth;

/// The terminal colour for each role, at one depth.
#[derive(Clone, Debug)]
pub(super) struct Palette {
    depth: ColourDepth,
    /// Indexed by role.
    colours: [Color; Role::ALL.len()],
}

impl Palette {
    pub(super) fn new(theme: &BTreeMap<Role, Colour>, depth: ColourDepth) -> Self {
        let colours = Role::ALL.map(|role| theme.get(&role).map_or(Color::Reset, |colour| colour.at(depth)));
        Self { depth, colours }
    }

    /// Whether there are enough colours to mix two roles.
    pub(super) fn has_shades(&self) -> bool {
        self.depth != ColourDepth::Basic
    }

    /// Replaces the encoded [`Shade`]s in `cells` with real colours.
    pub(super) fn apply(&self, cells: &mut [Cell]) {
        // Finding the nearest of 256 colours is slow, and a frame has few shades.
        let mut mixes = HashMap::new();
        let mut colour_of = |drawn: Color, default: Role| {
            let shade = Shade::decode(drawn).unwrap_or(default.into());
            let [main, tint] = [shade.main, shade.tint].map(|role| self.colours[role as usize]);
            match shade.percent {
                0 => main,
                percent => *mixes.entry(shade).or_insert_with(|| colour::mix(main, tint, percent)),
            }
        };
        for cell in cells {
            cell.fg = colour_of(cell.fg, Role::Text);
            cell.bg = colour_of(cell.bg, Role::Background);
            if self.depth == ColourDepth::Basic {
                darken_fills(cell);
            }
        }
    }
}

/// Keeps fills to the dark eight colours, since the Linux console has no bright backgrounds. Text that could then
/// not be read changes its colour.
fn darken_fills(cell: &mut Cell) {
    let fill = colour::darkened(cell.bg);
    if is_block(cell.symbol()) {
        cell.fg = colour::darkened(cell.fg);
    } else if fill != cell.bg && matches!(fill, Color::Black | Color::Red | Color::Blue | Color::Magenta) {
        cell.fg = Color::White;
    } else if cell.fg == Color::White && matches!(fill, Color::Green | Color::Yellow | Color::Cyan) {
        cell.fg = Color::Black;
    } else if fill == cell.fg {
        cell.fg = Color::DarkGray;
    }
    cell.bg = fill;
}
