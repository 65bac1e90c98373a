//! The question for a seed, which makes a game repeatable.

use anyhow::anyhow;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::session::Seed;
use crate::text::{number, quoted, tidy};
use crate::tui::keys::Command;
use crate::tui::theme::Role;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::text::wrapped;

/// Room for the largest seed, and for enough of a wrong one to say that it is wrong.
const LONGEST: usize = 40;
const BOX_WIDTH: u16 = 24;

pub(super) struct SeedForm(Field);

impl SeedForm {
    pub(super) const HEIGHT: u16 = 4;

    pub(super) fn new(seed: Seed) -> Self {
        Self(Field::new(if seed.chosen { seed.value.to_string() } else { String::new() }, LONGEST))
    }

    pub(super) fn edit(&mut self, command: Command) -> anyhow::Result<()> {
        self.0.run(command).map_err(anyhow::Error::from)
    }

    pub(super) fn paste(&mut self, text: &str) -> anyhow::Result<()> {
        self.0.insert(text).map_err(anyhow::Error::from)
    }

    /// The seed that has been typed, or `None` if the field is empty.
    pub(super) fn seed(&self) -> anyhow::Result<Option<Seed>> {
        let typed = self.0.text().trim();
        // A seed may be larger than a `usize`.
        match tidy(typed).parse().ok().or(number(typed).map(|small| small as u64)) {
            Some(value) => Ok(Some(Seed { value, chosen: true })),
            None if typed.is_empty() => Ok(None),
            None => Err(anyhow!("{} is not a seed: give a number from 0 to {}.", quoted(typed), u64::MAX)),
        }
    }

    pub(super) fn render(&self, area: Rect, buf: &mut Buffer) {
        let [field, note] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).spacing(1).areas(area);
        let mut line = Line::from(vec![Span::styled("► ", Role::Accent), "Seed ".into()]);
        line.extend(self.0.spans(BOX_WIDTH, true));
        line.render(field, buf);
        wrapped("The same number gives the same game. Leave it empty for a random one.")
            .style(Role::Muted)
            .render(note, buf);
    }
}
