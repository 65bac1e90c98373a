//! The line-by-line front end, for screen readers, scripts and transcripts. It writes no escape codes.

mod assist;
pub(crate) mod board;
mod console;
mod daily;
mod dialogue;
mod friend;
mod inbox;
mod lobby;
mod opening;
mod placing;
mod transcript;

use std::io;

pub(crate) use self::assist::assist;
pub(crate) use self::console::{Console, Stop};
use self::dialogue::Dialogue;
pub(crate) use self::transcript::print_replay;
use crate::session::{Choices, Seats, Session};
use crate::storage::{SaveFile, Settings, Storage};
use crate::{narration, system};

/// The dialogue, and the files behind it.
pub(crate) struct Plain<'a> {
    pub console: Console<'a>,
    pub storage: Storage,
    pub settings: Settings,
}

impl Plain<'_> {
    /// Lists the rule sets, and plays the one that is picked.
    pub(crate) fn menu(&mut self) -> io::Result<()> {
        let picked = opening::pick_rules(&mut self.console, &self.storage);
        Stop::settle(picked.and_then(|rules| self.begin(Choices::new(rules, system::random_seed()))))
    }

    pub(crate) fn play(&mut self, choices: Choices) -> io::Result<()> {
        Stop::settle(self.begin(choices))
    }

    pub(crate) fn resume(&mut self, session: Session, save_file: SaveFile) -> io::Result<()> {
        let greeting = self.console.say(format!("Resuming {}.", narration::heading(&session)));
        Stop::settle(greeting.and_then(|()| match session.seats() {
            Seats::Remote(_) => self.resume_with_friend(session, save_file),
            _ => Dialogue::new(self, session, save_file).play(),
        }))
    }

    fn begin(&mut self, mut choices: Choices) -> Result<(), Stop> {
        let chosen_at = system::now();
        opening::ask_questions(&mut self.console, &mut choices)?;
        let session = choices.start(chosen_at);
        let save_file = self.storage.new_save_file(&session);
        Dialogue::new(self, session, save_file).play()
    }
}
