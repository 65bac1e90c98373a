//! Where the ships are likely to be, given the prior and the answers so far.
//!
//! Each hit is put on exactly one ship. Away from the hits the ships are first taken to ignore each other, and
//! then moved out of each other's way. That is quick for any weights, and nearly as good as counting layouts.

use super::cover::{Claims, Cover};
use super::place::Place;
use super::prior::{Prior, Theory};
use super::squadron::{Spot, Squadron};
use crate::computer::net::Net;
use crate::computer::presumption::presume_down_to;
use crate::engine::{Cell, CellSet, Chart, Size};

/// Each open hit doubles the work.
const MOST_OPEN_HITS: usize = 12;
/// How much of another ship's chance of being in the way counts at each cell. Not all of it, since a ship that is
/// in the way at one cell often is at the next too.
const CROWDING: f64 = 0.7;
const NET_ROUNDS: usize = 24;

pub(super) struct Belief<'a> {
    size: Size,
    /// By cell, the chance of a ship afloat.
    odds: Vec<f64>,
    /// The unhit places of the smallest ships afloat, each with the chance that one is there.
    quarry: Vec<(&'a Place, f64)>,
}

impl<'a> Belief<'a> {
    /// `None` if the fleet is sunk, the open hits are too many, or no theory explains the answers.
    pub(super) fn new(prior: &'a Prior, chart: &Chart) -> Option<Self> {
        let chart = &presume_down_to(chart, MOST_OPEN_HITS);
        let open_hits = chart.open_hits().len();
        if open_hits > MOST_OPEN_HITS {
            return None;
        }
        let mut fleet = Squadron::afloat(prior, chart);
        let afloat = fleet.len();
        fleet.extend(Squadron::wrecks(prior, chart));
        let total: f64 = prior.theories.iter().map(|theory| weigh(theory, &mut fleet, open_hits)).sum();
        if !total.is_normal() {
            return None;
        }
        fleet.truncate(afloat);
        for spot in fleet.iter_mut().flat_map(|squadron| &mut squadron.spots) {
            spot.odds /= total;
        }
        make_room(&mut fleet, chart);

        let length = |squadron: &Squadron| chart.rules().ship(squadron.kind).shape.len();
        let smallest = fleet.iter().map(length).min()?;
        let mut belief =
            Self { size: chart.size(), odds: vec![0.0; chart.size().area()], quarry: Vec::new() };
        for squadron in &fleet {
            for spot in &squadron.spots {
                spot.place.add(spot.odds, &mut belief.odds);
                if length(squadron) == smallest && squadron.claims[spot.claim] == 0 {
                    belief.quarry.push((spot.place, spot.odds));
                }
            }
        }
        Some(belief)
    }

    pub(super) fn odds(&self, cell: Cell) -> f64 {
        self.odds[self.size.index(cell)]
    }

    pub(super) fn chance_of_unhit_quarry(&self) -> f64 {
        self.quarry.iter().map(|(_, odds)| odds).sum::<f64>().min(1.0)
    }

    /// For the quarry's places that a volley at `aimed_at` would miss.
    pub(super) fn net(&self, aimed_at: CellSet) -> Net {
        let missed: Vec<_> =
            self.quarry.iter().filter(|(place, _)| !place.cells.intersects(&aimed_at)).collect();
        let total = missed.iter().map(|(_, odds)| odds).sum::<f64>().max(f64::MIN_POSITIVE);
        Net::weave(&vec![1.0; self.size.area()], NET_ROUNDS, |gaps| {
            let mut by_cell = vec![0.0; gaps.len()];
            for (place, odds) in &missed {
                place.add((odds / total) as f32 * place.product(gaps), &mut by_cell);
            }
            by_cell
        })
    }
}

/// Adds a theory's weight to the odds of every spot, and returns its weight in all: its trust, times the chance
/// that it gives these answers.
fn weigh(theory: &Theory, fleet: &mut [Squadron], open_hits: usize) -> f64 {
    let chance = |chances: &[f64], spot: &Spot| chances[spot.number] * spot.liking;
    let mut ships: Vec<Claims> = Vec::new();
    for squadron in &*fleet {
        let weights = squadron.sum_by_claim(|spot| chance(&theory.chances[squadron.kind.index()], spot));
        let claims = squadron.claims.iter().copied().zip(weights).collect();
        ships.resize(ships.len() + squadron.count, claims);
    }
    let cover = Cover::new(&ships, open_hits);
    let mut first_ship = 0;
    for squadron in fleet {
        // Ships of one kind have the same support, so the first stands for all.
        let (support, scale) = (&cover.support[first_ship], theory.trust * squadron.count as f64);
        for spot in &mut squadron.spots {
            spot.odds += scale * chance(&theory.chances[squadron.kind.index()], spot) * support[spot.claim];
        }
        first_ship += squadron.count;
    }
    theory.trust * cover.total
}

/// Moves each squadron's odds away from where the other ships are likely to be. Its hits stay its own.
fn make_room(fleet: &mut [Squadron], chart: &Chart) {
    let shadows: Vec<(usize, Vec<f64>)> =
        fleet.iter().map(|squadron| (squadron.count, shadow(squadron, chart))).collect();
    for (own, squadron) in fleet.iter_mut().enumerate() {
        let mut room = vec![1.0; chart.size().area()];
        for (other, (count, shadow)) in shadows.iter().enumerate() {
            let others = if other == own { count - 1 } else { *count };
            for _ in 0..others {
                for (room, shade) in room.iter_mut().zip(shadow) {
                    *room *= 1.0 - CROWDING * shade;
                }
            }
        }
        let before = squadron.sum_by_claim(|spot| spot.odds);
        for spot in &mut squadron.spots {
            spot.odds *= spot.place.product(&room);
        }
        let after = squadron.sum_by_claim(|spot| spot.odds);
        for spot in &mut squadron.spots {
            spot.odds *= before[spot.claim] / after[spot.claim].max(f64::MIN_POSITIVE);
        }
    }
}

/// For each target, the chance that a given ship of the squadron keeps other ships off it.
fn shadow(squadron: &Squadron, chart: &Chart) -> Vec<f64> {
    let (size, targets) = (chart.size(), chart.targets());
    let mut shadow = vec![0.0; size.area()];
    for spot in &squadron.spots {
        for cell in (chart.rules().exclusion_zone(&spot.place.cells) & targets).iter() {
            shadow[size.index(cell)] += spot.odds / squadron.count as f64;
        }
    }
    shadow
}
