//! How large a board is drawn, and where its cells fall.

use std::ops::Range;

use ratatui::layout::{self, Position, Rect};

use crate::engine::{Cell, Size};
use crate::tui::canvas::cells;

/// The side of one cell in pixels: that many columns, and half as many rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tui) struct Scale(u16);

/// Columns for the row letters.
const LABEL: u16 = 2;

impl Scale {
    pub(in crate::tui) const COMPACT: Self = Self(2);
    const LARGEST: u16 = 16;

    /// The largest scale at which a board of `size` fits `room`, or the smallest if none does.
    pub(in crate::tui) fn fitting(size: Size, room: layout::Size) -> Self {
        let fits = |scale: &Self| {
            let needed = scale.extent(size);
            needed.width <= room.width && needed.height <= room.height
        };
        (1..=Self::LARGEST / 2).rev().map(|half| Self(2 * half)).find(fits).unwrap_or(Self::COMPACT)
    }

    /// The room for a whole board with its labels.
    pub(in crate::tui) fn extent(self, size: Size) -> layout::Size {
        let width = LABEL + self.lead() + self.0 * cells(size.columns());
        layout::Size::new(width, self.header(size) + self.drop() + self.0 / 2 * cells(size.rows()))
    }

    pub(super) fn side(self) -> i32 {
        self.0.into()
    }

    /// The compact board starts with a column of water, for the cursor's bracket.
    fn lead(self) -> u16 {
        u16::from(self == Self::COMPACT)
    }

    /// A cell of an even number of rows starts half a row down, so that a row of text runs through its middle.
    fn drop(self) -> u16 {
        u16::from(self.0.is_multiple_of(4))
    }

    /// Compact column numbers past 10 are written downward.
    fn header(self, size: Size) -> u16 {
        if self == Self::COMPACT && size.columns() > 10 { 2 } else { 1 }
    }
}

/// The part of a board that is on view, and where it is on the screen.
#[derive(Clone, Debug)]
pub(super) struct Window {
    pub scale: Scale,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pub header: Rect,
    pub water: Rect,
}

impl Window {
    /// Scrolls from `corner`, the first cell last on view, as little as shows `focus`.
    pub(super) fn new(area: Rect, scale: Scale, size: Size, corner: Cell, focus: Option<Cell>) -> Self {
        let span = |fitting: u16, total: usize, first: usize, focus: Option<usize>| {
            let shown = usize::from(fitting).min(total);
            let first = focus.map_or(first, |focus| first.min(focus).max((focus + 1).saturating_sub(shown)));
            let first = first.min(total - shown.max(1));
            first..first + shown
        };
        let header_rows = scale.header(size).min(area.height);
        let across = area.width.saturating_sub(LABEL + scale.lead()) / scale.0;
        let down = area.height.saturating_sub(header_rows + scale.drop()) / (scale.0 / 2);
        let columns = span(across, size.columns(), corner.column(), focus.map(Cell::column));
        let rows = span(down, size.rows(), corner.row(), focus.map(Cell::row));
        let width = scale.lead() + scale.0 * cells(columns.len());
        let water = Rect::new(
            area.x + LABEL,
            area.y + header_rows,
            width,
            scale.drop() + scale.0 / 2 * cells(rows.len()),
        );
        Self {
            scale,
            rows,
            columns,
            header: Rect { height: header_rows, ..area },
            water: water.intersection(area),
        }
    }

    pub(super) fn corner(&self) -> Cell {
        Cell::at(self.rows.start, self.columns.start)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| Cell::at(row, column)))
    }

    pub(super) fn shows(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row()) && self.columns.contains(&cell.column())
    }

    /// The top left pixel of any cell, from the top left of the water.
    pub(super) fn origin(&self, cell: Cell) -> (i32, i32) {
        let along = |index: usize, first: usize| (index as i32 - first as i32) * self.scale.side();
        let x = along(cell.column(), self.columns.start) + i32::from(self.scale.lead());
        (x, along(cell.row(), self.rows.start) + i32::from(self.scale.drop()))
    }

    /// Where the mark of a cell on view goes.
    pub(super) fn centre(&self, cell: Cell) -> Position {
        let ((x, y), half) = (self.origin(cell), self.scale.side() / 2);
        Position::new(self.water.x + (x + half - 1) as u16, self.water.y + ((y + half) / 2) as u16)
    }

    /// The characters that belong to a cell on view.
    pub(super) fn area_of(&self, cell: Cell) -> Rect {
        let (x, y) = self.origin(cell);
        Rect::new(self.water.x + x as u16, self.water.y + (y / 2) as u16, self.scale.0, self.scale.0 / 2)
    }
}
