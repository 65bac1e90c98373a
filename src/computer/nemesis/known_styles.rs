//! The styles of hiding that Nemesis knows of, each with the trust that it starts with.
//!
//! A preference for a cell is counted in a [`Style`]'s steps.

use std::collections::VecDeque;

use super::forecast::Feature;
use super::history::SideHistory;
use super::style::Style;
use crate::engine::{Cell, CellSet, Rules, Size};

/// How many of the latest fleets may be expected again.
pub(super) const FLEETS_KEPT: usize = 20;

const TRUST_IN_UNIFORM: f64 = 0.40;
const TRUST_IN_PEOPLE: f64 = 0.59;
const TRUST_IN_EDGES: f64 = 0.01;
const EDGE_PREFERENCE: f64 = 30.0;

/// People's preference for a cell, by its distances from the two nearest edges: fitted to C. Liam Brown's record
/// of 56,837 games (github.com/cliambrown/battleship-data, MIT).
pub(super) fn usual_preference(cell: Cell, size: Size) -> f64 {
    match edge_distances(cell, size) {
        (0, 0) => 9.0,
        (0, 1) => 3.0,
        (0, _) | (1, 1) => 2.0,
        (1, _) => 1.0,
        _ => 0.0,
    }
}

/// The distances to the nearest side and to the nearest of top and bottom, the lesser first.
fn edge_distances(cell: Cell, size: Size) -> (usize, usize) {
    let down = cell.row().min(size.rows() - 1 - cell.row());
    let across = cell.column().min(size.columns() - 1 - cell.column());
    (down.min(across), down.max(across))
}

/// The styles that need no knowledge of the player. The trust adds up to 1.
pub(super) fn for_stranger(size: Size) -> Vec<(Style, f64)> {
    let on_edges = |cell| if edge_distances(cell, size).0 == 0 { EDGE_PREFERENCE } else { 0.0 };
    vec![
        (Style::new(size.cells().map(|_| 0.0)), TRUST_IN_UNIFORM),
        (usual_style(size), TRUST_IN_PEOPLE),
        (Style::new(size.cells().map(on_edges)), TRUST_IN_EDGES),
    ]
}

/// What past games have shown of a player.
pub(super) struct Evidence<'a> {
    /// By cell, how much likelier than most it is to hold a ship next time.
    pub forecast: Vec<f64>,
    /// Where the player has hidden and fired.
    pub theirs: &'a SideHistory,
    /// Where Nemesis has hidden and fired.
    pub own: &'a SideHistory,
    /// The cells of the player's latest fleets, the newest first.
    pub fleets: &'a VecDeque<CellSet>,
}

/// Every style, always as many and in the same order. The trust adds up to 1.
pub(super) fn for_player(rules: &Rules, size: Size, evidence: Evidence<'_>) -> Vec<(Style, f64)> {
    let Evidence { forecast, theirs, own, fleets } = evidence;
    let leaning = |map: &[f64], steps: f64| {
        Style::new(size.cells().zip(map).map(|(cell, value)| usual_preference(cell, size) + steps * value))
    };
    let repeating = |fleet: Option<CellSet>| match fleet {
        Some(cells) => Style::keeping_to(cells, size),
        None => usual_style(size),
    };
    let density = rules.fleet_area() as f64 / rules.water(size).len() as f64;
    let last_fleet = fleets.front().copied();

    let mut styles = for_stranger(size);
    // As forecast, weakly and strongly.
    styles.push((leaning(&forecast, 9.0 / density), 0.1));
    styles.push((leaning(&forecast, 18.0 / density), 0.1));
    // The two habits that are worth expecting before the forecast has shown them: toward where the player
    // has hidden, and away from where Nemesis fires early.
    styles.push((leaning(&Feature::new(theirs.ships.overall()).0, 2.0), 0.05));
    styles.push((leaning(&Feature::new(own.early_shots.overall()).0, -4.0), 0.05));
    // The last fleet again, an older one, or the last one flipped or turned.
    styles.push((repeating(last_fleet), 0.05));
    for age in 1..FLEETS_KEPT {
        styles.push((repeating(fleets.get(age).copied()), 0.002));
    }
    for symmetry in 1..8 {
        styles.push((repeating(last_fleet.and_then(|fleet| transformed(fleet, symmetry, size))), 0.003));
    }
    let total: f64 = styles.iter().map(|(_, trust)| trust).sum();
    styles.into_iter().map(|(style, trust)| (style, trust / total)).collect()
}

fn usual_style(size: Size) -> Style {
    Style::new(size.cells().map(|cell| usual_preference(cell, size)))
}

/// `fleet` flipped top to bottom, left to right and about the diagonal, as the three bits of `symmetry` say.
/// `None` if it then leaves the board.
fn transformed(fleet: CellSet, symmetry: u8, size: Size) -> Option<CellSet> {
    let moved = |cell: Cell| {
        let row = if symmetry & 1 == 0 { cell.row() } else { size.rows() - 1 - cell.row() };
        let column = if symmetry & 2 == 0 { cell.column() } else { size.columns() - 1 - cell.column() };
        let cell = if symmetry & 4 == 0 { Cell::at(row, column) } else { Cell::at(column, row) };
        size.contains(cell).then_some(cell)
    };
    fleet.iter().map(moved).collect()
}
