//! Forecasts a map of the next game as a weighted sum of clues: maps that are known before it.
//!
//! The weights are those that would have done best in past games, by least squares. So one method finds out
//! whether a player stays put or moves on, and whether they answer what Nemesis did.

/// What is left of a game's weight after the next.
const KEPT: f64 = 0.98;
/// Pulls the weights toward 0, as firmly as this many games in which no clue was of use.
const DOUBT: f64 = 1.0;
const ROUNDS_OF_FIT: usize = 40;

/// A map by cell, with a mean of 0 and a spread of 1, unless it is flat.
pub(super) struct Clue(pub Vec<f64>);

impl Clue {
    pub(super) fn new(map: &[f64]) -> Self {
        let mean = map.iter().sum::<f64>() / map.len() as f64;
        let deviations: Vec<f64> = map.iter().map(|value| value - mean).collect();
        // The floor keeps rounding errors in a flat map from being blown up.
        let spread = mean_product(&deviations, &deviations).sqrt().max(1e-9);
        Self(deviations.iter().map(|deviation| deviation / spread).collect())
    }
}

/// It must always be given the same kinds of clue, in the same order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Forecast(Vec<Term>);

#[derive(Clone, Debug, PartialEq)]
struct Term {
    weight: f64,
    /// How far this clue has agreed with each clue, and with the outcome.
    with_clues: Vec<f64>,
    with_outcome: f64,
}

impl Forecast {
    /// By cell, how far above or below its mean the map is expected to be.
    pub(super) fn predict(&self, clues: &[Clue], area: usize) -> Vec<f64> {
        let at =
            |index: usize| self.0.iter().zip(clues).map(|(term, clue)| term.weight * clue.0[index]).sum();
        (0..area).map(at).collect()
    }

    pub(super) fn learn(&mut self, clues: &[Clue], outcome: &[f64]) {
        let terms = &mut self.0;
        terms
            .resize(clues.len(), Term { weight: 0.0, with_clues: vec![0.0; clues.len()], with_outcome: 0.0 });
        for (term, clue) in terms.iter_mut().zip(clues) {
            term.with_outcome = KEPT * term.with_outcome + mean_product(&clue.0, outcome);
            for (agreement, other) in term.with_clues.iter_mut().zip(clues) {
                *agreement = KEPT * *agreement + mean_product(&clue.0, &other.0);
            }
        }
        // Gauss and Seidel's method: each weight in turn takes up what the others leave unexplained.
        for index in (0..ROUNDS_OF_FIT).flat_map(|_| 0..clues.len()) {
            let term = &terms[index];
            let explained: f64 =
                terms.iter().zip(&term.with_clues).map(|(other, with)| other.weight * with).sum();
            let unexplained = term.with_outcome - explained - DOUBT * term.weight;
            terms[index].weight += unexplained / (term.with_clues[index] + DOUBT);
        }
    }
}

fn mean_product(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>() / a.len() as f64
}
