//! Typing a cell: whole, or its row and then its column. KEY is taken at either.

use ratatui::text::Line;

use crate::engine::{Cell, Refusal, Size};
use crate::session::Aid;
use crate::text::{is_control, tidy};
use crate::tui::keys::Command;
use crate::tui::theme::Role;
use crate::tui::widgets::field::boxed;
use crate::tui::widgets::text::width;

/// Far more than the longest salvo. Beyond it the entry is refused whole.
const LONGEST: usize = 1000;
const NARROWEST_BOX: u16 = 6;

#[derive(Clone, Debug, Default)]
pub(super) struct Typing {
    /// What has been asked for, if anything.
    prompt: Option<Prompt>,
    /// `None` until typing starts. While there is text, every character goes into it.
    text: Option<String>,
    last: Last,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prompt {
    Row,
    /// With the row that has been given.
    Column(usize),
}

/// What came just before, as far as it changes the meaning of the next key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Last {
    #[default]
    Other,
    /// A hotkey that may be the first letter of a word, KEY or YES, with the rest of that word.
    Initial(&'static str),
    /// The end of that word, or a choice from the turn menu, which many will follow with Enter.
    Word,
}

/// What is left of a command once the typing has seen it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TypingOutcome {
    Nothing,
    /// The entry so far names this cell, or its row.
    Points(Cell),
    /// One cell, or those of a salvo.
    Entered(Vec<Cell>),
    Refused(String),
    Command(Command),
}

impl Typing {
    pub(super) fn prompt(&self) -> Option<Prompt> {
        self.prompt
    }

