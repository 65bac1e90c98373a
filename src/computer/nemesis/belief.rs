//! Where the ships are likely to be, given the prior and the answers so far.
//!
//! Each hit is put on exactly one ship. Away from the hits the ships are first taken to ignore each other, and
//! then moved out of each other's way. That is quick for any weights, and nearly as good as counting layouts.

use super::assignment::{HitAssignment, WeightedHitSets};
use super::place::Place;
use super::prior::{Hypothesis, Prior};
use super::ship_group::{Candidate, ShipGroup};
use crate::computer::presumption::presume_down_to;
use crate::computer::search_pattern::SearchPattern;
use crate::engine::{Cell, CellSet, Chart, Size};

/// The most open hits that a belief is worked out for. Each one doubles the work.
const MAX_OPEN_HITS: usize = 12;
/// How much of another ship's chance of being in the way counts at each cell. Not all of it, since a ship that is
/// in the way at one cell often is at the next too.
const CROWDING: f64 = 0.7;
const PATTERN_ROUNDS: usize = 24;

/// The posterior odds of a ship on each cell.
pub(super) struct Belief<'a> {
    size: Size,
    /// By cell, the chance of a ship afloat.
    odds: Vec<f64>,
    /// The unhit places of the smallest ships afloat, each with the chance that one is there.
    smallest: Vec<(&'a Place, f64)>,
}

impl<'a> Belief<'a> {
    /// Works out the odds. Returns `None` if the fleet is sunk, the open hits are too many, or no hypothesis
    /// explains the answers.
    pub(super) fn new(prior: &'a Prior, chart: &Chart) -> Option<Self> {
        let chart = &presume_down_to(chart, MAX_OPEN_HITS);
        let open_hits = chart.open_hits().len();
        if open_hits > MAX_OPEN_HITS {
            return None;
        }
        let mut fleet = ShipGroup::afloat(prior, chart);
        let afloat = fleet.len();
        fleet.extend(ShipGroup::wrecks(prior, chart));
        let total: f64 =
            prior.hypotheses.iter().map(|hypothesis| weigh(hypothesis, &mut fleet, open_hits)).sum();
        if !total.is_normal() {
            return None;
        }
        fleet.truncate(afloat);
        for candidate in fleet.iter_mut().flat_map(|group| &mut group.candidates) {
            candidate.odds /= total;
        }
        apply_crowding(&mut fleet, chart);

        let length = |group: &ShipGroup| chart.rules().ship(group.kind).shape.len();
        let min_length = fleet.iter().map(length).min()?;
        let mut belief =
            Self { size: chart.size(), odds: vec![0.0; chart.size().area()], smallest: Vec::new() };
        for group in &fleet {
            for candidate in &group.candidates {
                candidate.place.add(candidate.odds, &mut belief.odds);
                if length(group) == min_length && group.hit_sets[candidate.hit_set] == 0 {
                    belief.smallest.push((candidate.place, candidate.odds));
                }
            }
        }
        Some(belief)
    }

    pub(super) fn odds(&self, cell: Cell) -> f64 {
        self.odds[self.size.index(cell)]
    }

    /// Roughly, the chance that one of the smallest ships afloat is still unhit.
    pub(super) fn chance_smallest_is_unhit(&self) -> f64 {
        self.smallest.iter().map(|(_, odds)| odds).sum::<f64>().min(1.0)
    }

    /// The search pattern for those places of the smallest ships that a volley at `aimed_at` would miss.
    pub(super) fn search_pattern(&self, aimed_at: CellSet) -> SearchPattern {
        let missed: Vec<_> =
            self.smallest.iter().filter(|(place, _)| !place.cells.intersects(&aimed_at)).collect();
        let total = missed.iter().map(|(_, odds)| odds).sum::<f64>().max(f64::MIN_POSITIVE);
        SearchPattern::solve(&vec![1.0; self.size.area()], PATTERN_ROUNDS, |gaps| {
            let mut by_cell = vec![0.0; gaps.len()];
            for (place, odds) in &missed {
                place.add((odds / total) as f32 * place.product(gaps), &mut by_cell);
            }
            by_cell
        })
    }
}

/// Adds a hypothesis's weight to the odds of every candidate, and returns its weight in all: its trust, times
/// the chance that it gives these answers.
fn weigh(hypothesis: &Hypothesis, fleet: &mut [ShipGroup], open_hits: usize) -> f64 {
    let chance = |chances: &[f64], candidate: &Candidate| chances[candidate.number] * candidate.factor;
    let mut ships: Vec<WeightedHitSets> = Vec::new();
    for group in &*fleet {
        let weights =
            group.sum_by_hit_set(|candidate| chance(&hypothesis.chances[group.kind.index()], candidate));
        let hit_sets = group.hit_sets.iter().copied().zip(weights).collect();
        ships.resize(ships.len() + group.count, hit_sets);
    }
    let assignment = HitAssignment::new(&ships, open_hits);
    let mut first_ship = 0;
    for group in fleet {
        // Ships of one kind have the same support, so the first stands for all.
        let support = &assignment.support[first_ship];
        let scale = hypothesis.trust * group.count as f64;
        for candidate in &mut group.candidates {
            candidate.odds += scale
                * chance(&hypothesis.chances[group.kind.index()], candidate)
                * support[candidate.hit_set];
        }
        first_ship += group.count;
    }
    hypothesis.trust * assignment.total
}

/// Moves each group's odds away from where the other ships are likely to be. The total for each set of hits
/// stays the same.
fn apply_crowding(fleet: &mut [ShipGroup], chart: &Chart) {
    let blocking: Vec<(usize, Vec<f64>)> =
        fleet.iter().map(|group| (group.count, blocking_chances(group, chart))).collect();
    for (own, group) in fleet.iter_mut().enumerate() {
        let mut room = vec![1.0; chart.size().area()];
        for (other, (count, blocked)) in blocking.iter().enumerate() {
            let others = if other == own { count - 1 } else { *count };
            for _ in 0..others {
                for (room, chance) in room.iter_mut().zip(blocked) {
                    *room *= 1.0 - CROWDING * chance;
                }
            }
        }
        let before = group.sum_by_hit_set(|candidate| candidate.odds);
        for candidate in &mut group.candidates {
            candidate.odds *= candidate.place.product(&room);
        }
        let after = group.sum_by_hit_set(|candidate| candidate.odds);
        for candidate in &mut group.candidates {
            candidate.odds *= before[candidate.hit_set] / after[candidate.hit_set].max(f64::MIN_POSITIVE);
        }
    }
}

/// For each target, the chance that a given ship of the group keeps other ships off it.
fn blocking_chances(group: &ShipGroup, chart: &Chart) -> Vec<f64> {
    let size = chart.size();
    let targets = chart.targets();
    let mut blocked = vec![0.0; size.area()];
    for candidate in &group.candidates {
        for cell in (chart.rules().exclusion_zone(&candidate.place.cells) & targets).iter() {
            blocked[size.index(cell)] += candidate.odds / group.count as f64;
        }
    }
    blocked
}
