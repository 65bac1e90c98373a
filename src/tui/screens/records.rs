//! The records for each rule set and level.

use ratatui::layout::Rect;

use super::{Attention, Next, Screen, about, page};
use crate::session::Record;
use crate::storage::FileError;
use crate::text::{bins, counted};
use crate::tui::canvas::{Canvas, Phrase, split_left};
use crate::tui::context::Context;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::Briefing;
use crate::tui::tasks::{Lane, Task, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::list::{Item, List};
use crate::tui::widgets::{bars, panel};

const DETAIL_WIDTH: u16 = 36;

pub(super) struct Records {
    records: Vec<Record>,
    list: List<usize>,
    loading: Option<Task<(Vec<Record>, Vec<FileError>)>>,
}

impl Records {
    pub(super) fn new(context: &mut Context) -> Self {
        let home = context.home.clone();
        let loading = context.workers.spawn(Lane::Files, move || {
            let library = home.all_games();
            (library.records(), library.faults)
        });
        Self { records: Vec::new(), list: List::new(Vec::new()), loading: Some(loading) }
    }

    fn details(&self, record: &Record, area: Rect) -> Vec<Phrase> {
        let mut lines = vec![Phrase::new(record.category.label(), Role::Accent.text().bold())];
        lines.extend(
            record.figures(&self.records).into_iter().map(|(label, value)| panel::figure(label, value)),
        );
        let rows = bins(&record.histogram, usize::from(area.height).saturating_sub(lines.len() + 2));
        let Some(tallest) = rows.iter().map(|(_, count)| *count).max() else { return lines };
        let subject = if record.is_defence() { "Moves to sink your fleet" } else { "Plays to win" };
        lines.extend([Phrase::default(), bars::heading(subject, area.width)]);
        let longest = usize::from(area.width).saturating_sub(14);
        lines.extend(rows.into_iter().map(|(label, count)| {
            let bar = "■".repeat((count * longest).div_ceil(tallest));
            let total = if count > 0 { format!(" {count}") } else { String::new() };
            Phrase::new(format!("{label:>7} "), Role::Muted).and(bar, Role::Accent).and(total, Role::Text)
        }));
        lines
    }
}

impl Screen for Records {
    fn keymap(&self) -> Keymap {
        Keymap::new((self.records.len() > 1).then_some(bind::BROWSE).into_iter().chain([
            bind::BACK,
            bind::HELP,
            bind::QUIT,
        ]))
    }

    fn run(&mut self, command: Command, _: &mut Context) -> Next {
        self.list.run(command);
        if command == Command::Back { Next::Back } else { Next::Stay }
    }

    fn advance(&mut self, context: &mut Context, _: Attention) -> Next {
        if let Some((records, faults)) = finished(&mut self.loading) {
            self.list.refill(
                records
                    .iter()
                    .enumerate()
                    .map(|(index, record)| Item::new(record.category.label(), "", index))
                    .collect(),
            );
            self.records = records;
            context.notice = faults
                .first()
                .map(|first| format!("{} could not be read. {first}", counted(faults.len(), "game")));
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let Some(record) = self.list.selected().map(|&index| &self.records[index]) else {
            let inside = page::frame(canvas, area, "Records", 72, 5);
            let text = if self.loading.is_some() {
                "Reading your games..."
            } else {
                "Finish a game, and its records appear here."
            };
            return page::placeholder(canvas, inside, text);
        };
        let inside = page::frame(
            canvas,
            area,
            "Records",
            self.list.width().max(34) + 2 + DETAIL_WIDTH,
            self.list.height().max(18),
        );
        let (left, right) = split_left(inside, inside.width.saturating_sub(DETAIL_WIDTH));
        self.list.draw(canvas, split_left(left, left.width.saturating_sub(2)).0);
        canvas.write_lines(right, &self.details(record, right));
    }

    fn briefing(&self) -> Briefing {
        about(
            "Records",
            &[
                "Each rule set and level has its own record. Where the computer alone fires, each round is one result.",
                "Games that used the key, the heat map or a tip count apart. A game on a chosen seed sets no personal best.",
            ],
        )
    }
}
