//! Frames, and what goes with them: shadows, gauges and scrollbars.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    Block, BorderType, Clear, LineGauge, Padding, Scrollbar, ScrollbarOrientation, ScrollbarState,
    StatefulWidget, Widget,
};

use super::text::width;
use crate::tui::theme::{Role, Shade};

/// The columns that a panel's border and padding take.
pub(in crate::tui) const CHROME_WIDTH: u16 = 4;
/// The rows that its border takes.
pub(in crate::tui) const CHROME_HEIGHT: u16 = 2;

/// A rounded frame with a column of padding each side.
pub(in crate::tui) fn panel(title: &str) -> Block<'static> {
    let frame = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(Role::Border)
        .padding(Padding::horizontal(1));
    if title.is_empty() {
        frame
    } else {
        frame.title(Span::styled(format!(" {title} "), Role::Accent.bold()))
    }
}

/// Clears `area`, draws `frame` there, and returns its inside.
pub(in crate::tui) fn overlay(frame: Block<'_>, area: Rect, buf: &mut Buffer) -> Rect {
    Clear.render(area, buf);
    // A wide character just outside would spill over the border.
    for y in area.top()..area.bottom() {
        let outside = area.x.checked_sub(1).and_then(|x| buf.cell_mut((x, y)));
        if let Some(cell) = outside.filter(|cell| width(cell.symbol()) > 1) {
            cell.set_char(' ');
        }
    }
    framed(frame, area, buf)
}

/// Makes what has been drawn in `area` look raised, with a lighter background and a shadow right and below.
pub(in crate::tui) fn add_shadow(area: Rect, buf: &mut Buffer) {
    let darkened = |colour, default: Role| {
        let role = Shade::decode(colour).map_or(default, |shade| shade.main);
        Color::from(role.mixed(Role::Shadow, 35))
    };
    let shadow = Rect { x: area.x + 1, y: area.y + 1, ..area };
    for at in area.union(shadow).intersection(buf.area).positions() {
        let cell = &mut buf[at];
        if area.contains(at) && Shade::decode(cell.bg).is_none() {
            cell.bg = Role::Background.mixed(Role::Text, 12).into();
        } else if !area.contains(at) && shadow.contains(at) {
            // Text could not be read in the shadow, so only lines and blocks stay.
            if !cell.symbol().starts_with(|glyph| matches!(glyph, '─'..='▟')) {
                cell.set_char(' ');
            }
            cell.fg = darkened(cell.fg, Role::Text);
            cell.bg = darkened(cell.bg, Role::Background);
        }
    }
}

/// Draws `frame`, and returns its inside.
pub(in crate::tui) fn framed(frame: Block<'_>, area: Rect, buf: &mut Buffer) -> Rect {
    let inside = frame.inner(area);
    frame.render(area, buf);
    inside
}

/// Cuts up to `rows` off the top of `column`, and returns them.
pub(in crate::tui) fn take_top(column: &mut Rect, rows: u16) -> Rect {
    let top = Rect { height: rows.min(column.height), ..*column };
    *column = Rect { y: top.bottom(), height: column.height - top.height, ..*column };
    top
}

/// `part` of `whole` as a bar that fills the rest of the label's row.
pub(in crate::tui) fn gauge(label: Line<'_>, part: usize, whole: usize, role: Role) -> LineGauge<'_> {
    LineGauge::default()
        .label(label)
        .ratio((part as f64 / whole.max(1) as f64).clamp(0.0, 1.0))
        .filled_symbol("━")
        .filled_style(role)
        .unfilled_style(Role::Border)
}

/// Draws a scrollbar down the right of `area`, if only some of `total` rows fit there.
pub(in crate::tui) fn scrollbar(area: Rect, buf: &mut Buffer, first: usize, total: usize) {
    let hidden = total.saturating_sub(area.height.into());
    if hidden > 0 && !area.is_empty() {
        let mut state =
            ScrollbarState::new(hidden + 1).position(first).viewport_content_length(area.height.into());
        Scrollbar::new(ScrollbarOrientation::VerticalRight)
            .track_symbol(Some("│"))
            .thumb_symbol("┃")
            .style(Role::Accent)
            .track_style(Role::Border)
            .render(area, buf, &mut state);
    }
}
