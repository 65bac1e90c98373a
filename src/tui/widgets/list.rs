//! A list to pick from, by keys or mouse. It scrolls to keep the selection in view.

use ratatui::layout::Rect;

use crate::text::padded;
use crate::tui::canvas::{Canvas, Phrase, cells, row, split_left, width};
use crate::tui::keys::Command;
use crate::tui::terminal::Direction;
use crate::tui::theme::Role;

pub(in crate::tui) struct Item<T> {
    label: String,
    detail: String,
    value: T,
    /// Whether a blank row sets it apart from the item before.
    starts_group: bool,
    role: Role,
}

impl<T> Item<T> {
    pub(in crate::tui) fn new(label: impl Into<String>, detail: impl Into<String>, value: T) -> Self {
        Self { label: label.into(), detail: detail.into(), value, starts_group: false, role: Role::Text }
    }

    pub(in crate::tui) fn starting_group(self, starts_group: bool) -> Self {
        Self { starts_group, ..self }
    }

    pub(in crate::tui) fn in_role(self, role: Role) -> Self {
        Self { role, ..self }
    }
}

pub(in crate::tui) struct List<T> {
    items: Vec<Item<T>>,
    selected: usize,
    label_width: u16,
    detail_width: u16,
    /// The first row on view. Drawing moves it as little as shows the selection.
    scroll: std::cell::Cell<usize>,
}

impl<T> List<T> {
    pub(in crate::tui) fn new(items: Vec<Item<T>>) -> Self {
        let label_width = items.iter().map(|item| width(&item.label)).max().unwrap_or(0);
        let detail_width = items.iter().map(|item| width(&item.detail)).max().unwrap_or(0);
        Self { items, selected: 0, label_width, detail_width, scroll: 0.into() }
    }

    /// Swaps the items for others, and keeps the place.
    pub(in crate::tui) fn refill(&mut self, items: Vec<Item<T>>) {
        let selected = self.selected.min(items.len().saturating_sub(1));
        *self = Self { selected, scroll: self.scroll.clone(), ..Self::new(items) };
    }

    pub(in crate::tui) fn selected(&self) -> Option<&T> {
        self.items.get(self.selected).map(|item| &item.value)
    }

    /// Moves the selection. Gives its value if the command picks it.
    pub(in crate::tui) fn run(&mut self, command: Command) -> Option<&T> {
        let count = self.items.len();
        match command {
            Command::Move(Direction::Up) if count > 0 => self.selected = (self.selected + count - 1) % count,
            Command::Move(Direction::Down) if count > 0 => self.selected = (self.selected + 1) % count,
            Command::Select(index) | Command::Choose(index) if index < count => self.selected = index,
            Command::ToStart => self.selected = 0,
            Command::ToEnd => self.selected = count.saturating_sub(1),
            Command::Accept => {}
            _ => return None,
        }
        self.selected().filter(|_| matches!(command, Command::Accept | Command::Choose(_)))
    }

    /// As [`Self::run`], for values that Left steps down, and Right or picking steps up.
    pub(in crate::tui) fn adjust(&mut self, command: Command) -> Option<(&T, isize)> {
        match command {
            Command::Move(way @ (Direction::Left | Direction::Right)) => {
                self.selected().zip(Some(way.step().1))
            }
            _ => self.run(command).zip(Some(1)),
        }
    }

    pub(in crate::tui) fn width(&self) -> u16 {
        self.label_width.saturating_add(self.detail_width).saturating_add(5)
    }

    pub(in crate::tui) fn height(&self) -> u16 {
        cells(self.rows().count())
    }

    /// For each row, its item or none for a blank.
    fn rows(&self) -> impl Iterator<Item = Option<usize>> {
        let rows = |(index, item): (usize, &Item<T>)| {
            item.starts_group.then_some(None).into_iter().chain([Some(index)])
        };
        self.items.iter().enumerate().flat_map(rows)
    }

    pub(in crate::tui) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let (total, height) = (self.rows().count(), usize::from(area.height).max(1));
        let selected_row = self.rows().position(|index| index == Some(self.selected)).unwrap_or(0);
        let first = self.scroll.get().min(total.saturating_sub(height));
        let first = first.clamp((selected_row + 1).saturating_sub(height), selected_row);
        self.scroll.set(first);
        for (place, index) in area.rows().zip(self.rows().skip(first)) {
            index.into_iter().for_each(|index| self.draw_item(canvas, place, index));
        }
        let (_, edge) = split_left(area, area.width.saturating_sub(1));
        for (more, index, arrow) in [(first > 0, 0, "▲"), (first + height < total, height - 1, "▼")] {
            if more {
                canvas.write(row(edge, cells(index)), &Phrase::new(arrow, Role::Accent));
            }
        }
    }

    fn draw_item(&self, canvas: &mut Canvas<'_>, place: Rect, index: usize) {
        let item = &self.items[index];
        let (pointer, label, detail) = if index == self.selected {
            canvas.clear(place, Role::Accent.fill());
            ("►", Role::Accent.fill().bold(), Role::Accent.fill())
        } else {
            (" ", item.role.text().bold(), Role::Muted.text())
        };
        // One long label must not push every detail out of view.
        let label_room = place.width.saturating_sub(self.detail_width.min(place.width / 3) + 4);
        let label_width = usize::from(self.label_width.min(label_room));
        let text = format!("{pointer} {}  ", padded(&item.label, label_width));
        canvas.write(place, &Phrase::new(text, label).and(&item.detail, detail));
        canvas.hotspot(place, Some(Command::Select(index)), Command::Choose(index));
    }
}
