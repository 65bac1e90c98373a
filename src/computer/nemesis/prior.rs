//! What Nemesis expects of one game before the first shot: the dossier, worked out for every place.

use super::contact::ContactHabit;
use super::place::Place;
use super::{Dossier, known_styles, style};
use crate::engine::{Rules, SeededRng, Size, Stream};

/// The most that noise takes off the weight of each cell in a game, as a share of it, so that no fleet is
/// always safe.
const NOISE: f64 = 0.24;

/// The chance of every place for every ship, under each style in a dossier.
pub(super) struct Prior {
    /// Every place for each kind of ship.
    pub places: Vec<Vec<Place>>,
    pub hypotheses: Vec<Hypothesis>,
    pub contact: ContactHabit,
}

/// The hypothesis that the fleet was laid in one style.
pub(super) struct Hypothesis {
    pub trust: f64,
    /// By kind of ship, the chance of each of its [`Prior::places`].
    pub chances: Vec<Vec<f64>>,
}

impl Prior {
    /// Works out the prior. A dossier that is empty, or does not fit the board, is replaced by the one for a
    /// stranger.
    pub(super) fn new(rules: &Rules, size: Size, dossier: &Dossier, seed: u64) -> Self {
        let stranger;
        let dossier = if dossier.hunches.is_empty() || dossier.check(size).is_err() {
            stranger = Dossier::new(known_styles::for_stranger(size).into_iter(), ContactHabit::default());
            &stranger
        } else {
            dossier
        };
        let mut rng = SeededRng::new(seed, Stream::Sampling, 1);
        let noise: Vec<f64> = size.cells().map(|_| 1.0 - NOISE * rng.fraction()).collect();
        let places = Place::all(rules, size);
        let hypotheses = dossier.hunches.iter().map(|hunch| {
            let weights: Vec<f64> =
                hunch.style.cell_weights().iter().zip(&noise).map(|(weight, noise)| weight * noise).collect();
            let chances = places.iter().map(|places| style::chances(places.iter(), &weights)).collect();
            Hypothesis { trust: hunch.trust.into(), chances }
        });
        Self { hypotheses: hypotheses.collect(), places, contact: dossier.contact }
    }
}
