//! A ship's outline, and the ways it can lie on a board.

use std::fmt;

use anyhow::{Context, bail, ensure};

use super::cell::MAX_SIDE;
use super::{Cell, CellSet, Size};
use crate::text::quoted;

/// The way a ship runs from its starting cell. A shaped ship lies as drawn when it heads right, and turns
/// clockwise about its first cell from there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heading {
    /// Along the row, toward higher columns.
    #[default]
    Right,
    /// Along the column, toward later rows.
    Down,
    /// Along the row, toward column 1.
    Left,
    /// Along the column, toward row A.
    Up,
}

impl Heading {
    pub(crate) const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// Rotates an offset of a ship that heads right, to where it is when the ship has this heading.
    fn rotate(self, (down, right): Offset) -> Offset {
        match self {
            Self::Right => (down, right),
            Self::Down => (right, -down),
            Self::Left => (-down, -right),
            Self::Up => (-right, down),
        }
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Right => "right",
            Self::Down => "down",
            Self::Left => "left",
            Self::Up => "up",
        })
    }
}

/// Rows down and columns right of the starting cell.
type Offset = (isize, isize);

/// A ship's outline: the offsets of its cells from the first, when it heads right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    offsets: Vec<Offset>,
    /// How many quarter turns give different outlines: 1, 2 or 4.
    turns: usize,
}

impl Shape {
    pub(crate) fn straight(length: usize) -> anyhow::Result<Self> {
        ensure!(
            (1..=MAX_SIDE).contains(&length),
            "a length of {length} is outside the limit of 1 to {MAX_SIDE}"
        );
        Ok(Self::new((0..length as isize).map(|column| (0, column)).collect()))
    }

    /// Reads a drawing, one string a row: `#` or `X` for the ship, `.` or a space for water.
    pub(crate) fn drawn(rows: &[String]) -> anyhow::Result<Self> {
        let mut cells = Vec::new();
        for (row, line) in rows.iter().enumerate() {
            for (column, c) in line.chars().enumerate() {
                match c {
                    '.' | ' ' => {}
                    '#' | 'X' | 'x' => {
                        ensure!(
                            row.max(column) < MAX_SIDE,
                            "the shape passes the limit of {MAX_SIDE} cells a side"
                        );
                        cells.push((row as isize, column as isize));
                    }
                    _ => {
                        let stray = quoted(&c.to_string());
                        bail!("the shape holds {stray}; draw the ship with # and water with .");
                    }
                }
            }
        }
        let &(top, left) = cells.first().context("the shape is empty; draw the ship with #")?;
        ensure!(is_connected(&cells), "the shape is not connected: each cell must share a side with another");
        Ok(Self::new(cells.iter().map(|(row, column)| (row - top, column - left)).collect()))
    }

    fn new(offsets: Vec<Offset>) -> Self {
        let outline = |heading: Heading| {
            let mut cells: Vec<Offset> = offsets.iter().map(|&offset| heading.rotate(offset)).collect();
            cells.sort_unstable();
            let (top, left) = cells.first().copied().unwrap_or_default();
            cells.iter().map(|(row, column)| (row - top, column - left)).collect::<Vec<_>>()
        };
        let turns = (1..=2).find(|&turns| outline(Heading::ALL[turns]) == offsets).unwrap_or(4);
        Self { offsets, turns }
    }

    /// The number of cells.
    pub(crate) fn len(&self) -> usize {
        self.offsets.len()
    }

    pub(crate) fn is_straight(&self) -> bool {
        self.offsets.iter().all(|offset| offset.0 == 0) || self.offsets.iter().all(|offset| offset.1 == 0)
    }

    /// The ship heading right, one string a row, as a rule file draws it.
    pub(crate) fn drawing(&self) -> Vec<String> {
        let span = |axis: fn(&Offset) -> isize| {
            self.offsets.iter().map(axis).min().unwrap_or(0)
                ..=self.offsets.iter().map(axis).max().unwrap_or(0)
        };
        let draw = |offset: Offset| if self.offsets.contains(&offset) { '#' } else { '.' };
        let rows = span(|offset| offset.0);
        let columns = span(|offset| offset.1);
        rows.map(|row| columns.clone().map(|column| draw((row, column))).collect()).collect()
    }

    /// The headings that give different outlines.
    pub(crate) fn headings(&self) -> &'static [Heading] {
        &Heading::ALL[..self.turns]
    }

    fn rotated(&self, heading: Heading) -> impl Iterator<Item = Offset> {
        self.offsets.iter().map(move |&offset| heading.rotate(offset))
    }

    /// The part of the ship that lies on the board when it runs from `start`.
    pub(crate) fn laid(&self, start: Cell, heading: Heading, size: Size) -> CellSet {
        let cells = self.rotated(heading).filter_map(|(down, right)| start.offset(down, right));
        cells.filter(|&cell| size.contains(cell)).collect()
    }

    /// The cells from which the ship, so headed, lies wholly in `within`.
    pub(crate) fn starts(&self, heading: Heading, within: &CellSet) -> CellSet {
        self.rotated(heading).fold(*within, |starts, (down, right)| starts & within.reached_by(down, right))
    }

    /// Every different way the ship can lie wholly in `within`.
    pub(crate) fn placements(&self, within: CellSet) -> impl Iterator<Item = CellSet> {
        self.headings().iter().flat_map(move |&heading| {
            self.starts(heading, &within).iter().map(move |start| self.laid(start, heading, Size::LARGEST))
        })
    }

    /// The starting cell and the heading that lay the ship on exactly `cells`.
    pub(crate) fn pose(&self, cells: &CellSet) -> Option<(Cell, Heading)> {
        if cells.len() != self.len() {
            return None;
        }
        self.headings().iter().find_map(|&heading| Some((self.starts(heading, cells).first()?, heading)))
    }

    /// Whether `cells` are this shape, turned any way.
    pub(crate) fn matches(&self, cells: &CellSet) -> bool {
        self.pose(cells).is_some()
    }
}

fn is_connected(cells: &[Offset]) -> bool {
    let mut unreached = cells.to_vec();
    let mut frontier: Vec<Offset> = unreached.pop().into_iter().collect();
    while let Some((row, column)) = frontier.pop() {
        frontier.extend(unreached.extract_if(.., |(r, c)| r.abs_diff(row) + c.abs_diff(column) == 1));
    }
    unreached.is_empty()
}
