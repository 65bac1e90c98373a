//! Captain: hunts on a checkerboard and follows up hits, as a careful person would.

use std::cmp::Ordering;

use super::placements::ShipPlacements;
use super::presumption::with_presumed_wrecks;
use crate::engine::{Cell, CellSet, Chart, SeededRng};

pub(super) fn choose(chart: &Chart, shots: usize, rng: &mut SeededRng) -> Vec<Cell> {
    let mut volley = Vec::new();
    aim(&with_presumed_wrecks(chart), &mut volley, shots, rng);
    // Only a wrong presumption leaves a ship that the first search has no shot for.
    aim(chart, &mut volley, shots, rng);
    let mut rest = chart.targets() - volley.iter().copied().collect();
    while volley.len() < shots
        && let Some(cell) = pick(rest, rng)
    {
        rest = rest - CellSet::from_iter([cell]);
        volley.push(cell);
    }
    volley
}

/// Adds to `volley` until it has its `shots`, or `chart` gives no more leads.
fn aim(chart: &Chart, volley: &mut Vec<Cell>, shots: usize, rng: &mut SeededRng) {
    if volley.len() == shots {
        return;
    }
    let mut fleet = ShipPlacements::all(chart);
    for &cell in &*volley {
        fleet.iter_mut().for_each(|ship| ship.rule_out(cell));
    }
    while volley.len() < shots {
        let plans = [follow_up(&fleet, chart.hits()), hunt(&fleet), unhit_room(&fleet, chart)];
        let Some(cell) = plans.into_iter().find_map(|cells| pick(cells & chart.targets(), rng)) else {
            break;
        };
        fleet.iter_mut().for_each(|ship| ship.rule_out(cell));
        volley.push(cell);
    }
}

/// The cells where any unhit ship could be, which finds the ships of one cell. It is empty where sinkings are
/// announced, as the chart itself then rules out the rest.
fn unhit_room(fleet: &[ShipPlacements], chart: &Chart) -> CellSet {
    if chart.rules().announces_sinkings() {
        return CellSet::EMPTY;
    }
    fleet.iter().flat_map(|ship| &ship.unhit).fold(CellSet::EMPTY, |room, &cells| room | cells)
}

/// One of `cells` at random.
fn pick(cells: CellSet, rng: &mut SeededRng) -> Option<Cell> {
    if cells.is_empty() { None } else { cells.iter().nth(rng.below(cells.len())) }
}

/// The cells that extend the most hits that one ship could explain. When a row of hits turns out to be
/// several ships side by side, no ship fits along it any more, and the search turns across it by itself.
fn follow_up(fleet: &[ShipPlacements], hits: CellSet) -> CellSet {
    let wounded = fleet.iter().flat_map(|ship| &ship.wounded).map(|&cells| (cells, cells & hits));
    let most = wounded.clone().map(|(_, struck)| struck.len()).max();
    wounded
        .filter(|(_, struck)| Some(struck.len()) == most)
        .fold(CellSet::EMPTY, |next, (cells, struck)| next | (cells & beside(struck)))
}

/// The cells that share a side with one of `cells`.
pub(super) fn beside(cells: CellSet) -> CellSet {
    cells.reached_by(0, 1) | cells.reached_by(0, -1) | cells.reached_by(1, 0) | cells.reached_by(-1, 0)
}

/// The cells of one colour of the checkerboard on which a ship still fits. A ship of one cell may be on
/// either colour, so those are left for last.
fn hunt(fleet: &[ShipPlacements]) -> CellSet {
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
