//! The outline of a ship or a weapon, and the ways it can lie on a board.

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

    /// The words for a heading. Any start of a word will do, and the first that fits is taken.
    const WORDS: [(&str, Self); 7] = [
        ("right", Self::Right),
        ("down", Self::Down),
        ("left", Self::Left),
        ("up", Self::Up),
        ("across", Self::Right),
        ("horizontally", Self::Right),
        ("vertically", Self::Down),
    ];

    /// Reads a word in lower case, such as `right`, `r` or `across`.
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        let (_, heading) = Self::WORDS.into_iter().find(|(whole, _)| whole.starts_with(word))?;
        (!word.is_empty()).then_some(heading)
    }

    pub(crate) fn is_along_row(self) -> bool {
        matches!(self, Self::Right | Self::Left)
    }

    /// The rows down and the columns right of one step this way.
    pub(crate) fn step(self) -> Offset {
        self.rotate((0, 1))
    }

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

/// The outline of a ship or a weapon: the offsets of its cells when it heads right. They are from a ship's first
/// cell, or from the cell that a weapon is aimed at.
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

    /// Reads a ship's drawing, one string a row: `#` or `X` for the ship, `.` or a space for water.
    pub(crate) fn drawn(rows: &[String]) -> anyhow::Result<Self> {
        let cells = drawn_cells(rows, "the shape", "the ship")?;
        let first = cells.first().context("the shape is empty; draw the ship with #")?;
        ensure!(is_connected(&cells), "the shape is not connected: each cell must share a side with another");
        Ok(Self::about(first, &cells))
    }

    /// Reads a weapon's drawing, which is like a ship's but has an `@` on the aimed cell, and may be in pieces.
    pub(crate) fn aimed(rows: &[String]) -> anyhow::Result<Self> {
        let with_aim_as =
            |mark: &str| -> Vec<String> { rows.iter().map(|row| row.replace('@', mark)).collect() };
        let cells = drawn_cells(&with_aim_as("#"), "the shape", "its cells")?;
        let others = drawn_cells(&with_aim_as("."), "the shape", "its cells")?;
        let aims = cells - others;
        let aim = aims.first().filter(|_| aims.len() == 1);
        Ok(Self::about(aim.context("the shape needs exactly one @, for the aimed cell")?, &cells))
    }

    /// The shape of `cells`, with its offsets from `origin`.
    fn about(origin: Cell, cells: &CellSet) -> Self {
        let offset = |cell: Cell| {
            (cell.row() as isize - origin.row() as isize, cell.column() as isize - origin.column() as isize)
        };
        Self::new(cells.iter().map(offset).collect())
    }

    fn new(offsets: Vec<Offset>) -> Self {
        let outline = |heading: Heading| {
            let mut cells: Vec<Offset> = offsets.iter().map(|&offset| heading.rotate(offset)).collect();
            cells.sort_unstable();
            let (top, left) = cells.first().copied().unwrap_or_default();
            cells.iter().map(|(row, column)| (row - top, column - left)).collect::<Vec<_>>()
        };
        let turns =
            (1..=2).find(|&turns| outline(Heading::ALL[turns]) == outline(Heading::Right)).unwrap_or(4);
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

    /// The cells that the ship can cover while it lies wholly in `within`.
    pub(super) fn coverable(&self, within: &CellSet) -> CellSet {
        self.headings().iter().fold(CellSet::EMPTY, |covered, &heading| {
            let starts = self.starts(heading, within);
            self.rotated(heading)
                .fold(covered, |covered, (down, right)| covered | starts.reached_by(-down, -right))
        })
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

    /// The cells of a ship that lies on exactly `cells`, in the reading order of its [drawing](Self::drawing).
    pub(crate) fn in_drawn_order(&self, cells: &CellSet) -> Vec<Cell> {
        let Some((start, heading)) = self.pose(cells) else { return Vec::new() };
        self.rotated(heading).filter_map(|(down, right)| start.offset(down, right)).collect()
    }

    /// Whether `cells` are this shape, turned any way.
    pub(crate) fn matches(&self, cells: &CellSet) -> bool {
        self.pose(cells).is_some()
    }
}

/// Reads the cells of a drawing, one string a row: `#` or `X` for a cell, `.` or a space for water. An error calls
/// the drawing `name`, and its cells `subject`.
pub(super) fn drawn_cells(rows: &[String], name: &str, subject: &str) -> anyhow::Result<CellSet> {
    let mut cells = CellSet::EMPTY;
    for (row, line) in rows.iter().enumerate() {
        for (column, c) in line.chars().enumerate() {
            match c {
                '.' | ' ' => {}
                '#' | 'X' | 'x' => {
                    let too_large = || format!("{name} passes the limit of {MAX_SIDE} cells a side");
                    cells.insert(Cell::new(row, column).with_context(too_large)?);
                }
                _ => bail!("{name} holds {}; draw {subject} with # and water with .", quoted(&c.to_string())),
            }
        }
    }
    Ok(cells)
}

fn is_connected(cells: &CellSet) -> bool {
    let mut unreached: Vec<(usize, usize)> = cells.iter().map(|cell| (cell.row(), cell.column())).collect();
    let mut frontier: Vec<(usize, usize)> = unreached.pop().into_iter().collect();
    while let Some((row, column)) = frontier.pop() {
        frontier.extend(unreached.extract_if(.., |(r, c)| r.abs_diff(row) + c.abs_diff(column) == 1));
    }
    unreached.is_empty()
}
