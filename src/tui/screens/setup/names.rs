//! The question for two people's names, and for how they keep their fleets secret.

use anyhow::anyhow;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::{StatefulWidget, Widget};

use super::Row;
use crate::engine::Side;
use crate::narration;
use crate::session::{Names, Seats, Secrecy};
use crate::text::MAX_NAME;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Binding, Command, Typed, bind};
use crate::tui::theme::Role;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::form::{Form, sentence};
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::text::wrapped;

pub(super) const HEIGHT: u16 = 6;
const FIRST_NAME: Row = Row::Name(Side::Player);
const SECOND_NAME: Row = Row::Name(Side::Opponent);

/// Makes the form, which suggests the default names.
pub(super) fn form() -> Form<Row> {
    let fields = Side::BOTH.map(|side| (Row::Name(side), Field::new(Names::default().of(side), MAX_NAME)));
    Form::new(Picker::new([FIRST_NAME, SECOND_NAME, Row::Secrecy]), fields)
}

pub(super) fn bindings() -> Vec<Binding> {
    let arrows = bind::BROWSE.worded("choose", "Up and Down choose; Left and Right change the table");
    vec![bind::SUBMIT, arrows, bind::NEXT_ROW, bind::ERASE, bind::CARET, bind::SEED]
}

/// Returns which characters are taken as text on the row that has the focus.
pub(super) fn typed(form: &Form<Row>) -> Typed {
    if form.has_focus(Row::Secrecy) { Typed::Unbound } else { Typed::Everything }
}

/// Handles a command, and returns the seats once they have been accepted.
pub(super) fn run(
    form: &mut Form<Row>,
    command: Command,
    secrecy: &mut Secrecy,
) -> anyhow::Result<Option<Seats>> {
    if form.edit(command) {
        return Ok(None);
    }
    match (command, form.rows.selected().copied()) {
        (Command::Type(' '), _) => toggle(secrecy),
        // Enter after typing a name goes on to the next row.
        (Command::Accept, Some(FIRST_NAME)) if form[FIRST_NAME].is_edited() => form.focus(SECOND_NAME),
        (Command::Accept, Some(SECOND_NAME)) if form[SECOND_NAME].is_edited() => form.focus(Row::Secrecy),
        (Command::Accept, _) => {
            let names = Names::new(form[FIRST_NAME].text(), form[SECOND_NAME].text())
                .map_err(|error| anyhow!(narration::invalid(sentence(error))))?;
            return Ok(Some(Seats::Shared(names, *secrecy)));
        }
        _ => {
            if matches!(form.rows.adjust(command), Some((Row::Secrecy, _))) {
                toggle(secrecy);
            }
        }
    }
    Ok(None)
}

fn toggle(secrecy: &mut Secrecy) {
    *secrecy = match secrecy {
        Secrecy::HandOver => Secrecy::OpenTable,
        Secrecy::OpenTable => Secrecy::HandOver,
    };
}

pub(super) fn render(
    form: &Form<Row>,
    secrecy: Secrecy,
    area: Rect,
    buf: &mut Buffer,
    hotspots: &mut Hotspots,
) {
    let [list, note] = Layout::vertical([Constraint::Length(3), Constraint::Fill(1)]).spacing(1).areas(area);
    let caption = |&row: &Row| match row {
        FIRST_NAME => form.caption("Player one", row),
        SECOND_NAME => form.caption("Player two", row),
        _ if secrecy == Secrecy::OpenTable => Caption::new("Open table", "◄ yes ►"),
        _ => Caption::new("Open table", "◄ no ►"),
    };
    form.rows.list(caption).render(list, buf, hotspots);
    let text = match secrecy {
        Secrecy::HandOver => "Each of you sees your own fleet, and looks away during the other's turn.",
        Secrecy::OpenTable => "Once the fleets are placed both stay hidden, and you both watch every turn.",
    };
    wrapped(text).style(Role::Muted).render(note, buf);
}
