//! The question for two people's names, and for how they keep their fleets secret.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::{StatefulWidget, Widget};

use crate::engine::{BySide, Side};
use crate::narration;
use crate::session::{Names, Seats, Secrecy};
use crate::text::MAX_NAME;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Binding, Command, Typed, bind};
use crate::tui::theme::Role;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::text::wrapped;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Name(Side),
    Secrecy,
}

pub(super) struct NamesForm {
    rows: Picker<Row>,
    names: BySide<Field>,
    secrecy: Secrecy,
}

impl NamesForm {
    pub(super) const HEIGHT: u16 = 6;

    pub(super) fn new() -> Self {
        Self {
            rows: Picker::new([Row::Name(Side::Player), Row::Name(Side::Opponent), Row::Secrecy]),
            names: BySide::from_fn(|side| Field::new(Names::default().of(side), MAX_NAME)),
            secrecy: Secrecy::default(),
        }
    }

    pub(super) fn bindings(&self) -> Vec<Binding> {
        let arrows = bind::BROWSE.worded("choose", "Up and Down choose; Left and Right change the table");
        vec![bind::SUBMIT, arrows, bind::NEXT_ROW, bind::ERASE, bind::CARET]
    }

    pub(super) fn typed(&self) -> Typed {
        if self.rows.selected() == Some(&Row::Secrecy) { Typed::Unbound } else { Typed::Everything }
    }

    /// The seats, once they have been accepted.
    pub(super) fn run(&mut self, command: Command) -> anyhow::Result<Option<Seats>> {
        let row = self.rows.selected().copied();
        match (command, row) {
            (_, Some(Row::Name(side))) if Field::takes(command) => self.names[side].run(command)?,
            (Command::Type(' '), _) => self.switch_secrecy(),
            // Enter after typing a name goes on to the next row.
            (Command::Accept, Some(Row::Name(side))) if self.names[side].is_edited() => {
                let next = if side == Side::Player { Row::Name(Side::Opponent) } else { Row::Secrecy };
                self.rows.select(|row| *row == next);
            }
            (Command::Accept, _) => {
                let names = Names::new(self.names[Side::Player].text(), self.names[Side::Opponent].text());
                let names =
                    names.map_err(|cause| anyhow::anyhow!(narration::invalid(format!("{cause}."))))?;
                return Ok(Some(Seats::Shared(names, self.secrecy)));
            }
            _ => {
                if matches!(self.rows.adjust(command), Some((Row::Secrecy, _))) {
                    self.switch_secrecy();
                }
            }
        }
        Ok(None)
    }

    pub(super) fn paste(&mut self, text: &str) -> anyhow::Result<()> {
        match self.rows.selected() {
            Some(&Row::Name(side)) => self.names[side].insert(text).map_err(anyhow::Error::from),
            _ => Ok(()),
        }
    }

    fn switch_secrecy(&mut self) {
        self.secrecy = match self.secrecy {
            Secrecy::HandOver => Secrecy::OpenTable,
            Secrecy::OpenTable => Secrecy::HandOver,
        };
    }

    fn caption(&self, row: Row) -> Caption {
        match row {
            Row::Name(side) => {
                let label = if side == Side::Player { "Player one" } else { "Player two" };
                Caption::of_field(label, &self.names[side], self.rows.selected() == Some(&row))
            }
            Row::Secrecy if self.secrecy == Secrecy::OpenTable => Caption::new("Open table", "◄ yes ►"),
            Row::Secrecy => Caption::new("Open table", "◄ no ►"),
        }
    }

    pub(super) fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let [list, note] =
            Layout::vertical([Constraint::Length(3), Constraint::Fill(1)]).spacing(1).areas(area);
        self.rows.list(|&row| self.caption(row)).render(list, buf, hotspots);
        let text = match self.secrecy {
            Secrecy::HandOver => "Each of you sees your own fleet, and looks away during the other's turn.",
            Secrecy::OpenTable => {
                "Once the fleets are placed both stay hidden, and you both watch every turn."
            }
        };
        wrapped(text).style(Role::Muted).render(note, buf);
    }
}
