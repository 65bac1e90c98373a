//! The styles of hiding that Nemesis knows of, each with the trust that it starts with.

use super::memory::Habits;
use super::style::Style;
use super::tally::Tally;
use crate::engine::{Cell, CellSet, Size};

/// How many of the latest fleets may be expected again.
pub(super) const FLEETS_KEPT: usize = 8;

const T_UNIFORM: f64 = 0.25;
const T_PEOPLE: f64 = 0.45;
const T_OUT: f64 = 0.2;
const T_EDGE: f64 = 0.05;
const OUT: f64 = 1.8;
const EDGE: f64 = 30.0;
const HAUNT: f64 = 12.0;
const HAUNT_DOUBT: f64 = 2.0;
const SHUN: f64 = 30.0;

/// People's liking for a cell, by its distances from the two nearest edges: fitted to C. Liam Brown's record
/// of 56,837 games (github.com/cliambrown/battleship-data, MIT).
pub(super) fn people(cell: Cell, size: Size) -> f64 {
    match inset(cell, size) {
        (0, 0) => 9.0,
        (0, 1) => 3.0,
        (0, _) | (1, 1) => 2.0,
        (1, _) => 1.0,
        _ => 0.0,
    }
}

/// The distances to the nearest side and to the nearest of top and bottom, the lesser first.
fn inset(cell: Cell, size: Size) -> (usize, usize) {
    let down = cell.row().min(size.rows() - 1 - cell.row());
    let across = cell.column().min(size.columns() - 1 - cell.column());
    (down.min(across), down.max(across))
}

/// The styles that need no knowledge of the player.
pub(super) fn for_stranger(size: Size) -> impl Iterator<Item = (Style, f64)> {
    let style = |liking: &dyn Fn(Cell) -> f64| Style::new(size.cells().map(liking));
    [
        (style(&|_| 0.0), T_UNIFORM),
        (style(&|cell| people(cell, size)), T_PEOPLE),
        (style(&|cell| OUT * people(cell, size)), T_OUT),
        (style(&|cell| if inset(cell, size).0 == 0 { EDGE } else { 0.0 }), T_EDGE),
    ]
    .into_iter()
}

/// Every style, always as many and in the same order. The trust adds up to 1.
pub(super) fn for_player(habits: &Habits) -> Vec<(Style, f64)> {
    let size = habits.size;
    let density = habits.rules.fleet_area() as f64 / size.area() as f64;
    let style =
        |liking: &dyn Fn(Cell) -> f64| Style::new(size.cells().map(|cell| people(cell, size) + liking(cell)));
    let haunting = |haunts: &Tally, keenness: f64| {
        style(&|cell| keenness * (haunts.mean(cell, density, HAUNT_DOUBT) / density).sqrt())
    };
    let shunning = |searched: &Tally, keenness: f64| style(&|cell| -keenness * searched.mean(cell, 0.3, 0.1));
    let repeating = |fleet: Option<CellSet>| {
        fleet.map_or_else(|| style(&|_| 0.0), |cells| Style::keeping_to(cells, size))
    };

    let mut styles: Vec<(Style, f64)> = for_stranger(size).collect();
    styles.push((haunting(&habits.haunts, HAUNT), 0.1));
    styles.push((haunting(&habits.haunts, 2.0 * HAUNT), 0.05));
    styles.push((haunting(&habits.late_haunts, HAUNT), 0.05));
    styles.push((haunting(&habits.late_haunts, -HAUNT), 0.03));
    styles.push((shunning(&habits.searched, SHUN), 0.05));
    styles.push((shunning(&habits.searched, 3.0 * SHUN), 0.03));
    styles.push((shunning(&habits.lately_searched, SHUN), 0.03));
    for age in 0..FLEETS_KEPT {
        styles.push((repeating(habits.fleets.get(age).copied()), if age == 0 { 0.05 } else { 0.003 }));
    }
    for symmetry in 1..8 {
        let image = habits.fleets.front().and_then(|&fleet| image(fleet, symmetry, size));
        styles.push((repeating(image), 0.003));
    }
    let total: f64 = styles.iter().map(|(_, trust)| trust).sum();
    styles.into_iter().map(|(style, trust)| (style, trust / total)).collect()
}

/// `fleet` flipped top to bottom, left to right and about the diagonal, as the three bits of `symmetry` say.
/// `None` if it then leaves the board.
fn image(fleet: CellSet, symmetry: u8, size: Size) -> Option<CellSet> {
    let moved = |cell: Cell| {
        let row = if symmetry & 1 == 0 { cell.row() } else { size.rows() - 1 - cell.row() };
        let column = if symmetry & 2 == 0 { cell.column() } else { size.columns() - 1 - cell.column() };
        let cell = if symmetry & 4 == 0 { Cell::at(row, column) } else { Cell::at(column, row) };
        size.contains(cell).then_some(cell)
    };
    fleet.iter().map(moved).collect()
}
