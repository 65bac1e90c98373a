//! The water: a faint chequer with a few waves, or a heat map.

use super::Grid;
use super::scale::{Scale, Viewport};
use crate::engine::{Cell, Tile};
use crate::tui::theme::Role;
use crate::tui::widgets::pixels::Pixels;

/// The character for water that is known to hold no ship.
pub(super) const CLEARED: char = '░';

impl Grid<'_> {
    pub(super) fn paint_sea(&self, pixels: &mut Pixels, viewport: &Viewport) {
        let scale = viewport.scale;
        pixels.fill((0, 0), (scale.left_padding().into(), pixels.height()), Role::Water);
        for cell in viewport.cells() {
            let heat = self.heat_at(cell, scale).map(|value| value.role);
            let is_alternate = scale != Scale::COMPACT && (cell.row() + cell.column()) % 2 == 1;
            let water = if is_alternate { Role::WaterAlt } else { Role::Water };
            pixels.fill(viewport.origin(cell), scale.pixels(), heat.unwrap_or(water));
            match self.view.tile(cell) {
                Tile::Cleared => self.paint_cleared(pixels, viewport, cell),
                Tile::Land => self.paint_land(pixels, viewport, cell),
                _ if heat.is_none() && self.theme.shows_art() && !scale.is_flat() => {
                    paint_wave(pixels, viewport, cell, water);
                }
                _ => {}
            }
        }
    }

    fn paint_cleared(&self, pixels: &mut Pixels, viewport: &Viewport, cell: Cell) {
        let scale = viewport.scale;
        if self.theme.shows_art() {
            pixels.fill(viewport.origin(cell), scale.pixels(), Role::Water.mixed(Role::Background, 45));
        }
        let (x, y) = viewport.middle(cell);
        // The compact board leaves its shared columns to the ships.
        let reach = i32::from(scale != Scale::COMPACT);
        let shade = Role::Border.mixed(Role::Ripple, 40);
        for x in x - reach..=x + reach {
            pixels.write((x, y), CLEARED, shade);
        }
    }
}

/// Paints a wave, clear of the mark, on some cells. Which ones depends only on where the cell is.
fn paint_wave(pixels: &mut Pixels, viewport: &Viewport, cell: Cell, water: Role) {
    let side = viewport.scale.side();
    let (left, top) = viewport.origin(cell);
    let pick = |salt: usize, among: i32| {
        (super::noise(cell.row() * 97 + cell.column() * 3 + salt) * among as f32) as i32
    };
    if pick(0, 9) < (side - 1).min(6) {
        let length = 2 + side / 4;
        let x = pick(1, side - length + 1);
        let depth = pick(2, side - 2);
        let y = if depth < side / 2 - 1 { depth } else { depth + 2 };
        pixels.fill((left + x, top + y), (length, 1), water.mixed(Role::Foam, 16));
    }
}
