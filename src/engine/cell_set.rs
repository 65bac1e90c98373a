//! A bit set of cells.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};
use std::{array, fmt, iter};

use super::cell::{Cell, MAX_SIDE, Size};

const ROW_MASK: u32 = (1 << MAX_SIDE) - 1;

/// A set of cells, stored as one word for each row with one bit for each column.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellSet([u32; MAX_SIDE]);

impl CellSet {
    pub(crate) const EMPTY: Self = Self([0; MAX_SIDE]);

    /// Every cell of a board.
    pub(crate) fn full(size: Size) -> Self {
        Self(array::from_fn(|row| if row < size.rows() { (1 << size.columns()) - 1 } else { 0 }))
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.row()] & (1 << cell.column()) != 0
    }

    pub(crate) fn insert(&mut self, cell: Cell) {
        self.0[cell.row()] |= 1 << cell.column();
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    pub(crate) fn intersects(&self, other: &Self) -> bool {
        !(*self & *other).is_empty()
    }

    pub(crate) fn is_subset(&self, other: &Self) -> bool {
        (*self - *other).is_empty()
    }

    /// The cells in reading order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Cell> + use<> {
        let mut rows = self.0;
        let mut row = 0;
        iter::from_fn(move || {
            while *rows.get(row)? == 0 {
                row += 1;
            }
            let column = rows[row].trailing_zeros() as usize;
            // Clears the lowest set bit.
            rows[row] &= rows[row] - 1;
            Some(Cell::at(row, column))
        })
    }

    pub(crate) fn first(&self) -> Option<Cell> {
        self.iter().next()
    }

    /// These cells and all that touch them, corners included. The result may reach past a board's edge.
    pub(crate) fn with_neighbours(&self) -> Self {
        // Each row spread one column both ways, with an empty row above and below.
        let mut wide = [0; MAX_SIDE + 2];
        for (wide, row) in wide[1..].iter_mut().zip(self.0) {
            *wide = (row | (row << 1) | (row >> 1)) & ROW_MASK;
        }
        Self(array::from_fn(|row| wide[row] | wide[row + 1] | wide[row + 2]))
    }

    /// How many points of the grid are a corner of one of these cells.
    pub(super) fn corner_count(&self) -> usize {
        let mut lines = [0; MAX_SIDE + 1];
        for (index, row) in self.0.iter().enumerate() {
            lines[index] |= row | (row << 1);
            lines[index + 1] = row | (row << 1);
        }
        lines.iter().map(|line| line.count_ones() as usize).sum()
    }

    /// The cells from which a step `down` and `right` lands in this set.
    pub(crate) fn reached_by(&self, down: isize, right: isize) -> Self {
        Self(array::from_fn(|row| {
            let bits = row.checked_add_signed(down).and_then(|row| self.0.get(row)).map_or(0, |bits| *bits);
            if right >= 0 { bits >> right } else { (bits << -right) & ROW_MASK }
        }))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
