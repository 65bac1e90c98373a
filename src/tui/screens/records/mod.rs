//! The records: one table of the rule sets and levels that have been played, and under it the chosen row in detail.

mod details;
mod table;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, StatefulWidget, Widget};

use self::details::{Details, has_charts};
use self::table::RecordsTable;
use crate::narration;
use crate::storage::FileError;
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::HelpText;
use crate::tui::screen::{Attention, Screen};
use crate::tui::tasks::{Task, WorkQueue, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::page::{LOADING, Page, placeholder};
use crate::tui::widgets::panel::framed;
use crate::tui::widgets::text::shortened;

const WIDTH: u16 = 88;
const EMPTY_PAGE: Size = Size::new(72, 5);
/// The rows for the details: what they would like, and the least that they give way to.
const ROOMY_DETAILS: u16 = 15;
const TIGHT_DETAILS: u16 = 10;
/// The rows for details that have no chart.
const FIGURES_ALONE: u16 = 4;

/// The Records page.
pub(super) struct RecordsScreen {
    table: RecordsTable,
    loading: Option<Task<(RecordsTable, Vec<FileError>)>>,
}

impl RecordsScreen {
    pub(super) fn new(context: &mut Context) -> Self {
        let storage = context.storage.clone();
        let loading = context.workers.spawn(WorkQueue::Files, move || {
            let library = storage.games().all();
            (RecordsTable::new(library.records()), library.errors)
        });
        Self { table: RecordsTable::new(Vec::new()), loading: Some(loading) }
    }

    /// What the chosen row's columns mean.
    fn reading(&self) -> &'static str {
        match self.table.selected() {
            None => "",
            Some(record) if record.category.is_two_players() => "Won and Lost are Player 1's.",
            Some(record) if record.is_defence() && record.mean_plays().is_none() => "Each round counts.",
            Some(record) if record.mean_plays().is_none() => "",
            Some(record) if record.is_defence() => {
                "Each round counts. Best and Mean are the moves you lasted."
            }
            Some(_) => "Best and Mean are the plays that a win took.",
        }
    }

    fn render_details(&self, area: Rect, buf: &mut Buffer) {
        let Some(record) = self.table.selected() else { return };
        let label = narration::records::label(&record.category);
        let title = format!(" {} ", shortened(&label, area.width.saturating_sub(4)));
        let rule = Block::new()
            .borders(Borders::TOP)
            .border_style(Role::Border)
            .title(Line::from(vec!["─".into(), Span::styled(title, Role::Accent.bold())]));
        Details { record, all: self.table.records() }.render(framed(rule, area, buf), buf);
    }
}

impl Screen for RecordsScreen {
    fn keymap(&self) -> Keymap {
        let browse = if self.table.records().len() < 2 { bind::BROWSE.unlisted() } else { bind::BROWSE };
        Keymap::new([browse, bind::PAGES, bind::LIST_ENDS, bind::BACK, bind::HELP, bind::QUIT])
    }

    fn run(&mut self, command: Command, _: &mut Context) -> Effects {
        self.table.run(command);
        if command == Command::Back { Effect::Back.into() } else { Effects::none() }
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        let Some((table, errors)) = finished(&mut self.loading) else { return Effects::none() };
        self.table = table;
        let Some(first) = errors.first() else { return Effects::none() };
        Effects::notify(format!("{} could not be read. {first}", counted(errors.len(), "game")))
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let page = |size| Page {
            title: "Records",
            size,
            hint: Line::styled(self.reading(), Role::Muted),
            theme: &context.theme,
        };
        if self.table.records().is_empty() {
            let text = if self.loading.is_some() {
                LOADING
            } else {
                "Finish a game other than a mission to set a record."
            };
            return placeholder(text, page(EMPTY_PAGE).render(area, buf), buf);
        }
        let details = if self.table.records().iter().any(has_charts) { ROOMY_DETAILS } else { FIGURES_ALONE };
        let wanted = Size::new(WIDTH, self.table.height().saturating_add(details + 1));
        let inside = page(wanted).render(area, buf);
        let table_height = self.table.height().min(inside.height.saturating_sub(details.min(TIGHT_DETAILS)));
        let [table, details] = Layout::vertical([Constraint::Length(table_height), Constraint::Fill(1)])
            .spacing(u16::from(inside.height >= wanted.height))
            .areas(inside);
        self.table.render(table, buf, hotspots);
        self.render_details(details, buf);
    }

    fn help_text(&self) -> HelpText {
        HelpText::new(
            "Records",
            &[
                "Each rule set and level has its own record. Best and Mean are the plays that a win took. Where the \
                 computer alone fires, each round is one result, and they are its moves to sink your fleet.",
                "From a record's fifth game, its trend has a bar for each of the latest games, the newest on the right: its plays, over W for a \
                 win, L for a loss or D for a draw. Between two people, 1 or 2 is the winner.",
                "Games that used the key, the heat map or a tip have a record of their own. A game on a chosen seed sets no personal best.",
            ],
        )
    }
}
