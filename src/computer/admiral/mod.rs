//! Admiral: fires by the odds, and plays its best shots out once the layouts are few.

mod endgame;

use self::endgame::Endgame;
use super::captain;
use crate::engine::{Cell, Chance, Chart};
use crate::odds::Odds;

const MOST_LAYOUTS: usize = 1000;
const CANDIDATES: usize = 10;

pub(super) fn choose(chart: &Chart, shots: usize, chance: &mut Chance) -> Vec<Cell> {
    let Ok(odds) = Odds::of(chart) else { return captain::choose(chart, shots, chance) };
    let blur = if chart.shots().is_empty() { 0.3 } else { 1e-9 };
    let score = |cell| odds.at(cell) * (1.0 + blur * chance.below(1000) as f64 / 1000.0);
    let mut scored: Vec<(Cell, f64)> =
        chart.targets().iter().zip(chart.targets().iter().map(score)).collect();
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    let ranked: Vec<Cell> = scored.into_iter().map(|(cell, _)| cell).collect();
    if shots == 1 && odds.layouts().is_some_and(|layouts| layouts <= MOST_LAYOUTS as u128) {
        let possible = &ranked[..ranked.partition_point(|&cell| odds.at(cell) > 0.0)];
        let endgame = Endgame::new(chart, possible, MOST_LAYOUTS);
        if let Some(cell) = endgame.and_then(|endgame| endgame.best_shot(CANDIDATES)) {
            return vec![cell];
        }
    }
    ranked.into_iter().take(shots).collect()
}
