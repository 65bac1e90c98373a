//! Captain: hunts on a checkerboard and follows up hits, as a careful person would.

use std::cmp::Ordering;

use super::hideouts::Hideouts;
use crate::engine::{Cell, CellSet, Chance, Chart};

pub(super) fn choose(chart: &Chart, shots: usize, chance: &mut Chance) -> Vec<Cell> {
    let mut fleet = Hideouts::all(chart);
    let mut targets = chart.targets();
    let mut volley = Vec::new();
    while volley.len() < shots {
        let plans = [follow_up(&fleet, chart.hits()), hunt(&fleet), targets];
        let plan = plans.into_iter().map(|cells| cells & targets).find(|cells| !cells.is_empty());
        let Some(cell) = plan.and_then(|cells| cells.iter().nth(chance.below(cells.len()))) else { break };
        fleet.iter_mut().for_each(|ship| ship.rule_out(cell));
        targets = targets - CellSet::from_iter([cell]);
        volley.push(cell);
    }
    volley
}

/// The cells that extend the most hits that one ship could explain. When a row of hits turns out to be
/// several ships side by side, no ship fits along it any more, and the search turns across it by itself.
fn follow_up(fleet: &[Hideouts], hits: CellSet) -> CellSet {
    let wounds = fleet.iter().flat_map(|ship| &ship.wounded).map(|&cells| (cells, cells & hits));
    let most = wounds.clone().map(|(_, struck)| struck.len()).max();
    wounds
        .filter(|(_, struck)| Some(struck.len()) == most)
        .fold(CellSet::EMPTY, |next, (cells, struck)| next | (cells & beside(struck)))
}

/// The cells that share a side with one of `cells`.
pub(super) fn beside(cells: CellSet) -> CellSet {
    cells.reached_by(0, 1) | cells.reached_by(0, -1) | cells.reached_by(1, 0) | cells.reached_by(-1, 0)
}

/// One colour of the checkerboard, wherever a ship still fits. Ships of one cell have no colour to be caught
/// on, so they are left for last.
fn hunt(fleet: &[Hideouts]) -> CellSet {
    let places = fleet.iter().flat_map(|ship| &ship.unhit).filter(|cells| cells.len() > 1);
    let room = places.fold(CellSet::EMPTY, |room, &cells| room | cells);
    let dark: CellSet = room.iter().filter(|cell| (cell.row() + cell.column()) % 2 == 0).collect();
    let light = room - dark;
    // The colour with less left to search is the one that earlier shots were on.
    match dark.len().cmp(&light.len()) {
        Ordering::Less => dark,
        Ordering::Equal => room,
        Ordering::Greater => light,
    }
}
