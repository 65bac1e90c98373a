//! One ship from above: its class's drawing laid over its cells, or else a hull built from parts.

use super::drawings::{self, CLEAR, SpriteSheet, resampled};
use crate::engine::{Cell, CellSet, Rules, ShipKind};
use crate::tui::theme::Shade;

/// The colour letters for the decks of ships that are built from parts. Each kind of a fleet takes the next.
const DECKS: [char; 3] = ['h', 't', 'g'];

/// One of the three characters of a flat cell, with the letters of its two colours.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub symbol: char,
    pub foreground: char,
    pub background: char,
}

/// One ship on the board, with the drawing that it is painted from.
#[derive(Clone, Copy)]
pub(super) struct Hull {
    pub cells: CellSet,
    first: Cell,
    /// The rows that it spans.
    rows: usize,
    /// The columns that it spans.
    columns: usize,
    /// `None` for a hull that is built from parts.
    sheet: Option<&'static SpriteSheet>,
    /// Whether the drawing is of this class alone, so that no letter has to name it.
    pub is_recognisable: bool,
    /// The letter of its main colour.
    deck: char,
    /// Whether a hull built from parts keeps square ends on the smallest cells.
    is_blunt: bool,
}

/// The drawings of the class that a ship's name speaks of, and the letter of its main colour.
fn class(name: &str, length: usize) -> Option<(&'static SpriteSheet, char)> {
    let name = name.to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
    Some(match length {
        1 if mentions(&["submarine"]) => (&drawings::MIDGET_SUBMARINE, 'g'),
        1 => (&drawings::BOAT, 'b'),
        _ if mentions(&["carrier"]) => (&drawings::CARRIER, 'e'),
        _ if mentions(&["battleship"]) => (&drawings::BATTLESHIP, 't'),
        _ if mentions(&["cruiser", "escort"]) => (&drawings::CRUISER, 'h'),
        _ if mentions(&["submarine"]) => (&drawings::SUBMARINE, 'g'),
        _ if mentions(&["destroyer", "launch"]) => (&drawings::DESTROYER, 'b'),
        _ => return None,
    })
}

/// The letter of a kind's main colour.
fn deck(rules: &Rules, kind: ShipKind) -> char {
    let ship = rules.ship(kind);
    match class(&ship.name, ship.shape.len()) {
        Some((_, deck)) => deck,
        None if ship.shape.is_straight() => 'm',
        None => DECKS[kind.index() % DECKS.len()],
    }
}

/// The main colour of a kind of ship on the board.
pub(in crate::tui) fn ship_colour(rules: &Rules, kind: ShipKind) -> Option<Shade> {
    drawings::letter_colour(deck(rules, kind)).map(|(shade, _)| shade)
}

impl Hull {
    /// The hull that covers `cells`, which may be only the part of a ship that is known, or that lies on the board.
    pub(super) fn new(rules: &Rules, kind: Option<ShipKind>, cells: CellSet) -> Self {
        let first = cells.first().unwrap_or_default();
        let extent = |axis: fn(Cell) -> usize| {
            let along = || cells.iter().map(axis);
            along().max().unwrap_or(0) + 1 - along().min().unwrap_or(0)
        };
        let rows = extent(Cell::row);
        let columns = extent(Cell::column);
        let ship = kind.map(|kind| rules.ship(kind)).filter(|ship| ship.shape.len() == cells.len());
        let (sheet, is_recognisable) = match ship {
            Some(ship) if ship.shape.is_straight() => match class(&ship.name, cells.len()) {
                Some((sheet, _)) => (Some(sheet), true),
                None => (Some(&*drawings::SHIP), false),
            },
            Some(_) if rows == 2 && columns == 2 && cells.len() == 4 => (Some(&*drawings::CATAMARAN), false),
            _ => (None, false),
        };
        Self {
            cells,
            first,
            rows,
            columns,
            sheet,
            is_recognisable,
            deck: kind.map_or('m', |kind| deck(rules, kind)),
            is_blunt: false,
        }
    }

    /// The same ship, built from parts and with blunt ends.
    pub(super) fn bare(&self) -> Self {
        Self { sheet: None, is_blunt: true, ..*self }
    }

    fn is_upright(&self) -> bool {
        self.rows > self.columns
    }

    /// Whether the ship also covers the cell at this offset from `cell`.
    fn joins(&self, cell: Cell, down: i32, right: i32) -> bool {
        cell.offset(down as isize, right as isize).is_some_and(|next| self.cells.contains(next))
    }

    /// Which of a drawing's `drawn` cells shows at the ship's cell `index`. The ends keep theirs, and the middle
    /// ones repeat.
    fn part(&self, index: usize, drawn: usize) -> usize {
        match index {
            0 => 0,
            _ if index + 1 == self.rows.max(self.columns) => drawn - 1,
            _ => 1 + (index - 1) % (drawn - 2),
        }
    }

