//! The help: a screen's description, in short sections, and all its keys.

use std::cell::Cell;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, StatefulWidget, Widget};

use super::Response;
use crate::text::padded;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap};
use crate::tui::theme::Role;
use crate::tui::widgets::panel::{CHROME_HEIGHT, CHROME_WIDTH, framed, panel, scrollbar};
use crate::tui::widgets::text::{cells, flowed};

const WIDTH: u16 = 78;
/// The columns for the headings.
const MARGIN: u16 = 10;
/// The lines that PgUp and PgDn scroll by.
const PAGE: i16 = 10;

/// A screen's description in the help: a title, and sections of paragraphs.
pub(in crate::tui) struct HelpText {
    title: String,
    sections: Vec<Section>,
}

struct Section {
    heading: &'static str,
    paragraphs: Vec<String>,
}

impl HelpText {
    /// A help text with one section, headed "About".
    pub(in crate::tui) fn new(title: &str, paragraphs: &[&str]) -> Self {
        Self::titled(title).section("About", paragraphs.iter().copied())
    }

    /// A help text that has no section yet.
    pub(in crate::tui) fn titled(title: &str) -> Self {
        Self { title: title.into(), sections: Vec::new() }
    }

    /// Adds a section, unless it has no paragraph.
    pub(in crate::tui) fn section(
        mut self,
        heading: &'static str,
        paragraphs: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let paragraphs: Vec<String> = paragraphs.into_iter().map(Into::into).collect();
        if !paragraphs.is_empty() {
            self.sections.push(Section { heading, paragraphs });
        }
        self
    }
}

/// The help popup.
pub(in crate::tui) struct Help {
    help_text: HelpText,
    /// The names of the keys for each action, and what it does.
    keys: Vec<(String, &'static str)>,
    /// The first line on view. Drawing clamps it to what the window allows.
    scroll: Cell<u16>,
}

/// `lines`, each moved right by `columns`, with `label` in the space before the first.
fn with_hanging_label<'a>(label: &str, role: Role, columns: u16, mut lines: Vec<Line<'a>>) -> Vec<Line<'a>> {
    for (index, line) in lines.iter_mut().enumerate() {
        let label = padded(if index == 0 { label } else { "" }, columns.into());
        line.spans.insert(0, Span::styled(label, role.bold()));
    }
    lines
}

/// `text`, broken at spaces into lines that fit in `columns`.
fn wrap_words(text: &str, role: Role, columns: u16) -> Vec<Line<'_>> {
    flowed(text.split(' ').map(|word| Span::styled(word, role).into()).collect(), columns, 1)
}

impl Help {
    pub(super) fn new(help_text: HelpText, keymap: &Keymap) -> Self {
        Self { help_text, keys: keymap.help(), scroll: Cell::new(0) }
    }

    fn lines(&self, columns: u16) -> Vec<Line<'_>> {
        let columns = columns.saturating_sub(MARGIN);
        let mut lines = Vec::new();
        for Section { heading, paragraphs } in &self.help_text.sections {
            let text = paragraphs.iter().flat_map(|text| wrap_words(text, Role::Text, columns));
            lines.extend(with_hanging_label(heading, Role::Accent, MARGIN, text.collect()));
            lines.push(Line::default());
        }
        let indent = self.keys.iter().map(|(names, _)| cells(names.len() + 2)).max().unwrap_or(0);
        let keys = self.keys.iter().flat_map(|(names, help)| {
            with_hanging_label(
                names,
                Role::Highlight,
                indent,
                wrap_words(help, Role::Muted, columns.saturating_sub(indent)),
            )
        });
        lines.extend(with_hanging_label("Keys", Role::Accent, MARGIN, keys.collect()));
        lines
    }

    pub(super) fn respond(&mut self, command: Command) -> Response {
        let (direction, distance) = match command {
            Command::Move(direction) => (direction, 1),
            Command::Page(direction) => (direction, PAGE),
            _ => return Response::Stay,
        };
        let (down, _) = direction.step();
        self.scroll.update(|line| line.saturating_add_signed(distance * down as i16));
        Response::Stay
    }
}

impl StatefulWidget for &Help {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let lines = self.lines(WIDTH.min(area.width).saturating_sub(CHROME_WIDTH));
        let total = cells(lines.len());
        Clear.render(area, buf);
        let place =
            area.centered(Constraint::Length(WIDTH), Constraint::Length(total.saturating_add(CHROME_HEIGHT)));
        let inside = framed(panel(&self.help_text.title).border_style(Role::Accent), place, buf);
        self.scroll.update(|line| line.min(total.saturating_sub(inside.height)));
        Paragraph::new(lines).scroll((self.scroll.get(), 0)).render(inside, buf);
        scrollbar(place.inner(Margin::new(0, 1)), buf, self.scroll.get().into(), total.into());
        hotspots.focus = Some(inside.as_position());
        hotspots.on_click(area, Command::Back);
    }
}
