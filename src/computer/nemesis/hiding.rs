//! Lays a fleet where the player is expected to fire late. The less they can be foreseen, the more it is left
//! to chance.

use super::habits::Habits;
use super::place::Place;
use super::repertoire;
use super::style::Style;
use crate::engine::{CellSet, SeededRng};

/// The steps of liking that a place loses for its cells' mean earliness. More would itself be a habit to learn.
const CAUTION: f64 = 360.0;
/// Where ships may not touch, a wreck clears the water around it, and so gives away the smallest ships. Each cell
/// that a larger ship would clear multiplies its liking for a place by this.
const THRIFT: f64 = 0.25;
const TRIES: usize = 50;

/// `None` if every try left no room for the last ships.
pub(super) fn hide(habits: &Habits, chance: &mut SeededRng) -> Option<Vec<CellSet>> {
    let size = habits.size;
    let (places, earliness) = (Place::all(&habits.rules, size), habits.next_shots());
    let mut weights = Vec::new();
    for ship in habits.rules.ship_types() {
        let caution = CAUTION / ship.shape.len() as f64;
        let liking = |cell| repertoire::people(cell, size) - caution * earliness[size.index(cell)];
        weights.push(Style::new(size.cells().map(liking)).cell_weights());
    }
    (0..TRIES).find_map(|_| lay(habits, &places, &weights, chance))
}

/// `places` and the cells' `weights` are by kind of ship.
fn lay(
    habits: &Habits,
    places: &[Vec<Place>],
    weights: &[Vec<f64>],
    chance: &mut SeededRng,
) -> Option<Vec<CellSet>> {
    let rules = &habits.rules;
    let smallest = rules.ship_types().iter().map(|ship| ship.shape.len()).min()?;
    let mut free = CellSet::full(habits.size);
    let mut fleet = Vec::new();
    for kind in rules.fleet() {
        let options = places[kind.index()].iter().filter(|place| place.cells.is_subset(&free)).map(|place| {
            let mut weight = place.product(&weights[kind.index()]);
            if place.cells.len() > smallest {
                let cleared = (rules.exclusion_zone(&place.cells) & free) - place.cells;
                weight *= cleared.iter().map(|_| THRIFT).product::<f64>();
            }
            (place.cells, weight)
        });
        let ship = draw(options, chance)?;
        free = free - rules.exclusion_zone(&ship);
        fleet.push(ship);
    }
    Some(fleet)
}

/// One of `options`, in proportion to its weight.
fn draw(options: impl Iterator<Item = (CellSet, f64)>, chance: &mut SeededRng) -> Option<CellSet> {
    let mut total = 0.0;
    let mut drawn = None;
    for (option, weight) in options {
        total += weight;
        if total * chance.fraction() <= weight {
            drawn = Some(option);
        }
    }
    drawn
}
