//! Whether to fire a weapon, which one, and where.
//!
//! Above Cadet, a level says how many single shots each order is worth. It fires the order that gains most for the
//! turns that it takes, or saves up if that order costs more charges than it has.

mod hunt;
#[cfg(test)]
mod tests;

use self::hunt::Hunt;
use super::placements::ShipPlacements;
use super::presumption::with_presumed_wrecks;
use crate::engine::{Cell, CellSet, Chart, Loadout, MAX_CHARGES, Order, Pattern, SeededRng, Weapon};

/// The share of a weapon's gain that counts for each charge still to be earned. Meanwhile the weapon may be lost,
/// or the game may end.
const PATIENCE: f64 = 0.9;
/// The least gain, in shots for each turn, that charges are spent on while more can be saved.
const MIN_GAIN: f64 = 0.2;
/// The most that noise adds to a gain, as a share of it. It breaks ties.
const NOISE: f64 = 1e-6;

/// Cadet's order: it thinks of any weapon, and fires it anywhere if it can.
pub(super) fn at_random(chart: &Chart, loadout: &Loadout, rng: &mut SeededRng) -> Option<Order> {
    let weapon = chart.rules().weapon(*rng.pick(&loadout.weapons)?);
    if weapon.cost > loadout.charges {
        return None;
    }
    let orders: Vec<Order> = weapon.orders(chart).map(|(order, _)| order).collect();
    rng.pick(&orders).copied()
}

/// Captain's order: it finishes a wounded ship with single shots, and otherwise covers the most cells where a ship
/// still fits.
pub(super) fn by_room(chart: &Chart, loadout: &Loadout, rng: &mut SeededRng) -> Option<Order> {
    let fleet = ShipPlacements::all(&with_presumed_wrecks(chart));
    if fleet.iter().any(|ship| !ship.wounded.is_empty()) {
        return None;
    }
    let room = fleet.iter().flat_map(|ship| &ship.unhit).fold(CellSet::EMPTY, |room, &cells| room | cells);
    best(chart, loadout, rng, |_, cells| cells.iter().filter(|&&cell| room.contains(cell)).count() as f64)
}

/// The order of a level that has `odds` for each cell, in reading order.
pub(super) fn by_odds(chart: &Chart, loadout: &Loadout, odds: &[f64], rng: &mut SeededRng) -> Option<Order> {
    let hunt = Hunt::new(chart, odds);
    let best_shot = chart.targets().iter().map(|cell| hunt.value(&[cell], false)).fold(0.0, f64::max);
    if best_shot == 0.0 {
        return None;
    }
    best(chart, loadout, rng, |weapon, cells| hunt.value(cells, weapon.pattern == Pattern::Run) / best_shot)
}

/// The order to fire now, if any. `worth` is the number of single shots that a weapon's targets are as good as.
fn best(
    chart: &Chart,
    loadout: &Loadout,
    rng: &mut SeededRng,
    worth: impl Fn(&Weapon, &[Cell]) -> f64,
) -> Option<Order> {
    let mut best_gain = if loadout.charges < MAX_CHARGES { MIN_GAIN } else { 0.0 };
    let mut best_order = None;
    for weapon in loadout.weapons.iter().map(|&kind| chart.rules().weapon(kind)) {
        let discount: f64 = (loadout.charges..weapon.cost).map(|_| PATIENCE).product();
        // A weapon takes a turn to earn each charge, and one to fire.
        let turns = (weapon.cost + 1) as f64;
        for (order, cells) in weapon.orders(chart) {
            let gain = (worth(weapon, &cells) - 1.0) / turns * discount * (1.0 + NOISE * rng.fraction());
            if gain > best_gain {
                best_gain = gain;
                best_order = (weapon.cost <= loadout.charges).then_some(order);
            }
        }
    }
    best_order
}
