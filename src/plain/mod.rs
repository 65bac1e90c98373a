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
use crate::storage::{Home, Settings, Slot};
use crate::system;

/// The dialogue, and the files behind it.
pub(crate) struct Plain<'a> {
    pub console: Console<'a>,
    pub home: Home,
    pub settings: Settings,
}

impl Plain<'_> {
    /// Lists the rule sets, and plays the one that is picked.
    pub(crate) fn menu(&mut self) -> io::Result<()> {
        let picked = opening::pick_rules(&mut self.console, &self.home);
        Stop::settle(picked.and_then(|rules| self.begin(Choices::new(rules, system::random_seed()))))
    }

    pub(crate) fn play(&mut self, choices: Choices) -> io::Result<()> {
        Stop::settle(self.begin(choices))
    }

    pub(crate) fn resume(&mut self, session: Session, slot: Slot) -> io::Result<()> {
        let greeting = self.console.say(format!("Resuming {}.", session.heading()));
        Stop::settle(greeting.and_then(|()| match session.seats() {
            Seats::Remote(_) => self.resume_with_friend(session, slot),
            _ => Dialogue::new(self, session, slot).play(),
        }))
    }

    fn begin(&mut self, mut choices: Choices) -> Result<(), Stop> {
        let chosen_at = system::now();
        opening::ask_questions(&mut self.console, &mut choices)?;
        let session = choices.start(chosen_at);
        let slot = self.home.new_slot(&session);
        Dialogue::new(self, session, slot).play()
    }
}
