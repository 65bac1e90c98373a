//! The records for each rule set and level.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Bar, BarChart, StatefulWidget, Widget};

use super::{Attention, Next, Screen};
use crate::session::Record;
use crate::storage::FileError;
use crate::text::{bins, counted};
use crate::tui::context::Context;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::Briefing;
use crate::tui::tasks::{Lane, Task, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::page::{Page, placeholder};
use crate::tui::widgets::text::{cells, figure};

const SIZE: Size = Size::new(84, 18);
const DETAIL_WIDTH: u16 = 34;

pub(super) struct RecordsScreen {
    records: Vec<Record>,
    list: Picker<usize>,
    loading: Option<Task<(Vec<Record>, Vec<FileError>)>>,
}

impl RecordsScreen {
    pub(super) fn new(context: &mut Context) -> Self {
        let home = context.home.clone();
        let loading = context.workers.spawn(Lane::Files, move || {
            let library = home.all_games();
            (library.records(), library.faults)
        });
        Self { records: Vec::new(), list: Picker::new([]), loading: Some(loading) }
    }

    fn render_details(&self, record: &Record, area: Rect, buf: &mut Buffer) {
        let figures = Text::from_iter(
            record.figures(&self.records).into_iter().map(|(label, value)| figure(label, value)),
        );
        let parts =
            [Constraint::Length(cells(figures.height()) + 1), Constraint::Length(1), Constraint::Fill(1)];
        let [top, heading, chart] = Layout::vertical(parts).areas(area);
        figures.render(top, buf);
        let bar = |(label, count): (String, usize)| Bar::with_label(format!("{label:>7}"), count as u64);
        let bars: Vec<Bar<'_>> = bins(&record.histogram, chart.height.into()).into_iter().map(bar).collect();
        if !bars.is_empty() {
            let subject = if record.is_defence() { "Moves to sink your fleet" } else { "Plays to win" };
            Line::styled(subject, Role::Accent).render(heading, buf);
            BarChart::horizontal(bars)
                .bar_gap(0)
                .bar_style(Role::Accent)
                .value_style(Role::Accent.fill())
                .label_style(Role::Muted)
                .render(chart, buf);
        }
    }
}

impl Screen for RecordsScreen {
    fn keymap(&self) -> Keymap {
        let browse = if self.records.len() > 1 { bind::BROWSE } else { bind::BROWSE.unlisted() };
        Keymap::new([browse, bind::BACK, bind::HELP, bind::QUIT])
    }

    fn run(&mut self, command: Command, _: &mut Context) -> Next {
        self.list.run(command);
        if command == Command::Back { Next::Back } else { Next::Stay }
    }

    fn advance(&mut self, context: &mut Context, _: Attention) -> Next {
        if let Some((records, faults)) = finished(&mut self.loading) {
            self.list.refill(0..records.len());
            self.records = records;
            context.notice = faults
                .first()
                .map(|first| format!("{} could not be read. {first}", counted(faults.len(), "game")));
        }
        Next::Stay
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let selected = self.list.selected().map(|&index| &self.records[index]);
        let hint =
            Line::styled(selected.map(|record| record.category.label()).unwrap_or_default(), Role::Text);
        let height = if selected.is_some() { self.list.height().max(SIZE.height) } else { 5 };
        let inside = Page { title: "Records", size: Size { height, ..SIZE }, hint, look: &context.look }
            .render(area, buf);
        let Some(record) = selected else {
            let text = if self.loading.is_some() {
                "Reading your games..."
            } else {
                "Finish a game, and its records appear here."
            };
            return placeholder(text, inside, buf);
        };
        let [left, right] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(DETAIL_WIDTH)])
            .spacing(1)
            .areas(inside);
        self.list
            .list(|&index| Caption::new(self.records[index].category.label(), ""))
            .render(left, buf, hotspots);
        self.render_details(record, right, buf);
    }

    fn briefing(&self) -> Briefing {
        Briefing::new(
            "Records",
            &[
                "Each rule set and level has its own record. Where the computer alone fires, each round is one result.",
                "Games that used the key, the heat map or a tip have a record of their own. A game on a chosen seed sets no personal best.",
            ],
        )
    }
}
