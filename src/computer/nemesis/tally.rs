//! A mean for each cell, over games that count for less as they grow old.

use crate::engine::{Cell, Size};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tally {
    size: Size,
    /// What is left of a game's weight after the next.
    keep: f64,
    sums: Vec<f64>,
    weights: Vec<f64>,
}

impl Tally {
    pub(super) fn new(size: Size, keep: f64) -> Self {
        Self { size, keep, sums: vec![0.0; size.area()], weights: vec![0.0; size.area()] }
    }

    /// Adds a game, in which `value` is `None` for the cells that it says nothing about.
    pub(super) fn add(&mut self, value: impl Fn(Cell) -> Option<f64>) {
        for (index, cell) in self.size.cells().enumerate() {
            self.sums[index] *= self.keep;
            self.weights[index] *= self.keep;
            if let Some(value) = value(cell) {
                self.sums[index] += value;
                self.weights[index] += 1.0;
            }
        }
    }

    /// The mean at `cell`, as if `doubt` more games had given `usual`.
    pub(super) fn mean(&self, cell: Cell, usual: f64, doubt: f64) -> f64 {
        let index = self.size.index(cell);
        (self.sums[index] + usual * doubt) / (self.weights[index] + doubt)
    }
}
