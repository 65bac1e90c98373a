//! Painting the ships on a grid: afloat, wrecked, or still in hand.

use ratatui::style::Style;

use super::drawings::{CLEAR, letter_colour};
use super::hull::{Glyph, Hull};
use super::scale::{Scale, Viewport};
use super::{AnimationFrame, Grid};
use crate::engine::{Cell, Tile};
use crate::tui::theme::{Role, Shade};
use crate::tui::widgets::pixels::{PixelPosition, Pixels};

/// What a wreck is filled with where there are too few colours to darken it.
const WRECKAGE: char = '▒';

/// How the letters of a drawing become colours.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HullStyle {
    /// In the drawing's own colours.
    Painted,
    /// In the dark colours of a wreck.
    Wrecked,
    /// In tones of one colour.
    Tinted(Role),
    /// A silhouette in one colour.
    Solid(Role),
    /// A silhouette of [`WRECKAGE`].
    Hatched,
}

impl HullStyle {
    fn shade(self, letter: char) -> Option<Shade> {
        let (paint, lightness) = letter_colour(letter)?;
        Some(match self {
            Self::Painted => paint,
            Self::Wrecked if lightness > 80 => Role::Wreck.mixed(Role::Hull, lightness - 80),
            Self::Wrecked => Role::Shadow.mixed(Role::Wreck, lightness + 15),
            Self::Tinted(role) => role.mixed(Role::Shadow, 70_u8.saturating_sub(lightness) * 3 / 4),
            Self::Solid(role) => role.into(),
            Self::Hatched => Role::Wreck.into(),
        })
    }
}

impl Grid<'_> {
    pub(super) fn paint_ships(&self, pixels: &mut Pixels, viewport: &Viewport, hulls: &[Hull]) {
        for hull in hulls {
            for cell in hull.cells.iter().filter(|&cell| viewport.shows(cell)) {
                let style = match (self.tile(cell), self.theme.shows_art()) {
                    (Tile::Sunk, true) => HullStyle::Wrecked,
                    (Tile::Sunk, false) => HullStyle::Hatched,
                    (_, true) => HullStyle::Painted,
                    (_, false) => HullStyle::Solid(Role::Hull),
                };
                // Hatching and ASCII fill only whole characters, which would break up a drawing's outline.
                let hull = if style == HullStyle::Hatched || self.theme.ascii { &hull.bare() } else { hull };
                paint(pixels, viewport, hull, cell, style);
            }
        }
        for ghost in self.ghosts() {
            let hull = Hull::new(self.view.chart().rules(), self.in_hand, ghost.cells);
            let role = ghost.role();
            let style = if self.theme.shows_art() { HullStyle::Tinted(role) } else { HullStyle::Solid(role) };
            for cell in ghost.cells.iter().filter(|&cell| viewport.shows(cell)) {
                paint(pixels, viewport, &hull, cell, style);
            }
        }
    }

    /// What shows on a cell now. A sinking ship shows as hit until the animation reaches that cell.
    pub(super) fn tile(&self, cell: Cell) -> Tile {
        let is_burning = |animation: &AnimationFrame| animation.has_yet_to_wreck(cell, self.view);
        match self.view.tile(cell) {
            Tile::Sunk if self.animations.iter().any(is_burning) => Tile::Hit,
            tile => tile,
        }
    }
}

fn hatching() -> Style {
    Style::from(Role::Wreck).bg(Role::Shadow.into())
}

fn paint(pixels: &mut Pixels, viewport: &Viewport, hull: &Hull, cell: Cell, style: HullStyle) {
    if viewport.scale.is_flat() {
        paint_flat(pixels, viewport, hull, cell, style);
    } else {
        paint_square(pixels, viewport, hull, cell, style);
    }
}

fn paint_square(pixels: &mut Pixels, viewport: &Viewport, hull: &Hull, cell: Cell, style: HullStyle) {
    let side = viewport.scale.side();
    let (left, top) = viewport.origin(cell);
    for (x, y) in viewport.scale.positions() {
        let Some(shade) = style.shade(hull.letter(cell, (x, y), side)) else { continue };
        let x = left + x;
        let y = top + y;
        pixels.set((x, y), shade);
        match style {
            // A shadow, which the rest of the hull then covers.
            HullStyle::Painted => pixels.tint((x + 1, y + 1), Role::Shadow, 0.2),
            HullStyle::Hatched if y % 2 == 1 && pixels.get((x, y - 1)) == shade => {
                pixels.write((x, y), WRECKAGE, hatching());
            }
            _ => {}
        }
    }
}

fn paint_flat(pixels: &mut Pixels, viewport: &Viewport, hull: &Hull, cell: Cell, style: HullStyle) {
    let is_drawn = matches!(style, HullStyle::Painted | HullStyle::Wrecked);
    let glyphs = if is_drawn { hull.glyphs(cell) } else { hull.bare_glyphs(cell) };
    let is_narrow = glyphs[0].background == CLEAR && glyphs[2].background == CLEAR;
    let (middle, y) = viewport.middle(cell);
    for (Glyph { symbol, foreground, background }, x) in glyphs.into_iter().zip(middle - 1..) {
        let foreground = style.shade(foreground).unwrap_or(Role::Water.into());
        match style.shade(background) {
            _ if style == HullStyle::Hatched && (is_narrow || background != CLEAR) => {
                pixels.write((x, y), WRECKAGE, hatching());
            }
            Some(background) => {
                pixels.set((x, y), background);
                pixels.write((x, y), symbol, foreground);
            }
            None if x == middle => pixels.write((x, y), symbol, foreground),
            None => write_edge(pixels, viewport, (x, y), symbol, foreground),
        }
    }
}

/// Writes beside a flat cell's mark. Compact cells share that column, and two that both want it leave it blank.
fn write_edge(pixels: &mut Pixels, viewport: &Viewport, at: PixelPosition, symbol: char, foreground: Shade) {
    let is_taken = viewport.scale == Scale::COMPACT && pixels.has_glyph(at);
    pixels.write(at, if is_taken { ' ' } else { symbol }, foreground);
}
