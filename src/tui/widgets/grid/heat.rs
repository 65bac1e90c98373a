//! The colours of a heat map.

use super::scale::Scale;
use crate::engine::{Cell, CellSet};
use crate::text::whole_percent;
use crate::tui::theme::Role;

/// The colours of a heat map, from no chance to the highest on the board.
pub(in crate::tui) const HEAT: [Role; 5] = [Role::Water, Role::Heat1, Role::Heat2, Role::Heat3, Role::Heat4];

/// A heat map: a chance for each of some cells. A cell's colour follows its share of the highest.
pub(in crate::tui) struct Heat<'a> {
    chance: Box<dyn Fn(Cell) -> f64 + 'a>,
    cells: CellSet,
    highest: f64,
}

/// The number and the colour that show one cell's chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HeatValue {
    /// A percentage, or ninths of the highest chance on the compact board.
    pub number: u8,
    pub role: Role,
}

impl<'a> Heat<'a> {
    pub(in crate::tui) fn new(cells: CellSet, chance: impl Fn(Cell) -> f64 + 'a) -> Self {
        let highest = cells.iter().map(&chance).fold(0.0, f64::max);
        Self { chance: Box::new(chance), cells, highest }
    }

    /// What a cell shows, if it has a chance. The colour comes from the number, so equal numbers look alike.
    pub(super) fn at(&self, cell: Cell, scale: Scale) -> Option<HeatValue> {
        let chance = (self.chance)(cell);
        let has_chance = chance > 0.0 && self.cells.contains(cell);
        if !has_chance {
            return None;
        }
        if scale == Scale::COMPACT {
            let number = ninths(chance, self.highest);
            return Some(HeatValue { number, role: role(number) });
        }
        let number = whole_percent(chance);
        let share = ninths(number.into(), whole_percent(self.highest).into());
        Some(HeatValue { number, role: role(share) })
    }
}

/// `part` in ninths of `whole`, rounded up.
fn ninths(part: f64, whole: f64) -> u8 {
    (9.0 * part / whole).ceil().clamp(1.0, 9.0) as u8
}

/// The colour for 1 to 9 ninths. Two ninths share each colour, and only 9 gets the hottest.
fn role(ninths: u8) -> Role {
    HEAT[usize::from(ninths - 1) / 2]
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Size as Room;

    use super::*;
    use crate::engine::Size;

    /// The numbers and colours of a row of cells with these chances, on a board that has `room`.
    fn values(chances: &[f64], room: Room) -> Vec<(u8, Role)> {
        let scale = Scale::fitting(Size::new(10, 10).unwrap(), room);
        let cells = || (0..chances.len()).map(|column| Cell::at(0, column));
        let heat = Heat::new(cells().collect(), |cell| chances[cell.column()]);
        cells().filter_map(|cell| heat.at(cell, scale)).map(|value| (value.number, value.role)).collect()
    }

    #[test]
    fn colour_follows_the_share_of_the_highest_chance() {
        let chances = [0.0, 0.01, 0.02, 0.05, 0.15, 0.3, 0.42, 0.51];
        let roles =
            [Role::Water, Role::Water, Role::Water, Role::Heat1, Role::Heat2, Role::Heat3, Role::Heat4];
        let expected = |numbers: [u8; 7]| Vec::from_iter(numbers.into_iter().zip(roles));
        assert_eq!(values(&chances, Room::new(80, 24)), expected([1, 2, 5, 15, 30, 42, 51]));
        assert_eq!(values(&chances, Room::new(24, 12)), expected([1, 1, 1, 3, 6, 8, 9]));
    }

    #[test]
    fn chances_that_round_to_one_number_have_one_colour() {
        let found = values(&[0.196, 0.204, 0.9], Room::new(80, 24));
        assert_eq!(found, [(20, Role::Water), (20, Role::Water), (90, Role::Heat4)]);
    }
}
