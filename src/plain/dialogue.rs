//! The talk between the console and a running game: asking, passing the answer on, and telling what came of it.

use std::fmt::Display;
use std::sync::Arc;

use anyhow::anyhow;

use super::commands::{self, Command};
use super::{Console, Plain, Stop, board, transcript};
use crate::engine::{Action, Event, Side};
use crate::live::{Intent, LinkState, LiveGame, Notice, Snapshot, Update};
use crate::session::{Aid, Moment, Session, aids};
use crate::text::tidy;
use crate::{narration, system};

pub(super) struct Dialogue<'a> {
    pub plain: &'a mut Plain,
    pub game: LiveGame,
    /// Whether the end of this game has been told.
    pub has_told_ending: bool,
}

/// What a prompt depends on: which game this is, and whether it is over.
pub(super) type Chapter = (String, bool);

impl Dialogue<'_> {
    pub(super) fn snapshot(&self) -> Arc<Snapshot> {
        self.game.latest().clone()
    }

    pub(super) fn session(&self) -> &Session {
        &self.game.latest().session
    }

    pub(super) fn chapter(&self) -> Chapter {
        (self.game.latest().file_name.clone(), self.session().game().is_over())
    }

    pub(super) fn now(&self) -> Moment {
        (self.plain.dependencies.clock)()
    }

    pub(super) fn console(&mut self) -> &mut Console {
        &mut self.plain.console
    }

    pub(super) fn say(&mut self, line: impl Display) -> Result<(), Stop> {
        self.plain.console.say(line)
    }

    /// Prints a grid that nobody asked for, unless the player wants none.
    pub(super) fn show(&mut self, grid: impl Display) -> Result<(), Stop> {
        if self.plain.settings.brief { Ok(()) } else { self.say(grid) }
    }

    /// Asks until `read` accepts the tidied answer. News is told, and commands are served, on the way.
    pub(super) fn ask<T>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> anyhow::Result<T>,
    ) -> Result<T, Stop> {
        let chapter = self.chapter();
        loop {
            self.tell_updates()?;
            if self.chapter() != chapter {
                self.console().withdraw_prompt()?;
                return Err(Stop::Overtaken);
            }
            let Some(line) = self.console().poll(prompt)? else {
                self.console().wait(None)?;
                continue;
            };
            match Command::read(&line, self.session()) {
                Some(command) => self.serve(command)?,
                None => match read(&tidy(&line)) {
                    Ok(answer) => return Ok(answer),
                    Err(cause) => self.console().refuse(cause)?,
                },
            }
        }
    }

    /// Sends an intent, and tells what came of it once that is saved. False if it was refused.
    pub(super) fn send(&mut self, intent: Intent) -> Result<bool, Stop> {
        let is_answer = matches!(intent, Intent::Act(_));
        self.game.send(intent, self.now());
        self.game.wait();
        let mut is_accepted = true;
        while let Some(mut update) = self.next_update()? {
            for refusal in update.notices.extract_if(.., |notice| matches!(notice, Notice::Refused(_))) {
                let cause = narration::notice(&refusal, &update.snapshot.session);
                self.say(if is_answer { narration::invalid(cause) } else { cause })?;
                is_accepted = false;
            }
            self.tell(&update)?;
        }
        Ok(is_accepted)
    }

    /// Tells whatever has happened by itself, which only a friend can cause.
    pub(super) fn tell_updates(&mut self) -> Result<(), Stop> {
        while let Some(update) = self.next_update()? {
            self.tell(&update)?;
        }
        Ok(())
    }

    /// Takes the next update. If it brings a fleet that comes after the ending was told, the verdict is told again.
    fn next_update(&mut self) -> Result<Option<Update>, Stop> {
        let before = self.snapshot();
        let Some(update) = self.game.next_update() else { return Ok(None) };
        let [earlier, later] =
            [&before, &update.snapshot].map(|snapshot| narration::fairness_line(&snapshot.session));
        if self.has_told_ending && later.is_some() && later != earlier {
            self.say(transcript::verdict(&update.snapshot.session))?;
        }
        self.has_told_ending &= later.is_some();
        Ok(Some(update))
    }

    fn tell(&mut self, update: &Update) -> Result<(), Stop> {
        let session = &update.snapshot.session;
        for event in &update.events {
            if let Event::Fired(shooter, shot) = *event {
                self.say(narration::shots::line(session, shooter, shot))?;
            }
        }
        for notice in &update.notices {
            let words = narration::notice(notice, session);
            match notice {
                Notice::Chat(Side::Player, _) => {}
                Notice::CannotSave(_) | Notice::SavingAgain => system::warn(words),
                _ => self.say(words)?,
            }
        }
        if update.notices.contains(&Notice::Link(LinkState::Withdrew)) { Err(Stop::Quit) } else { Ok(()) }
    }

    pub(super) fn serve(&mut self, command: Command) -> Result<(), Stop> {
        match command {
            Command::Help => self.help(),
            Command::Key => self.key(),
            Command::Tip => self.tip(),
            Command::Ask(question) => match question.answer(self.session()) {
                Ok(answer) => self.say(answer),
                Err(cause) => self.console().refuse(cause),
            },
            Command::Resign => self.send(Intent::Act(Action::Resign(Side::Player))).map(drop),
            Command::Say(words) => self.send(Intent::Chat(words)).map(drop),
            Command::Close => self.send(Intent::Abandon).map(drop),
            Command::Address(address) => self.send(Intent::MoveTo(address)).map(drop),
        }
    }

    fn help(&mut self) -> Result<(), Stop> {
        let session = self.session();
        let mut lines = narration::describe_rules(session.rules(), session.level());
        lines.extend(session.daily().map(|daily| narration::daily::terms(daily).to_owned()));
        lines.extend(commands::help(session).into_iter().map(String::from));
        self.say(lines.join("\n"))
    }

    fn key(&mut self) -> Result<(), Stop> {
        if !self.send(Intent::UseAid(Aid::Key))? {
            return Ok(());
        }
        if self.session().is_assisted() {
            self.say("Key:")?;
        }
        self.say(aids::key(self.session()).map(|view| board::marks(&view)).unwrap_or_default())
    }

    fn tip(&mut self) -> Result<(), Stop> {
        if !self.send(Intent::UseAid(Aid::Tip))? {
            return Ok(());
        }
        self.say(narration::shots::tip(&aids::tip(self.session(), Side::Player).decide()))
    }
}

pub(super) fn yes_or_no(answer: &str) -> anyhow::Result<bool> {
    match answer {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err(anyhow!("Answer y or n")),
    }
}
