//! The help: what a screen has to say for itself, and all its keys.

use std::cell::Cell;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{StatefulWidget, Widget};

use super::Response;
use crate::text::padded;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap};
use crate::tui::theme::Role;
use crate::tui::widgets::panel::{CHROME_HEIGHT, CHROME_WIDTH, overlay, panel, scrollbar};
use crate::tui::widgets::text::{rows, wrapped};

const WIDTH: u16 = 78;
const PAGE: i16 = 10;

/// What a screen has to say for itself.
pub(in crate::tui) struct Briefing {
    pub title: String,
    pub paragraphs: Vec<String>,
}

impl Briefing {
    pub(in crate::tui) fn new(title: &str, paragraphs: &[&str]) -> Self {
        Self { title: title.into(), paragraphs: paragraphs.iter().map(|&text| text.into()).collect() }
    }
}

pub(in crate::tui) struct Help {
    title: String,
    text: Text<'static>,
    /// The first line on view. Drawing holds it to what the window allows.
    scroll: Cell<u16>,
}

impl Help {
    pub(super) fn new(Briefing { title, paragraphs }: Briefing, keymap: &Keymap) -> Self {
        let mut text = Text::from_iter(paragraphs);
        text.push_line("");
        let keys = keymap.help();
        let column = keys.iter().map(|(names, _)| names.len() + 2).max().unwrap_or(0);
        for (names, help) in keys {
            let names = Span::styled(padded(&names, column), Role::Highlight.bold());
            text.push_line(Line::from(vec![names, Span::styled(help, Role::Muted)]));
        }
        Self { title, text, scroll: Cell::new(0) }
    }

    pub(super) fn respond(&mut self, command: Command) -> Response {
        let lines = match command {
            Command::Move(direction) => direction.step().0 as i16,
            Command::Page(direction) => PAGE * direction.step().0 as i16,
            _ => 0,
        };
        self.scroll.update(|line| line.saturating_add_signed(lines));
        Response::Stay
    }
}

impl StatefulWidget for &Help {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let text = wrapped(self.text.clone());
        let total = rows(&text, WIDTH.min(area.width).saturating_sub(CHROME_WIDTH));
        let place =
            area.centered(Constraint::Length(WIDTH), Constraint::Length(total.saturating_add(CHROME_HEIGHT)));
        let inside = overlay(panel(&self.title).border_style(Role::Accent), place, buf);
        self.scroll.update(|line| line.min(total.saturating_sub(inside.height)));
        text.scroll((self.scroll.get(), 0)).render(inside, buf);
        scrollbar(place.inner(Margin::new(0, 1)), buf, self.scroll.get().into(), total.into());
        hotspots.focus = Some(inside.as_position());
        hotspots.on_click(area, Command::Back);
    }
}
