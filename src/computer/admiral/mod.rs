//! Admiral: fires by the odds, with an eye on the hunt for the smallest ship, and plays its best shots out
//! once the layouts are few.

mod endgame;
mod evaluator;
mod pattern;

use self::endgame::Endgame;
use self::evaluator::Evaluator;
use super::captain;
use crate::engine::{Cell, Chart, SeededRng};
use crate::odds::Odds;

/// The endgame starts at this many layouts.
const MAX_LAYOUTS: usize = 1000;
/// The number of shots that the endgame plays out.
const CANDIDATES: usize = 10;

pub(super) fn choose(chart: &Chart, shots: usize, rng: &mut SeededRng) -> Vec<Cell> {
    let Ok(odds) = Odds::of(chart) else { return captain::choose(chart, shots, rng) };
    let Some(evaluator) = Evaluator::new(chart, &odds) else { return captain::choose(chart, shots, rng) };
    let candidates = match evaluator.finishing_shots().len() {
        0 => CANDIDATES,
        finishing => finishing.min(CANDIDATES),
    };
    let mut volley = Vec::new();
    while volley.len() < shots {
        let ranked = evaluator.rank(volley.iter().copied().collect(), rng);
        let searched = if shots == 1 { search(chart, &odds, &ranked, candidates) } else { None };
        let Some(cell) = searched.or(ranked.first().copied()) else { break };
        volley.push(cell);
    }
    volley
}

/// The best of the first `candidates` in `ranked`, found by playing each out. `None` if the layouts are too
/// many, or a certain hit makes it needless.
fn search(chart: &Chart, odds: &Odds, ranked: &[Cell], candidates: usize) -> Option<Cell> {
    if odds.layouts()? > MAX_LAYOUTS as u128 || odds.at(odds.best()?) == 1.0 {
        return None;
    }
    let possible = &ranked[..ranked.partition_point(|&cell| odds.at(cell) > 0.0)];
    Endgame::new(chart, possible, MAX_LAYOUTS)?.best_shot(candidates)
}
