//! Painting the ships on a grid: afloat, wrecked, or still in hand.

use ratatui::style::Style;

use super::drawings::{CLEAR, ink};
use super::hull::{Glyph, Hull};
use super::scale::{Scale, Window};
use super::{Burst, Grid};
use crate::engine::{Cell, Tile};
use crate::tui::theme::{Role, Shade};
use crate::tui::widgets::pixels::{Pixels, Spot};

/// What a wreck is filled with where there are too few colours to darken it.
const WRECKAGE: char = '▒';

/// How the letters of a drawing become colours.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Finish {
    Painted,
    Wrecked,
    /// In tones of one colour.
    Ghostly(Role),
    /// A silhouette in one colour.
    Solid(Role),
    /// A silhouette of [`WRECKAGE`].
    Hatched,
}

impl Finish {
    fn shade(self, letter: char) -> Option<Shade> {
        let (paint, lightness) = ink(letter)?;
        Some(match self {
            Self::Painted => paint,
            Self::Wrecked if lightness > 80 => Role::Wreck.mixed(Role::Hull, lightness - 80),
            Self::Wrecked => Role::Shadow.mixed(Role::Wreck, lightness + 15),
            Self::Ghostly(role) => role.mixed(Role::Shadow, 70_u8.saturating_sub(lightness) * 3 / 4),
            Self::Solid(role) => role.into(),
            Self::Hatched => Role::Wreck.into(),
        })
    }
}

impl Grid<'_> {
    pub(super) fn paint_ships(&self, pixels: &mut Pixels, window: &Window, hulls: &[Hull]) {
        for hull in hulls {
            for cell in hull.cells.iter().filter(|&cell| window.shows(cell)) {
                let finish = match (self.tile(cell), self.theme.shows_art()) {
                    (Tile::Sunk, true) => Finish::Wrecked,
                    (Tile::Sunk, false) => Finish::Hatched,
                    (_, true) => Finish::Painted,
                    (_, false) => Finish::Solid(Role::Hull),
                };
                // Hatching and ASCII fill only whole characters, which would break up a drawing's outline.
                let hull = if finish == Finish::Hatched || self.theme.ascii { &hull.bare() } else { hull };
                paint(pixels, window, hull, cell, finish);
            }
        }
        for ghost in self.ghosts() {
            let hull = Hull::new(self.view.chart().rules(), self.in_hand, ghost.cells);
            let role = if ghost.fits { Role::Good } else { Role::Bad };
            let finish = if self.theme.shows_art() { Finish::Ghostly(role) } else { Finish::Solid(role) };
            for cell in ghost.cells.iter().filter(|&cell| window.shows(cell)) {
                paint(pixels, window, &hull, cell, finish);
            }
        }
    }

    /// What shows on a cell now. A ship that is going down burns on until the blasts have run along it.
    pub(super) fn tile(&self, cell: Cell) -> Tile {
        let is_burning = |burst: &Burst| burst.has_yet_to_wreck(cell, self.view);
        match self.view.tile(cell) {
            Tile::Sunk if self.bursts.iter().any(is_burning) => Tile::Hit,
            tile => tile,
        }
    }
}

fn hatching() -> Style {
    Style::from(Role::Wreck).bg(Role::Shadow.into())
}

fn paint(pixels: &mut Pixels, window: &Window, hull: &Hull, cell: Cell, finish: Finish) {
    if window.scale.is_flat() {
        paint_flat(pixels, window, hull, cell, finish);
    } else {
        paint_square(pixels, window, hull, cell, finish);
    }
}

fn paint_square(pixels: &mut Pixels, window: &Window, hull: &Hull, cell: Cell, finish: Finish) {
    let ((side, _), (left, top)) = (window.scale.pixels(), window.origin(cell));
    for (x, y) in window.scale.spots() {
        let Some(shade) = finish.shade(hull.letter(cell, (x, y), side)) else { continue };
        let (x, y) = (left + x, top + y);
        pixels.set((x, y), shade);
        match finish {
            // A shadow, which the rest of the hull then covers.
            Finish::Painted => pixels.tint((x + 1, y + 1), Role::Shadow, 0.2),
            Finish::Hatched if y % 2 == 1 && pixels.get((x, y - 1)) == shade => {
                pixels.write((x, y), WRECKAGE, hatching());
            }
            _ => {}
        }
    }
}

fn paint_flat(pixels: &mut Pixels, window: &Window, hull: &Hull, cell: Cell, finish: Finish) {
    let is_drawn = matches!(finish, Finish::Painted | Finish::Wrecked);
    let glyphs = if is_drawn { hull.glyphs(cell) } else { hull.bare_glyphs(cell) };
    let is_narrow = glyphs[0].ground == CLEAR && glyphs[2].ground == CLEAR;
    let (middle, y) = window.middle(cell);
    for (Glyph { symbol, ink, ground }, x) in glyphs.into_iter().zip(middle - 1..) {
        let ink = finish.shade(ink).unwrap_or(Role::Water.into());
        match finish.shade(ground) {
            _ if finish == Finish::Hatched && (is_narrow || ground != CLEAR) => {
                pixels.write((x, y), WRECKAGE, hatching());
            }
            Some(ground) => {
                pixels.set((x, y), ground);
                pixels.write((x, y), symbol, ink);
            }
            None if x == middle => pixels.write((x, y), symbol, ink),
            None => write_edge(pixels, window, (x, y), symbol, ink),
        }
    }
}

/// Writes beside a flat cell's mark. Compact cells share that column, and two that both want it leave it blank.
fn write_edge(pixels: &mut Pixels, window: &Window, at: Spot, symbol: char, ink: Shade) {
    let is_taken = window.scale == Scale::COMPACT && pixels.has_glyph(at);
    pixels.write(at, if is_taken { ' ' } else { symbol }, ink);
}
