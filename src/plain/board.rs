//! A board as lines of text.

use crate::engine::{BoardView, Cell, Chart, Size, Tile};
use crate::odds::Odds;
use crate::text::{grouped, whole_percent};

/// A header of column numbers, then one line a row: its letter and its marks.
pub(super) fn marks(view: &BoardView<'_>) -> String {
    let size = view.chart().size();
    // The 10 that ends a header may overhang. Any later number needs room of its own.
    let width = if size.columns() > 10 { 2 } else { 1 };
    grid(size, width, |cell| view.mark(view.tile(cell)).to_string())
}

/// The chance of a ship on each cell that is left, the marks of the rest, and how the odds were found.
pub(crate) fn odds(chart: &Chart, odds: &Odds) -> String {
    let entry = |cell: Cell| match chart.tile(cell) {
        Tile::Unplayed if odds.at(cell) > 0.0 => format!("{}%", whole_percent(odds.at(cell))),
        tile => BoardView::of(chart).mark(tile).to_string(),
    };
    let source = match odds.layouts() {
        Some(1) => "Exact odds: one layout is left.".into(),
        Some(layouts) => format!("Exact odds, over {} layouts.", grouped(layouts)),
        None => format!(
            "An estimate, from sampled layouts. Margin: {}% either way.",
            (100.0 * odds.margin()).ceil()
        ),
    };
    format!("{}\n{source}", grid(chart.size(), 4, entry))
}

/// A labelled grid of whatever `entry` gives, each right-aligned in `width`.
pub(crate) fn grid(size: Size, width: usize, entry: impl Fn(Cell) -> String) -> String {
    let mut text = String::from(" ");
    text.extend((1..=size.columns()).map(|number| format!(" {number:>width$}")));
    for cell in size.cells() {
        if cell.column() == 0 {
            text.extend(['\n', cell.row_letter()]);
        }
        text += &format!(" {:>width$}", entry(cell));
    }
    text
}
