//! The colours of a heat map.

use crate::engine::{Cell, CellSet};
use crate::tui::theme::Role;

/// From the least chance on the board to the best.
pub(in crate::tui) const HEAT: [Role; 5] = [Role::Water, Role::Heat1, Role::Heat2, Role::Heat3, Role::Heat4];

/// The share of the cells that is cooler than each middle colour.
const COOLER: [f64; 3] = [0.25, 0.55, 0.82];
/// The hottest colour is for cells within this share of the best.
const NEAR_THE_BEST: f64 = 0.97;

/// A chance for each of some cells. Colours go by rank, so one very likely cell does not leave the rest flat.
pub(in crate::tui) struct Heat<'a> {
    chance: Box<dyn Fn(Cell) -> f64 + 'a>,
    cells: CellSet,
    /// The chances above 0, from the least.
    ranked: Vec<f64>,
}

impl<'a> Heat<'a> {
    pub(in crate::tui) fn new(cells: CellSet, chance: impl Fn(Cell) -> f64 + 'a) -> Self {
        let mut ranked: Vec<f64> = cells.iter().map(&chance).filter(|&chance| chance > 0.0).collect();
        ranked.sort_by(f64::total_cmp);
        Self { chance: Box::new(chance), cells, ranked }
    }

    /// The chance on a cell that has one.
    pub(super) fn at(&self, cell: Cell) -> Option<f64> {
        Some((self.chance)(cell)).filter(|&chance| chance > 0.0 && self.cells.contains(cell))
    }

    pub(super) fn role(&self, chance: f64) -> Role {
        let step = if self.is_near_the_best(chance) {
            HEAT.len() - 1
        } else {
            COOLER.iter().filter(|&&share| self.rank(chance) >= share).count()
        };
        HEAT[step]
    }

    /// From 1 to 9, where there is no room for a percentage.
    pub(super) fn digit(&self, chance: f64) -> u8 {
        if self.is_near_the_best(chance) { 9 } else { 1 + (8.0 * self.rank(chance)) as u8 }
    }

    fn is_near_the_best(&self, chance: f64) -> bool {
        self.ranked.last().is_some_and(|best| chance >= NEAR_THE_BEST * best)
    }

    /// The share of the cells that are less likely.
    fn rank(&self, chance: f64) -> f64 {
        self.ranked.partition_point(|&other| other < chance) as f64 / self.ranked.len() as f64
    }
}
