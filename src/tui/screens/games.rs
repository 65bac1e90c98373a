//! The lists of stored games: those to continue, and those to replay.

use ratatui::layout::Rect;

use super::play::Play;
use super::replay::ReplayScreen;
use super::{Attention, Next, Screen, about, page};
use crate::engine::Side;
use crate::session::{Digest, Replay, minutes};
use crate::storage::{FileError, Library, Stored, read_game};
use crate::text::{counted, printable};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::{Briefing, Popup};
use crate::tui::tasks::{Lane, Task, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::list::{Item, List};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shelf {
    Unfinished,
    Finished,
}

type Entry = Result<std::path::PathBuf, FileError>;

pub(super) struct Games {
    shelf: Shelf,
    list: List<Entry>,
    loading: Option<Task<Library>>,
}

impl Games {
    pub(super) fn new(shelf: Shelf, context: &mut Context) -> Self {
        Self { shelf, list: List::new(Vec::new()), loading: Some(load(shelf, context)) }
    }

    fn open(&self, entry: Entry, context: &mut Context) -> Result<Next, FileError> {
        Ok(match self.shelf {
            Shelf::Unfinished => {
                let (session, slot) = context.home.claim(&entry?)?;
                Next::Become(Box::new(Play::resume(session, slot, context)))
            }
            Shelf::Finished => {
                Next::Open(Box::new(ReplayScreen::new(Replay::new(read_game(&entry?)?), context)))
            }
        })
    }
}

fn load(shelf: Shelf, context: &mut Context) -> Task<Library> {
    let home = context.home.clone();
    context.workers.spawn(Lane::Files, move || match shelf {
        Shelf::Unfinished => home.unfinished_games(),
        Shelf::Finished => home.finished_games(),
    })
}

fn items(library: Library, now_unix_ms: u64) -> Vec<Item<Entry>> {
    let game = |Stored { path, digest }: Stored| {
        Item::new(digest.category.label(), describe(&digest, now_unix_ms), Ok(path))
    };
    let fault = |fault: FileError| {
        let name = printable(&fault.path.file_name().unwrap_or_default().to_string_lossy());
        Item::new(name, "cannot be read", Err(fault)).in_role(Role::Bad)
    };
    library.games.into_iter().map(game).chain(library.faults.into_iter().map(fault)).collect()
}

fn describe(game: &Digest, now_unix_ms: u64) -> String {
    let result = match game.rounds.last().filter(|_| game.finished).map(|round| round.winner) {
        None => "",
        Some(None) => "drawn  ",
        Some(Some(side)) if game.category.is_two_players() => ["P1 won ", "P2 won "][side.index()],
        Some(Some(Side::Player)) => "won    ",
        Some(Some(Side::Opponent)) => "lost   ",
    };
    let ago = match now_unix_ms.saturating_sub(game.last_played_unix_ms) as usize / 60_000 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    };
    format!("{result}{:>9} {:>5} min  {ago}", counted(game.plays, "play"), minutes(game.elapsed))
}

impl Screen for Games {
    fn keymap(&self) -> Keymap {
        let mut bindings = match (self.list.selected(), self.shelf) {
            (None, _) => vec![],
            (Some(Err(_)), _) => vec![bind::BROWSE],
            (_, Shelf::Unfinished) => {
                vec![bind::BROWSE, bind::SELECT.worded("continue", "Continue this game"), bind::DISCARD]
            }
            (_, Shelf::Finished) => vec![bind::BROWSE, bind::SELECT.worded("replay", "Replay this game")],
        };
        bindings.extend([bind::BACK, bind::HELP, bind::QUIT]);
        Keymap::new(bindings)
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Next {
        let outcome = match (command, self.list.run(command).cloned()) {
            (Command::Back, _) => Ok(Next::Back),
            (Command::Discard, _) => Ok(Next::Ask(Popup::question(
                "Discard this game?",
                "It cannot be brought back.",
                Command::DiscardNow,
            ))),
            (Command::DiscardNow, _) => {
                let discarded =
                    self.list.selected().cloned().map_or(Ok(()), |entry| context.home.discard(&entry?));
                self.loading = Some(load(self.shelf, context));
                discarded.map(|()| Next::Stay)
            }
            (_, Some(entry)) => self.open(entry, context),
            (_, None) => Ok(Next::Stay),
        };
        outcome.unwrap_or_else(|fault| {
            context.notice = Some(fault.to_string());
            Next::Stay
        })
    }

    fn advance(&mut self, context: &mut Context, _: Attention) -> Next {
        if let Some(library) = finished(&mut self.loading) {
            self.list.refill(items(library, context.now.unix_ms));
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, _: &Context) {
        let (title, nothing) = match self.shelf {
            Shelf::Unfinished => ("Continue", "No game is waiting. Every game you leave is kept here."),
            Shelf::Finished => ("Replays", "No game has been finished yet."),
        };
        let inside = page::frame(canvas, area, title, self.list.width().max(72), self.list.height().max(5));
        self.list.draw(canvas, inside);
        match self.list.selected() {
            None => page::placeholder(
                canvas,
                inside,
                if self.loading.is_some() { "Reading your games..." } else { nothing },
            ),
            Some(Err(fault)) => page::hint(canvas, area, &fault.to_string(), Role::Bad),
            Some(Ok(_)) => {}
        }
    }

    fn briefing(&self) -> Briefing {
        about(
            "Your games",
            &["Every game is saved after each move, in a file of its own. The latest is listed first."],
        )
    }
}
