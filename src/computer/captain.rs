//! Captain: hunts on a checkerboard and follows up hits, as a careful person would.

use std::cmp::Ordering;

use super::hideouts::Hideouts;
use super::presumption::with_presumed_wrecks;
use crate::engine::{Cell, CellSet, Chart, SeededRng};

pub(super) fn choose(chart: &Chart, shots: usize, chance: &mut SeededRng) -> Vec<Cell> {
    let mut volley = Vec::new();
    aim(&with_presumed_wrecks(chart), &mut volley, shots, chance);
    // Only a wrong presumption leaves a ship that the first search has no shot for.
    aim(chart, &mut volley, shots, chance);
    let mut rest = chart.targets() - volley.iter().copied().collect();
    while volley.len() < shots
        && let Some(cell) = pick(rest, chance)
    {
        rest = rest - CellSet::from_iter([cell]);
        volley.push(cell);
    }
    volley
}

/// Adds to `volley` until it has its `shots`, or `chart` gives no more leads.
fn aim(chart: &Chart, volley: &mut Vec<Cell>, shots: usize, chance: &mut SeededRng) {
    if volley.len() == shots {
        return;
    }
    let mut fleet = Hideouts::all(chart);
    for &cell in &*volley {
        fleet.iter_mut().for_each(|ship| ship.rule_out(cell));
    }
    while volley.len() < shots {
        let plans = [follow_up(&fleet, chart.hits()), hunt(&fleet), comb(&fleet, chart)];
        let Some(cell) = plans.into_iter().find_map(|cells| pick(cells & chart.targets(), chance)) else {
            break;
        };
        fleet.iter_mut().for_each(|ship| ship.rule_out(cell));
        volley.push(cell);
    }
}

/// Wherever a ship of one cell could be. Where sinkings are announced, the chart itself rules out the rest.
fn comb(fleet: &[Hideouts], chart: &Chart) -> CellSet {
    if chart.rules().announces_sinkings() {
        return CellSet::EMPTY;
    }
    fleet.iter().flat_map(|ship| &ship.unhit).fold(CellSet::EMPTY, |room, &cells| room | cells)
}

fn pick(cells: CellSet, chance: &mut SeededRng) -> Option<Cell> {
    if cells.is_empty() { None } else { cells.iter().nth(chance.below(cells.len())) }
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
