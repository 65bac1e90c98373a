//! Typing a cell: whole, or its row and then its column.
//!
//! The word KEY, which asks for that aid, is taken at either prompt.

use crate::engine::{Cell, Refusal, Size};
use crate::session::Aid;
use crate::text::{is_control, tidy};
use crate::tui::keys::Command;
use crate::tui::theme::Role;
use crate::tui::widgets::input_line::InputLine;
use crate::tui::widgets::text::width;

/// The limit on an entry, which is far more than the longest salvo. A longer one is refused whole.
const MAX_LENGTH: usize = 1000;
const MIN_BOX_WIDTH: u16 = 6;

/// The state of a cell, or a salvo of cells, that the player is typing.
#[derive(Clone, Debug, Default)]
pub(super) struct Typing {
    /// What has been asked for, if anything.
    prompt: Option<Prompt>,
    /// `None` until typing starts. While there is text, every character goes into it.
    text: Option<String>,
    last_key: LastKey,
}

/// The half of a cell that the player is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prompt {
    Row,
    /// The column, in the row that has been given.
    Column(usize),
}

/// The previous key, as far as it changes the meaning of the next key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum LastKey {
    #[default]
    Other,
    /// A hotkey that may be the first letter of a word, KEY or YES, with the rest of that word.
    StartOfWord(&'static str),
    /// The end of that word, or a choice from the turn menu, which many will follow with Enter.
    EndOfWord,
}

