//! How large a board is drawn, and where its cells fall.

use std::ops::Range;

use ratatui::layout::{self, Position, Rect};

use crate::engine::{Cell, Size};
use crate::tui::widgets::pixels::PixelPosition;
use crate::tui::widgets::text::cells;

/// The size at which a board is drawn, as the columns that one cell takes. Up to 3, a cell is flat: one row of
/// text. From 4 it is a square of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tui) struct Scale(u16);

/// Columns for the row letters.
const LABEL_COLUMNS: u16 = 2;

impl Scale {
    pub(super) const COMPACT: Self = Self(2);
    const ALL: [u16; 9] = [16, 14, 12, 10, 8, 6, 4, 3, 2];

    /// The largest scale at which a board of `size` fits `room`, or the smallest if none does.
    pub(in crate::tui) fn fitting(size: Size, room: layout::Size) -> Self {
        let fits = |scale: &Self| {
            let needed = scale.extent(size);
            needed.width <= room.width && needed.height <= room.height
        };
        Self::ALL.into_iter().map(Self).find(fits).unwrap_or(Self::COMPACT)
    }

    /// The room for a whole board with its labels.
    pub(in crate::tui) fn extent(self, size: Size) -> layout::Size {
        let width = LABEL_COLUMNS + self.left_padding() + self.0 * cells(size.columns());
        layout::Size::new(
            width,
            self.header_rows(size) + self.top_padding() + self.rows() * cells(size.rows()),
        )
    }

    /// Whether a cell is one row of text.
    pub(in crate::tui) fn is_flat(self) -> bool {
        self.rows() == 1
    }

    /// The width of a cell in pixels, which is also its height unless it is flat.
    pub(super) fn side(self) -> i32 {
        self.0.into()
    }

    /// The width and the height of a cell in pixels.
    pub(super) fn pixels(self) -> (i32, i32) {
        (self.side(), 2 * i32::from(self.rows()))
    }

    /// Each pixel of a cell, in reading order.
    pub(super) fn positions(self) -> impl Iterator<Item = PixelPosition> {
        let (width, height) = self.pixels();
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// Whether the last row of the water holds only the pixels under the ships, so that a frame may take it.
    pub(in crate::tui) fn has_spare_row(self) -> bool {
        self.top_padding() > 0
    }

    /// The column of a cell that holds its mark.
    pub(super) fn middle(self) -> i32 {
        (i32::from(self.0) - 1) / 2
    }

    /// The rows of text that one cell takes.
    fn rows(self) -> u16 {
        self.0 / 2
    }

    /// The columns of water before the first cell. The compact board has one, for the cursor's bracket.
    pub(super) fn left_padding(self) -> u16 {
        u16::from(self == Self::COMPACT)
    }

    /// The pixels above the first cell. A cell of an even number of rows starts half a row down, so that a row of
    /// text runs through its middle. The board then takes one more row.
    fn top_padding(self) -> u16 {
        u16::from(self.rows().is_multiple_of(2))
    }

    /// The rows for the column numbers. On the compact board, numbers past 10 are written downward.
    fn header_rows(self, size: Size) -> u16 {
        if self == Self::COMPACT && size.columns() > 10 { 2 } else { 1 }
    }
}

/// The part of a board that is on view, and where it is on the screen.
#[derive(Clone, Debug)]
pub(super) struct Viewport {
    pub scale: Scale,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// Where the column numbers go.
    pub header: Rect,
    /// Where the cells go.
    pub water: Rect,
}

impl Viewport {
    /// Scrolls from `corner`, which was the first cell on view, just far enough to show `focus`. Returns `None` if
    /// no cell fits.
    pub(super) fn new(
        area: Rect,
        scale: Scale,
        size: Size,
        corner: Cell,
        focus: Option<Cell>,
    ) -> Option<Self> {
        let span = |fitting: u16, total: usize, first: usize, focus: Option<usize>| {
            let shown = usize::from(fitting).min(total);
            let first = focus.map_or(first, |focus| first.min(focus).max((focus + 1).saturating_sub(shown)));
            let first = first.min(total - shown);
            (shown > 0).then_some(first..first + shown)
        };
        let header_rows = scale.header_rows(size);
        let across = area.width.saturating_sub(LABEL_COLUMNS + scale.left_padding()) / scale.0;
        let down = area.height.saturating_sub(header_rows + scale.top_padding()) / scale.rows();
        let columns = span(across, size.columns(), corner.column(), focus.map(Cell::column))?;
        let rows = span(down, size.rows(), corner.row(), focus.map(Cell::row))?;
        let water = Rect {
            x: area.x + LABEL_COLUMNS,
            y: area.y + header_rows,
            width: scale.left_padding() + scale.0 * cells(columns.len()),
            height: scale.top_padding() + scale.rows() * cells(rows.len()),
        };
        Some(Self { scale, rows, columns, header: Rect { height: header_rows, ..area }, water })
    }

    /// The top left cell on view.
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
    pub(super) fn origin(&self, cell: Cell) -> PixelPosition {
        let (width, height) = self.scale.pixels();
        let x =
            (cell.column() as i32 - self.columns.start as i32) * width + i32::from(self.scale.left_padding());
        (x, (cell.row() as i32 - self.rows.start as i32) * height + i32::from(self.scale.top_padding()))
    }

    /// The upper of the two pixels under the mark of any cell.
    pub(super) fn middle(&self, cell: Cell) -> PixelPosition {
        let (x, y) = self.origin(cell);
        (x + self.scale.middle(), y + i32::from(self.scale.rows()) - 1)
    }

    /// Where the mark of a cell on view goes on the screen.
    pub(super) fn centre(&self, cell: Cell) -> Position {
        let (x, y) = self.middle(cell);
        Position::new(self.water.x + x as u16, self.water.y + (y / 2) as u16)
    }

    /// The characters that belong to a cell on view.
    pub(super) fn area_of(&self, cell: Cell) -> Rect {
        let (x, y) = self.origin(cell);
        Rect::new(self.water.x + x as u16, self.water.y + (y / 2) as u16, self.scale.0, self.scale.rows())
    }
}