    /// The colour letter at a pixel of one of its cells. A pixel of water is left below the ship and to its right.
    pub(super) fn letter(&self, cell: Cell, (x, y): (i32, i32), side: i32) -> char {
        let Some(sheet) = self.sheet else { return self.built_letter(cell, (x, y), side) };
        let sprite = sheet.sprite(side);
        let x = x + side * (cell.column() - self.first.column()) as i32;
        let y = y + side * (cell.row() - self.first.row()) as i32;
        let [height, width] = [self.rows, self.columns].map(|cells| side * cells as i32 - 1);
        if x == width || y == height {
            return CLEAR;
        }
        // A drawing heads right, and is turned to head up.
        let (along, across) = if self.is_upright() { (height - 1 - y, x) } else { (x, y) };
        let (length, beam) = if self.is_upright() { (height, width) } else { (width, height) };
        let along = resampled(along, length, (length + 1) / side * sprite.side - 1);
        let drawn = sprite.rows.first().map_or(0, |row| (row.len() + 1) / sprite.side as usize);
        let part = self.part((along / sprite.side) as usize, drawn) as i32;
        sprite.letter(
            part * sprite.side + along % sprite.side,
            resampled(across, beam, sprite.rows.len() as i32),
        )
    }

    /// The colour letter at a pixel of a hull that is built from parts: a deck with a rail around it, cut corners,
    /// and a fitting on each cell.
    fn built_letter(&self, cell: Cell, (x, y): (i32, i32), side: i32) -> char {
        let is_hull = |x: i32, y: i32| self.covers(cell, (x, y), side);
        let is_rail = || [(-1, 0), (1, 0), (0, -1), (0, 1)].iter().any(|(dx, dy)| !is_hull(x + dx, y + dy));
        match drawings::FITTING.sprite(side).enlarged(x, y, side) {
            _ if !is_hull(x, y) => CLEAR,
            CLEAR if side > 4 && is_rail() => 'm',
            CLEAR => self.deck,
            fitting => fitting,
        }
    }

    /// Whether a hull that is built from parts covers a pixel, which is measured from the top left of `cell`.
    fn covers(&self, cell: Cell, (x, y): (i32, i32), side: i32) -> bool {
        let last = side - 2;
        // A pixel past the cell's edge is covered only if the ship goes on that way.
        let beyond = |at: i32| i32::from(at > last) - i32::from(at < 0);
        let down = beyond(y);
        let right = beyond(x);
        let is_joined =
            self.joins(cell, down, 0) && self.joins(cell, 0, right) && self.joins(cell, down, right);

        let nearest_edge = |at: i32| if 2 * at < last { (-1, at) } else { (1, last - at) };
        let (down, inset_y) = nearest_edge(y);
        let (right, inset_x) = nearest_edge(x);
        let is_corner = !self.joins(cell, down, 0) && !self.joins(cell, 0, right);
        let corner_cut = (side - 2 * i32::from(self.is_blunt)) / 3 + side / 8;
        let is_cut_off = is_corner && inset_x + inset_y < corner_cut;
        is_joined && !is_cut_off
    }

    /// The characters of one of its cells on a flat board.
    pub(super) fn glyphs(&self, cell: Cell) -> [Glyph; 3] {
        let form = if self.is_upright() { "upright" } else { "across" };
        let Some(rows) = self.sheet.and_then(|sheet| sheet.form(form)) else {
            let [left, middle, right] = self.bare_glyphs(cell);
            return [left, Glyph { symbol: '•', foreground: 'k', ..middle }, right];
        };
        // A row holds the characters, their foregrounds and their backgrounds, with a space after the first two.
        let stride = (rows[0].len() + 1) / 3;
        let (row, start) = if self.is_upright() {
            (&rows[self.part(cell.row() - self.first.row(), rows.len())], 0)
        } else {
            (&rows[0], 3 * self.part(cell.column() - self.first.column(), stride / 3))
        };
        [start, start + 1, start + 2].map(|at| Glyph {
            symbol: if row[at] == CLEAR { ' ' } else { row[at] },
            foreground: row[at + stride],
            background: row[at + 2 * stride],
        })
    }

    /// The characters of one of its cells on a flat board, for a hull with nothing on it.
    pub(super) fn bare_glyphs(&self, cell: Cell) -> [Glyph; 3] {
        let plate = Glyph { symbol: ' ', foreground: self.deck, background: self.deck };
        let end = |right: i32, symbol: char| {
            if self.joins(cell, 0, right) { plate } else { Glyph { symbol, background: CLEAR, ..plate } }
        };
        [end(-1, '▐'), plate, end(1, '▌')]
    }
}
