//! A style of hiding: a weight for each cell. A ship takes a place in proportion to the product of its
//! cells' weights.

use std::iter;

use serde::{Deserialize, Serialize};

use super::place::Place;
use crate::engine::{CellSet, Rules, Size};

/// A cell's weight is written as one of these. Each stands for [`STEP`] times less than the one before.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const STEP: f64 = 1.09;
/// The chance that a ship ignores the style, and lies anywhere.
const ASTRAY: f64 = 0.05;

/// For each cell in reading order, how many steps its weight is below the highest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Style(Vec<u8>);

impl Style {
    /// From each cell's liking, in steps.
    pub(super) fn new(likings: impl Iterator<Item = f64>) -> Self {
        let likings: Vec<f64> = likings.collect();
        let best = likings.iter().copied().fold(f64::MIN, f64::max);
        let last = LETTERS.len() as u8 - 1;
        Self(likings.iter().map(|liking| ((best - liking).round() as u8).min(last)).collect())
    }

    /// On these cells, and hardly anywhere else.
    pub(super) fn keeping_to(cells: CellSet, size: Size) -> Self {
        Self::new(size.cells().map(|cell| if cells.contains(cell) { LETTERS.len() as f64 } else { 0.0 }))
    }

    pub(super) fn area(&self) -> usize {
        self.0.len()
    }

    pub(super) fn cell_weights(&self) -> Vec<f64> {
        let ladder: Vec<f64> =
            iter::successors(Some(1.0), |weight| Some(weight / STEP)).take(LETTERS.len()).collect();
        self.0.iter().map(|&steps| ladder[usize::from(steps)]).collect()
    }

    /// The chance that this style lays `fleet`, one ship after another. `places` are by kind of ship.
    pub(super) fn likelihood(&self, fleet: &[Place], rules: &Rules, places: &[Vec<Place>]) -> f64 {
        let weights = self.cell_weights();
        let mut taken = CellSet::EMPTY;
        let mut likelihood = 1.0;
        for (kind, ship) in rules.fleet().zip(fleet) {
            let free = places[kind.index()].iter().filter(|place| !place.cells.intersects(&taken));
            let chances = chances(free.filter(|place| place.cells != ship.cells).chain([ship]), &weights);
            likelihood *= chances[chances.len() - 1];
            taken |= rules.exclusion_zone(&ship.cells);
        }
        likelihood
    }
}

/// The chance that a ship takes each of `places`, given the `weights` of the cells.
pub(super) fn chances<'a>(places: impl Iterator<Item = &'a Place>, weights: &[f64]) -> Vec<f64> {
    let products: Vec<f64> = places.map(|place| place.product(weights)).collect();
    let scale = (1.0 - ASTRAY) / products.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let anywhere = ASTRAY / products.len() as f64;
    products.into_iter().map(|product| product * scale + anywhere).collect()
}

impl TryFrom<String> for Style {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let steps = |byte| LETTERS.iter().position(|&letter| letter == byte).map(|steps| steps as u8);
        let steps: Option<Vec<u8>> = text.bytes().map(steps).collect();
        steps.map(Self).ok_or("a style of hiding may hold only the letters a to z and A to Z")
    }
}

impl From<Style> for String {
    fn from(style: Style) -> Self {
        style.0.iter().map(|&steps| char::from(LETTERS[usize::from(steps)])).collect()
    }
}
