//! A board as lines of text.

use crate::engine::{BoardView, Cell, Size};

/// A header of column numbers, then one line a row: its letter and its marks.
pub(crate) fn marks(view: &BoardView<'_>) -> String {
    let size = view.chart().size();
    // The 10 that ends a header may overhang. Any later number needs room of its own.
    grid(size, if size.columns() > 10 { 2 } else { 1 }, |cell| view.mark(view.tile(cell)).to_string())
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
