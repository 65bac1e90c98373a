//! The commands that open a game, in whichever front end suits the terminal.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};
use chrono::NaiveDate;

use super::wrong_usage;
use crate::analysis::{Assistant, GameSummary, Replay};
use crate::engine::Play;
use crate::plain::{self, Console, Plain, Stop};
use crate::session::daily::Daily;
use crate::session::{Choices, Seats};
use crate::storage::{FileError, Storage, read_game};
use crate::system;
use crate::tui::{self, Opening};

const NO_SHARED_TRANSCRIPT: &str = "two people need the full screen: a transcript cannot hide a fleet";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FrontEnd {
    FullScreen,
    Plain,
}

impl FrontEnd {
    pub(super) fn pick(plain_asked: bool) -> Self {
        let has_screen = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && env::var_os("TERM") != Some("dumb".into());
        if has_screen && !plain_asked { Self::FullScreen } else { Self::Plain }
    }
}

pub(super) fn dialogue(storage: Storage) -> Plain<'static> {
    let (settings, warning) = storage.load_settings();
    if let Some(warning) = warning {
        system::warn(warning);
    }
    system::suspend_on_request();
    Plain { console: Console::standard(), storage, settings }
}

pub(super) fn menu(storage: Storage, front_end: FrontEnd) -> Result<()> {
    match front_end {
        FrontEnd::Plain => Ok(dialogue(storage).menu()?),
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Menu, &[])?),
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
        FrontEnd::Plain if is_shared => Err(wrong_usage(NO_SHARED_TRANSCRIPT)),
        FrontEnd::Plain => Ok(dialogue(storage).play(choices)?),
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Play(choices), &[])?),
    }
}

pub(super) fn daily(storage: Storage, front_end: FrontEnd, date: Option<NaiveDate>) -> Result<()> {
    let now = system::now();
    let today = system::local_date(now);
    let daily = Daily::on(date.unwrap_or(today), today).map_err(wrong_usage)?;
    let (session, save_file) = storage.open_daily(daily, now)?;
    match front_end {
        FrontEnd::Plain => Ok(dialogue(storage).daily(session, save_file)?),
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Resume(Box::new((session, save_file))), &[])?),
    }
}

pub(super) fn assist(storage: Storage, front_end: FrontEnd, assistant: Assistant) -> Result<()> {
    match front_end {
        FrontEnd::Plain => {
            Ok(plain::assist(&mut Console::standard(), assistant, io::stdout().is_terminal())?)
        }
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Assist(Box::new(assistant)), &[])?),
    }
}

pub(super) fn resume(storage: Storage, front_end: FrontEnd) -> Result<()> {
    let mut faults = Vec::new();
    let objection = |game: &GameSummary| {
        (front_end == FrontEnd::Plain && game.category.is_two_players()).then_some(NO_SHARED_TRANSCRIPT)
    };
    let claimed = storage.claim_latest(objection, &mut faults);
    faults.iter().for_each(system::warn);
    let Some((session, save_file)) = claimed else {
        bail!(if faults.is_empty() {
            "there is no unfinished game"
        } else {
            "no unfinished game could be opened"
        });
    };
    match front_end {
        FrontEnd::Plain => Ok(dialogue(storage).resume(session, save_file)?),
        FrontEnd::FullScreen => {
            Ok(tui::run(storage, Opening::Resume(Box::new((session, save_file))), &faults)?)
        }
    }
}

/// `file`, or else the last finished game, with the files that were passed over in looking for it.
pub(super) fn named_or_last_finished(
    storage: &Storage,
    file: Option<PathBuf>,
) -> (Option<PathBuf>, Vec<FileError>) {
    if file.is_some() {
        return (file, Vec::new());
    }
    let library = storage.finished_games();
    library.faults.iter().for_each(system::warn);
    (library.games.into_iter().next().map(|stored| stored.path), library.faults)
}

pub(super) fn replay(storage: Storage, front_end: FrontEnd, file: Option<PathBuf>) -> Result<()> {
    let (path, faults) = named_or_last_finished(&storage, file);
    let Some(path) = path else { bail!("there is no finished game to replay") };
    let session = read_game(&path)?;
    if matches!(session.seats(), Seats::Shared(..)) && !session.game().is_over() {
        bail!(FileError::new(&path, "the two people have not finished, and a replay would show a fleet"));
    }
    let replay = Replay::new(session);
    match front_end {
        FrontEnd::Plain => Ok(Stop::settle(plain::print_replay(&mut Console::standard(), replay))?),
        FrontEnd::FullScreen => Ok(tui::run(storage, Opening::Replay(Box::new(replay)), &faults)?),
    }
}
