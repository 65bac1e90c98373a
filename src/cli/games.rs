//! The commands that open a game, in whichever front end suits the terminal.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use chrono::NaiveDate;

use super::{print, wrong_usage};
use crate::analysis::{Assistant, GameSummary, Replay};
use crate::engine::Play;
use crate::live::Dependencies;
use crate::plain::{self, Console, Plain, Stop};
use crate::session::daily::Daily;
use crate::session::{Choices, Seats, Session};
use crate::storage::{FileError, SaveFile, Settings, Storage, read_game};
use crate::tui::{self, Opening};
use crate::{narration, system};

const NO_SHARED_TRANSCRIPT: &str = "two people need the full screen: a transcript cannot hide a fleet";

/// The interface that a command runs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FrontEnd {
    FullScreen,
    Plain {
        /// Whether grids are printed only when they are asked for.
        is_brief: bool,
    },
}

impl FrontEnd {
    /// Picks the full screen, unless the terminal cannot show it or a flag or a setting asks for plain mode.
    pub(super) fn pick(plain_asked: bool, brief_asked: bool, storage: &Storage) -> Self {
        let has_screen = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && env::var_os("TERM") != Some("dumb".into());
        let is_brief = brief_asked || is_brief_set(storage);
        if has_screen && !plain_asked && !is_brief { Self::FullScreen } else { Self::Plain { is_brief } }
    }
}

/// Whether the settings turn brief mode on. The front end reports any warning about the file.
fn is_brief_set(storage: &Storage) -> bool {
    let (settings, _warning) = storage.settings().load();
    settings.brief
}

/// Sets plain mode up on the standard streams, with the stored settings.
pub(super) fn plain_front_end(storage: Storage, is_brief: bool) -> Plain {
    let (settings, warning) = storage.settings().load();
    if let Some(warning) = warning {
        system::warn(warning);
    }
    system::suspend_on_request();
    let console = Console::standard();
    Plain {
        dependencies: Dependencies::new(storage, console.waker()),
        console,
        settings: Settings { brief: is_brief, ..settings },
    }
}

pub(super) fn menu(storage: Storage, front_end: FrontEnd) -> Result<()> {
    match front_end {
        FrontEnd::Plain { is_brief } => Ok(plain_front_end(storage, is_brief).menu()?),
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Menu, None)?),
    }
}

pub(super) fn play(storage: Storage, front_end: FrontEnd, choices: Choices) -> Result<()> {
    let is_shared = matches!(choices.seats, Seats::Shared(..));
    if is_shared && choices.rules.play() != Play::Duel {
        return Err(wrong_usage(format!(
            "--two-players needs a duel, and {} is not one",
            choices.rules.name()
        )));
    }
    match front_end {
        FrontEnd::Plain { .. } if is_shared => Err(wrong_usage(NO_SHARED_TRANSCRIPT)),
        FrontEnd::Plain { is_brief } => Ok(plain_front_end(storage, is_brief).play(choices)?),
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Play(choices), None)?),
    }
}

pub(super) fn daily(storage: Storage, front_end: FrontEnd, date: Option<NaiveDate>) -> Result<()> {
    let now = system::now();
    let today = system::local_date(now);
    let daily = Daily::on(date.unwrap_or(today), today).map_err(wrong_usage)?;
    let claimed = storage.dailies().open(daily, now)?;
    let left_open = storage.dailies().left_open_before(today).filter(|&date| date != daily.date);
    let reminder = left_open.map(narration::daily::left_open);
    if let (FrontEnd::Plain { .. }, Some(reminder)) = (front_end, &reminder) {
        print(&format!("{reminder}\n"))?;
    }
    continue_game(storage, front_end, claimed, reminder)
}

pub(super) fn assist(storage: Storage, front_end: FrontEnd, assistant: Assistant) -> Result<()> {
    match front_end {
        FrontEnd::Plain { is_brief } => {
            let shows_board = io::stdout().is_terminal() && !is_brief;
            Ok(plain::assist(&mut Console::standard(), assistant, shows_board)?)
        }
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Assist(Box::new(assistant)), None)?),
    }
}

pub(super) fn resume(storage: Storage, front_end: FrontEnd) -> Result<()> {
    let mut errors = Vec::new();
    let reason_to_skip = |game: &GameSummary| {
        (front_end != FrontEnd::FullScreen && game.category.is_two_players()).then_some(NO_SHARED_TRANSCRIPT)
    };
    let claimed = storage.games().claim_latest(reason_to_skip, &mut errors);
    errors.iter().for_each(system::warn);
    let Some(claimed) = claimed else {
        ensure!(errors.is_empty(), "no unfinished game could be opened");
        bail!("there is no unfinished game");
    };
    continue_game(storage, front_end, claimed, skipped_notice(&errors))
}

/// Goes on with a game whose file has been claimed. Only the full screen shows the `notice`.
pub(super) fn continue_game(
    storage: Storage,
    front_end: FrontEnd,
    (session, save_file): (Session, SaveFile),
    notice: Option<String>,
) -> Result<()> {
    match front_end {
        FrontEnd::Plain { is_brief } => Ok(plain_front_end(storage, is_brief).resume(session, save_file)?),
        FrontEnd::FullScreen => {
            Ok(tui::run(storage, Opening::Resume(Box::new((session, save_file))), notice)?)
        }
    }
}

/// Returns `file`, or else the path of the last finished game, with an error for each file that was skipped in
/// looking for it.
pub(super) fn named_or_last_finished(
    storage: &Storage,
    file: Option<PathBuf>,
) -> (Option<PathBuf>, Vec<FileError>) {
    if file.is_some() {
        return (file, Vec::new());
    }
    let library = storage.games().finished();
    library.errors.iter().for_each(system::warn);
    (library.games.into_iter().next().map(|stored| stored.path), library.errors)
}

pub(super) fn replay(storage: Storage, front_end: FrontEnd, file: Option<PathBuf>) -> Result<()> {
    let (path, errors) = named_or_last_finished(&storage, file);
    let path = path.context("there is no finished game to replay")?;
    let session = read_game(&path)?;
    if matches!(session.seats(), Seats::Shared(..)) && !session.game().is_over() {
        bail!(FileError::new(&path, "the two people have not finished, and a replay would show a fleet"));
    }
    let replay = Replay::new(session);
    match front_end {
        FrontEnd::Plain { is_brief } => {
            Ok(Stop::into_io_result(plain::print_replay(&mut Console::standard(), replay, is_brief))?)
        }
        FrontEnd::FullScreen => {
            Ok(tui::run(storage, Opening::Replay(Box::new(replay)), skipped_notice(&errors))?)
        }
    }
}

/// The notice that the full screen shows about the first file that was skipped.
fn skipped_notice(errors: &[FileError]) -> Option<String> {
    errors.first().map(|error| format!("Passed over {error}"))
}
