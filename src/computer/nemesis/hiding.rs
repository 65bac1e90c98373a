//! Lays a fleet where the player is expected to fire late. The less predictable the player is, the more
//! random the fleet.

use super::habits::Habits;
use super::known_styles;
use super::place::Place;
use super::style::Style;
use crate::engine::{CellSet, SeededRng};

/// The steps of preference that a place loses for its cells' mean earliness. More would itself be a habit to
/// learn.
const EARLINESS_PENALTY: f64 = 360.0;
/// What the weight of a larger ship's place is multiplied by for each cell that its wreck would clear. Where
/// ships may not touch, a wreck clears the water around it, and so gives away the smallest ships.
const CLEARED_CELL_FACTOR: f64 = 0.25;
const TRIES: usize = 50;

/// Lays a fleet. Returns `None` if every try left no room for the last ships.
pub(super) fn hide(habits: &Habits, rng: &mut SeededRng) -> Option<Vec<CellSet>> {
    let size = habits.size;
    let places = Place::all(&habits.rules, size);
    let earliness = habits.next_shots();
    let mut weights = Vec::new();
    for ship in habits.rules.ship_types() {
        let penalty = EARLINESS_PENALTY / ship.shape.len() as f64;
        let preference =
            |cell| known_styles::usual_preference(cell, size) - penalty * earliness[size.index(cell)];
        weights.push(Style::new(size.cells().map(preference)).cell_weights());
    }
    (0..TRIES).find_map(|_| lay(habits, &places, &weights, rng))
}

/// Tries once to lay a fleet, a ship at a time. `places` and the cells' `weights` are by kind of ship.
fn lay(
    habits: &Habits,
    places: &[Vec<Place>],
    weights: &[Vec<f64>],
    rng: &mut SeededRng,
) -> Option<Vec<CellSet>> {
    let rules = &habits.rules;
    let smallest = rules.ship_types().iter().map(|ship| ship.shape.len()).min()?;
    let mut free = rules.water(habits.size);
    let mut fleet = Vec::new();
    for kind in rules.fleet() {
        let options = places[kind.index()].iter().filter(|place| place.cells.is_subset(&free)).map(|place| {
            let mut weight = place.product(&weights[kind.index()]);
            if place.cells.len() > smallest {
                let cleared = (rules.exclusion_zone(&place.cells) & free) - place.cells;
                weight *= cleared.iter().map(|_| CLEARED_CELL_FACTOR).product::<f64>();
            }
            (place.cells, weight)
        });
        let ship = draw(options, rng)?;
        free = free - rules.exclusion_zone(&ship);
        fleet.push(ship);
    }
    Some(fleet)
}

/// Draws one of `options`, in proportion to its weight.
fn draw(options: impl Iterator<Item = (CellSet, f64)>, rng: &mut SeededRng) -> Option<CellSet> {
    let mut total = 0.0;
    let mut drawn = None;
    for (option, weight) in options {
        total += weight;
        if total * rng.fraction() <= weight {
            drawn = Some(option);
        }
    }
    drawn
}
