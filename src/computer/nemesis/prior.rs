//! What Nemesis expects of one game before the first shot: the dossier, worked out for every place.

use super::contact::ContactHabit;
use super::place::Place;
use super::{Dossier, repertoire, style};
use crate::engine::{Rules, SeededRng, Size, Stream};

/// In each game, chance takes up to this share off the weight of each cell, so that no fleet is always safe.
const WHIM: f64 = 0.24;

pub(super) struct Prior {
    /// By kind of ship.
    pub places: Vec<Vec<Place>>,
    pub theories: Vec<Theory>,
    pub contact: ContactHabit,
}

/// That the fleet was laid in one style.
pub(super) struct Theory {
    pub trust: f64,
    /// By kind of ship, the chance of each of its [`Prior::places`].
    pub chances: Vec<Vec<f64>>,
}

impl Prior {
    pub(super) fn new(rules: &Rules, size: Size, dossier: &Dossier, seed: u64) -> Self {
        let stranger;
        let dossier = if dossier.hunches.is_empty() || dossier.check(size).is_err() {
            stranger = Dossier::new(repertoire::for_stranger(size).into_iter(), ContactHabit::default());
            &stranger
        } else {
            dossier
        };
        let mut chance = SeededRng::new(seed, Stream::Sampling, 1);
        let whims: Vec<f64> = size.cells().map(|_| 1.0 - WHIM * chance.fraction()).collect();
        let places = Place::all(rules, size);
        let theories = dossier.hunches.iter().map(|hunch| {
            let weights: Vec<f64> =
                hunch.style.cell_weights().iter().zip(&whims).map(|(weight, whim)| weight * whim).collect();
            let chances = places.iter().map(|places| style::chances(places.iter(), &weights)).collect();
            Theory { trust: hunch.trust.into(), chances }
        });
        Self { theories: theories.collect(), places, contact: dossier.contact }
    }
}
