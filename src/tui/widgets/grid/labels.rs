//! The words of a grid: row letters, column numbers, scroll arrows and the name of a ship that sinks.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::scale::{Scale, Viewport};
use crate::engine::{Cell, CellSet, Size};
use crate::tui::theme::Role;
use crate::tui::widgets::text::{shortened, width};

/// Writes the row letters and the column numbers, and highlights the cursor's.
pub(super) fn write(viewport: &Viewport, cursor: Option<Cell>, buf: &mut Buffer) {
    let style = |is_highlighted: bool| {
        if is_highlighted { Role::Highlight.fill().bold() } else { Style::from(Role::Muted) }
    };
    for row in viewport.rows.clone() {
        let cell = Cell::at(row, viewport.columns.start);
        let is_highlighted = cursor.is_some_and(|cursor| cursor.row() == row);
        buf[(viewport.header.x, viewport.centre(cell).y)]
            .set_char(cell.row_letter())
            .set_style(style(is_highlighted));
    }
    for column in viewport.columns.clone() {
        let style = style(cursor.is_some_and(|cursor| cursor.column() == column));
        let x = viewport.centre(Cell::at(viewport.rows.start, column)).x;
        let y = viewport.header.bottom() - 1;
        let tens = digit((column + 1) / 10);
        let units = digit((column + 1) % 10);
        let (tens_at, units_at) = match viewport.scale {
            _ if column < 9 => (None, (x, y)),
            Scale::COMPACT if viewport.header.height > 1 => (Some((x, y - 1)), (x, y)),
            scale if scale.is_flat() && scale != Scale::COMPACT => (Some((x - 1, y)), (x, y)),
            _ => (Some((x, y)), (x + 1, y)),
        };
        if !viewport.scale.is_flat() {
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

/// Writes a label like `Cruiser sunk` under the wreck, or over it if the edge or the cursor is in the way.
pub(super) fn write_sinking(
    viewport: &Viewport,
    name: &str,
    wreck: &CellSet,
    cursor: Option<Cell>,
    buf: &mut Buffer,
) {
    let shown = wreck.iter().filter(|&cell| viewport.shows(cell));
    let Some(wreck) = shown.map(|cell| viewport.area_of(cell)).reduce(Rect::union) else { return };
    let text = format!(" {} sunk ", shortened(name, viewport.water.width.saturating_sub(7)));
    let x = (wreck.x + wreck.width / 2).saturating_sub(width(&text) / 2);
    let cursor_row = cursor.filter(|&cursor| viewport.shows(cursor)).map(|cursor| viewport.centre(cursor).y);
    // A frame may take the last row of the water.
    let has_room_under = wreck.bottom() + 1 < viewport.water.bottom() && cursor_row != Some(wreck.bottom());
    let y = if has_room_under || wreck.y == viewport.water.y { wreck.bottom() } else { wreck.y - 1 };
    let place = Rect::new(x, y, width(&text), 1).clamp(viewport.water);
    buf.set_stringn(place.x, place.y, text, place.width.into(), Role::Bad.fill().bold());
}

fn digit(value: usize) -> char {
    char::from(b'0' + value as u8)
}

/// Writes an arrow on each side that has more board beyond it. Returns each one's place, and the next cell that
/// way.
pub(super) fn write_scroll_arrows(viewport: &Viewport, size: Size, buf: &mut Buffer) -> Vec<(Rect, Cell)> {
    let first = viewport.corner();
    let last = Cell::at(viewport.rows.end - 1, viewport.columns.end - 1);
    let water = viewport.water;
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
