//! The line-by-line front end, for screen readers, scripts and transcripts. It writes no escape codes.

mod assist;
pub(crate) mod board;
mod campaign;
mod commands;
mod console;
mod dialogue;
mod firing;
mod line_reader;
mod lobby;
mod opening;
mod placing;
mod play;
mod queries;
mod transcript;
mod waiting;

use std::io;

pub(crate) use self::assist::assist;
pub(crate) use self::console::{Console, Stop};
pub(crate) use self::lobby::{host, join};
pub(crate) use self::transcript::print_replay;
use crate::live::{Dependencies, LiveGame};
use crate::narration;
use crate::session::campaign::Mission;
use crate::session::{Choices, Seed, Session};
use crate::storage::{SaveFile, Settings};

/// The plain front end: the console, and all that a game on it needs.
pub(crate) struct Plain {
    pub console: Console,
    pub dependencies: Dependencies,
    pub settings: Settings,
}

impl Plain {
    /// Lists the rule sets, and plays the one that is picked.
    pub(crate) fn menu(&mut self) -> io::Result<()> {
        match opening::pick_rules(&mut self.console, &self.dependencies.storage) {
            Ok(rules) => self.play(Choices::new(rules, (self.dependencies.draw_seed)())),
            Err(stop) => Stop::into_io_result(Err(stop)),
        }
    }

    /// Asks what `choices` leaves open, and plays the game.
    pub(crate) fn play(&mut self, choices: Choices) -> io::Result<()> {
        Stop::into_io_result(self.begin(choices))
    }

    /// Lists the campaign's missions, and plays those that are picked.
    pub(crate) fn campaign(&mut self) -> io::Result<()> {
        Stop::into_io_result(campaign::pick_and_play(self))
    }

    pub(crate) fn mission(&mut self, mission: &Mission, seed: Seed) -> io::Result<()> {
        Stop::into_io_result(campaign::play_mission(self, mission, seed))
    }

    /// Goes on with a stored game, or with a daily challenge in whatever state it is.
    pub(crate) fn resume(&mut self, session: Session, file: SaveFile) -> io::Result<()> {
        Stop::into_io_result(self.continue_game(session, file))
    }

    fn continue_game(&mut self, session: Session, file: SaveFile) -> Result<(), Stop> {
        let heading = narration::heading(&session);
        let greeting = match session.daily() {
            Some(_) if session.game().is_over() => {
                format!("{heading}: you have had your attempt. A new fleet comes tomorrow.")
            }
            Some(daily) if session.game().log().is_empty() => {
                format!("{heading}. {}", narration::daily::terms(daily))
            }
            _ => format!("Resuming {heading}."),
        };
        self.console.say(greeting)?;
        let game = LiveGame::resume(self.dependencies.clone(), session, file).map_err(Stop::failed)?;
        play::play(self, game)
    }

    fn begin(&mut self, mut choices: Choices) -> Result<(), Stop> {
        let chosen_at = (self.dependencies.clock)();
        opening::ask_questions(&mut self.console, &mut choices)?;
        play::play(self, LiveGame::start(self.dependencies.clone(), choices.start(chosen_at)))
    }
}
