//! A list to pick from, by keys or mouse. It scrolls to keep the selection in view.

use std::cell::Cell;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, ListState, StatefulWidget};

use super::field::{Field, with_caret};
use super::panel::scrollbar;
use super::text::{cells, shortened, width};
use crate::text::padded;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::terminal::Direction;
use crate::tui::theme::Role;

const POINTER: &str = "► ";
/// The pointer, the gap between the columns, and the scrollbar.
const CHROME_WIDTH: u16 = 5;
const PAGE: usize = 10;

/// What one row says.
#[derive(Clone, Debug)]
pub(in crate::tui) struct Caption {
    pub label: String,
    pub detail: String,
    pub role: Role,
    /// The byte of `detail` at which text is being typed.
    pub caret: Option<usize>,
}

impl Caption {
    pub(in crate::tui) fn new(label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { label: label.into(), detail: detail.into(), role: Role::Text, caret: None }
    }

    /// The row of a text field.
    pub(in crate::tui) fn of_field(label: &str, field: &Field, has_focus: bool) -> Self {
        Self { caret: has_focus.then_some(field.caret()), ..Self::new(label, field.text()) }
    }

    pub(in crate::tui) fn in_role(self, role: Role) -> Self {
        Self { role, ..self }
    }
}

/// Values in groups, one of which is selected.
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

    /// Swaps the values for others, and keeps the place.
    pub(in crate::tui) fn refill(&mut self, values: impl IntoIterator<Item = T>) {
        self.rows = values.into_iter().map(Some).collect();
        self.selected = self.selected.min(self.rows.len().saturating_sub(1));
    }

    pub(in crate::tui) fn selected(&self) -> Option<&T> {
        self.rows.get(self.selected)?.as_ref()
    }

    /// Each value with its row, as `Command::Choose` counts them.
    pub(in crate::tui) fn rows(&self) -> impl Iterator<Item = (usize, &T)> {
        self.rows.iter().enumerate().filter_map(|(row, value)| Some((row, value.as_ref()?)))
    }

    /// Selects the first value that is `wanted`, if any is.
    pub(in crate::tui) fn select(&mut self, wanted: impl Fn(&T) -> bool) {
        self.selected =
            self.rows.iter().position(|row| row.as_ref().is_some_and(&wanted)).unwrap_or(self.selected);
    }

    /// Moves the selection. Gives its value if the command picks it.
    pub(in crate::tui) fn run(&mut self, command: Command) -> Option<&T> {
        let (count, last) = (self.rows.len(), self.rows.len().checked_sub(1)?);
        self.selected = match command {
            Command::Move(Direction::Up) => (self.selected + last) % count,
            Command::Move(Direction::Down) => (self.selected + 1) % count,
            Command::Page(Direction::Up) => self.selected.saturating_sub(PAGE),
            Command::Page(_) => last.min(self.selected + PAGE),
            Command::Select(index) | Command::Choose(index) if index < count => index,
            Command::ToStart => 0,
            Command::ToEnd => last,
            Command::Accept => self.selected,
            _ => return None,
        };
        // A blank row is never first or last, nor next to another.
        if self.selected().is_none() {
            self.selected =
                if command == Command::Move(Direction::Up) { self.selected - 1 } else { self.selected + 1 };
        }
        self.selected().filter(|_| matches!(command, Command::Accept | Command::Choose(_)))
    }

    /// As [`Self::run`], for values that Left steps down, and Right or picking steps up.
    pub(in crate::tui) fn adjust(&mut self, command: Command) -> Option<(&T, isize)> {
        match command {
            Command::Move(way @ (Direction::Left | Direction::Right)) => {
                Some((self.selected()?, way.step().1))
            }
            _ => Some((self.run(command)?, 1)),
        }
    }

    pub(in crate::tui) fn height(&self) -> u16 {
        cells(self.rows.len())
    }

    /// The widget. `caption` is asked only about the rows on view, so the list may be of any length.
    pub(in crate::tui) fn list<F: Fn(&T) -> Caption>(&self, caption: F) -> PickList<'_, T, F> {
        PickList { picker: self, caption }
    }
}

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
        let labels = widest(|row| &row.label).min(room - widest(|row| &row.detail).min(room / 2));
        let lines = captions.iter().map(|caption| match caption {
            None => Line::default(),
            Some(Caption { label, detail, role, caret }) => {
                let label = padded(&shortened(label, labels), usize::from(labels) + 2);
                let mut line = Line::from(Span::styled(label, role.bold()));
                match *caret {
                    Some(caret) => line.extend(with_caret(detail, caret, room - labels, Role::Muted.into())),
                    None => line.push_span(Span::styled(shortened(detail, room - labels), Role::Muted)),
                }
                line
            }
        });
        let list = List::new(lines).highlight_symbol(POINTER).highlight_style(Role::Accent.fill());
        let place = Rect { width: area.width.saturating_sub(1), ..area };
        list.render(place, buf, &mut ListState::default().with_selected(Some(selected - first)));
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
