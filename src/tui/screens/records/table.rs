//! The table: a row for each record.

use std::cell::Cell;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{HighlightSpacing, Row, StatefulWidget, Table, TableState};

use crate::analysis::Record;
use crate::narration;
use crate::narration::records::NO_FIGURE;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::theme::Role;
use crate::tui::widgets::list::Picker;
use crate::tui::widgets::panel::scrollbar;
use crate::tui::widgets::text::{cells, shortened, width};

/// A narrow table drops the last of these first.
const HEADINGS: [&str; 6] = ["Won", "Lost", "Best", "Mean", "Streak", "Fastest"];
const GAP: u16 = 2;
/// The pointer, and the scrollbar with a space before it.
const POINTER: &str = "► ";
const MARGIN: u16 = 2;

struct RecordRow {
    label: String,
    figures: [String; HEADINGS.len()],
}

impl RecordRow {
    fn new(record: &Record) -> Self {
        let [best, mean, time] = narration::records::best_mean_and_time(record);
        let has_streak = record.category.has_streak() && !record.category.is_two_players();
        let streak = if has_streak { record.streak.to_string() } else { NO_FIGURE.into() };
        let figures = [record.wins.to_string(), record.losses.to_string(), best, mean, streak, time];
        Self { label: narration::records::label(&record.category), figures }
    }
}

/// The records, one of which is selected.
pub(super) struct RecordsTable {
    records: Vec<Record>,
    rows: Vec<RecordRow>,
    choice: Picker<usize>,
    /// The first row on view. Drawing moves it as little as shows the choice.
    scroll: Cell<usize>,
}

impl RecordsTable {
    /// It opens on the record that was added to last.
    pub(super) fn new(records: Vec<Record>) -> Self {
        let rows: Vec<RecordRow> = records.iter().map(RecordRow::new).collect();
        let latest = (0..records.len()).rev().max_by_key(|&index| records[index].last_played_unix_ms);
        let mut choice = Picker::new(0..rows.len());
        choice.select(|&index| Some(index) == latest);
        Self { records, rows, choice, scroll: Cell::new(0) }
    }

    pub(super) fn records(&self) -> &[Record] {
        &self.records
    }

    pub(super) fn selected(&self) -> Option<&Record> {
        self.records.get(*self.choice.selected()?)
    }

    pub(super) fn run(&mut self, command: Command) {
        self.choice.run(command);
    }

    /// Its height, with its headings.
    pub(super) fn height(&self) -> u16 {
        cells(self.rows.len() + 1)
    }

    /// The width of the labels, and the index and width of each column that has a figure and fits in `room`.
    fn widths(&self, room: u16) -> (u16, Vec<(usize, u16)>) {
        let widest_label = self.rows.iter().map(|row| width(&row.label)).max().unwrap_or(0);
        let mut labels = room;
        let mut columns = Vec::new();
        for (column, heading) in HEADINGS.into_iter().enumerate() {
            if self.rows.iter().all(|row| row.figures[column] == NO_FIGURE) {
                continue;
            }
            let widest =
                self.rows.iter().map(|row| width(&row.figures[column])).fold(width(heading), u16::max);
            if labels < widest_label + GAP + widest {
                break;
            }
            labels -= GAP + widest;
            columns.push((column, widest));
        }
        (labels, columns)
    }
}

/// A label, and figures that end under their headings.
fn table_row<'a>(label: Line<'a>, figures: impl Iterator<Item = &'a str>) -> Row<'a> {
    Row::new([label].into_iter().chain(figures.map(|figure| Line::from(figure).right_aligned())))
}

impl StatefulWidget for &RecordsTable {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let (labels, columns) = self.widths(area.width.saturating_sub(width(POINTER) + MARGIN));
        let rows = self.rows.iter().map(|row| {
            let figures = columns.iter().map(|&(column, _)| row.figures[column].as_str());
            table_row(Line::from(shortened(&row.label, labels)), figures).style(Role::Text)
        });
        let headings = table_row("Rule set".into(), columns.iter().map(|&(column, _)| HEADINGS[column]));
        let body = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
        let first = self.scroll.get().min(self.rows.len().saturating_sub(body.height.into()));
        let mut state = TableState::new().with_offset(first).with_selected(self.choice.selected().copied());
        Table::new(rows, [labels].into_iter().chain(columns.iter().map(|&(_, width)| width)))
            .header(headings.style(Role::Accent.bold()))
            .column_spacing(GAP)
            .highlight_symbol(POINTER)
            .highlight_spacing(HighlightSpacing::Always)
            .row_highlight_style(Role::Accent.fill())
            .render(Rect { width: area.width.saturating_sub(MARGIN), ..area }, buf, &mut state);
        self.scroll.set(state.offset());
        scrollbar(body, buf, state.offset(), self.rows.len());
        for (place, index) in body.rows().zip(state.offset()..self.rows.len()) {
            if Some(index) == state.selected() {
                hotspots.focus = Some(place.as_position());
            }
            hotspots.on_hover_and_click(place, Command::Select(index), Command::Choose(index));
        }
    }
}
