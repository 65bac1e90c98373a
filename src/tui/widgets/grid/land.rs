//! Land: islands with a shore.

use super::scale::Viewport;
use super::{Grid, noise};
use crate::engine::Cell;
use crate::tui::theme::{Role, Shade};
use crate::tui::widgets::pixels::Pixels;

/// Land borrows its colours from the ships, so that every theme has them.
pub(in crate::tui::widgets) const GRASS: Role = Role::Submarine;
pub(in crate::tui::widgets) const SAND: Role = Role::Deck;

impl Grid<'_> {
    /// Paints one cell of land, so that it joins the land beside it.
    pub(super) fn paint_land(&self, pixels: &mut Pixels, viewport: &Viewport, cell: Cell) {
        let scale = viewport.scale;
        let (left, top) = viewport.origin(cell);
        if !self.theme.shows_art() {
            pixels.fill((left, top), scale.pixels(), GRASS);
            return;
        }
        let (width, height) = scale.pixels();
        let from_middle = |pixel: i32, length: i32| (pixel as f32 + 0.5) / length as f32 - 0.5;
        for (x, y) in scale.positions() {
            let seed = (cell.row() * 32 + cell.column()) * 256 + (y * width + x) as usize;
            let grain = noise(seed);
            let inland = self.land_share(cell, from_middle(y, height), from_middle(x, width));
            // A flat cell has too few pixels for a ragged shore.
            let ground = if scale.is_flat() { inland + 0.03 } else { inland + 0.08 * grain };
            let shade: Shade = match ground {
                ..0.48 => Role::Water.mixed(Role::Foam, 70),
                ..0.76 => SAND.into(),
                _ if grain < 0.3 => GRASS.mixed(Role::Shadow, 25),
                _ => GRASS.into(),
            };
            pixels.set((left + x, top + y), shade);
        }
    }

    /// The share of land in a square as large as a cell, which is `down` and `right` of `cell` by up to half a
    /// cell. It falls towards the water, and most at a corner, which rounds the shore.
    fn land_share(&self, cell: Cell, down: f32, right: f32) -> f32 {
        let land = self.view.chart().rules().land();
        let rows = [(0, 1.0 - down.abs()), (if down < 0.0 { -1 } else { 1 }, down.abs())];
        let columns = [(0, 1.0 - right.abs()), (if right < 0.0 { -1 } else { 1 }, right.abs())];
        let mut share = 0.0;
        for (row, height) in rows {
            for (column, width) in columns {
                if cell.offset(row, column).is_some_and(|near| land.contains(near)) {
                    share += height * width;
                }
            }
        }
        share
    }
}
