//! A line of text that is being typed.

use ratatui::text::Span;

use super::text::width;
use crate::text::{is_control, padded};
use crate::tui::theme::Role;

/// What is typed or pasted is taken whole or refused whole: never cut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::tui) struct Field {
    text: String,
    longest: usize,
    /// Whether the text was filled in for the player, whose first character then replaces it.
    is_suggestion: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("That is too long: the limit is {0} characters.")]
pub(in crate::tui) struct TooLong(pub usize);

impl Field {
    pub(in crate::tui) fn new(suggestion: impl Into<String>, longest: usize) -> Self {
        Self { text: suggestion.into(), longest, is_suggestion: true }
    }

    pub(in crate::tui) fn text(&self) -> &str {
        &self.text
    }

    pub(in crate::tui) fn is_edited(&self) -> bool {
        !self.is_suggestion
    }

    /// Control characters become spaces.
    pub(in crate::tui) fn insert(&mut self, added: &str) -> Result<(), TooLong> {
        let kept = if self.is_suggestion { "" } else { &self.text };
        let text: String =
            kept.chars().chain(added.chars().map(|c| if is_control(c) { ' ' } else { c })).collect();
        if text.chars().count() > self.longest {
            return Err(TooLong(self.longest));
        }
        (self.text, self.is_suggestion) = (text, false);
        Ok(())
    }

    pub(in crate::tui) fn erase(&mut self) {
        self.text.pop();
        self.is_suggestion = false;
    }

    /// The field as a box of `columns`, which is lit if it has the focus.
    pub(in crate::tui) fn span(&self, columns: u16, has_focus: bool) -> Span<'static> {
        let (caret, style) =
            if has_focus { ("_", Role::Accent.fill().bold()) } else { ("", Role::Foam.fill()) };
        Span::styled(boxed(&self.text, caret, columns), style)
    }
}

/// `text` and its caret in exactly `columns`. If it is too long, its end is on view.
pub(in crate::tui) fn boxed(text: &str, caret: &str, columns: u16) -> String {
    let mut shown = format!(" {text}{caret}");
    let mut starts = text.char_indices();
    while width(&shown) > columns
        && let Some((start, _)) = starts.next()
    {
        shown = format!("...{}{caret}", &text[start..]);
    }
    padded(&shown, columns.into())
}
