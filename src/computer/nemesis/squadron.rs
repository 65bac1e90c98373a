//! The places that the answers so far leave to each ship.

use super::contact::Surroundings;
use super::cover::Hits;
use super::place::Place;
use super::prior::Prior;
use crate::computer::captain::beside;
use crate::engine::{Cell, CellSet, Chart, ShipKind};

/// Few places cross a nook, so by the odds alone it is always searched last, and is the best place to hide.
const LIKING_FOR_NOOKS: f64 = 1.2;

/// The ships afloat of one kind, or one wreck.
pub(super) struct Squadron<'a> {
    pub kind: ShipKind,
    pub count: usize,
    pub spots: Vec<Spot<'a>>,
    /// The different sets of open hits that its spots cover.
    pub claims: Vec<Hits>,
}

/// A place that agrees with the answers.
pub(super) struct Spot<'a> {
    pub place: &'a Place,
    /// Where that comes among its kind's [`Prior::places`].
    pub number: usize,
    /// Where the hits that it covers come among [`Squadron::claims`].
    pub claim: usize,
    /// The player's liking for the way that it touches other ships, and for its nooks.
    pub liking: f64,
    /// The chance that one of the squadron is here, once the belief has been worked out.
    pub odds: f64,
}

impl<'a> Squadron<'a> {
    pub(super) fn afloat(prior: &'a Prior, chart: &Chart) -> Vec<Self> {
        let targets = chart.targets();
        let may_be_dead = !chart.rules().announces_sinkings();
        let kinds = chart.rules().ship_types().iter().map(|ship| ship.kind);
        let squadron = |kind| {
            let room = targets | (chart.open_hits() - chart.hits_on_others(kind));
            let fits =
                |cells: &CellSet| cells.is_subset(&room) && (may_be_dead || cells.intersects(&targets));
            Self::new(prior, chart, kind, chart.afloat(kind), fits)
        };
        kinds.filter(|&kind| chart.afloat(kind) > 0).map(squadron).collect()
    }

    pub(super) fn wrecks(prior: &'a Prior, chart: &Chart) -> Vec<Self> {
        (chart.wrecks().iter())
            .map(|wreck| Self::new(prior, chart, wreck.kind, 1, |cells| wreck.placements.contains(cells)))
            .collect()
    }

    fn new(
        prior: &'a Prior,
        chart: &Chart,
        kind: ShipKind,
        count: usize,
        fits: impl Fn(&CellSet) -> bool,
    ) -> Self {
        let hits = chart.hits();
        let open_hits: Vec<Cell> = chart.open_hits().iter().collect();
        let (around_hits, near_hits) = (Surroundings::of(hits), chart.rules().exclusion_zone(&hits));
        let nooks = nooks(chart);
        let mut squadron = Self { kind, count, spots: Vec::new(), claims: Vec::new() };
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
                    open_hits.iter().fold(0, |bits, &hit| bits << 1 | Hits::from(cells.contains(hit)));
                (covered, Surroundings::of(hits - *cells).touch(cells))
            };
            let claim = squadron.claim(covered);
            let mut liking = prior.contact.liking(touch);
            if cells.intersects(&nooks) {
                liking *= (*cells & nooks).iter().map(|_| LIKING_FOR_NOOKS).product::<f64>();
            }
            squadron.spots.push(Spot { place, number, claim, liking, odds: 0.0 });
        }
        squadron
    }

    /// Where `hits` comes among the claims, which it joins if it is new.
    fn claim(&mut self, hits: Hits) -> usize {
        if let Some(known) = self.claims.iter().position(|&claim| claim == hits) {
            return known;
        }
        self.claims.push(hits);
        self.claims.len() - 1
    }

    /// For each claim, the sum of `value` over its spots.
    pub(super) fn sum_by_claim(&self, value: impl Fn(&Spot) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.claims.len()];
        for spot in &self.spots {
            sums[spot.claim] += value(spot);
        }
        sums
    }
}

/// The cells beside a wreck that are walled in on two sides or more, by wrecks and the board's edges.
fn nooks(chart: &Chart) -> CellSet {
    let (board, sunk) = (CellSet::full(chart.size()), chart.hits() - chart.open_hits());
    let [below, above, right, left] = [(1, 0), (-1, 0), (0, 1), (0, -1)]
        .map(|(down, right)| board - (board - sunk).reached_by(down, right));
    beside(sunk) & ((above & below) | (left & right) | ((above | below) & (left | right)))
}
