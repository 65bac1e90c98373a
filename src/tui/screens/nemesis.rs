//! What Nemesis has learnt of the player, as heat maps, and making it forget.

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{StatefulWidget, Widget};

use super::cycle::stepped;
use super::odds_legend::heat_scale;
use crate::analysis::profile::{Habit, NOTHING_LEARNT, Profile};
use crate::engine::{BoardView, Cell, CellSet, Chart};
use crate::narration;
use crate::storage::FileError;
use crate::text::{printable, whole_percent};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::{HelpText, Popup};
use crate::tui::screen::{Attention, Screen};
use crate::tui::tasks::{Task, WorkQueue, finished};
use crate::tui::terminal::Direction;
use crate::tui::theme::{Role, Theme};
use crate::tui::widgets::board::{FramedGrid, framed_extent};
use crate::tui::widgets::grid::{Grid, Heat, Overlay, Scroll};
use crate::tui::widgets::page::{LOADING, Page, placeholder};
use crate::tui::widgets::panel::panel;
use crate::tui::widgets::text::{cells, rows, wrapped};

const TITLE: &str = "What Nemesis knows";
const NOTE_WIDTH: u16 = 52;
/// The rows of the reading below each map.
const TEXT_ROWS: u16 = 2;

type Profiles = Result<Vec<Profile>, FileError>;

/// Nemesis's page, with a pair of maps for each rule set that it has learnt.
pub(super) struct NemesisScreen {
    loaded: Profiles,
    loading: Option<Task<Profiles>>,
    /// Which profile is on view.
    shown: usize,
    /// The cell that is being read. There is none at first, as the cursor hides its cell's colour.
    cursor: Option<Cell>,
    /// The scroll position, which both maps share.
    scroll: Scroll,
}

impl NemesisScreen {
    pub(super) fn new(context: &mut Context) -> Self {
        let storage = context.storage.clone();
        let loading = context.workers.spawn(WorkQueue::Files, move || storage.nemesis().profiles());
        Self {
            loaded: Ok(Vec::new()),
            loading: Some(loading),
            shown: 0,
            cursor: None,
            scroll: Scroll::default(),
        }
    }

    fn profiles(&self) -> &[Profile] {
        self.loaded.as_deref().unwrap_or_default()
    }

    fn move_cursor(&mut self, direction: Direction) {
        let Some(Profile { size, .. }) = self.profiles().get(self.shown) else { return };
        let Some(cursor) = self.cursor else {
            self.cursor = Some(self.scroll.get());
            return;
        };
        self.cursor = Some(stepped(cursor, direction, *size));
    }

