//! Measuring text in terminal cells, and making it fit.

use std::borrow::Cow;

use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use crate::text::padded;
use crate::tui::theme::Role;

/// The column at which the values of a panel start.
pub(in crate::tui) const LABEL_WIDTH: u16 = 15;

/// Converts a count to the `u16` that ratatui measures in, saturating.
pub(in crate::tui) fn cells(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

/// The columns that `text` takes.
pub(in crate::tui) fn width(text: &str) -> u16 {
    cells(text.width())
}

/// `text`, or its start and an ellipsis if it is wider than `columns`.
pub(in crate::tui) fn shortened(text: &str, columns: u16) -> Cow<'_, str> {
    if width(text) <= columns {
        return text.into();
    }
    let starts = text.char_indices().map(|(end, _)| &text[..end]);
    let start = starts.take_while(|start| width(start) + 3 <= columns).last().unwrap_or_default();
    format!("{start}...").into()
}

/// A paragraph that wraps between words.
pub(in crate::tui) fn wrapped<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    Paragraph::new(text).wrap(Wrap { trim: true })
}

/// The rows that `paragraph` takes in `columns`.
pub(in crate::tui) fn rows(paragraph: &Paragraph<'_>, columns: u16) -> u16 {
    cells(paragraph.line_count(columns))
}

/// A label, and its value in the panel's second column.
pub(in crate::tui) fn figure<'a>(label: &str, value: impl Into<Cow<'a, str>>) -> Line<'a> {
    labelled(label, [Span::styled(value, Role::Text.bold())])
}

/// A label with its value straight after it.
pub(in crate::tui) fn inline(label: &str, value: String) -> Line<'static> {
    Line::from(vec![Span::styled(format!("{label} "), Role::Muted), Span::styled(value, Role::Text.bold())])
}

/// A muted label, with the spans of `value` in the panel's second column.
pub(in crate::tui) fn labelled<'a>(label: &str, value: impl IntoIterator<Item = Span<'a>>) -> Line<'a> {
    let mut line = Line::from(Span::styled(padded(label, LABEL_WIDTH.into()), Role::Muted));
    line.extend(value);
    line
}

/// `part` squares and then dots up to `whole`, for a count that is too small for a gauge.
pub(in crate::tui) fn pips(part: usize, whole: usize, role: Role) -> [Span<'static>; 2] {
    [Span::styled("■".repeat(part), role), Span::styled("·".repeat(whole.saturating_sub(part)), Role::Muted)]
}

/// Joins `pieces` into as few lines of `columns` as will hold them, with `gap` spaces between two on a line.
pub(in crate::tui) fn flowed<'a>(pieces: Vec<Line<'a>>, columns: u16, gap: usize) -> Vec<Line<'a>> {
    let mut lines: Vec<Line<'a>> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.width() + gap + piece.width() <= columns.into() => {
                line.push_span(" ".repeat(gap));
                line.extend(piece.spans);
            }
            _ => lines.push(piece),
        }
    }
    lines
}
