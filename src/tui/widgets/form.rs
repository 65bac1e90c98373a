//! The text fields, the focus and the error message of a screen that asks for input.

use std::fmt::Display;
use std::ops::{Index, IndexMut};

use anyhow::anyhow;
use ratatui::text::Line;

use super::field::Field;
use super::input_line::InputLine;
use super::list::{Caption, Picker};
use crate::tui::keys::Command;
use crate::tui::theme::Role;

/// Rows of type `R`, some of which are text fields, and the latest error.
///
/// The selected row has the focus, and gets what is typed or pasted. `form[row]` is the field of a row, which
/// must have been given one.
pub(in crate::tui) struct Form<R> {
    pub rows: Picker<R>,
    fields: Vec<(R, Field)>,
    error: Option<String>,
}

impl<R: Clone + PartialEq> Form<R> {
    pub(in crate::tui) fn new(rows: Picker<R>, fields: impl IntoIterator<Item = (R, Field)>) -> Self {
        Self { rows, fields: fields.into_iter().collect(), error: None }
    }

    /// Makes a form in which every row is a text field.
    pub(in crate::tui) fn of_fields<const N: usize>(fields: [(R, Field); N]) -> Self {
        Self::new(Picker::new(fields.iter().map(|(row, _)| row.clone())), fields)
    }

    pub(in crate::tui) fn has_focus(&self, row: R) -> bool {
        self.rows.selected() == Some(&row)
    }

    pub(in crate::tui) fn focus(&mut self, row: R) {
        self.rows.select(|other| *other == row);
    }

    fn focused_field(&mut self) -> Option<&mut Field> {
        let index = self.field_index(self.rows.selected()?)?;
        Some(&mut self.fields[index].1)
    }

    fn field_index(&self, row: &R) -> Option<usize> {
        self.fields.iter().position(|(other, _)| other == row)
    }

    /// Gives an editing command to the field that has the focus. Returns false, and changes nothing, if it is
    /// another kind of command or no field has the focus.
    pub(in crate::tui) fn edit(&mut self, command: Command) -> bool {
        let Some(field) = self.focused_field().filter(|_| Field::is_editing_command(command)) else {
            return false;
        };
        let result = field.run(command);
        self.report(result);
        true
    }

    /// Inserts `text` in the field that has the focus, if one has.
    pub(in crate::tui) fn paste(&mut self, text: &str) {
        let result = self.focused_field().map_or(Ok(()), |field| field.insert(text));
        self.report(result);
    }

    /// Sets the form's error if `result` is one. Otherwise it clears the form's error and returns the value.
    pub(in crate::tui) fn report<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        self.clear_error();
        result.inspect_err(|error| self.set_error(error)).ok()
    }

    pub(in crate::tui) fn set_error(&mut self, error: impl Display) {
        self.error = Some(format!("{error:#}"));
    }

    pub(in crate::tui) fn clear_error(&mut self) {
        self.error = None;
    }

    /// Removes the error and returns it, for a screen that shows errors as notices.
    pub(in crate::tui) fn take_error(&mut self) -> Option<String> {
        self.error.take()
    }

    /// The error as a styled line, which is blank if there is no error.
    pub(in crate::tui) fn error_line(&self) -> Line<'_> {
        Line::styled(self.error.as_deref().unwrap_or_default(), Role::Bad)
    }

    /// Shows the field of `row` as a row of a list.
    pub(in crate::tui) fn caption(&self, label: &str, row: R) -> Caption {
        let field = &self[row.clone()];
        Caption { caret: self.has_focus(row).then_some(field.caret()), ..Caption::new(label, field.text()) }
    }

    /// Shows the field of `row` as a box `columns` wide, which is highlighted if it has the focus.
    pub(in crate::tui) fn input_box(&self, row: R, columns: u16) -> InputLine {
        let field = &self[row.clone()];
        if self.has_focus(row) {
            InputLine::boxed(field.text(), Some(field.caret()), columns, Role::Accent.fill().bold())
        } else {
            InputLine::boxed(field.text(), None, columns, Role::Foam.fill())
        }
    }
}

impl<R: Clone + PartialEq> Index<R> for Form<R> {
    type Output = Field;

    fn index(&self, row: R) -> &Field {
        let index = self.field_index(&row).expect("the row has a field");
        &self.fields[index].1
    }
}

impl<R: Clone + PartialEq> IndexMut<R> for Form<R> {
    fn index_mut(&mut self, row: R) -> &mut Field {
        let index = self.field_index(&row).expect("the row has a field");
        &mut self.fields[index].1
    }
}

/// Ends an error's message with a full stop, as a form shows whole sentences.
pub(in crate::tui) fn sentence(error: impl Display) -> anyhow::Error {
    anyhow!("{error:#}.")
}
