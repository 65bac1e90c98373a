//! Cells, board sizes, and the ways people type them.

use std::fmt;
use std::str::FromStr;

use super::Refusal;
use crate::text::quoted;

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

    /// For coordinates that are known to be on a board.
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

    /// Where `cell` comes in reading order.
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

    /// Reads `10x10`, rows first.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let side = |part: &str| part.trim().parse::<usize>().ok();
        let (rows, columns) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, columns)| side(rows).zip(side(columns)))
            .ok_or_else(|| format!("{} is not a size; write rows x columns, like \"10x10\"", quoted(text)))?;
        Self::new(rows, columns).ok_or_else(|| {
            format!("{rows}x{columns} is outside the limit of {MIN_SIDE} to {MAX_SIDE} rows and columns")
        })
    }

    pub(crate) fn parse_row(self, text: &str) -> Result<usize, Refusal> {
        match text.trim().as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_uppercase() - b'A')),
            _ => None,
        }
        .filter(|&row| row < self.rows())
        .ok_or(Refusal::BadRow(self))
    }

    pub(crate) fn parse_column(self, text: &str) -> Result<usize, Refusal> {
        Some(text.trim())
            .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
            .and_then(|digits| digits.parse::<usize>().ok()?.checked_sub(1))
            .filter(|&column| column < self.columns())
            .ok_or(Refusal::BadColumn(self))
    }

    pub(crate) fn parse_cell(self, text: &str) -> Result<Cell, Refusal> {
        // The usual form comes first, as records read every shot of every stored game.
        let usual = match *text.as_bytes() {
            [row @ b'A'..=b'Z', units @ b'1'..=b'9'] => Some((row - b'A', units - b'1')),
            [row @ b'A'..=b'Z', b'1', b'0'] => Some((row - b'A', 9)),
            _ => None,
        };
        if let Some((row, column)) = usual {
            return self.check(Cell::at(row.into(), column.into()));
        }
        let text = text.trim();
        let is_separator = |c: char| c.is_whitespace() || c == '-' || c == ',';
        let digits = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count();
        let (row, column) = if digits(text) > 0 {
            let (column, row) = text.split_at(digits(text));
            (row.trim_start_matches(is_separator), column)
        } else {
            let (row, column) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
            (row, column.trim_start_matches(is_separator))
        };
        if row.is_empty() || column.is_empty() {
            return Err(Refusal::NotACell(quoted(text)));
        }
        Ok(Cell::at(self.parse_row(row)?, self.parse_column(column)?))
    }

    /// Reads several cells from one line. Each may be typed in any of the ways that one alone may be.
    pub(crate) fn parse_cells(self, text: &str) -> Result<Vec<Cell>, Refusal> {
        let is_separator = |c: char| c.is_whitespace() || matches!(c, '-' | ',' | ';');
        let mut words = text.split(is_separator).filter(|word| !word.is_empty());
        let mut cells = Vec::new();
        while let Some(word) = words.next() {
            let is_half = word.len() == 1 || word.bytes().all(|byte| byte.is_ascii_digit());
            cells.push(match is_half.then(|| words.next()).flatten() {
                Some(other_half) => self.parse_cell(&format!("{word} {other_half}"))?,
                None => self.parse_cell(word)?,
            });
        }
        Ok(cells)
    }
}

/// Reads `10x10`, rows first.
impl FromStr for Size {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Self::parse(text).map_err(Refusal::NotASize)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ten() -> Size {
        Size::new(10, 10).unwrap()
    }

    #[test]
    fn every_spelling_of_a_cell_is_read() {
        for text in ["b7", "B 7", "b-7", "B,7", "7b", "B07", "  b7\t", "7 B", "B, 7"] {
            assert_eq!(ten().parse_cell(text), Ok(Cell::at(1, 6)), "{text}");
        }
        assert_eq!(ten().parse_cell("A10"), Ok(Cell::at(0, 9)));
    }

    #[test]
    fn a_bad_cell_is_refused_by_its_cause() {
        let cause = |text| ten().parse_cell(text).unwrap_err().to_string();
        for text in ["K1", "AA1", "é1", "1b1"] {
            assert_eq!(cause(text), "Row must be a letter from A to J");
        }
        for text in ["A0", "A11", "A+1", "A1 0", "A1.5", "A99999999999999999999999"] {
            assert_eq!(cause(text), "Column must be a number from 1 to 10");
        }
        assert_eq!(cause("7"), "\"7\" is not a cell: give a letter and a number, like B3");
    }

    #[test]
    fn a_line_of_cells_may_mix_spellings() {
        let cells = ten().parse_cells("a1, B 2 c-3;4d 10 j").unwrap();
        assert_eq!(format!("{cells:?}"), "[A1, B2, C3, D4, J10]");
    }
}