    fn heading(&self, profile: &Profile) -> Text<'static> {
        let mut subject = Line::from(Span::styled(profile.heading(), Role::Muted));
        if let count @ 2.. = self.profiles().len() {
            subject.push_span(Span::styled(format!("  ({} of {count})", self.shown + 1), Role::Muted));
        }
        let portrait = Line::styled(narration::nemesis::portrait(profile), Role::Highlight.bold());
        Text::from(vec![Line::styled(TITLE, Role::Accent.bold()), portrait, subject])
    }

    /// What the numbers mean, or the one under the cursor.
    fn reading(&self, profile: &Profile, habit: Habit) -> Text<'static> {
        let heat = |cell| whole_percent(profile.heat(habit, cell));
        let reading = match (self.cursor, habit) {
            (None, Habit::Hiding) => "How often a ship is there".into(),
            (None, Habit::FiringEarly) => "How soon you fire there".into(),
            (Some(cell), Habit::Hiding) => format!("{cell}: a ship in {}% of games", heat(cell)),
            (Some(cell), Habit::FiringEarly) => format!("{cell}: {}, where 100 is first", heat(cell)),
        };
        let role = if self.cursor.is_some() { Role::Highlight } else { Role::Muted };
        Text::from(vec![heat_scale(), Line::styled(reading, role)])
    }

    fn render_maps(
        &self,
        profile: &Profile,
        area: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
        theme: &Theme,
    ) {
        let habits = profile.habits();
        let area = area.inner(Margin::new(1, 0));
        let each = (area.width / cells(habits.len())).saturating_sub(1);
        let title = wrapped(self.heading(profile)).centered();
        let title_rows = rows(&title, area.width);
        let map =
            framed_extent(profile.size, Size::new(each, area.height.saturating_sub(title_rows + TEXT_ROWS)));
        let gap = u16::from(area.height >= map.height + title_rows + TEXT_ROWS + 2);
        let [heading, body] = Layout::vertical([title_rows, map.height + TEXT_ROWS])
            .spacing(gap)
            .flex(Flex::Center)
            .areas(area);
        title.render(heading, buf);

        let blank = Chart::blank(&profile.rules, profile.size);
        let columns =
            Layout::horizontal(habits.iter().map(|_| map.width)).spacing(2).flex(Flex::Center).split(body);
        for (&habit, &column) in habits.iter().zip(columns.iter()) {
            let [place, reading] = Layout::vertical([map.height, TEXT_ROWS]).areas(column);
            let heat = Heat::new(CellSet::full(profile.size), |cell| profile.heat(habit, cell));
            let overlay =
                Overlay { cursor: self.cursor, takes_mouse: true, heat: Some(heat), ..Overlay::default() };
            let grid = Grid::new(BoardView::of(&blank), theme).scroll(&self.scroll).overlay(&overlay);
            FramedGrid { grid, frame: panel(habit.title()) }.render(place, buf, hotspots);
            let reading =
                Rect { width: each, x: (column.x + column.width / 2).saturating_sub(each / 2), ..reading };
            self.reading(profile, habit).centered().render(reading.intersection(area), buf);
        }
    }

    fn render_note(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let note = match &self.loaded {
            Ok(_) => Line::styled(NOTHING_LEARNT, Role::Muted),
            // A long path would push the cause off the page.
            Err(error) => {
                let name = printable(&error.path.file_name().unwrap_or_default().to_string_lossy());
                Line::styled(format!("{name}: {}", error.cause), Role::Bad)
            }
        };
        let note = wrapped(note).centered();
        let size = Size::new(NOTE_WIDTH, rows(&note, NOTE_WIDTH));
        note.render(Page { title: TITLE, size, hint: Line::default(), theme }.render(area, buf), buf);
    }
}

impl Screen for NemesisScreen {
    fn keymap(&self) -> Keymap {
        let mut bindings = Vec::new();
        if !self.profiles().is_empty() {
            bindings.push(bind::AIM.worded("read", "Read a cell; so does the mouse"));
        }
        if self.profiles().len() > 1 {
            bindings.push(bind::NEXT_RULES);
        }
        if !self.profiles().is_empty() || self.loaded.is_err() {
            bindings.push(bind::FORGET);
        }
        bindings.extend([bind::BACK, bind::HELP, bind::QUIT]);
        Keymap::new(bindings)
    }

    fn run(&mut self, command: Command, _: &mut Context) -> Effects {
        match command {
            Command::Back => return Effect::Back.into(),
            Command::Move(direction) => self.move_cursor(direction),
            Command::Point(cell) | Command::ClickCell(cell) => self.cursor = Some(cell),
            Command::NextRules => {
                self.shown = (self.shown + 1) % self.profiles().len().max(1);
                self.cursor = None;
                self.scroll = Scroll::default();
            }
            Command::Forget => {
                let detail = "It forgets every rule set. Your records stay.";
                return Effect::Ask(Popup::question_defaulting_to_no(
                    "Make Nemesis forget you?",
                    detail,
                    Command::Forget,
                ))
                .into();
            }
            _ => {}
        }
        Effects::none()
    }

    fn run_irreversible(&mut self, _: Command, context: &mut Context) -> Effects {
        if let Err(error) = context.storage.nemesis().forget() {
            return Effects::notify(format!("Nothing was forgotten. {error}"));
        }
        *self = Self::new(context);
        Effects::none()
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        if let Some(loaded) = finished(&mut self.loading) {
            self.loaded = loaded;
        }
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        match self.profiles().get(self.shown) {
            Some(profile) => self.render_maps(profile, area, buf, hotspots, &context.theme),
            None if self.loading.is_some() => placeholder(LOADING, area, buf),
            None => self.render_note(area, buf, &context.theme),
        }
    }

    fn help_text(&self) -> HelpText {
        HelpText::new(
            TITLE,
            &[
                "Nemesis is the computer's fourth level. It fires where you tend to hide, and hides where you fire late.",
                "It learns from the games that you finish against any level, for each rule set apart. The maps count those games alike, but it trusts recent ones more.",
                "It never sees your fleet in the game that you are playing, and on a chosen seed it recalls nothing.",
            ],
        )
    }
}
