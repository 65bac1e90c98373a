//! The campaign: the sea chart, above the chosen mission's map and briefing, or above the last ending.

use std::path::Path;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Padding, StatefulWidget, Widget};

use super::rules_help::rules_sections;
use crate::engine::{BoardView, Chart};
use crate::narration::campaign::{self, CHAPTERS, EPILOGUE, MISSIONS_IN_CHAPTER};
use crate::session::campaign::{MAX_STARS, MISSION_COUNT, Mission};
use crate::storage::Library;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::HelpText;
use crate::tui::route::Route;
use crate::tui::screen::{Attention, Pending, Screen};
use crate::tui::tasks::{Task, WorkQueue, finished};
use crate::tui::terminal::Direction;
use crate::tui::theme::{Role, Theme};
use crate::tui::widgets::grid::{Grid, Scale};
use crate::tui::widgets::page::{LOADING, placeholder};
use crate::tui::widgets::panel::{framed, panel};
use crate::tui::widgets::sea_chart::{CELEBRATION, SeaChart};
use crate::tui::widgets::stars;
use crate::tui::widgets::text::{rows, wrapped};

const LARGEST: Size = Size::new(132, 36);
/// The rows of the lower panel, which hold the largest map.
const PANEL_ROWS: u16 = 13;
const LEAST_CHART_ROWS: u16 = 7;
/// The columns for a map, whose cells are larger in a wide window.
const MAP_COLUMNS: [u16; 2] = [23, 32];
/// The briefing gives the map its room only if it keeps this many columns.
const LEAST_TEXT_COLUMNS: u16 = 48;
const FRAME: Duration = Duration::from_millis(60);

/// The screen on which a mission is chosen.
pub(super) struct CampaignScreen {
    library: Library,
    loading: Option<Task<Library>>,
    /// The number of the chosen mission. Without one, the library suggests it once it is loaded.
    chosen: Option<usize>,
    /// The running time at which the last ending came on view, while it is there.
    epilogue_since: Option<Duration>,
}

impl CampaignScreen {
    pub(super) fn new(chosen: Option<usize>, context: &mut Context) -> Self {
        let storage = context.storage.clone();
        let loading = context.workers.spawn(WorkQueue::Files, move || storage.games().all());
        Self { library: Library::default(), loading: Some(loading), chosen, epilogue_since: None }
    }

    pub(super) fn with_epilogue(context: &mut Context) -> Self {
        Self { epilogue_since: Some(context.now.running), ..Self::new(None, context) }
    }

    fn mission(&self) -> &'static Mission {
        self.chosen.and_then(Mission::numbered).unwrap_or(&Mission::all()[0])
    }

    fn unfinished_attempt(&self) -> Option<&Path> {
        self.library.unfinished_attempt(self.mission().number())
    }

    /// Continues the unfinished attempt at the chosen mission, or else starts one.
    fn play(&self, context: &Context) -> Effects {
        let mission = self.mission();
        if let Some(reason) = campaign::why_closed(&self.library.campaign(), mission.number()) {
            return Effects::notify(reason);
        }
        let route = match self.unfinished_attempt() {
            Some(path) => context.storage.games().claim(path).map(|claimed| Route::Resume(Box::new(claimed))),
            None => Ok(Route::Play(Box::new(mission.start(context.next_seed(), context.now)))),
        };
        route.map_or_else(Effects::notify, |route| Effect::Replace(route).into())
    }

    /// The time since the fireworks began, while they last.
    fn celebration(&self, context: &Context) -> Option<Duration> {
        let time = context.now.running - self.epilogue_since?;
        (context.settings.motion && time < CELEBRATION).then_some(time)
    }

    fn render_chart(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let progress = self.library.campaign();
        let total = Line::styled(format!(" {} ", campaign::total(&progress)), Role::Highlight);
        let frame = panel("Campaign").padding(Padding::ZERO).title(total.right_aligned());
        let chart = SeaChart {
            progress: &progress,
            chosen: self.epilogue_since.is_none().then(|| self.mission().number()),
            celebration: self.celebration(context),
            theme: &context.theme,
        };
        chart.render(framed(frame, area, buf), buf, hotspots);
        let foot = area.rows().next_back().unwrap_or_default();
        let thirds = Layout::horizontal(CHAPTERS.map(|_| Constraint::Fill(1))).split(foot);
        for (index, (chapter, &place)) in CHAPTERS.iter().zip(thirds.iter()).enumerate() {
            let is_current =
                index == (self.mission().number() - 1) / MISSIONS_IN_CHAPTER && self.epilogue_since.is_none();
            let role = if is_current { Role::Accent } else { Role::Muted };
            Line::from(Span::styled(format!(" {chapter} "), role)).centered().render(place, buf);
        }
    }

    fn render_mission(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let mission = self.mission();
        let rules = &mission.rules;
        let kind = Line::styled(format!(" {} ", campaign::kind(mission)), Role::Muted).right_aligned();
        let mut inside =
            framed(panel(&format!("{}. {}", mission.number(), rules.title())).title(kind), area, buf);
        let fitting =
            MAP_COLUMNS.into_iter().rfind(|columns| columns + 2 + LEAST_TEXT_COLUMNS <= inside.width);
        if let Some(columns) = fitting {
            let [room, text] = Layout::horizontal([Constraint::Length(columns), Constraint::Fill(1)])
                .spacing(2)
                .areas(inside);
            let chart = Chart::blank(rules, rules.sizes()[0]);
            let extent = Scale::fitting(chart.size(), room.as_size()).extent(chart.size());
            let place = room.centered(Constraint::Length(extent.width), Constraint::Length(extent.height));
            Grid::new(BoardView::of(&chart), theme).render(place, buf, &mut Hotspots::default());
            inside = text;
        }
        let attempt = self.unfinished_attempt().map_or("", |_| "Your attempt is unfinished.");
        let mut lines = vec![Line::from(mission.briefing.as_str()), Line::styled(attempt, Role::Accent)];
        let progress = self.library.campaign();
        match campaign::why_closed(&progress, mission.number()) {
            Some(reason) => lines.push(Line::styled(reason, Role::Highlight)),
            None => lines.extend(
                (1..=MAX_STARS).map(|count| target(mission, count, progress.stars(mission.number()))),
            ),
        }
        render_centred(Text::from(lines), inside, buf);
    }

    fn render_epilogue(&self, area: Rect, buf: &mut Buffer) {
        let title = Line::from(Span::styled(" The sea is yours ", Role::Highlight.fill().bold())).centered();
        let inside = framed(panel("").border_style(Role::Highlight).title(title), area, buf);
        let lines = [
            Line::styled(EPILOGUE, Role::Text.bold()),
            Line::default(),
            Line::styled(campaign::what_is_left(&self.library.campaign()), Role::Highlight),
            Line::styled("The daily challenge has a new fleet tomorrow.", Role::Muted),
        ];
        render_centred(
            Text::from_iter(lines.map(Line::centered)),
            inside.centered_horizontally(Constraint::Max(70)),
            buf,
        );
    }
}

