//! The question for the number of rows and the number of columns.

use anyhow::anyhow;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::engine::{Rules, Size};
use crate::text::{alternatives, number, tidy};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::screens::cycle::cycled;
use crate::tui::terminal::Direction;
use crate::tui::theme::Role;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::text::wrapped;

/// Room for a whole size in words.
const LONGEST: usize = 16;
const ROWS: usize = 0;
const COLUMNS: usize = 1;

/// The number in a field, or 0. The columns of `10 by 10` arrive with the word before them.
fn side(typed: &str) -> usize {
    number(tidy(typed).trim_start_matches("by").trim_start_matches(['x', '×', '*'])).unwrap_or(0)
}

pub(super) struct SizeForm {
    fields: [Field; 2],
    focus: usize,
}

impl SizeForm {
    pub(super) const HEIGHT: u16 = 4;

    pub(super) fn new(size: Size) -> Self {
        Self {
            fields: [size.rows(), size.columns()].map(|side| Field::new(side.to_string(), LONGEST)),
            focus: ROWS,
        }
    }

    /// The size, once one that the rules allow has been accepted.
    pub(super) fn run(&mut self, command: Command, rules: &Rules) -> anyhow::Result<Option<Size>> {
        if command == Command::Accept
            && let Ok(whole) = self.fields[self.focus].text().parse()
        {
            *self = Self::new(whole);
        }
        let [rows, columns] = self.fields.each_ref().map(|field| side(field.text()));
        let sizes = rules.sizes();
        match command {
            Command::Type('x' | 'X' | ' ' | ',') if self.has_typed_rows() && rows > 0 => {
                self.focus_on(COLUMNS)
            }
            Command::Choose(field) => self.focus_on(field.min(COLUMNS)),
            _ if self.leaves_field(command) => self.focus_on(1 - self.focus),
            _ if Field::takes(command) => self.fields[self.focus].run(command)?,
            Command::Move(direction) => {
                let shown =
                    sizes.iter().position(|&size| Some(size) == Size::new(rows, columns)).unwrap_or(0);
                *self = Self::new(sizes[cycled(shown, direction.step().0, 0..=sizes.len() - 1)]);
            }
            Command::Accept if self.has_typed_rows() && sizes.iter().any(|size| size.rows() == rows) => {
                self.focus_on(COLUMNS);
            }
            Command::Accept => {
                *self = Self::new(sizes[0]);
                return rules.check_size(rows, columns).map(Some).map_err(|refusal| anyhow!("{refusal}."));
            }
            _ => {}
        }
        Ok(None)
    }

    pub(super) fn paste(&mut self, text: &str) -> anyhow::Result<()> {
        match text.parse() {
            Ok(size) => *self = Self::new(size),
            Err(_) => self.fields[self.focus].insert(text)?,
        }
        Ok(())
    }

    /// Whether `command` goes to the other field. Left and Right do, unless there is typed text to move in.
    fn leaves_field(&self, command: Command) -> bool {
        let field = &self.fields[self.focus];
        match command {
            Command::Move(Direction::Left) => !field.is_edited() || field.caret() == 0,
            Command::Move(Direction::Right) => !field.is_edited() || field.caret() == field.text().len(),
            _ => command == Command::NextField,
        }
    }

    fn has_typed_rows(&self) -> bool {
        self.focus == ROWS && self.fields[ROWS].is_edited()
    }

    /// Moves to a field, whose text the first character typed there replaces.
    fn focus_on(&mut self, field: usize) {
        self.fields[field] = Field::new(self.fields[field].text(), LONGEST);
        self.focus = field;
    }

    pub(super) fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, sizes: &[Size]) {
        let [fields, note] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).spacing(1).areas(area);
        let places = Layout::horizontal([24, 27]).spacing(2).areas::<2>(fields);
        for (index, label) in ["Number of rows ", "Number of columns "].into_iter().enumerate() {
            let has_focus = index == self.focus;
            let pointer = Span::styled(if has_focus { "► " } else { "  " }, Role::Accent);
            Line::from([vec![pointer, label.into()], self.fields[index].spans(7, has_focus)].concat())
                .render(places[index], buf);
            hotspots.on_click(places[index], Command::Choose(index));
        }
        let text = match sizes {
            [only] => format!("This game is played on {only}. Enter accepts it."),
            _ => format!("The board may be {}. Up and Down pick one.", alternatives(sizes)),
        };
        wrapped(text).style(Role::Muted).render(note, buf);
    }
}
