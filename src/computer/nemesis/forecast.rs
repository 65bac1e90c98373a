//! Ridge regression, which forecasts a map of the next game as a weighted sum of features: maps that are known
//! before it.
//!
//! The weights are those that would have done best in past games, by least squares. So one method finds out
//! whether a player stays put or moves on, and whether they answer what Nemesis did.

/// What a game's weight is multiplied by after each later game.
const DECAY: f64 = 0.98;
/// The ridge penalty. It pulls the weights toward 0, as firmly as this many games in which no feature was of
/// use.
const RIDGE: f64 = 1.0;
const ROUNDS_OF_FIT: usize = 40;

/// A map by cell, scaled to a mean of 0 and a standard deviation of 1, unless it is flat.
pub(super) struct Feature(pub Vec<f64>);

impl Feature {
    pub(super) fn new(map: &[f64]) -> Self {
        let mean = map.iter().sum::<f64>() / map.len() as f64;
        let deviations: Vec<f64> = map.iter().map(|value| value - mean).collect();
        // The floor keeps rounding errors in a flat map from being blown up.
        let spread = mean_product(&deviations, &deviations).sqrt().max(1e-9);
        Self(deviations.iter().map(|deviation| deviation / spread).collect())
    }
}

/// A linear model, with a term for each feature. It must always be given the same kinds of feature, in the
/// same order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Forecast(Vec<Term>);

/// One feature's weight, and the sums that it is fitted from.
#[derive(Clone, Debug, PartialEq)]
struct Term {
    weight: f64,
    /// The decayed sum of this feature's mean product with each feature.
    with_features: Vec<f64>,
    /// The same sum for its product with the outcome.
    with_outcome: f64,
}

impl Forecast {
    /// By cell, how far above or below its mean the map is expected to be.
    pub(super) fn predict(&self, features: &[Feature], area: usize) -> Vec<f64> {
        let at = |index: usize| {
            self.0.iter().zip(features).map(|(term, feature)| term.weight * feature.0[index]).sum()
        };
        (0..area).map(at).collect()
    }

    /// Adds a game whose map was `outcome`, and fits the weights again.
    pub(super) fn learn(&mut self, features: &[Feature], outcome: &[f64]) {
        let terms = &mut self.0;
        let blank = Term { weight: 0.0, with_features: vec![0.0; features.len()], with_outcome: 0.0 };
        terms.resize(features.len(), blank);
        for (term, feature) in terms.iter_mut().zip(features) {
            term.with_outcome = DECAY * term.with_outcome + mean_product(&feature.0, outcome);
            for (agreement, other) in term.with_features.iter_mut().zip(features) {
                *agreement = DECAY * *agreement + mean_product(&feature.0, &other.0);
            }
        }
        // Gauss and Seidel's method: each weight in turn takes up what the others leave unexplained.
        for _ in 0..ROUNDS_OF_FIT {
            for index in 0..features.len() {
                let term = &terms[index];
                let explained: f64 =
                    terms.iter().zip(&term.with_features).map(|(other, with)| other.weight * with).sum();
                let unexplained = term.with_outcome - explained - RIDGE * term.weight;
                terms[index].weight += unexplained / (term.with_features[index] + RIDGE);
            }
        }
    }
}

fn mean_product(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>() / a.len() as f64
}
