//! A framed question with a button for each answer.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, StatefulWidget, Widget};

use super::panel::{CHROME_HEIGHT, CHROME_WIDTH, overlay, panel};
use super::text::{cells, rows, width, wrapped};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::theme::Role;

const GAP: u16 = 1;

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Button {
    pub key: char,
    pub label: &'static str,
    pub command: Command,
}

impl Button {
    fn width(&self) -> u16 {
        width(self.label) + 4
    }

    fn line(&self, has_focus: bool) -> Line<'static> {
        let lit = Role::Highlight.fill().bold();
        let (key, label) = if has_focus { (lit, lit) } else { (Role::Highlight.bold(), Role::Text.into()) };
        Line::from(vec![
            Span::styled(format!(" {} ", self.key), key),
            Span::styled(format!("{} ", self.label), label),
        ])
    }
}

/// Fills the area that it is given: [`Dialog::height`] says how much that must be.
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
        cells(self.text.width()).max(row_width(self.buttons)).saturating_add(CHROME_WIDTH)
    }

    /// Its place at the foot of `aside`, which it leaves only to stay within `screen`.
    pub(in crate::tui) fn place(&self, aside: Rect, screen: Rect) -> Rect {
        let height = self.height(aside.width);
        Rect { y: aside.bottom().saturating_sub(height).max(aside.y), height, ..aside }.clamp(screen)
    }

    fn paragraph(&self) -> Paragraph<'_> {
        wrapped(self.text.clone()).centered()
    }

    fn button_rows(&self, columns: u16) -> Vec<&[Button]> {
        let (mut rows, mut rest) = (Vec::new(), self.buttons);
        while !rest.is_empty() {
            let fitting = (1..=rest.len()).rfind(|&count| row_width(&rest[..count]) <= columns);
            let (row, later) = rest.split_at(fitting.unwrap_or(1));
            rows.push(row);
            rest = later;
        }
        rows
    }
}

fn row_width(buttons: &[Button]) -> u16 {
    buttons.iter().map(|button| button.width() + GAP).sum::<u16>().saturating_sub(GAP)
}

impl StatefulWidget for &Dialog<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let inside = overlay(panel("").border_style(Role::Highlight), area, buf);
        let button_rows = self.button_rows(inside.width);
        let [text, buttons] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(cells(button_rows.len()))])
                .areas(inside);
        self.paragraph().render(text, buf);
        let focused = self.buttons.get(self.focus).map(|button| button.key);
        for (row, buttons) in buttons.rows().zip(button_rows) {
            let widths = buttons.iter().map(|button| Constraint::Length(button.width()));
            let places = Layout::horizontal(widths).spacing(GAP).flex(Flex::Center).split(row);
            for (button, &place) in buttons.iter().zip(places.iter()) {
                button.line(Some(button.key) == focused).render(place, buf);
                hotspots.on_click(place, button.command);
            }
        }
    }
}
