//! Cadet: fires uniformly at random among the cells that are left.

use crate::engine::{Cell, Chart, SeededRng};

pub(super) fn choose(chart: &Chart, shots: usize, rng: &mut SeededRng) -> Vec<Cell> {
    let mut targets: Vec<Cell> = chart.targets().iter().collect();
    let shots = shots.min(targets.len());
    (0..shots).map(|_| targets.swap_remove(rng.below(targets.len()))).collect()
}
