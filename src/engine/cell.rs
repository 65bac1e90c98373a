//! Cells and board sizes.

use std::fmt;
use std::str::FromStr;

use super::Refusal;
use crate::text::{number, quoted, tidy};

/// The most rows or columns on a board: one row for each letter.
pub(crate) const MAX_SIDE: usize = 26;
const MIN_SIDE: usize = 2;

/// One square of a board, such as `B7`. Cells sort in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at `row` and `column`, both counted from 0, if the largest board has it.
    pub fn new(row: usize, column: usize) -> Option<Self> {
        (row < MAX_SIDE && column < MAX_SIDE).then(|| Self::at(row, column))
    }

    /// The cell at coordinates that the caller knows to be on a board.
    pub(crate) fn at(row: usize, column: usize) -> Self {
        debug_assert!(row < MAX_SIDE && column < MAX_SIDE);
        Self { row: row as u8, column: column as u8 }
    }

    /// The row, from 0 for `A`.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from 0 for `1`.
    pub fn column(self) -> usize {
        self.column.into()
    }

    pub(crate) fn row_letter(self) -> char {
        char::from(b'A' + self.row)
    }

    /// The cell `down` rows and `right` columns away, if the largest board has it.
    pub(crate) fn offset(self, down: isize, right: isize) -> Option<Self> {
        Self::new(self.row().checked_add_signed(down)?, self.column().checked_add_signed(right)?)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.row_letter(), self.column + 1))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `b7`, `B 7`, `b-7`, `B,7`, `7b` or `B07`.
impl FromStr for Cell {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Size::LARGEST.parse_cell(text)
    }
}

/// The rows and columns of a board, each from 2 to 26.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    pub(crate) const LARGEST: Self = Self { rows: MAX_SIDE as u8, columns: MAX_SIDE as u8 };

    /// A size, if both sides are within the limits.
    pub fn new(rows: usize, columns: usize) -> Option<Self> {
        let allowed = MIN_SIDE..=MAX_SIDE;
        (allowed.contains(&rows) && allowed.contains(&columns))
            .then_some(Self { rows: rows as u8, columns: columns as u8 })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows()).flat_map(move |row| (0..self.columns()).map(move |column| Cell::at(row, column)))
    }

    pub(crate) fn area(self) -> usize {
        self.rows() * self.columns()
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// The index of `cell` in reading order.
    pub(crate) fn index(self, cell: Cell) -> usize {
        cell.row() * self.columns() + cell.column()
    }

    pub(crate) fn last_row_letter(self) -> char {
        char::from(b'A' + self.rows - 1)
    }

    /// Refuses a cell that is off this board, by its row or its column.
    pub(crate) fn check(self, cell: Cell) -> Result<Cell, Refusal> {
        if cell.row >= self.rows {
            Err(Refusal::BadRow(self))
        } else if cell.column >= self.columns {
            Err(Refusal::BadColumn(self))
        } else {
            Ok(cell)
        }
    }
}

/// Reads `10x10`, rows first.
impl FromStr for Size {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let typed = tidy(text);
        let halves = typed.split_once("by").or(typed.split_once(['x', '×', '*']));
        let sides = halves.and_then(|(rows, columns)| number(rows).zip(number(columns)));
        let Some((rows, columns)) = sides else {
            let cause = format!("{} is not a size; write rows x columns, like \"10x10\"", quoted(text));
            return Err(Refusal::NotASize(cause));
        };
        Self::new(rows, columns).ok_or_else(|| {
            let limit = format!("{MIN_SIDE} to {MAX_SIDE} rows and columns");
            Refusal::NotASize(format!("{rows}x{columns} is outside the limit of {limit}"))
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
