//! A style of hiding: a weight for each cell. A ship takes a place in proportion to the product of its
//! cells' weights.

use std::iter;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::place::Place;
use crate::engine::{CellSet, Rules, Size};

/// The letters that a cell's weight is written as. Each stands for [`STEP`] times less than the one before.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const STEP: f64 = 1.09;
/// The chance that a ship ignores the style, and lies anywhere.
const STRAY_CHANCE: f64 = 0.05;

/// A style of hiding. For each cell in reading order, it holds how many steps its weight is below the
/// highest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Style(Vec<u8>);

impl Style {
    /// Makes a style from the preference for each cell, in steps.
    pub(super) fn new(preferences: impl Iterator<Item = f64>) -> Self {
        let preferences: Vec<f64> = preferences.collect();
        let best = preferences.iter().copied().fold(f64::MIN, f64::max);
        let last = LETTERS.len() as u8 - 1;
        Self(preferences.iter().map(|preference| ((best - preference).round() as u8).min(last)).collect())
    }

    /// The style that hides on `cells`, and hardly anywhere else.
    pub(super) fn keeping_to(cells: CellSet, size: Size) -> Self {
        Self::new(size.cells().map(|cell| if cells.contains(cell) { LETTERS.len() as f64 } else { 0.0 }))
    }

    pub(super) fn area(&self) -> usize {
        self.0.len()
    }

    pub(super) fn cell_weights(&self) -> Vec<f64> {
        let weight_by_steps: Vec<f64> =
            iter::successors(Some(1.0), |weight| Some(weight / STEP)).take(LETTERS.len()).collect();
        self.0.iter().map(|&steps| weight_by_steps[usize::from(steps)]).collect()
    }

    /// The chance that this style lays `fleet`, one ship after another. `places` are by kind of ship.
    pub(super) fn likelihood(&self, fleet: &[Place], rules: &Rules, places: &[Vec<Place>]) -> f64 {
        let weights = self.cell_weights();
        let mut taken = CellSet::EMPTY;
        let mut likelihood = 1.0;
        for (kind, ship) in rules.fleet().zip(fleet) {
            let free = places[kind.index()].iter().filter(|place| !place.cells.intersects(&taken));
            let others = free.filter(|place| place.cells != ship.cells);
            // The ship's own place goes last, where its chance is read.
            let chances = chances(others.chain([ship]), &weights);
            likelihood *= chances[chances.len() - 1];
            taken |= rules.exclusion_zone(&ship.cells);
        }
        likelihood
    }
}

/// The chance that a ship takes each of `places`, given the `weights` of the cells.
pub(super) fn chances<'a>(places: impl Iterator<Item = &'a Place>, weights: &[f64]) -> Vec<f64> {
    let products: Vec<f64> = places.map(|place| place.product(weights)).collect();
    let scale = (1.0 - STRAY_CHANCE) / products.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let anywhere = STRAY_CHANCE / products.len() as f64;
    products.into_iter().map(|product| product * scale + anywhere).collect()
}

impl TryFrom<String> for Style {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let steps = |byte| LETTERS.iter().position(|&letter| letter == byte).map(|steps| steps as u8);
        let steps: Option<Vec<u8>> = text.bytes().map(steps).collect();
        steps.map(Self).context("a style of hiding may hold only the letters a to z and A to Z")
    }
}

impl From<Style> for String {
    fn from(style: Style) -> Self {
        style.0.iter().map(|&steps| char::from(LETTERS[usize::from(steps)])).collect()
    }
}
