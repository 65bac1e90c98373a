//! The cursor's brackets, and the sight that the cursor and the missiles share.

use super::Grid;
use super::scale::{Scale, Viewport};
use crate::engine::{Cell, Tile};
use crate::tui::theme::Role;
use crate::tui::widgets::pixels::{PixelPosition, Pixels};

/// The side of the smallest cell with room inside it for a sight, or for brackets around a percentage.
const ROOMY: i32 = 6;

impl Grid<'_> {
    pub(super) fn paint_cursor(&self, pixels: &mut Pixels, viewport: &Viewport, cell: Cell) {
        let is_roomy = viewport.scale.side() >= ROOMY;
        if !viewport.scale.is_flat() {
            let spread = if is_roomy { 0 } else { 1 };
            self.paint_sight(pixels, viewport, cell, spread);
        }

        let (x, y) = viewport.middle(cell);
        let tile = self.tile(cell);
        let (left, text) = match self.number(viewport, cell) {
            Some(number) if is_roomy => number,
            _ => (x, self.mark(cell, tile).to_string()),
        };
        // On open water the sight is plain enough without a fill.
        let is_on_water = matches!(pixels.get((x, y)).main, Role::Water | Role::WaterAlt);
        let is_clear = is_on_water && self.theme.shows_art() && !viewport.scale.is_flat();
        let style = if is_clear { Role::Highlight.bold() } else { Role::Highlight.fill().bold() };
        pixels.write_text((left - 1, y), &format!("[{text}]"), style);
        // The cursor must not hide the colour of the hit that it has just made.
        match tile {
            Tile::Hit => pixels.write_text((left, y), &text, Role::Hit.fill().bold()),
            Tile::Sunk => pixels.write_text((left, y), &text, Role::Wreck.fill().bold()),
            _ => {}
        }
    }

    /// Paints the corners of the cursor's sight, `spread` pixels outside the cell.
    fn paint_sight(&self, pixels: &mut Pixels, viewport: &Viewport, cell: Cell, spread: i32) {
        let (left, top) = viewport.origin(cell);
        // The sight would be lost among the hottest colours.
        if self.heat_at(cell, viewport.scale).is_some() {
            let side = viewport.scale.side();
            pixels.fill((left - spread, top - spread), (side + spread, side + 2 * spread), Role::Water);
        }
        for (x, y) in sight_corners(viewport.scale, (left, top), spread) {
            pixels.set((x, y), Role::Highlight);
            // ASCII has no half blocks, so a lone pixel would not show.
            if self.theme.ascii {
                pixels.set((x, y ^ 1), Role::Highlight);
            }
        }
    }
}

/// The pixels of the four corners of a gun sight, `spread` outside the cell at `(left, top)`.
pub(super) fn sight_corners(scale: Scale, (left, top): PixelPosition, spread: i32) -> Vec<PixelPosition> {
    let side = scale.side();
    let mut positions = Vec::new();
    for (x, inward_x) in [(left - spread, 1), (left + side - 2 + spread, -1)] {
        for (y, inward_y) in [(top - spread, 1), (top + side - 1 + spread, -1)] {
            for step in 0..((side + 1) / 3).max(2) {
                positions.extend([(x + step * inward_x, y), (x, y + step * inward_y)]);
            }
        }
    }
    positions
}
