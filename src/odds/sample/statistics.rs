//! The mean of independent batches, and how far off it may be.

use super::batch::Batch;

/// The margin, in standard errors of the least certain cell. Hundreds of cells each have a chance to exceed it.
const STANDARD_ERRORS: f64 = 3.7;
/// A standard error that comes from few batches is itself unsure. As in Student's t, the margin grows by about
/// this many of them, divided by the batches less one.
const FEW_BATCHES: f64 = 14.0;

/// Sums over the batches: of one cell's weight, its square, and its product with the batch's weight.
#[derive(Clone, Copy, Default)]
struct CellSums {
    weight: f64,
    times_itself: f64,
    times_batch: f64,
}

/// Running sums over batches, from which the mean and its margin follow.
pub(super) struct Statistics {
    weight: f64,
    squared_weight: f64,
    by_cell: Vec<CellSums>,
}

impl Statistics {
    pub(super) fn new(cells: usize) -> Self {
        Self { weight: 0.0, squared_weight: 0.0, by_cell: vec![CellSums::default(); cells] }
    }

    pub(super) fn add(&mut self, batch: &Batch) {
        self.weight += batch.weight;
        self.squared_weight += batch.weight * batch.weight;
        for (sums, weight) in self.by_cell.iter_mut().zip(&batch.by_cell) {
            sums.weight += weight;
            sums.times_itself += weight * weight;
            sums.times_batch += weight * batch.weight;
        }
    }

    /// The share of the weight on each cell. `None` if no layout was drawn.
    pub(super) fn chances(&self) -> Option<Vec<f64>> {
        (self.weight > 0.0).then(|| self.by_cell.iter().map(|sums| sums.weight / self.weight).collect())
    }

    /// The largest error to expect on any cell. It may be above 1.
    pub(super) fn margin(&self) -> f64 {
        // Uneven weights make the batches worth this many even ones.
        let batches = self.weight * self.weight / self.squared_weight;
        if self.weight == 0.0 || batches < 2.0 {
            return 1.0;
        }
        let squared_error = self.by_cell.iter().map(|sums| self.squared_error(sums)).fold(0.0, f64::max);
        let standard_error = (squared_error * batches / (batches - 1.0)).sqrt() / self.weight;
        // A few batches may also agree by luck, having all missed the same layouts.
        let missed = 1.0 / (batches * batches);
        (STANDARD_ERRORS + FEW_BATCHES / (batches - 1.0)) * standard_error + missed
    }

    /// The sum of the squares of how far each batch's weight on a cell is from what the mean would give it.
    fn squared_error(&self, sums: &CellSums) -> f64 {
        let chance = sums.weight / self.weight;
        sums.times_itself - 2.0 * chance * sums.times_batch + chance * chance * self.squared_weight
    }
}
