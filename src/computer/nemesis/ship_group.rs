//! The places that the answers so far leave to each ship.

use super::assignment::HitSet;
use super::contact::Surroundings;
use super::place::Place;
use super::prior::Prior;
use crate::computer::captain::beside;
use crate::engine::{Cell, CellSet, Chart, ShipKind};

/// What a place's weight is multiplied by for each of its cells that is one of the [`nooks`]. Few places
/// cross a nook, so by the odds alone it is always searched last, and is the best place to hide.
const NOOK_FACTOR: f64 = 1.2;

/// The ships afloat of one kind, or one wreck.
pub(super) struct ShipGroup<'a> {
    pub kind: ShipKind,
    pub count: usize,
    pub candidates: Vec<Candidate<'a>>,
    /// The different sets of open hits that its candidates cover.
    pub hit_sets: Vec<HitSet>,
}

/// A place that agrees with the answers.
pub(super) struct Candidate<'a> {
    pub place: &'a Place,
    /// The index of the place among its kind's [`Prior::places`].
    pub number: usize,
    /// The hits that it covers, as an index into [`ShipGroup::hit_sets`].
    pub hit_set: usize,
    /// What its prior chance is multiplied by, for the way that it touches other ships and for its nooks.
    pub factor: f64,
    /// The chance that a ship of the group is here, once the belief has been worked out.
    pub odds: f64,
}

impl<'a> ShipGroup<'a> {
    /// A group for each kind of ship afloat.
    pub(super) fn afloat(prior: &'a Prior, chart: &Chart) -> Vec<Self> {
        let targets = chart.targets();
        let may_be_dead = !chart.rules().announces_sinkings();
        let kinds = chart.rules().ship_types().iter().map(|ship| ship.kind);
        let group = |kind| {
            let room = targets | (chart.open_hits() - chart.hits_on_others(kind));
            let fits =
                |cells: &CellSet| cells.is_subset(&room) && (may_be_dead || cells.intersects(&targets));
            Self::new(prior, chart, kind, chart.afloat(kind), fits)
        };
        kinds.filter(|&kind| chart.afloat(kind) > 0).map(group).collect()
    }

    /// A group for each wreck.
    pub(super) fn wrecks(prior: &'a Prior, chart: &Chart) -> Vec<Self> {
        chart
            .wrecks()
            .iter()
            .map(|wreck| Self::new(prior, chart, wreck.kind, 1, |cells| wreck.placements.contains(cells)))
            .collect()
    }

    /// A group whose candidates are the places that `fits` accepts, and that keep a legal distance from other
    /// ships' hits.
    fn new(
        prior: &'a Prior,
        chart: &Chart,
        kind: ShipKind,
        count: usize,
        fits: impl Fn(&CellSet) -> bool,
    ) -> Self {
        let hits = chart.hits();
        let open_hits: Vec<Cell> = chart.open_hits().iter().collect();
        let around_hits = Surroundings::of(hits);
        let near_hits = chart.rules().exclusion_zone(&hits);
        let nooks = nooks(chart);
        let mut group = Self { kind, count, candidates: Vec::new(), hit_sets: Vec::new() };
        for (number, place) in prior.places[kind.index()].iter().enumerate() {
            let cells = &place.cells;
            if !fits(cells) {
                continue;
            }
            let (covered, touch) = if !cells.intersects(&near_hits) {
                (0, around_hits.touch(cells))
            } else if chart.rules().exclusion_zone(cells).intersects(&(hits - *cells)) {
                continue;
            } else {
                let covered =
                    open_hits.iter().fold(0, |bits, &hit| bits << 1 | HitSet::from(cells.contains(hit)));
                (covered, Surroundings::of(hits - *cells).touch(cells))
            };
            let hit_set = group.index_of_hit_set(covered);
            let mut factor = prior.contact.factor(touch);
            if cells.intersects(&nooks) {
                factor *= (*cells & nooks).iter().map(|_| NOOK_FACTOR).product::<f64>();
            }
            group.candidates.push(Candidate { place, number, hit_set, factor, odds: 0.0 });
        }
        group
    }

    /// The index of `hits` in [`Self::hit_sets`], to which it is added if it is new.
    fn index_of_hit_set(&mut self, hits: HitSet) -> usize {
        if let Some(known) = self.hit_sets.iter().position(|&hit_set| hit_set == hits) {
            return known;
        }
        self.hit_sets.push(hits);
        self.hit_sets.len() - 1
    }

    /// For each set of hits, the sum of `value` over the candidates that cover it.
    pub(super) fn sum_by_hit_set(&self, value: impl Fn(&Candidate) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.hit_sets.len()];
        for candidate in &self.candidates {
            sums[candidate.hit_set] += value(candidate);
        }
        sums
    }
}

/// The cells beside a wreck that are walled in on two sides or more, by wrecks, land and the board's edges.
fn nooks(chart: &Chart) -> CellSet {
    let water = chart.rules().water(chart.size());
    let sunk = chart.hits() - chart.open_hits();
    let walled = |down, right| water - (water - sunk).reached_by(down, right);
    let below = walled(1, 0);
    let above = walled(-1, 0);
    let right = walled(0, 1);
    let left = walled(0, -1);
    beside(sunk) & ((above & below) | (left & right) | ((above | below) & (left | right)))
}
