//! What each target is worth: its odds now, and what a miss there does for the hunt to come.
//!
//! Most games end in a hunt for the smallest ship, the quarry. So a cell gets a bonus for the quarry's
//! placements on it, and for its part in the [`Net`] that catches them all. The weights were tuned on Classic.

use super::net;
use crate::computer::hideouts::{Hideouts, around_wounds, loose_hits};
use crate::computer::net::Net;
use crate::computer::presumption::with_presumed_wrecks;
use crate::engine::{Cell, CellSet, Chart, SeededRng, Shape};
use crate::odds::Odds;

/// The shares of the bonus that go to [`Net::catch`] and [`Net::part`].
struct Weights {
    catch: f64,
    part: f64,
}

const WHILE_HUNTING: Weights = Weights { catch: 0.75, part: 1.0 };
const WHILE_FOLLOWING_UP: Weights = Weights { catch: 0.6, part: 0.8 };
/// The bonus grows with the best odds on offer up to here, so that it never outbids a good lead.
const MOST_BONUS: f64 = 0.2;
/// Above any other worth: a certain hit costs nothing, and its answer is free.
const CERTAIN: f64 = 1e9;
/// Chance adds up to this share to each worth: enough to vary the first shot, and later only to break ties.
const OPENING_BLUR: f64 = 0.1;
const TIE_BLUR: f64 = 1e-6;
/// How much likelier a placement is for each hit that it explains.
const ODDS_PER_HIT: f64 = 30.0;

pub(super) struct Appraiser<'a> {
    chart: &'a Chart,
    odds: &'a Odds,
    quarry: &'a Shape,
    /// Where it can lie unhit.
    water: CellSet,
    /// For each cell, the chance that no wounded ship is on it.
    vacant: Vec<f32>,
    weights: Weights,
    bonus: f64,
}

impl<'a> Appraiser<'a> {
    /// `None` if the fleet is sunk.
    pub(super) fn new(chart: &'a Chart, odds: &'a Odds) -> Option<Self> {
        let (rules, size) = (chart.rules(), chart.size());
        let presumed = with_presumed_wrecks(chart);
        let afloat = rules.ship_types().iter().filter(|ship| presumed.afloat(ship.kind) > 0);
        let quarry = &afloat.min_by_key(|ship| ship.shape.len())?.shape;
        let water = chart.targets() - rules.exclusion_zone(&chart.hits());
        let bonus = odds.at(odds.best()?).min(MOST_BONUS);
        let hits = loose_hits(&presumed);
        let (vacant, weights, bonus) = if hits.is_empty() {
            (vec![1.0; size.area()], WHILE_HUNTING, bonus)
        } else {
            let vacant = size.cells().map(|cell| 1.0 - odds.at(cell) as f32).collect();
            (vacant, WHILE_FOLLOWING_UP, bonus * chance_still_hidden(&presumed, quarry, hits))
        };
        Some(Self { chart, odds, quarry, water, vacant, weights, bonus })
    }

    /// The targets that go on with a wounded ship.
    pub(super) fn finishing_shots(&self) -> CellSet {
        around_wounds(self.chart).iter().filter(|&cell| self.odds.at(cell) > 0.0).collect()
    }

    /// The targets outside `aimed_at`, the most promising first, and those that hold no ship last. A volley
    /// starts with a finishing shot if there is one.
    pub(super) fn rank(&self, aimed_at: CellSet, chance: &mut SeededRng) -> Vec<Cell> {
        let net = net::weave(self.quarry, self.water - aimed_at, self.chart.size(), &self.vacant);
        let is_opening = self.chart.shots().is_empty() && aimed_at.is_empty();
        let blur = if is_opening { OPENING_BLUR } else { TIE_BLUR };
        let blurred =
            |cell| (cell, self.worth(cell, &net) * (1.0 + blur * chance.below(1000) as f64 / 1000.0));
        let mut ranked: Vec<(Cell, f64)> = (self.chart.targets() - aimed_at).iter().map(blurred).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        if aimed_at.is_empty() {
            let finishing = self.finishing_shots();
            ranked.sort_by_key(|&(cell, _)| !finishing.contains(cell));
        }
        ranked.into_iter().map(|(cell, _)| cell).collect()
    }

    fn worth(&self, cell: Cell, net: &Net) -> f64 {
        let index = self.chart.size().index(cell);
        let (catch, part) = (f64::from(net.catch[index]), f64::from(net.part[index]));
        match self.odds.at(cell) {
            0.0 => 0.0,
            1.0 => CERTAIN,
            odds => odds + self.bonus * (self.weights.catch * catch + self.weights.part * part),
        }
    }
}

/// Roughly, the chance that a ship of the quarry's shape is still unhit, if `hits` are on one ship.
fn chance_still_hidden(chart: &Chart, quarry: &Shape, hits: CellSet) -> f64 {
    let afloat = chart.rules().ship_types().iter().filter(|ship| chart.afloat(ship.kind) > 0);
    // `powi` may round differently from one platform to the next.
    let weight = |cells: &CellSet| (*cells & hits).iter().map(|_| ODDS_PER_HIT).product::<f64>();
    let (mut quarries, mut quarry_is_hit, mut any_is_hit) = (0.0, 0.0, f64::MIN_POSITIVE);
    for (ship, places) in afloat.zip(Hideouts::all(chart)) {
        let count = chart.afloat(ship.kind) as f64;
        // A ship with nowhere else to be all but settles it.
        let elsewhere = (places.unhit.len() as f64).max(0.01);
        let is_hit = count * places.wounded.iter().map(weight).sum::<f64>() / elsewhere;
        any_is_hit += is_hit;
        if ship.shape == *quarry {
            quarries += count;
            quarry_is_hit += is_hit;
        }
    }
    (quarries - quarry_is_hit / any_is_hit).min(1.0)
}
