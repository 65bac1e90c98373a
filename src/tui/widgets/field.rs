//! Editing a line of text at its caret.

use super::text::width;
use crate::text::is_control;
use crate::tui::keys::Command;
use crate::tui::terminal::Direction;

/// A text field. What is typed or pasted is taken whole or refused whole: never cut.
#[derive(Clone, Debug)]
pub(in crate::tui) struct Field {
    text: String,
    /// The byte offset at which the next character goes.
    caret: usize,
    max_chars: usize,
    /// Whether the text was filled in for the player, whose first character then replaces it.
    is_suggestion: bool,
}

/// The error for text that would take a field past its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("That is too long: the limit is {0} characters.")]
pub(super) struct TooLong(usize);

impl Field {
    pub(in crate::tui) fn new(suggestion: impl Into<String>, max_chars: usize) -> Self {
        let text = suggestion.into();
        Self { caret: text.len(), text, max_chars, is_suggestion: true }
    }

    pub(in crate::tui) fn text(&self) -> &str {
        &self.text
    }

    pub(in crate::tui) fn caret(&self) -> usize {
        self.caret
    }

    /// Whether the player has typed, erased or moved the caret since the text was suggested.
    pub(in crate::tui) fn is_edited(&self) -> bool {
        !self.is_suggestion
    }

    /// Turns the text into a suggestion, which the next character typed replaces.
    pub(in crate::tui) fn mark_as_suggestion(&mut self) {
        self.caret = self.text.len();
        self.is_suggestion = true;
    }

    /// Whether `command` is one that [`Self::run`] acts on.
    pub(super) fn is_editing_command(command: Command) -> bool {
        use Command::{Delete, Erase, Move, ToEnd, ToStart, Type};
        matches!(
            command,
            Type(_) | Erase | Delete | ToStart | ToEnd | Move(Direction::Left | Direction::Right)
        )
    }

    /// Types, erases or moves the caret. Other commands are ignored.
    pub(super) fn run(&mut self, command: Command) -> Result<(), TooLong> {
        let before = previous_stop(&self.text, self.caret);
        let after = next_stop(&self.text, self.caret);
        match command {
            Command::Type(typed) => return self.insert(&typed.to_string()),
            Command::Erase => {
                self.text.replace_range(before..self.caret, "");
                self.caret = before;
            }
            Command::Delete => self.text.replace_range(self.caret..after, ""),
            Command::Move(Direction::Left) => self.caret = before,
            Command::Move(Direction::Right) => self.caret = after,
            Command::ToStart => self.caret = 0,
            Command::ToEnd => self.caret = self.text.len(),
            _ => return Ok(()),
        }
        self.is_suggestion = false;
        Ok(())
    }

    /// Adds text at the caret. Control characters become spaces.
    pub(super) fn insert(&mut self, added: &str) -> Result<(), TooLong> {
        let (before, after) = if self.is_suggestion { ("", "") } else { self.text.split_at(self.caret) };
        let text = format!("{before}{}{after}", added.replace(is_control, " "));
        if text.chars().count() > self.max_chars {
            return Err(TooLong(self.max_chars));
        }
        self.caret = text.len() - after.len();
        self.text = text;
        self.is_suggestion = false;
        Ok(())
    }
}

/// Returns the byte offsets at which a caret can stand. It does not come between a letter and its accent.
pub(super) fn caret_stops(text: &str) -> impl Iterator<Item = usize> {
    let has_width = |&(_, c): &(usize, char)| width(c.encode_utf8(&mut [0; 4])) > 0;
    text.char_indices().filter(has_width).map(|(start, _)| start)
}

fn previous_stop(text: &str, caret: usize) -> usize {
    caret_stops(&text[..caret]).last().unwrap_or(0)
}

pub(super) fn next_stop(text: &str, caret: usize) -> usize {
    caret_stops(text).find(|&stop| stop > caret).unwrap_or(text.len())
}