/// The result of giving a command to a [`Typing`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TypingOutcome {
    Nothing,
    /// The entry so far names this cell, or its row.
    Points(Cell),
    /// One cell, or those of a salvo.
    Entered(Vec<Cell>),
    /// The entry is not valid, for this reason.
    Refused(String),
    /// The screen is to carry out this command.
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

    /// Returns the prompt and the box that is typed into, in at most `columns`, while typing is under way.
    pub(super) fn line(&self, size: Size, columns: u16) -> Option<InputLine> {
        let label = match (self.prompt, self.text()) {
            (Some(Prompt::Row), _) => format!("Row (A-{}): ", size.last_row_letter()),
            (Some(Prompt::Column(_)), _) => format!("Column (1-{}): ", size.columns()),
            (None, Some(_)) => "Cell: ".into(),
            (None, None) => return None,
        };
        let text = self.text().unwrap_or_default().to_uppercase();
        let room = (width(&text) + 3).max(MIN_BOX_WIDTH).min(columns.saturating_sub(width(&label)));
        Some(InputLine::boxed(&text, Some(text.len()), room, Role::Highlight.fill().bold()).prefixed(label))
    }

    /// Returns the cell that has been typed so far, if it is a whole one.
    pub(super) fn typed_cell(&self, size: Size) -> Option<Cell> {
        self.parse_cell(self.text()?.trim(), size).ok()
    }

    /// Drops the entry, but not a word that is being spelt out.
    pub(super) fn cancel(&mut self) {
        self.prompt = None;
        self.text = None;
    }

    /// Resets the entry after Y has confirmed a move, and expects that the ES of YES may follow.
    pub(super) fn after_yes(&mut self) {
        *self = Self { last_key: LastKey::StartOfWord("es"), ..Self::default() };
    }

    /// Consumes `command` if it is a stray letter or the rest of KEY or YES, and returns whether it did. This is
    /// for times when no cell can be typed.
    pub(super) fn swallows(&mut self, command: Command) -> bool {
        let letter = match (command, self.last_key) {
            (Command::Type(typed), _) => typed.to_ascii_lowercase(),
            // Between rounds, Y is the key to play on.
            (Command::Accept, LastKey::StartOfWord("y")) => 'y',
            _ => return false,
        };
        let rest =
            if let LastKey::StartOfWord(rest) = self.last_key { rest.strip_prefix(letter) } else { None };
        self.last_key = match rest {
            Some("") => LastKey::EndOfWord,
            Some(rest) => LastKey::StartOfWord(rest),
            None => LastKey::Other,
        };
        true
    }

    pub(super) fn ask_for_row(&mut self) {
        self.prompt = Some(Prompt::Row);
        self.text = None;
    }

    /// Notes that an Enter that comes next is only the end of what was just typed.
    pub(super) fn end_word(&mut self) {
        self.last_key = LastKey::EndOfWord;
    }

    pub(super) fn paste(&mut self, pasted: &str) {
        for c in pasted.trim().chars() {
            self.push(if is_control(c) { ' ' } else { c });
        }
    }

    /// Handles a command. `takes_several` says whether an entry may name more than one cell.
    pub(super) fn handle(&mut self, command: Command, size: Size, takes_several: bool) -> TypingOutcome {
        let is_typing = self.is_under_way();
        // A mouse that drifts must not undo the typing.
        if is_typing && matches!(command, Command::Point(_) | Command::ReleaseCell(_)) {
            return TypingOutcome::Nothing;
        }
        let last_key = std::mem::take(&mut self.last_key);
        match command {
            Command::Type(typed) => return self.type_char(typed, last_key, size),
            Command::StartTyping => self.text = Some(String::new()),
            Command::FireShot => {
                self.ask_for_row();
                self.end_word();
            }
            Command::Erase => self.erase(),
            Command::Back if is_typing => *self = Self::default(),
            Command::Accept if self.text.is_none() && last_key == LastKey::EndOfWord => {}
            Command::Accept if self.text.is_some() || matches!(self.prompt, Some(Prompt::Column(_))) => {
                return self.submit(size, takes_several);
            }
            Command::Aid(aid) => {
                self.text = None;
                self.last_key = if aid == Aid::Key { LastKey::StartOfWord("ey") } else { LastKey::Other };
                return TypingOutcome::Command(command);
            }
            _ => {
                *self = Self::default();
                return TypingOutcome::Command(command);
            }
        }
        TypingOutcome::Nothing
    }

    /// Adds a character to the text. One past the limit is kept, to show that the entry is too long.
    fn push(&mut self, c: char) {
        let text = self.text.get_or_insert_default();
        if text.len() <= MAX_LENGTH {
            text.push(c);
        }
    }

    /// Erases a character. With none left, it goes back from the column's prompt to the row's.
    fn erase(&mut self) {
        match self.text.take() {
            Some(mut text) => {
                text.pop();
                self.text = Some(text).filter(|text| !text.is_empty());
            }
            None => self.prompt = self.prompt.map(|_| Prompt::Row),
        }
    }

    /// Handles a typed character, which may be part of a cell or of KEY or YES.
    fn type_char(&mut self, typed: char, last_key: LastKey, size: Size) -> TypingOutcome {
        self.push(typed);
        let text = self.text.as_deref().unwrap_or_default();
        if let LastKey::StartOfWord(rest) = last_key {
            if text.eq_ignore_ascii_case(rest) {
                // Its first letter has already done the work.
                self.text = None;
                self.last_key = LastKey::EndOfWord;
                return TypingOutcome::Nothing;
            }
            if rest.starts_with(&text.to_lowercase()) {
                self.last_key = last_key;
            }
        }
        if let Some(outcome) = self.take_key_word(size) {
            self.last_key = LastKey::EndOfWord;
            return outcome;
        }
        let text = self.text.as_deref().unwrap_or_default();
        match self.parse_cell(text, size) {
            Ok(cell) => TypingOutcome::Points(cell),
            Err(_) => TypingOutcome::Nothing,
        }
    }

    /// Turns an entry that ends in KEY into that command. If a row comes before the word, its column is asked for.
    fn take_key_word(&mut self, size: Size) -> Option<TypingOutcome> {
        let text = self.text.as_deref()?.to_lowercase();
        if let Ok(row) = size.parse_row(text.strip_suffix("key")?) {
            self.prompt = Some(Prompt::Column(row));
        }
        self.text = None;
        Some(TypingOutcome::Command(Command::Aid(Aid::Key)))
    }

    /// Submits the entry. A wrong answer to a prompt leaves that prompt open.
    fn submit(&mut self, size: Size, takes_several: bool) -> TypingOutcome {
        if let Some(outcome) = self.take_key_word(size) {
            return outcome;
        }
        let text = self.text.take().unwrap_or_default();
        if text.len() > MAX_LENGTH {
            return TypingOutcome::Refused(format!(
                "The entry is too long: the limit is {MAX_LENGTH} characters"
            ));
        }
        let text = text.trim();
        let is_half_a_cell = size.parse_row(text).is_ok()
            || tidy(text).chars().count() == 1
            || text.chars().all(char::is_numeric);
        let cells = match self.prompt {
            Some(Prompt::Column(_)) => self.parse_cell(text, size).map(|cell| vec![cell]),
            _ if text.is_empty() => return TypingOutcome::Nothing,
            _ if is_half_a_cell => return self.submit_row(text, size),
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

    /// Takes `text` as a row and asks for the column, or else asks for the row again.
    fn submit_row(&mut self, text: &str, size: Size) -> TypingOutcome {
        match size.parse_row(text) {
            Ok(row) => {
                self.prompt = Some(Prompt::Column(row));
                TypingOutcome::Points(Cell::at(row, 0))
            }
            Err(refusal) => {
                self.prompt = Some(Prompt::Row);
                TypingOutcome::Refused(refusal.to_string())
            }
        }
    }

    /// Parses a whole cell, or a column alone if that is what was asked for.
    fn parse_cell(&self, text: &str, size: Size) -> Result<Cell, Refusal> {
        let whole = size.parse_cell(text);
        match self.prompt {
            Some(Prompt::Column(row)) => {
                whole.or_else(|_| size.parse_column(text).map(|column| Cell::at(row, column)))
            }
            _ => whole,
        }
    }
}
