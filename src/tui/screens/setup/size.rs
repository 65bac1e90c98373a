//! The question for the number of rows and the number of columns.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::{StatefulWidget, Widget};

use super::Row;
use crate::engine::{Rules, Size};
use crate::text::{alternatives, number, tidy};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::screens::cycle::cycled;
use crate::tui::terminal::Direction;
use crate::tui::theme::Role;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::form::{Form, sentence};
use crate::tui::widgets::text::wrapped;

pub(super) const HEIGHT: u16 = 4;
/// Room for a whole size in words.
const MAX_CHARS: usize = 16;
const BOX_WIDTH: u16 = 7;

/// Makes the form, which suggests `size`.
pub(super) fn form(size: Size) -> Form<Row> {
    let field = |count: usize| Field::new(count.to_string(), MAX_CHARS);
    Form::of_fields([(Row::Height, field(size.rows())), (Row::Width, field(size.columns()))])
}

/// Handles a command, and returns the size once one that the rules allow has been accepted.
pub(super) fn run(form: &mut Form<Row>, command: Command, rules: &Rules) -> anyhow::Result<Option<Size>> {
    // A whole size, such as `10x10`, may be typed in either field.
    if command == Command::Accept
        && let Ok(size) = focused_field(form).text().parse()
    {
        *form = self::form(size);
    }
    let rows = parse_count(form[Row::Height].text());
    let columns = parse_count(form[Row::Width].text());
    let has_typed_rows = form.has_focus(Row::Height) && form[Row::Height].is_edited();
    let sizes = rules.sizes();
    match command {
        Command::Type('x' | 'X' | ' ' | ',') if has_typed_rows && rows > 0 => enter_field(form, Row::Width),
        Command::Choose(0) => enter_field(form, Row::Height),
        Command::Choose(_) => enter_field(form, Row::Width),
        _ if leaves_field(focused_field(form), command) => {
            let other = if form.has_focus(Row::Height) { Row::Width } else { Row::Height };
            enter_field(form, other);
        }
        Command::Move(direction @ (Direction::Up | Direction::Down)) => {
            let shown = sizes.iter().position(|&size| Some(size) == Size::new(rows, columns)).unwrap_or(0);
            let (step, _) = direction.step();
            *form = self::form(sizes[cycled(shown, step, 0..=sizes.len() - 1)]);
        }
        Command::Accept if has_typed_rows && sizes.iter().any(|size| size.rows() == rows) => {
            enter_field(form, Row::Width);
        }
        Command::Accept => {
            *form = self::form(sizes[0]);
            return rules.check_size(rows, columns).map(Some).map_err(sentence);
        }
        _ => {
            form.edit(command);
        }
    }
    Ok(None)
}

/// Fills both fields if `text` is a whole size, and otherwise inserts it in the one that has the focus.
pub(super) fn paste(form: &mut Form<Row>, text: &str) {
    match text.parse() {
        Ok(size) => *form = self::form(size),
        Err(_) => form.paste(text),
    }
}

/// Returns the number in a field, or 0. Typing `10 by 10` leaves the `by` in the field for the columns.
fn parse_count(typed: &str) -> usize {
    number(tidy(typed).trim_start_matches("by").trim_start_matches(['x', '×', '*'])).unwrap_or(0)
}

fn focused_field(form: &Form<Row>) -> &Field {
    if form.has_focus(Row::Height) { &form[Row::Height] } else { &form[Row::Width] }
}

/// Whether `command` goes to the other field. Left and Right do, unless there is typed text to move in.
fn leaves_field(field: &Field, command: Command) -> bool {
    match command {
        Command::Move(Direction::Left) => !field.is_edited() || field.caret() == 0,
        Command::Move(Direction::Right) => !field.is_edited() || field.caret() == field.text().len(),
        _ => command == Command::NextField,
    }
}

/// Moves the focus to a field, whose text the first character typed there replaces.
fn enter_field(form: &mut Form<Row>, row: Row) {
    form[row].mark_as_suggestion();
    form.focus(row);
}

pub(super) fn render(
    form: &Form<Row>,
    sizes: &[Size],
    area: Rect,
    buf: &mut Buffer,
    hotspots: &mut Hotspots,
) {
    let [fields, note] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).spacing(1).areas(area);
    let places = Layout::horizontal([24, 27]).spacing(2).areas::<2>(fields);
    let labels = [(Row::Height, "Number of rows "), (Row::Width, "Number of columns ")];
    for (index, (row, label)) in labels.into_iter().enumerate() {
        let pointer = Span::styled(if form.has_focus(row) { "► " } else { "  " }, Role::Accent);
        form.input_box(row, BOX_WIDTH).prefixed(label).prefixed(pointer).render(places[index], buf, hotspots);
        hotspots.on_click(places[index], Command::Choose(index));
    }
    let text = match sizes {
        [only] => format!("This game is played on {only}. Enter accepts it."),
        _ => format!("The board may be {}. Up and Down pick one.", alternatives(sizes)),
    };
    wrapped(text).style(Role::Muted).render(note, buf);
}
