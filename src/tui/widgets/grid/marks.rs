//! The characters on a grid, which tell every state apart without colour.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::labels::digit;
use super::scale::{Scale, Window};
use super::{Grid, tile_role};
use crate::engine::{Cell, CellSet, Marks, Tile};
use crate::text::whole_percent;
use crate::tui::theme::Role;
use crate::tui::widgets::pixels::Pixels;

impl Grid<'_> {
    pub(super) fn write_marks(
        &self,
        window: &Window,
        pixels: &Pixels,
        tiles: &[(Cell, Tile)],
        buf: &mut Buffer,
    ) {
        let halves = |at: Position| {
            let (x, y) = (i32::from(at.x - window.water.x), 2 * i32::from(at.y - window.water.y));
            [pixels.get(x, y), pixels.get(x, y + 1)]
        };
        let is_bare = |at: Position| halves(at) == [Role::Background; 2];
        for &(cell, tile) in tiles {
            if tile == Tile::Cleared {
                // A character that the cell shares with a neighbour is left to the two colours.
                for at in window.area_of(cell).positions().filter(|&at| is_bare(at)) {
                    buf[at].set_char(self.mark(cell, tile)).set_style(Role::Border);
                }
            } else {
                self.write_mark(window, cell, tile, halves(window.centre(cell))[0], buf);
            }
        }
        for (_, hull) in self.view.hulls() {
            for cell in hull.iter().filter(|&cell| window.shows(cell) && self.view.tile(cell) == Tile::Sunk) {
                write_wreckage(window, &hull, cell, buf);
            }
        }
        // On the compact board the brackets of a salvo would run together.
        let is_crowded = window.scale == Scale::COMPACT && self.latest.len() > 1;
        let latest = if is_crowded { CellSet::EMPTY } else { self.latest };
        for cell in latest.iter().filter(|&cell| window.shows(cell) && self.view.tile(cell) != Tile::Sunk) {
            let style =
                tile_role(self.view.tile(cell)).filter(|role| role.is_solid()).unwrap_or(Role::Text).fill();
            self.write_brackets(window, cell, ['(', ')'], 1, style.bold(), buf);
        }
        if let Some(cursor) = self.cursor() {
            let reach = window.scale.middle().clamp(1, 3) as u16;
            self.write_brackets(window, cursor, ['[', ']'], reach, Role::Highlight.fill().bold(), buf);
        }
    }

    fn mark(&self, cell: Cell, tile: Tile) -> char {
        let (own, stock) = (self.view.mark(tile), Marks::default());
        match (self.ghosts().iter().find(|ghost| ghost.cells.contains(cell)), tile) {
            (Some(ghost), _) => ghost.mark,
            _ if self.targets().contains(&cell) => '+',
            (_, Tile::Cleared) => '░',
            _ if own.is_ascii() || !self.theme.ascii => own,
            (_, Tile::Unplayed) => stock.unplayed,
            (_, Tile::Miss) => stock.miss,
            (_, Tile::Hit | Tile::Sunk) => stock.hit,
            (_, Tile::Ship(_)) => 'S',
        }
    }

    /// `ground` is the colour that has been painted under the mark.
    fn write_mark(&self, window: &Window, cell: Cell, tile: Tile, ground: Role, buf: &mut Buffer) {
        let at = window.centre(cell);
        let style = match tile {
            Tile::Unplayed => ground.fill(),
            Tile::Miss if !ground.is_solid() => ground.fill().fg(Role::Text.into()).bold(),
            _ => ground.fill().bold(),
        };
        match self.heat_at(cell).filter(|_| !self.targets().contains(&cell)) {
            Some((heat, chance)) if window.scale == Scale::COMPACT => {
                buf[at].set_char(digit(heat.digit(chance).into())).set_style(style);
            }
            Some((_, chance)) => {
                let percent = whole_percent(chance).to_string();
                // Like the column numbers, two digits end in the middle of a flat cell, and start there in a square.
                let starts_early = percent.len() > if window.scale.is_flat() { 1 } else { 2 };
                buf.set_string(at.x - u16::from(starts_early), at.y, percent, style);
            }
            None => {
                buf[at].set_char(self.mark(cell, tile)).set_style(style);
            }
        }
    }

    /// `reach` is how far each bracket stands from the mark.
    fn write_brackets(
        &self,
        window: &Window,
        cell: Cell,
        [open, close]: [char; 2],
        reach: u16,
        style: Style,
        buf: &mut Buffer,
    ) {
        let (at, tile) = (window.centre(cell), self.view.tile(cell));
        for x in at.x - reach..=at.x + reach {
            buf[(x, at.y)].set_char(' ').set_style(style);
        }
        buf[(at.x - reach, at.y)].set_char(open);
        buf[(at.x + reach, at.y)].set_char(close);
        buf[at].set_char(self.mark(cell, tile));
        // The cursor must not hide the colour of the hit that it has just made.
        if let Some(role @ (Role::Hit | Role::Wreck)) = tile_role(tile) {
            buf[at].set_style(role.fill());
        }
    }
}

/// The ribs of a sunk hull, on each side of one of its marks. Its two ends show where one wreck meets another.
fn write_wreckage(window: &Window, hull: &CellSet, cell: Cell, buf: &mut Buffer) {
    let joins = |down: isize, right: isize| cell.offset(down, right).is_some_and(|next| hull.contains(next));
    let [left, right] = match (joins(-1, 0), joins(1, 0)) {
        (false, false) => ['◄', '►'],
        (false, true) => ['/', '\\'],
        (true, true) => ['│', '│'],
        (true, false) => ['\\', '/'],
    };
    let (at, area) = (window.centre(cell), window.area_of(cell));
    let mut rib = |columns: std::ops::Range<u16>, glyph: char| {
        for x in columns {
            buf[(x, at.y)].set_char(glyph).set_style(Role::Wreck.fill());
        }
    };
    if joins(0, -1) {
        rib(area.left()..at.x, '═')
    } else {
        rib(at.x - 1..at.x, left)
    }
    if joins(0, 1) { rib(at.x + 1..area.right(), '═') } else { rib(at.x + 1..at.x + 2, right) }
}
