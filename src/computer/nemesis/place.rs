//! The places that a ship could take on an empty board.

use std::iter::Product;
use std::ops::AddAssign;

use crate::engine::{CellSet, Rules, Size};

/// The cells of one position of a ship.
pub(super) struct Place {
    pub cells: CellSet,
    /// The same cells, as indices in reading order.
    pub indices: Vec<usize>,
}

impl Place {
    pub(super) fn new(cells: CellSet, size: Size) -> Self {
        Self { cells, indices: cells.iter().map(|cell| size.index(cell)).collect() }
    }

    /// For each kind of ship, all its places.
    pub(super) fn all(rules: &Rules, size: Size) -> Vec<Vec<Self>> {
        let water = rules.water(size);
        rules
            .ship_types()
            .iter()
            .map(|ship| ship.shape.placements(water).map(|cells| Self::new(cells, size)).collect())
            .collect()
    }

    /// The product of its cells' values.
    pub(super) fn product<T: Copy + Product>(&self, by_cell: &[T]) -> T {
        self.indices.iter().map(|&index| by_cell[index]).product()
    }

    /// Adds `amount` to each of its cells' values.
    pub(super) fn add<T: Copy + AddAssign>(&self, amount: T, by_cell: &mut [T]) {
        for &index in &self.indices {
            by_cell[index] += amount;
        }
    }
}
