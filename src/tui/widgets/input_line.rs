//! Drawing text that is being typed, and finding the cell of its caret.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};

use super::field::{caret_stops, next_stop};
use super::text::{cells, width};
use crate::tui::hotspots::Hotspots;

/// A line of styled text that may have a caret in it.
#[derive(Clone, Debug, Default)]
pub(in crate::tui) struct InputLine {
    line: Line<'static>,
    /// The index of the span that is under the caret.
    caret: Option<usize>,
}

impl InputLine {
    /// Shows as much of `text` as fits in `columns` with the caret on view. `caret` is a byte offset.
    pub(super) fn scrolled(text: &str, caret: usize, columns: u16, style: Style) -> Self {
        let end = next_stop(text, caret);
        let under = match &text[caret..end] {
            "" => Span::styled("_", style),
            letter => Span::styled(letter.to_owned(), style.add_modifier(Modifier::UNDERLINED)),
        };
        let room = columns.saturating_sub(cells(under.width()));
        let mut before = text[..caret].to_owned();
        let mut starts = caret_stops(&text[..caret]);
        while width(&before) > room
            && let Some(start) = starts.next()
        {
            before = format!("...{}", &text[start..caret]);
        }
        let mut after = text[end..].to_owned();
        while width(&after) > room.saturating_sub(width(&before)) {
            after.pop();
        }
        let spans = vec![Span::styled(before, style), under, Span::styled(after, style)];
        Self { line: spans.into(), caret: Some(1) }
    }

    /// Shows `text` in a box of `columns`, with its caret if it has one.
    pub(in crate::tui) fn boxed(text: &str, caret: Option<usize>, columns: u16, style: Style) -> Self {
        let content = match caret {
            Some(caret) => Self::scrolled(text, caret, columns.saturating_sub(1), style),
            None => Span::styled(text.to_owned(), style).into(),
        };
        let mut boxed = content.prefixed(Span::styled(" ", style));
        let padding = usize::from(columns).saturating_sub(boxed.line.width());
        boxed.line.push_span(Span::styled(" ".repeat(padding), style));
        boxed
    }

    /// Puts `prefix`, such as a label, at the start of the line.
    pub(in crate::tui) fn prefixed(mut self, prefix: impl Into<Span<'static>>) -> Self {
        self.line.spans.insert(0, prefix.into());
        self.caret = self.caret.map(|span| span + 1);
        self
    }

    pub(super) fn line(&self) -> &Line<'static> {
        &self.line
    }

    /// Returns the caret's cell when the line is drawn at the left of `row`, unless it is cut off.
    pub(super) fn caret_position(&self, row: Rect) -> Option<Position> {
        let before = &self.line.spans[..self.caret?];
        let offset = cells(before.iter().map(Span::width).sum());
        let position = Position::new(row.x.saturating_add(offset), row.y);
        row.contains(position).then_some(position)
    }

    /// Adds the line to a longer text, and returns the caret's place in that text.
    pub(in crate::tui) fn append_to(self, lines: &mut Vec<Line<'_>>) -> Option<Caret> {
        let caret = self.caret.map(|span| Caret { line: lines.len(), span });
        lines.push(self.line);
        caret
    }
}

impl From<Span<'static>> for InputLine {
    fn from(span: Span<'static>) -> Self {
        Self { line: span.into(), caret: None }
    }
}

impl StatefulWidget for InputLine {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        hotspots.record_caret(self.caret_position(area));
        self.line.render(area, buf);
    }
}

/// The place of a caret in a text of several lines, as the indices of the span that is under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) struct Caret {
    line: usize,
    span: usize,
}

impl Caret {
    /// Returns the cell of `area` in which `draw` puts the caret of `lines`, unless it is cut off.
    ///
    /// Ratatui does not say where wrapping and centring put a character. So this draws a copy of the text on a
    /// scratch buffer, with only the caret underlined.
    pub(in crate::tui) fn position<'a>(
        self,
        lines: &[Line<'a>],
        area: Rect,
        draw: impl FnOnce(Vec<Line<'a>>, &mut Buffer),
    ) -> Option<Position> {
        let mut copy = lines.to_vec();
        for span in copy.iter_mut().flat_map(|line| &mut line.spans) {
            span.style = Style::new();
        }
        copy.get_mut(self.line)?.spans.get_mut(self.span)?.style = Style::new().underlined();
        let mut scratch = Buffer::empty(area);
        draw(copy, &mut scratch);
        area.positions().find(|&position| scratch[position].modifier.contains(Modifier::UNDERLINED))
    }
}
