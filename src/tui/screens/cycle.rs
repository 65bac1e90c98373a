//! Stepping a cursor or a value, wrapping at the ends.

use std::ops::RangeInclusive;

use crate::engine::{Cell, Size};
use crate::tui::terminal::Direction;

/// The cell next to `cell`, wrapping at the board's edges.
pub(super) fn stepped(cell: Cell, direction: Direction, size: Size) -> Cell {
    let (down, right) = direction.step();
    Cell::at(
        cycled(cell.row(), down, 0..=size.rows() - 1),
        cycled(cell.column(), right, 0..=size.columns() - 1),
    )
}

/// `value` moved by `step` within `range`, wrapping at its ends.
pub(super) fn cycled(value: usize, step: isize, range: RangeInclusive<usize>) -> usize {
    let wrapped = if step < 0 { *range.end() } else { *range.start() };
    value.checked_add_signed(step).filter(|next| range.contains(next)).unwrap_or(wrapped)
}
