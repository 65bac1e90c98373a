//! The water: a faint chequer with a few waves, or a heat map.

use super::Grid;
use super::scale::{Scale, Window};
use crate::engine::{Cell, Tile};
use crate::tui::theme::Role;
use crate::tui::widgets::pixels::Pixels;

/// What covers water that holds no ship.
pub(super) const CLEARED: char = '░';

impl Grid<'_> {
    pub(super) fn paint_sea(&self, pixels: &mut Pixels, window: &Window) {
        let scale = window.scale;
        pixels.fill((0, 0), (scale.lead().into(), pixels.size().1), Role::Water);
        for cell in window.cells() {
            let heat = self.heat_at(cell, scale).map(|reading| reading.role);
            let is_alternate = scale != Scale::COMPACT && (cell.row() + cell.column()) % 2 == 1;
            let water = if is_alternate { Role::WaterAlt } else { Role::Water };
            pixels.fill(window.origin(cell), scale.pixels(), heat.unwrap_or(water));
            match self.view.tile(cell) {
                Tile::Cleared => self.paint_cleared(pixels, window, cell),
                _ if heat.is_none() && self.theme.shows_art() && !scale.is_flat() => {
                    paint_wave(pixels, window, cell, water);
                }
                _ => {}
            }
        }
    }

    fn paint_cleared(&self, pixels: &mut Pixels, window: &Window, cell: Cell) {
        let scale = window.scale;
        if self.theme.shows_art() {
            pixels.fill(window.origin(cell), scale.pixels(), Role::Water.mixed(Role::Background, 45));
        }
        let (x, y) = window.middle(cell);
        // The compact board leaves its shared columns to the ships.
        let reach = i32::from(scale != Scale::COMPACT);
        let shade = Role::Border.mixed(Role::Ripple, 40);
        (x - reach..=x + reach).for_each(|x| pixels.write((x, y), CLEARED, shade));
    }
}

/// Some cells have a wave, clear of the mark. It depends on nothing but where the cell is.
fn paint_wave(pixels: &mut Pixels, window: &Window, cell: Cell, water: Role) {
    let ((side, _), (left, top)) = (window.scale.pixels(), window.origin(cell));
    let pick = |salt: usize, among: i32| {
        (super::scatter(cell.row() * 97 + cell.column() * 3 + salt) * among as f32) as i32
    };
    if pick(0, 9) < (side - 1).min(6) {
        let length = 2 + side / 4;
        let (x, depth) = (pick(1, side - length + 1), pick(2, side - 2));
        let y = if depth < side / 2 - 1 { depth } else { depth + 2 };
        (x..x + length).for_each(|x| pixels.set((left + x, top + y), water.mixed(Role::Foam, 16)));
    }
}
