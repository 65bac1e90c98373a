//! What Nemesis knows of the player.

use std::cmp::Ordering::{self, Greater, Less};

use crate::analysis::profile::{Habit, Profile};
use crate::engine::{Cell, CellSet, Size};

/// The halves and the quarters of the board, by the side of its centre on which their rows and their columns lie.
const SIDES: [(&str, Option<Ordering>, Option<Ordering>); 8] = [
    ("at the top", Some(Less), None),
    ("at the bottom", Some(Greater), None),
    ("on the left", None, Some(Less)),
    ("on the right", None, Some(Greater)),
    ("at the top left", Some(Less), Some(Less)),
    ("at the top right", Some(Less), Some(Greater)),
    ("at the bottom left", Some(Greater), Some(Less)),
    ("at the bottom right", Some(Greater), Some(Greater)),
];

/// The player's habits in a sentence: `You hide most at the top left, and fire soonest in the middle.`
pub(crate) fn portrait(profile: &Profile) -> String {
    match [Habit::Hiding, Habit::FiringEarly].map(|habit| hottest_region(profile, habit)) {
        [Some(hiding), Some(firing)] => format!("You hide most {hiding}, and fire soonest {firing}."),
        [Some(hiding), None] => format!("You hide most {hiding}."),
        [None, Some(firing)] => format!("You fire soonest {firing}."),
        [None, None] => "You show no clear liking for one part of the board.".into(),
    }
}

/// The region that holds the most heat beyond its share of the water, if one stands out. It must be at least
/// halfway from that share to all the heat: three quarters for a half of the board, and five eighths for a quarter.
fn hottest_region(profile: &Profile, habit: Habit) -> Option<&'static str> {
    let heat = |cells: CellSet| cells.iter().map(|cell| profile.heat(habit, cell)).sum::<f64>();
    let board = profile.rules.water(profile.size);
    let leads = regions(profile.size).into_iter().filter_map(|(name, cells)| {
        let share = (cells & board).len() as f64 / board.len() as f64;
        // With no heat at all this is NaN, and fails both comparisons.
        let lead = heat(cells) / heat(board) - share;
        (lead > 0.0 && lead >= (1.0 - share) / 2.0).then_some((name, lead))
    });
    leads.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(name, _)| name)
}

/// The parts of a board that have a name.
fn regions(size: Size) -> Vec<(&'static str, CellSet)> {
    // Each test takes the index of a row or a column, and how many there are.
    let is_on = |side: Option<Ordering>, place: usize, count: usize| {
        side.is_none_or(|side| (2 * place + 1).cmp(&count) == side)
    };
    let is_central = |place: usize, count: usize| 2 * (2 * place + 1).abs_diff(count) < count;
    let is_outermost = |place: usize, count: usize| place == 0 || place + 1 == count;
    let cells = |has: &dyn Fn(Cell) -> bool| size.cells().filter(|&cell| has(cell)).collect();
    let rows = size.rows();
    let columns = size.columns();

    let mut regions = vec![
        ("in the middle", cells(&|cell| is_central(cell.row(), rows) && is_central(cell.column(), columns))),
        (
            "along the edges",
            cells(&|cell| is_outermost(cell.row(), rows) || is_outermost(cell.column(), columns)),
        ),
    ];
    for (name, row, column) in SIDES {
        regions.push((
            name,
            cells(&|cell| is_on(row, cell.row(), rows) && is_on(column, cell.column(), columns)),
        ));
    }
    regions
}
