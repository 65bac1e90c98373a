//! A line of text that is being typed, with its caret.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Modifier, Style};
use ratatui::text::Span;

use super::text::{cells, width};
use crate::text::is_control;
use crate::tui::keys::Command;
use crate::tui::terminal::Direction;
use crate::tui::theme::Role;

/// Marks the caret's cell until [`take_caret`] finds it, since a field cannot know where its line is laid out.
const CARET_MARK: Modifier = Modifier::RAPID_BLINK;

/// A text field. What is typed or pasted is taken whole or refused whole: never cut.
#[derive(Clone, Debug)]
pub(in crate::tui) struct Field {
    text: String,
    /// The byte before which the next character goes.
    caret: usize,
    longest: usize,
    /// Whether the text was filled in for the player, whose first character then replaces it.
    is_suggestion: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("That is too long: the limit is {0} characters.")]
pub(in crate::tui) struct TooLong(pub usize);

/// Fields are equal if they hold the same text, wherever their carets are.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Field {}

impl Field {
    pub(in crate::tui) fn new(suggestion: impl Into<String>, longest: usize) -> Self {
        let text = suggestion.into();
        Self { caret: text.len(), text, longest, is_suggestion: true }
    }

    pub(in crate::tui) fn text(&self) -> &str {
        &self.text
    }

    pub(in crate::tui) fn caret(&self) -> usize {
        self.caret
    }

    pub(in crate::tui) fn is_edited(&self) -> bool {
        !self.is_suggestion
    }

    /// Whether `command` is one that [`Self::run`] acts on.
    pub(in crate::tui) fn takes(command: Command) -> bool {
        use Command::{Delete, Erase, Move, ToEnd, ToStart, Type};
        matches!(
            command,
            Type(_) | Erase | Delete | ToStart | ToEnd | Move(Direction::Left | Direction::Right)
        )
    }

    /// Types, erases or moves the caret. Other commands are ignored.
    pub(in crate::tui) fn run(&mut self, command: Command) -> Result<(), TooLong> {
        let (before, after) = (previous_stop(&self.text, self.caret), next_stop(&self.text, self.caret));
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
    pub(in crate::tui) fn insert(&mut self, added: &str) -> Result<(), TooLong> {
        let (before, after) = if self.is_suggestion { ("", "") } else { self.text.split_at(self.caret) };
        let text = format!("{before}{}{after}", added.replace(is_control, " "));
        if text.chars().count() > self.longest {
            return Err(TooLong(self.longest));
        }
        self.caret = text.len() - after.len();
        (self.text, self.is_suggestion) = (text, false);
        Ok(())
    }

    /// The field as a box of `columns`, which is lit if it has the focus.
    pub(in crate::tui) fn spans(&self, columns: u16, has_focus: bool) -> Vec<Span<'static>> {
        let style = if has_focus { Role::Accent.fill().bold() } else { Role::Foam.fill() };
        boxed(&self.text, has_focus.then_some(self.caret), columns, style)
    }
}

/// The places where a caret can stand. It does not come between a letter and its accent.
fn stops(text: &str) -> impl Iterator<Item = usize> {
    let is_seen = |&(_, c): &(usize, char)| width(c.encode_utf8(&mut [0; 4])) > 0;
    text.char_indices().filter(is_seen).map(|(start, _)| start)
}

fn previous_stop(text: &str, caret: usize) -> usize {
    stops(&text[..caret]).last().unwrap_or(0)
}

fn next_stop(text: &str, caret: usize) -> usize {
    stops(text).find(|&stop| stop > caret).unwrap_or(text.len())
}

/// `text` in a box of `columns`, with its caret if it has one.
pub(in crate::tui) fn boxed(
    text: &str,
    caret: Option<usize>,
    columns: u16,
    style: Style,
) -> Vec<Span<'static>> {
    let mut spans = vec![Span::styled(" ", style)];
    match caret {
        Some(caret) => spans.extend(with_caret(text, caret, columns.saturating_sub(1), style)),
        None => spans.push(Span::styled(text.to_owned(), style)),
    }
    let used = cells(spans.iter().map(Span::width).sum());
    spans.push(Span::styled(" ".repeat(columns.saturating_sub(used).into()), style));
    spans
}

/// As much of `text` as fits in `columns` with the caret on view: what is before, under and after it.
pub(in crate::tui) fn with_caret(text: &str, caret: usize, columns: u16, style: Style) -> [Span<'static>; 3] {
    let end = next_stop(text, caret);
    let under = match &text[caret..end] {
        "" => Span::styled("_", style),
        letter => Span::styled(letter.to_owned(), style.add_modifier(Modifier::UNDERLINED)),
    };
    let room = columns.saturating_sub(cells(under.width()));
    let mut before = text[..caret].to_owned();
    let mut starts = stops(&text[..caret]);
    while width(&before) > room
        && let Some(start) = starts.next()
    {
        before = format!("...{}", &text[start..caret]);
    }
    let mut after = text[end..].to_owned();
    while width(&after) > room.saturating_sub(width(&before)) {
        after.pop();
    }
    [Span::styled(before, style), under.patch_style(CARET_MARK), Span::styled(after, style)]
}

/// Where a caret has been drawn in `buf`, if one has. Its mark is taken off.
pub(in crate::tui) fn take_caret(buf: &mut Buffer) -> Option<Position> {
    let index = buf.content.iter().position(|cell| cell.modifier.contains(CARET_MARK))?;
    buf.content[index].modifier.remove(CARET_MARK);
    Some(buf.pos_of(index).into())
}
