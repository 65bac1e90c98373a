//! A framed question with a button for each answer.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Paragraph, StatefulWidget, Widget};

use super::buttons::ButtonRow;
use super::panel::{CHROME_HEIGHT, CHROME_WIDTH, overlay, panel};
use super::text::{cells, rows, wrapped};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::theme::Role;

/// The columns between two buttons.
const GAP: u16 = 1;

/// One answer of a [`Dialog`].
#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Button {
    pub key: char,
    pub label: &'static str,
    pub command: Command,
}

impl Button {
    fn line(&self, has_focus: bool) -> Line<'static> {
        let focused = Role::Highlight.fill().bold();
        let key_style = if has_focus { focused } else { Role::Highlight.bold() };
        let label_style = if has_focus { focused } else { Role::Text.into() };
        Line::from(vec![
            Span::styled(format!(" {} ", self.key), key_style),
            Span::styled(format!("{} ", self.label), label_style),
        ])
    }
}

/// A question and its buttons. It fills its area, and [`Dialog::height`] says how high that must be.
pub(in crate::tui) struct Dialog<'a> {
    pub text: Text<'a>,
    pub buttons: &'a [Button],
    /// The button that Enter presses.
    pub focus: usize,
}

impl Dialog<'_> {
    pub(in crate::tui) fn height(&self, width: u16) -> u16 {
        let columns = width.saturating_sub(CHROME_WIDTH);
        rows(&self.paragraph(), columns) + cells(self.button_rows(columns).len()) + CHROME_HEIGHT
    }

    /// The width at which nothing has to wrap.
    pub(in crate::tui) fn natural_width(&self) -> u16 {
        let buttons = self.button_rows(u16::MAX).first().map_or(0, ButtonRow::width);
        cells(self.text.width()).max(buttons).saturating_add(CHROME_WIDTH)
    }

    /// Draws the dialog in `frame`, in place of its usual one.
    pub(in crate::tui) fn render_in(
        &self,
        frame: Block<'_>,
        area: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) {
        let inside = overlay(frame, area, buf);
        let button_rows = self.button_rows(inside.width);
        let [text, buttons] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(cells(button_rows.len()))])
                .areas(inside);
        self.paragraph().render(text, buf);
        for (place, row) in buttons.rows().zip(button_rows) {
            row.render(place, buf, hotspots);
        }
        if let Some(button) = self.buttons.get(self.focus) {
            hotspots.focus_on(button.command);
        }
    }

    fn paragraph(&self) -> Paragraph<'_> {
        wrapped(self.text.clone()).centered()
    }

    /// The buttons, on as few rows of `columns` as will hold them.
    fn button_rows(&self, columns: u16) -> Vec<ButtonRow<'static>> {
        let mut rows: Vec<ButtonRow<'static>> = Vec::new();
        for (index, button) in self.buttons.iter().enumerate() {
            let label = button.line(index == self.focus);
            match rows.last_mut() {
                Some(row) if row.width() + GAP + cells(label.width()) <= columns => {
                    row.buttons.push((label, Some(button.command)))
                }
                _ => rows.push(ButtonRow { buttons: vec![(label, Some(button.command))], gap: GAP }),
            }
        }
        rows
    }
}

impl StatefulWidget for &Dialog<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        self.render_in(panel("").border_style(Role::Highlight), area, buf, hotspots);
    }
}
