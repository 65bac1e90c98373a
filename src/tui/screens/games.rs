//! The lists of stored games: those to continue, and those to replay.

use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::StatefulWidget;

use crate::analysis::{GameSummary, Replay};
use crate::engine::Side;
use crate::narration;
use crate::session::minutes;
use crate::storage::{FileError, Library, StoredGame, read_game};
use crate::text::{counted, joined, padded, printable};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::{HelpText, Popup};
use crate::tui::route::{GameList, Route};
use crate::tui::screen::{Attention, Screen};
use crate::tui::tasks::{Task, WorkQueue, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::page::{LOADING, Page, placeholder};
use crate::tui::widgets::panel::CHROME_WIDTH;
use crate::tui::widgets::text::width;

const WIDTH: u16 = 92;

/// A row of the list: a game, or a file that cannot be read.
type Entry = Result<StoredGame, FileError>;

/// The Continue list or the Replays list.
pub(super) struct GamesScreen {
    kind: GameList,
    list: Picker<Entry>,
    columns: Columns,
    loading: Option<Task<Library>>,
}

/// The widths that the games' titles and results need.
#[derive(Clone, Copy, Default)]
struct Columns {
    title: u16,
    result: u16,
}

impl Columns {
    fn of(games: &[StoredGame]) -> Self {
        let widest = |text: fn(&GameSummary) -> String| {
            games.iter().map(|game| width(&text(&game.summary))).max().unwrap_or(0)
        };
        Self { title: widest(narration::records::title), result: widest(narration::records::result) }
    }
}

impl GamesScreen {
    pub(super) fn new(kind: GameList, context: &mut Context) -> Self {
        Self { kind, list: Picker::new([]), columns: Columns::default(), loading: Some(load(kind, context)) }
    }

    /// The chosen game's file, or why it cannot be read.
    fn selected_path(&self) -> Result<Option<PathBuf>, FileError> {
        self.list.selected().cloned().map(|entry| entry.map(|stored| stored.path)).transpose()
    }

    fn open(&self, context: &mut Context) -> Result<Effects, FileError> {
        let Some(path) = self.selected_path()? else { return Ok(Effects::none()) };
        let effect = match self.kind {
            GameList::Unfinished => {
                Effect::Replace(Route::Resume(Box::new(context.storage.games().claim(&path)?)))
            }
            GameList::Finished => Effect::Open(Route::Replay(Box::new(Replay::new(read_game(&path)?)))),
        };
        Ok(effect.into())
    }

    fn review(&self) -> Result<Effects, FileError> {
        let Some(path) = self.selected_path()? else { return Ok(Effects::none()) };
        Ok(Route::review(&read_game(&path)?, Side::Player).map(Effect::Open).into())
    }

    fn ask_to_discard(&self) -> Effects {
        let Some(Ok(game)) = self.list.selected() else { return Effects::none() };
        let cost = narration::records::cost_of_discarding(&game.summary);
        Effect::Ask(Popup::question("Discard this game?", &cost, Command::Discard)).into()
    }

    fn discard(&mut self, context: &mut Context) -> Result<Effects, FileError> {
        let discarded =
            self.selected_path()?.map_or(Ok(()), |path| context.storage.games().discard(&path, context.now));
        self.loading = Some(load(self.kind, context));
        discarded.map(|()| Effects::none())
    }
}

fn load(kind: GameList, context: &mut Context) -> Task<Library> {
    let storage = context.storage.clone();
    context.workers.spawn(WorkQueue::Files, move || match kind {
        GameList::Unfinished => storage.games().unfinished(),
        GameList::Finished => storage.games().finished(),
    })
}

/// A game's row in a list that is `room` wide. Its figures give way, from the last, so that no name is cut.
fn caption(entry: &Entry, columns: Columns, room: u16, now_unix_ms: u64) -> Caption {
    match entry {
        Ok(StoredGame { summary, .. }) => {
            let mut figures = figures(summary, columns, now_unix_ms);
            let fits =
                |figures: &[String]| columns.title + width(&joined(figures, "  ")) + CHROME_WIDTH < room;
            while !figures.is_empty() && !fits(&figures) {
                figures.pop();
            }
            Caption::new(narration::records::title(summary), joined(figures, "  "))
        }
        Err(error) => {
            let name = printable(&error.path.file_name().unwrap_or_default().to_string_lossy());
            Caption::new(name, "cannot be read").in_role(Role::Bad)
        }
    }
}

/// The columns of a row after its title: the result, when it was played, the plays and the minutes.
fn figures(game: &GameSummary, columns: Columns, now_unix_ms: u64) -> Vec<String> {
    let ago = match now_unix_ms.saturating_sub(game.last_played_unix_ms) as usize / 60_000 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    };
    let result =
        (columns.result > 0).then(|| padded(&narration::records::result(game), columns.result.into()));
    let plays = format!("{:>9}", counted(game.plays, "play"));
    // Padded, so that every row has room for the same figures.
    result
        .into_iter()
        .chain([format!("{ago:<12}"), plays, format!("{:>4} min", minutes(game.elapsed))])
        .collect()
}

impl Screen for GamesScreen {
    fn keymap(&self) -> Keymap {
        let mut bindings = match (self.list.selected(), self.kind) {
            (None, _) => vec![],
            (Some(Err(_)), _) => vec![bind::BROWSE],
            (_, GameList::Unfinished) => {
                vec![bind::BROWSE, bind::SELECT.worded("continue", "Continue this game"), bind::DISCARD]
            }
            (_, GameList::Finished) => {
                vec![bind::BROWSE, bind::SELECT.worded("replay", "Replay this game"), bind::REVIEW]
            }
        };
        bindings.extend([bind::LIST_ENDS, bind::PAGES, bind::BACK, bind::HELP, bind::QUIT]);
        Keymap::new(bindings)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        let outcome = match command {
            Command::Back => Ok(Effect::Back.into()),
            Command::Discard => Ok(self.ask_to_discard()),
            Command::Review => self.review(),
            _ if self.list.run(command).is_some() => self.open(context),
            _ => Ok(Effects::none()),
        };
        outcome.unwrap_or_else(Effects::notify)
    }

    fn run_irreversible(&mut self, _: Command, context: &mut Context) -> Effects {
        self.discard(context).unwrap_or_else(Effects::notify)
    }

    fn advance(&mut self, _: &mut Context, _: Attention) -> Effects {
        if let Some(Library { games, errors }) = finished(&mut self.loading) {
            self.columns = Columns::of(&games);
            self.list.refill(games.into_iter().map(Ok).chain(errors.into_iter().map(Err)));
        }
        Effects::none()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let (title, nothing) = match self.kind {
            GameList::Unfinished => ("Continue", "No game is waiting. Every game you leave is kept here."),
            GameList::Finished => ("Replays", "No game has been finished yet."),
        };
        let error = self.list.selected().and_then(|entry| entry.as_ref().err());
        let hint = Line::styled(error.map(ToString::to_string).unwrap_or_default(), Role::Bad);
        let size = Size::new(WIDTH, self.list.height().max(5));
        let inside = Page { title, size, hint, theme: &context.theme }.render(area, buf);
        self.list
            .list(|entry| caption(entry, self.columns, inside.width, context.now.unix_ms))
            .render(inside, buf, hotspots);
        if self.list.selected().is_none() {
            placeholder(if self.loading.is_some() { LOADING } else { nothing }, inside, buf);
        }
    }

    fn help_text(&self) -> HelpText {
        HelpText::new(
            "Your games",
            &["Every game is saved after each move, in a file of its own. The latest is listed first."],
        )
    }
}
