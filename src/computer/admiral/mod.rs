//! Admiral: fires by the odds, with an eye on the hunt for the smallest ship, and plays its best shots out
//! once the layouts are few.

mod appraiser;
mod endgame;
mod net;

use self::appraiser::Appraiser;
use self::endgame::Endgame;
use super::captain;
use crate::engine::{Cell, Chart, SeededRng};
use crate::odds::Odds;

/// The endgame starts at this many layouts, and plays out this many shots.
const MOST_LAYOUTS: usize = 1000;
const CANDIDATES: usize = 10;

pub(super) fn choose(chart: &Chart, shots: usize, chance: &mut SeededRng) -> Vec<Cell> {
    let Ok(odds) = Odds::of(chart) else { return captain::choose(chart, shots, chance) };
    let Some(appraiser) = Appraiser::new(chart, &odds) else { return captain::choose(chart, shots, chance) };
    let candidates = match appraiser.finishing_shots().len() {
        0 => CANDIDATES,
        finishing => finishing.min(CANDIDATES),
    };
    let mut volley = Vec::new();
    while volley.len() < shots {
        let ranked = appraiser.rank(volley.iter().copied().collect(), chance);
        let searched = if shots == 1 { search(chart, &odds, &ranked, candidates) } else { None };
        let Some(cell) = searched.or(ranked.first().copied()) else { break };
        volley.push(cell);
    }
    volley
}

/// The best of the first `candidates` by playing out. `None` if the layouts are too many, or a certain hit makes
/// it needless.
fn search(chart: &Chart, odds: &Odds, ranked: &[Cell], candidates: usize) -> Option<Cell> {
    if odds.layouts()? > MOST_LAYOUTS as u128 || odds.at(odds.best()?) == 1.0 {
        return None;
    }
    let possible = &ranked[..ranked.partition_point(|&cell| odds.at(cell) > 0.0)];
    Endgame::new(chart, possible, MOST_LAYOUTS)?.best_shot(candidates)
}
