//! A score for each target: its odds now, and what a miss there does for the hunt to come.
//!
//! Most games end in a hunt for the smallest ship. So a cell gets a bonus for that ship's placements on it,
//! and for belonging to the [`SearchPattern`] that covers them all. The weights were tuned on Classic.

use super::pattern;
use crate::computer::placements::{ShipPlacements, around_wounds, loose_hits};
use crate::computer::presumption::with_presumed_wrecks;
use crate::computer::search_pattern::SearchPattern;
use crate::engine::{Cell, CellSet, Chart, SeededRng, Shape};
use crate::odds::Odds;

/// The shares of the bonus that go to [`SearchPattern::coverage`] and [`SearchPattern::membership`].
struct Weights {
    coverage: f64,
    membership: f64,
}

const WHILE_HUNTING: Weights = Weights { coverage: 0.75, membership: 1.0 };
const WHILE_FOLLOWING_UP: Weights = Weights { coverage: 0.6, membership: 0.8 };
/// The cap on the bonus, which otherwise grows with the best odds. It keeps a likely hit ahead of the hunt.
const MAX_BONUS: f64 = 0.2;
/// The score of a certain hit. It is above any other, since such a shot costs nothing and its answer is free.
const CERTAIN: f64 = 1e9;
/// The most that noise adds to a score, as a share of it: enough to vary the first shot, and later only to
/// break ties.
const OPENING_NOISE: f64 = 0.1;
const TIE_NOISE: f64 = 1e-6;
/// How much likelier a placement is for each hit that it explains.
const ODDS_PER_HIT: f64 = 30.0;

/// Scores and ranks the targets of one chart.
pub(super) struct Evaluator<'a> {
    chart: &'a Chart,
    odds: &'a Odds,
    /// The shape of the smallest ship afloat.
    smallest: &'a Shape,
    /// The cells where that ship can lie unhit.
    water: CellSet,
    /// For each cell, the chance that no wounded ship is on it.
    vacant: Vec<f32>,
    weights: Weights,
    /// What the weighted coverage and membership of a cell are multiplied by.
    bonus: f64,
}

impl<'a> Evaluator<'a> {
    /// Returns `None` if the fleet is sunk.
    pub(super) fn new(chart: &'a Chart, odds: &'a Odds) -> Option<Self> {
        let rules = chart.rules();
        let size = chart.size();
        let presumed = with_presumed_wrecks(chart);
        let afloat = rules.ship_types().iter().filter(|ship| presumed.afloat(ship.kind) > 0);
        let smallest = &afloat.min_by_key(|ship| ship.shape.len())?.shape;
        let water = chart.targets() - rules.exclusion_zone(&chart.hits());
        let mut bonus = odds.at(odds.best()?).min(MAX_BONUS);
        let hits = loose_hits(&presumed);
        let mut vacant = vec![1.0; size.area()];
        let mut weights = WHILE_HUNTING;
        if !hits.is_empty() {
            vacant = size.cells().map(|cell| 1.0 - odds.at(cell) as f32).collect();
            weights = WHILE_FOLLOWING_UP;
            bonus *= chance_still_hidden(&presumed, smallest, hits);
        }
        Some(Self { chart, odds, smallest, water, vacant, weights, bonus })
    }

    /// The targets that may hold the rest of a wounded ship, where ships may not touch.
    pub(super) fn finishing_shots(&self) -> CellSet {
        around_wounds(self.chart).iter().filter(|&cell| self.odds.at(cell) > 0.0).collect()
    }

    /// The targets outside `aimed_at`, the most promising first, and those that hold no ship last. A volley
    /// starts with a finishing shot if there is one.
    pub(super) fn rank(&self, aimed_at: CellSet, rng: &mut SeededRng) -> Vec<Cell> {
        let pattern =
            pattern::for_ship(self.smallest, self.water - aimed_at, self.chart.size(), &self.vacant);
        let is_opening = self.chart.shots().is_empty() && aimed_at.is_empty();
        let max_noise = if is_opening { OPENING_NOISE } else { TIE_NOISE };
        let scored = |cell| {
            let noise = max_noise * rng.below(1000) as f64 / 1000.0;
            (cell, self.score(cell, &pattern) * (1.0 + noise))
        };
        let mut ranked: Vec<(Cell, f64)> = (self.chart.targets() - aimed_at).iter().map(scored).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        if aimed_at.is_empty() {
            let finishing = self.finishing_shots();
            ranked.sort_by_key(|&(cell, _)| !finishing.contains(cell));
        }
        ranked.into_iter().map(|(cell, _)| cell).collect()
    }

    fn score(&self, cell: Cell, pattern: &SearchPattern) -> f64 {
        let index = self.chart.size().index(cell);
        let coverage = f64::from(pattern.coverage[index]);
        let membership = f64::from(pattern.membership[index]);
        match self.odds.at(cell) {
            0.0 => 0.0,
            1.0 => CERTAIN,
            odds => {
                odds + self.bonus * (self.weights.coverage * coverage + self.weights.membership * membership)
            }
        }
    }
}

/// Roughly, the chance that a ship of the `smallest` shape is still unhit, if `hits` are on one ship.
fn chance_still_hidden(chart: &Chart, smallest: &Shape, hits: CellSet) -> f64 {
    let afloat = chart.rules().ship_types().iter().filter(|ship| chart.afloat(ship.kind) > 0);
    // `powi` may round differently from one platform to the next.
    let weight = |cells: &CellSet| (*cells & hits).iter().map(|_| ODDS_PER_HIT).product::<f64>();
    let mut smallest_count = 0.0;
    let mut smallest_is_hit = 0.0;
    let mut any_is_hit = f64::MIN_POSITIVE;
    for (ship, places) in afloat.zip(ShipPlacements::all(chart)) {
        let count = chart.afloat(ship.kind) as f64;
        // A ship with no unhit placement left is almost surely the one that was hit.
        let elsewhere = (places.unhit.len() as f64).max(0.01);
        let is_hit = count * places.wounded.iter().map(weight).sum::<f64>() / elsewhere;
        any_is_hit += is_hit;
        if ship.shape == *smallest {
            smallest_count += count;
            smallest_is_hit += is_hit;
        }
    }
    (smallest_count - smallest_is_hit / any_is_hit).min(1.0)
}
