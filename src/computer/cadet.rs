//! Cadet: fires uniformly at random among the cells that are left.

use crate::engine::{Cell, Chart, SeededRng};

pub(super) fn choose(chart: &Chart, shots: usize, chance: &mut SeededRng) -> Vec<Cell> {
    let mut targets: Vec<Cell> = chart.targets().iter().collect();
    (0..shots.min(targets.len())).map(|_| targets.swap_remove(chance.below(targets.len()))).collect()
}
