//! The question for a seed, which makes a game repeatable.

use anyhow::bail;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::{StatefulWidget, Widget};

use super::Row;
use crate::session::Seed;
use crate::text::{number, quoted, tidy};
use crate::tui::hotspots::Hotspots;
use crate::tui::theme::Role;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::text::wrapped;

pub(super) const HEIGHT: u16 = 4;
/// Room for the largest seed, and for enough of a wrong one to say that it is wrong.
const MAX_CHARS: usize = 40;
const BOX_WIDTH: u16 = 24;

/// Makes the form, which suggests `seed` if the player chose that.
pub(super) fn form(seed: Seed) -> Form<Row> {
    let suggestion = if seed.chosen { seed.value.to_string() } else { String::new() };
    Form::of_fields([(Row::Seed, Field::new(suggestion, MAX_CHARS))])
}

/// Returns the seed that has been typed, or `None` if the field is empty.
pub(super) fn parse(form: &Form<Row>) -> anyhow::Result<Option<Seed>> {
    let typed = form[Row::Seed].text().trim();
    // A seed may be larger than a `usize`.
    match tidy(typed).parse().ok().or(number(typed).map(|small| small as u64)) {
        Some(value) => Ok(Some(Seed { value, chosen: true })),
        None if typed.is_empty() => Ok(None),
        None => bail!("{} is not a seed: give a number from 0 to {}.", quoted(typed), u64::MAX),
    }
}

pub(super) fn render(form: &Form<Row>, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
    let [field, note] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).spacing(1).areas(area);
    let pointer = Span::styled("► ", Role::Accent);
    form.input_box(Row::Seed, BOX_WIDTH).prefixed("Seed ").prefixed(pointer).render(field, buf, hotspots);
    wrapped("The same number gives the same game. Leave it empty for a random one.")
        .style(Role::Muted)
        .render(note, buf);
}