/// What earns `count` stars, and whether that is the player's `best`.
fn target(mission: &Mission, count: usize, best: usize) -> Line<'static> {
    let mut line = stars::target(&mission.rules, mission.terms, count);
    if count == best {
        line.push_span(Span::styled("  ◄ your best", Role::Good));
    }
    line
}

/// Wraps `text`, and draws it midway down `area`.
fn render_centred(text: Text<'_>, area: Rect, buf: &mut Buffer) {
    let paragraph = wrapped(text);
    let height = rows(&paragraph, area.width);
    paragraph.render(area.centered_vertically(Constraint::Length(height)), buf);
}

impl Screen for CampaignScreen {
    fn keymap(&self) -> Keymap {
        let play = match self.unfinished_attempt() {
            Some(_) => bind::SELECT.worded("continue", "Continue your attempt at this mission"),
            None => bind::SELECT.worded("play", "Play this mission"),
        };
        let own = match self.epilogue_since {
            Some(_) => vec![bind::SELECT.worded("go on", "Go on to the chart")],
            None => vec![bind::BROWSE, bind::LIST_ENDS, play],
        };
        Keymap::new(own.into_iter().chain([bind::BACK, bind::HELP, bind::QUIT]))
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        let number = self.mission().number();
        self.chosen = Some(match command {
            Command::Back | Command::Accept if self.epilogue_since.take().is_some() => number,
            Command::Back => return Effect::Back.into(),
            Command::Accept => return self.play(context),
            // A first click only shows the briefing, where the terminal tells nothing of the mouse's moves.
            Command::Choose(clicked) if clicked == number => return self.play(context),
            Command::Choose(other) | Command::Select(other) => other,
            Command::Move(Direction::Left | Direction::Up) => (number - 1).max(1),
            Command::Move(_) => MISSION_COUNT.min(number + 1),
            Command::ToStart => 1,
            Command::ToEnd => MISSION_COUNT,
            _ => number,
        });
        Effects::none()
    }

    fn pending(&self) -> Pending {
        if self.loading.is_some() { Pending::Screen } else { Pending::Nothing }
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        let Some(library) = finished(&mut self.loading) else { return Effects::none() };
        self.chosen.get_or_insert_with(|| library.suggested_mission().number());
        let warning = library.errors.first().map(|error| Effect::Notify(format!("Passed over {error}")));
        self.library = library;
        Effects::from(warning).and(self.epilogue_since.map(|_| Effect::ShowResult { unguarded: "" }))
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        self.celebration(context).map(|_| context.now.running + FRAME)
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        if self.loading.is_some() {
            return placeholder(LOADING, area, buf);
        }
        let area = area.centered(Constraint::Max(LARGEST.width), Constraint::Max(LARGEST.height));
        let [chart, panel] =
            Layout::vertical([Constraint::Min(LEAST_CHART_ROWS), Constraint::Max(PANEL_ROWS)]).areas(area);
        self.render_chart(chart, buf, hotspots, context);
        match self.epilogue_since {
            Some(_) => self.render_epilogue(panel, buf),
            None => self.render_mission(panel, buf, &context.theme),
        }
    }

    fn help_text(&self) -> HelpText {
        let mission = self.mission();
        let about = [
            "The next two missions that you have not won are always open, and each attempt has a fresh fleet.",
            "An attempt with the key, the heat map or a tip earns no star.",
        ];
        let opening =
            HelpText::titled(&campaign::heading(&mission.rules, mission.number())).section("Campaign", about);
        rules_sections(opening, &mission.rules, mission.level.as_ref())
    }
}