    pub(super) fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.text.is_some() || self.prompt.is_some()
    }

    /// What is being asked for, and the box that it is typed into.
    pub(super) fn line(&self, size: Size, columns: u16) -> Option<Line<'static>> {
        let label = match (self.prompt, self.text()) {
            (Some(Prompt::Row), _) => format!("Row (A-{}): ", size.last_row_letter()),
            (Some(Prompt::Column(_)), _) => format!("Column (1-{}): ", size.columns()),
            (None, Some(_)) => "Cell: ".into(),
            (None, None) => return None,
        };
        let text = self.text().unwrap_or_default().to_uppercase();
        let room = (width(&text) + 3).max(NARROWEST_BOX).min(columns.saturating_sub(width(&label)));
        let mut line = Line::from(label);
        line.extend(boxed(&text, Some(text.len()), room, Role::Highlight.fill().bold()));
        Some(line)
    }

    /// The cell that has been typed so far, if it is a whole one.
    pub(super) fn typed_cell(&self, size: Size) -> Option<Cell> {
        self.cell(self.text()?.trim(), size).ok()
    }

    /// Drops the entry, but not a word that is being spelt out.
    pub(super) fn cancel(&mut self) {
        (self.prompt, self.text) = (None, None);
    }

    /// Notes a yes to a move, whose Y may go on as YES.
    pub(super) fn after_yes(&mut self) {
        *self = Self { last: Last::Initial("es"), ..Self::default() };
    }

    /// Whether `command` is only a stray letter, or the rest of KEY or YES, at a time when no cell is taken.
    pub(super) fn swallows(&mut self, command: Command) -> bool {
        let letter = match (command, self.last) {
            (Command::Type(typed), _) => typed.to_ascii_lowercase(),
            // Between rounds, Y is the key to play on.
            (Command::Accept, Last::Initial("y")) => 'y',
            _ => return false,
        };
        let rest = if let Last::Initial(rest) = self.last { rest.strip_prefix(letter) } else { None };
        self.last = match rest {
            Some("") => Last::Word,
            Some(rest) => Last::Initial(rest),
            None => Last::Other,
        };
        true
    }

    pub(super) fn ask_for_row(&mut self) {
        (self.prompt, self.text) = (Some(Prompt::Row), None);
    }

    /// Notes that an Enter that comes next is only the end of what was just typed.
    pub(super) fn end_word(&mut self) {
        self.last = Last::Word;
    }

    pub(super) fn paste(&mut self, pasted: &str) {
        for c in pasted.trim().chars() {
            self.push(if is_control(c) { ' ' } else { c });
        }
    }

    /// Takes a command. `takes_several` says whether an entry may name more than one cell.
    pub(super) fn handle(&mut self, command: Command, size: Size, takes_several: bool) -> TypingOutcome {
        let is_typing = self.is_under_way();
        // A mouse that drifts must not undo the typing.
        if is_typing && matches!(command, Command::Point(_) | Command::ReleaseCell(_)) {
            return TypingOutcome::Nothing;
        }
        let last = std::mem::take(&mut self.last);
        match command {
            Command::Type(typed) => return self.add(typed, last, size),
            Command::StartTyping => self.text = Some(String::new()),
            Command::FireShot => {
                self.ask_for_row();
                self.end_word();
            }
            Command::Erase => self.erase(),
            Command::Back if is_typing => *self = Self::default(),
            Command::Accept if self.text.is_none() && last == Last::Word => {}
            Command::Accept if self.text.is_some() || matches!(self.prompt, Some(Prompt::Column(_))) => {
                return self.enter(size, takes_several);
            }
            Command::Aid(aid) => {
                self.text = None;
                self.last = if aid == Aid::Key { Last::Initial("ey") } else { Last::Other };
                return TypingOutcome::Command(command);
            }
            _ => {
                *self = Self::default();
                return TypingOutcome::Command(command);
            }
        }
        TypingOutcome::Nothing
    }

    /// One character past the limit is kept, to show that the entry is too long.
    fn push(&mut self, c: char) {
        let text = self.text.get_or_insert_default();
        if text.len() <= LONGEST {
            text.push(c);
        }
    }

    fn erase(&mut self) {
        match self.text.take() {
            Some(mut text) => {
                text.pop();
                self.text = Some(text).filter(|text| !text.is_empty());
            }
            None => self.prompt = self.prompt.map(|_| Prompt::Row),
        }
    }

    fn add(&mut self, typed: char, last: Last, size: Size) -> TypingOutcome {
        self.push(typed);
        let text = self.text.as_deref().unwrap_or_default();
        if let Last::Initial(rest) = last {
            if text.eq_ignore_ascii_case(rest) {
                // Its first letter has already done the work.
                (self.text, self.last) = (None, Last::Word);
                return TypingOutcome::Nothing;
            }
            if rest.starts_with(&text.to_lowercase()) {
                self.last = last;
            }
        }
        if let Some(outcome) = self.take_key_word(size) {
            self.last = Last::Word;
            return outcome;
        }
        let text = self.text.as_deref().unwrap_or_default();
        match self.cell(text, size) {
            Ok(cell) => TypingOutcome::Points(cell),
            Err(_) => TypingOutcome::Nothing,
        }
    }

    /// KEY in place of the column leaves the row as given.
    fn take_key_word(&mut self, size: Size) -> Option<TypingOutcome> {
        let text = self.text.as_deref()?.to_lowercase();
        if let Ok(row) = size.parse_row(text.strip_suffix("key")?) {
            self.prompt = Some(Prompt::Column(row));
        }
        self.text = None;
        Some(TypingOutcome::Command(Command::Aid(Aid::Key)))
    }

    /// A wrong answer to a prompt leaves that prompt open.
    fn enter(&mut self, size: Size, takes_several: bool) -> TypingOutcome {
        if let Some(outcome) = self.take_key_word(size) {
            return outcome;
        }
        let text = self.text.take().unwrap_or_default();
        if text.len() > LONGEST {
            return TypingOutcome::Refused(format!(
                "The entry is too long: the limit is {LONGEST} characters"
            ));
        }
        let text = text.trim();
        let is_half = size.parse_row(text).is_ok()
            || tidy(text).chars().count() == 1
            || text.chars().all(char::is_numeric);
        let cells = match self.prompt {
            Some(Prompt::Column(_)) => self.cell(text, size).map(|cell| vec![cell]),
            _ if text.is_empty() => return TypingOutcome::Nothing,
            _ if is_half => {
                let row = size.parse_row(text);
                self.prompt = Some(row.clone().map_or(Prompt::Row, Prompt::Column));
                return row.map_or_else(
                    |refusal| TypingOutcome::Refused(refusal.to_string()),
                    |row| TypingOutcome::Points(Cell::at(row, 0)),
                );
            }
            _ if takes_several => size.parse_cells(text),
            _ => size.parse_cell(text).map(|cell| vec![cell]),
        };
        match cells {
            Ok(cells) => {
                self.prompt = None;
                TypingOutcome::Entered(cells)
            }
            Err(refusal) => TypingOutcome::Refused(refusal.to_string()),
        }
    }

    /// A whole cell is taken at either prompt.
    fn cell(&self, text: &str, size: Size) -> Result<Cell, Refusal> {
        let whole = size.parse_cell(text);
        match self.prompt {
            Some(Prompt::Column(row)) => {
                whole.or_else(|_| size.parse_column(text).map(|column| Cell::at(row, column)))
            }
            _ => whole,
        }
    }
}
