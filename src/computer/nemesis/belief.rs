//! Where the ships are likely to be, given the prior and the answers so far.
//!
//! Each hit is on exactly one ship, but away from the hits the ships are taken not to crowd each other. That
//! is quick for any weights, and close enough.

use super::contact::Surroundings;
use super::cover::{Claims, Cover, Hits};
use super::place::Place;
use super::prior::{Prior, Theory};
use crate::engine::{Cell, CellSet, Chart, ShipKind};

/// Each open hit doubles the work.
const MOST_OPEN_HITS: usize = 12;

pub(super) struct Belief<'a> {
    /// By cell, the chance of a ship.
    pub odds: Vec<f64>,
    /// The unhit places of the smallest ships afloat, each with the chance that one is there.
    pub quarry: Vec<(&'a Place, f64)>,
}

impl<'a> Belief<'a> {
    /// `None` if the open hits are too many, or no theory explains the answers.
    pub(super) fn new(prior: &'a Prior, chart: &Chart) -> Option<Self> {
        let open_hits: Vec<Cell> = chart.open_hits().iter().collect();
        if open_hits.len() > MOST_OPEN_HITS {
            return None;
        }
        let mut fleet = squadrons(prior, chart, &open_hits);
        let total: f64 = prior.theories.iter().map(|theory| weigh(theory, &mut fleet, open_hits.len())).sum();
        if !total.is_normal() {
            return None;
        }
        fleet.retain(|squadron| squadron.is_afloat);
        let length = |squadron: &Squadron| chart.rules().ship(squadron.kind).shape.len();
        let smallest = fleet.iter().map(length).min()?;
        let mut belief = Self { odds: vec![0.0; chart.size().area()], quarry: Vec::new() };
        for squadron in &fleet {
            for spot in &squadron.spots {
                let (place, odds) = (&prior.places[squadron.kind.index()][spot.place], spot.weight / total);
                place.add(odds, &mut belief.odds);
                if length(squadron) == smallest && squadron.claims[spot.claim] == 0 {
                    belief.quarry.push((place, odds));
                }
            }
        }
        Some(belief)
    }
}

/// The ships afloat of one kind, or one wreck.
struct Squadron {
    kind: ShipKind,
    count: usize,
    is_afloat: bool,
    spots: Vec<Spot>,
    /// The different sets of open hits that its spots cover.
    claims: Vec<Hits>,
}

/// A place that agrees with the answers.
struct Spot {
    /// Among its kind's [`Prior::places`].
    place: usize,
    /// Among [`Squadron::claims`].
    claim: usize,
    /// For how it touches other ships.
    liking: f64,
    /// Of the layouts with a ship here, over the theories weighed so far.
    weight: f64,
}

fn squadrons(prior: &Prior, chart: &Chart, open_hits: &[Cell]) -> Vec<Squadron> {
    let (rules, hits, targets) = (chart.rules(), chart.hits(), chart.targets());
    let around_hits = Surroundings::of(hits);
    let near_hits = rules.berth(&hits);
    let squadron = |kind: ShipKind, count, is_afloat, fits: &dyn Fn(&CellSet) -> bool| {
        let mut squadron = Squadron { kind, count, is_afloat, spots: Vec::new(), claims: Vec::new() };
        for (place, Place { cells, .. }) in prior.places[kind.index()].iter().enumerate() {
            if !fits(cells) {
                continue;
            }
            let mut claim: Hits = 0;
            let mut touch = around_hits.touch(cells);
            if cells.intersects(&near_hits) {
                if rules.berth(cells).intersects(&(hits - *cells)) {
                    continue;
                }
                touch = Surroundings::of(hits - *cells).touch(cells);
                claim = open_hits.iter().fold(0, |claim, &hit| claim << 1 | Hits::from(cells.contains(hit)));
            }
            if !squadron.claims.contains(&claim) {
                squadron.claims.push(claim);
            }
            let claim = squadron.claims.iter().take_while(|&&other| other != claim).count();
            squadron.spots.push(Spot { place, claim, liking: prior.contact.liking(touch), weight: 0.0 });
        }
        squadron
    };
    let mut fleet = Vec::new();
    for wreck in chart.wrecks() {
        fleet.push(squadron(wreck.kind, 1, false, &|cells| wreck.placements.contains(cells)));
    }
    for kind in rules.ship_types().iter().map(|ship| ship.kind).filter(|&kind| chart.afloat(kind) > 0) {
        let room = targets | (chart.open_hits() - chart.hits_on_others(kind));
        let fits = |cells: &CellSet| cells.is_subset(&room) && cells.intersects(&targets);
        fleet.push(squadron(kind, chart.afloat(kind), true, &fits));
    }
    fleet
}

/// Adds a theory's weight to every spot, and returns its weight in all: its trust, times the chance that it
/// gives these answers.
fn weigh(theory: &Theory, fleet: &mut [Squadron], hit_count: usize) -> f64 {
    let chance = |kind: ShipKind, spot: &Spot| theory.chances[kind.index()][spot.place] * spot.liking;
    let mut claims: Vec<Claims> = Vec::new();
    for squadron in &*fleet {
        let mut weights: Claims = squadron.claims.iter().map(|&hits| (hits, 0.0)).collect();
        for spot in &squadron.spots {
            weights[spot.claim].1 += chance(squadron.kind, spot);
        }
        claims.push(weights);
    }
    let ships: Vec<&Claims> =
        fleet.iter().zip(&claims).flat_map(|(squadron, claims)| vec![claims; squadron.count]).collect();
    let cover = Cover::new(&ships, hit_count);
    let mut first_ship = 0;
    for squadron in fleet {
        // Ships of one kind have the same support, so the first stands for all.
        let (support, scale) = (&cover.support[first_ship], theory.trust * squadron.count as f64);
        for spot in &mut squadron.spots {
            spot.weight += scale * chance(squadron.kind, spot) * support[spot.claim];
        }
        first_ship += squadron.count;
    }
    theory.trust * cover.total
}
