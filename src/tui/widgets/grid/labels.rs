//! The words of a grid: row letters, column numbers, scroll arrows and the name of a ship that sinks.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::scale::{Scale, Window};
use crate::engine::{Cell, CellSet, Size};
use crate::tui::theme::Role;
use crate::tui::widgets::text::{shortened, width};

/// The cursor's row and column are lit.
pub(super) fn write(window: &Window, cursor: Option<Cell>, buf: &mut Buffer) {
    let style = |is_lit: bool| if is_lit { Role::Highlight.fill().bold() } else { Style::from(Role::Muted) };
    for row in window.rows.clone() {
        let cell = Cell::at(row, window.columns.start);
        let is_lit = cursor.is_some_and(|cursor| cursor.row() == row);
        buf[(window.header.x, window.centre(cell).y)].set_char(cell.row_letter()).set_style(style(is_lit));
    }
    for column in window.columns.clone() {
        let style = style(cursor.is_some_and(|cursor| cursor.column() == column));
        let (x, y) = (window.centre(Cell::at(window.rows.start, column)).x, window.header.bottom() - 1);
        let (tens, units) = (digit((column + 1) / 10), digit((column + 1) % 10));
        let (tens_at, units_at) = match window.scale {
            _ if column < 9 => (None, (x, y)),
            Scale::COMPACT if window.header.height > 1 => (Some((x, y - 1)), (x, y)),
            scale if scale.is_flat() && scale != Scale::COMPACT => (Some((x - 1, y)), (x, y)),
            _ => (Some((x, y)), (x + 1, y)),
        };
        if !window.scale.is_flat() {
            // The numbers may be set in a frame's line.
            buf[(x - 1, y)].set_char(' ');
            buf[(units_at.0 + 1, y)].set_char(' ');
        }
        if let Some(at) = tens_at {
            buf[at].set_char(tens).set_style(style);
        }
        buf[units_at].set_char(units).set_style(style);
    }
}

/// `Cruiser sunk`, under the wreck, or over it if the edge or the cursor is in the way.
pub(super) fn write_sinking(
    window: &Window,
    name: &str,
    wreck: &CellSet,
    cursor: Option<Cell>,
    buf: &mut Buffer,
) {
    let shown = wreck.iter().filter(|&cell| window.shows(cell));
    let Some(wreck) = shown.map(|cell| window.area_of(cell)).reduce(Rect::union) else { return };
    let text = format!(" {} sunk ", shortened(name, window.water.width.saturating_sub(7)));
    let x = (wreck.x + wreck.width / 2).saturating_sub(width(&text) / 2);
    let cursor_row = cursor.filter(|&cursor| window.shows(cursor)).map(|cursor| window.centre(cursor).y);
    // A frame may take the last row of the water.
    let has_room_under = wreck.bottom() + 1 < window.water.bottom() && cursor_row != Some(wreck.bottom());
    let y = if has_room_under || wreck.y == window.water.y { wreck.bottom() } else { wreck.y - 1 };
    let place = Rect::new(x, y, width(&text), 1).clamp(window.water);
    buf.set_stringn(place.x, place.y, text, place.width.into(), Role::Bad.fill().bold());
}

pub(super) fn digit(value: usize) -> char {
    char::from(b'0' + value as u8)
}

/// An arrow on each side that has more board beyond it. Gives each one's place, and the next cell that way.
pub(super) fn write_scroll_arrows(window: &Window, size: Size, buf: &mut Buffer) -> Vec<(Rect, Cell)> {
    let (first, last) = (window.corner(), Cell::at(window.rows.end - 1, window.columns.end - 1));
    let water = window.water;
    let sides = [
        ("▲", first.offset(-1, 0), Position::new(water.x - 1, water.y)),
        ("▼", last.offset(1, 0), Position::new(water.x - 1, water.bottom() - 1)),
        ("◄", first.offset(0, -1), Position::new(water.x, water.y - 1)),
        ("►", last.offset(0, 1), Position::new(water.right() - 1, water.y - 1)),
    ];
    let mut arrows = Vec::new();
    for (arrow, beyond, at) in sides {
        if let Some(beyond) = beyond.filter(|&cell| size.contains(cell)) {
            buf[at].set_symbol(arrow).set_style(Role::Accent);
            arrows.push((Rect::new(at.x, at.y, 1, 1), beyond));
        }
    }
    arrows
}
