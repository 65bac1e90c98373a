//! Lays a fleet where the player fires late, but not where Nemesis has just been.

use super::contact::{Surroundings, Touch};
use super::memory::Habits;
use super::place::Place;
use super::style::Style;
use super::{fraction, repertoire};
use crate::engine::{CellSet, Chance};

const GREED: f64 = 40.0;
const RESTLESS: f64 = 10.0;
const OUTWARD: f64 = 1.0;
const FIRE_DOUBT: f64 = 3.0;
/// A wounded ship draws fire to its neighbours.
const SIDE_BY_SIDE: f64 = 0.1;
const TRIES: usize = 50;

pub(super) fn hide(habits: &Habits, chance: &mut Chance) -> Option<Vec<CellSet>> {
    let size = habits.size;
    let liking = |cell| {
        OUTWARD * repertoire::people(cell, size)
            - GREED * habits.fired_early.mean(cell, 0.25, FIRE_DOUBT)
            - RESTLESS * habits.own_haunts.mean(cell, 0.0, 0.1)
    };
    let weights = Style::new(size.cells().map(liking)).cell_weights();
    let places = Place::all(&habits.rules, size);
    (0..TRIES).find_map(|_| lay(habits, &places, &weights, chance))
}

/// `None` if the first ships leave no room for a later one.
fn lay(habits: &Habits, places: &[Vec<Place>], weights: &[f64], chance: &mut Chance) -> Option<Vec<CellSet>> {
    let mut fleet = Vec::new();
    let mut laid = CellSet::EMPTY;
    for kind in habits.rules.fleet() {
        let (taken, surroundings) = (habits.rules.berth(&laid), Surroundings::of(laid));
        let mut total = 0.0;
        let mut chosen = None;
        for place in places[kind.index()].iter().filter(|place| !place.cells.intersects(&taken)) {
            let company = if surroundings.touch(&place.cells) == Touch::Side { SIDE_BY_SIDE } else { 1.0 };
            let weight = place.product(weights) * company;
            total += weight;
            if total * fraction(chance) <= weight {
                chosen = Some(place.cells);
            }
        }
        laid |= chosen?;
        fleet.push(chosen?);
    }
    Some(fleet)
}
