//! A list to pick from, by keys or mouse. It scrolls to keep the selection in view.

use std::cell::Cell;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::{List, ListState, StatefulWidget};

use super::input_line::InputLine;
use super::panel::scrollbar;
use super::text::{cells, shortened, width};
use crate::text::padded;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::terminal::Direction;
use crate::tui::theme::Role;

const POINTER: &str = "► ";
/// The columns taken by the pointer, the gap after the label, and the scrollbar.
const CHROME_WIDTH: u16 = 5;
const PAGE_ROWS: usize = 10;

/// The text of one row: a label, and a detail beside it.
#[derive(Clone, Debug)]
pub(in crate::tui) struct Caption {
    pub label: String,
    pub detail: String,
    pub role: Role,
    /// The byte offset of the caret in `detail`, if that is being typed.
    pub caret: Option<usize>,
}

impl Caption {
    pub(in crate::tui) fn new(label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { label: label.into(), detail: detail.into(), role: Role::Text, caret: None }
    }

    pub(in crate::tui) fn in_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Lays the row out in two columns of these widths.
    fn line(&self, label_width: u16, detail_width: u16) -> InputLine {
        let detail = match self.caret {
            Some(caret) => InputLine::scrolled(&self.detail, caret, detail_width, Role::Muted.into()),
            None => Span::styled(shortened(&self.detail, detail_width).into_owned(), Role::Muted).into(),
        };
        let label = padded(&shortened(&self.label, label_width), usize::from(label_width) + 2);
        detail.prefixed(Span::styled(label, self.role.bold()))
    }
}

/// The state of a list: its values, in groups, and which one is selected.
#[derive(Debug)]
pub(in crate::tui) struct Picker<T> {
    /// `None` is the blank row between two groups.
    rows: Vec<Option<T>>,
    selected: usize,
    /// The first row on view. Drawing moves it as little as shows the selection.
    scroll: Cell<usize>,
}

impl<T> Picker<T> {
    pub(in crate::tui) fn new(values: impl IntoIterator<Item = T>) -> Self {
        Self::grouped([Vec::from_iter(values)])
    }

    pub(in crate::tui) fn grouped(groups: impl IntoIterator<Item = Vec<T>>) -> Self {
        let mut rows = Vec::new();
        for group in groups {
            if !rows.is_empty() && !group.is_empty() {
                rows.push(None);
            }
            rows.extend(group.into_iter().map(Some));
        }
        Self { rows, selected: 0, scroll: Cell::new(0) }
    }

    /// Replaces the values. The selection stays on the same row, or else on the last.
    pub(in crate::tui) fn refill(&mut self, values: impl IntoIterator<Item = T>) {
        self.rows = values.into_iter().map(Some).collect();
        self.selected = self.selected.min(self.rows.len().saturating_sub(1));
    }

    pub(in crate::tui) fn selected(&self) -> Option<&T> {
        self.rows.get(self.selected)?.as_ref()
    }

    /// Returns each value with the index of its row, as `Command::Choose` counts them.
    pub(in crate::tui) fn rows(&self) -> impl Iterator<Item = (usize, &T)> {
        self.rows.iter().enumerate().filter_map(|(row, value)| Some((row, value.as_ref()?)))
    }

    /// Selects the first value that is `wanted`, if any is.
    pub(in crate::tui) fn select(&mut self, wanted: impl Fn(&T) -> bool) {
        self.selected =
            self.rows.iter().position(|row| row.as_ref().is_some_and(&wanted)).unwrap_or(self.selected);
    }

    /// Moves the selection. Returns its value if the command picks it.
    pub(in crate::tui) fn run(&mut self, command: Command) -> Option<&T> {
        let count = self.rows.len();
        let last = count.checked_sub(1)?;
        self.selected = match command {
            Command::Move(Direction::Up) => (self.selected + last) % count,
            Command::Move(Direction::Down) => (self.selected + 1) % count,
            Command::Page(Direction::Up) => self.selected.saturating_sub(PAGE_ROWS),
            Command::Page(_) => last.min(self.selected + PAGE_ROWS),
            Command::Select(index) | Command::Choose(index) if index < count => index,
            Command::ToStart => 0,
            Command::ToEnd => last,
            Command::Accept => self.selected,
            _ => return None,
        };
        // Step over a blank row, which is never first or last, nor next to another.
        if self.selected().is_none() {
            self.selected =
                if command == Command::Move(Direction::Up) { self.selected - 1 } else { self.selected + 1 };
        }
        self.selected().filter(|_| matches!(command, Command::Accept | Command::Choose(_)))
    }

    /// Acts as [`Self::run`], for a list of settings. Returns the selected value and a step: -1 for Left, and 1
    /// for Right or for picking it.
    pub(in crate::tui) fn adjust(&mut self, command: Command) -> Option<(&T, isize)> {
        match command {
            Command::Move(Direction::Left) => Some((self.selected()?, -1)),
            Command::Move(Direction::Right) => Some((self.selected()?, 1)),
            _ => Some((self.run(command)?, 1)),
        }
    }

    pub(in crate::tui) fn height(&self) -> u16 {
        cells(self.rows.len())
    }

    /// Returns the widget. `caption` is called only for the rows on view, so the list may be of any length.
    pub(in crate::tui) fn list<F: Fn(&T) -> Caption>(&self, caption: F) -> PickList<'_, T, F> {
        PickList { picker: self, caption }
    }
}

/// The widget that draws a [`Picker`].
pub(in crate::tui) struct PickList<'a, T, F> {
    picker: &'a Picker<T>,
    caption: F,
}

impl<T, F: Fn(&T) -> Caption> StatefulWidget for PickList<'_, T, F> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let Picker { rows, selected, scroll } = self.picker;
        let height = usize::from(area.height).max(1);
        let first = scroll.get().min(rows.len().saturating_sub(height));
        let first = first.clamp((selected + 1).saturating_sub(height), *selected);
        scroll.set(first);

        let captions: Vec<Option<Caption>> =
            rows.iter().skip(first).take(height).map(|row| row.as_ref().map(&self.caption)).collect();
        let widest = |part: fn(&Caption) -> &str| {
            captions.iter().flatten().map(|row| width(part(row))).max().unwrap_or(0)
        };
        let room = area.width.saturating_sub(CHROME_WIDTH);
        // One long label must not push every detail out of view.
        let kept_for_details = widest(|row| &row.detail).min(room / 2);
        let label_width = widest(|row| &row.label).min(room - kept_for_details);
        let lines: Vec<InputLine> = captions
            .iter()
            .map(|row| row.as_ref().map(|row| row.line(label_width, room - label_width)).unwrap_or_default())
            .collect();
        let list = List::new(lines.iter().map(|line| line.line().clone()))
            .highlight_symbol(POINTER)
            .highlight_style(Role::Accent.fill());
        let list_area = Rect { width: area.width.saturating_sub(1), ..area };
        list.render(list_area, buf, &mut ListState::default().with_selected(Some(selected - first)));
        for (row, line) in list_area.rows().zip(lines) {
            // The list indents every row by the width of its pointer.
            hotspots.record_caret(line.prefixed(POINTER).caret_position(row));
        }
        scrollbar(area, buf, first, rows.len());
        for ((place, caption), index) in area.rows().zip(&captions).zip(first..) {
            if index == *selected {
                hotspots.focus = Some(place.as_position());
            }
            if caption.is_some() {
                hotspots.on_hover_and_click(place, Command::Select(index), Command::Choose(index));
            }
        }
    }
}
