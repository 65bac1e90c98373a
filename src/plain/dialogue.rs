//! The exchange between the console and a running game: asking, passing the answer on, and printing what came of it.

use std::fmt::Display;
use std::sync::Arc;

use anyhow::bail;

use super::commands::{self, TypedCommand};
use super::{Console, Plain, Stop, board};
use crate::engine::{Action, Event, Side};
use crate::live::{Intent, LinkState, LiveGame, Notice, Snapshot, Update};
use crate::session::{Aid, Moment, Session, aids};
use crate::text::tidy;
use crate::{narration, system};

/// A running game and the console that it is played on.
pub(super) struct Dialogue<'a> {
    pub plain: &'a mut Plain,
    pub game: LiveGame,
    /// Whether the end of this game has been printed.
    pub has_printed_ending: bool,
}

/// Which game this is, and whether it is over. An open prompt is obsolete once that changes.
#[derive(PartialEq)]
pub(super) struct GameStage {
    file_name: String,
    is_over: bool,
}

impl Dialogue<'_> {
    pub(super) fn snapshot(&self) -> Arc<Snapshot> {
        self.game.latest().clone()
    }

    pub(super) fn session(&self) -> &Session {
        &self.game.latest().session
    }

    pub(super) fn stage(&self) -> GameStage {
        GameStage {
            file_name: self.game.latest().file_name.clone(),
            is_over: self.session().game().is_over(),
        }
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
    pub(super) fn print_grid(&mut self, grid: impl Display) -> Result<(), Stop> {
        if self.plain.settings.brief { Ok(()) } else { self.say(grid) }
    }

    /// Asks until `read` accepts the tidied answer. Meanwhile it prints updates and runs commands.
    pub(super) fn ask<T>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> anyhow::Result<T>,
    ) -> Result<T, Stop> {
        let stage = self.stage();
        loop {
            self.print_updates()?;
            if self.stage() != stage {
                self.console().cancel_prompt()?;
                return Err(Stop::PromptObsolete);
            }
            let Some(line) = self.console().poll(prompt)? else {
                self.console().wait(None)?;
                continue;
            };
            match TypedCommand::parse(&line, self.session()) {
                Some(command) => self.run_command(command)?,
                None => match read(&tidy(&line)) {
                    Ok(answer) => return Ok(answer),
                    Err(error) => self.console().refuse(error)?,
                },
            }
        }
    }

    /// Sends an intent, and prints what came of it once that is saved. Returns false if it was refused.
    pub(super) fn send(&mut self, intent: Intent) -> Result<bool, Stop> {
        let is_answer = matches!(intent, Intent::Act(_));
        self.game.send(intent, self.now());
        self.game.wait();
        let mut is_accepted = true;
        while let Some(mut update) = self.next_update()? {
            for refusal in update.notices.extract_if(.., |notice| matches!(notice, Notice::Refused(_))) {
                let reason = narration::notice(&refusal, &update.snapshot.session);
                self.say(if is_answer { narration::invalid(reason) } else { reason })?;
                is_accepted = false;
            }
            self.print_update(&update)?;
        }
        Ok(is_accepted)
    }

    /// Prints the updates that have come unasked, which only a friend can cause.
    pub(super) fn print_updates(&mut self) -> Result<(), Stop> {
        while let Some(update) = self.next_update()? {
            self.print_update(&update)?;
        }
        Ok(())
    }

    /// Takes the next update. If it brings a friend's fleet after the ending was printed, it prints the verdict
    /// again.
    fn next_update(&mut self) -> Result<Option<Update>, Stop> {
        let before = self.snapshot();
        let Some(update) = self.game.next_update() else { return Ok(None) };
        let earlier = narration::ending::fairness_line(&before.session);
        let later = narration::ending::fairness_line(&update.snapshot.session);
        if self.has_printed_ending && later.is_some() && later != earlier {
            self.say(narration::ending::verdict_text(&update.snapshot.session))?;
        }
        if later.is_none() {
            self.has_printed_ending = false;
        }
        Ok(Some(update))
    }

    /// Prints an update's shots and notices. It quits if the friend has withdrawn from the game.
    fn print_update(&mut self, update: &Update) -> Result<(), Stop> {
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

    pub(super) fn run_command(&mut self, command: TypedCommand) -> Result<(), Stop> {
        match command {
            TypedCommand::Help => self.print_help(),
            TypedCommand::Key => self.print_key(),
            TypedCommand::Tip => self.print_tip(),
            TypedCommand::Query(query) => match query.answer(self.session()) {
                Ok(answer) => self.say(answer),
                Err(error) => self.console().refuse(error),
            },
            TypedCommand::Resign => self.send(Intent::Act(Action::Resign(Side::Player))).map(drop),
            TypedCommand::Say(words) => self.send(Intent::Chat(words)).map(drop),
            TypedCommand::Close => self.send(Intent::Abandon).map(drop),
            TypedCommand::Address(address) => self.send(Intent::MoveTo(address)).map(drop),
        }
    }

    fn print_help(&mut self) -> Result<(), Stop> {
        let session = self.session();
        let mut lines = narration::campaign::briefing(session);
        lines.extend(narration::describe_rules(session.rules(), session.level()));
        lines.extend(session.daily().map(|daily| narration::daily::terms(daily).to_owned()));
        lines.extend(commands::help(session));
        self.say(lines.join("\n"))
    }

    /// Puts an aid on record, and returns whether it may be shown. In a mission the player is asked first.
    fn use_aid(&mut self, aid: Aid) -> Result<bool, Stop> {
        let session = self.session();
        if session.mission().is_some()
            && aids::check(session, aid).is_ok()
            && aids::needs_confirmation(session)
        {
            let question = format!("{} Go on? (y/n)", narration::campaign::COST_OF_AID);
            if !self.ask(&question, yes_or_no)? {
                return Ok(false);
            }
        }
        self.send(Intent::UseAid(aid))
    }

    fn print_key(&mut self) -> Result<(), Stop> {
        if !self.use_aid(Aid::Key)? {
            return Ok(());
        }
        if self.session().is_assisted() {
            self.say("Key:")?;
        }
        self.say(aids::key(self.session()).map(|view| board::marks(&view)).unwrap_or_default())
    }

    fn print_tip(&mut self) -> Result<(), Stop> {
        if !self.use_aid(Aid::Tip)? {
            return Ok(());
        }
        let aim = aids::tip(self.session(), Side::Player);
        self.say(match aim.order() {
            Some(order) => narration::weapons::tip(self.session().rules(), order),
            None => narration::shots::tip(&aim.decide()),
        })
    }
}

pub(super) fn yes_or_no(answer: &str) -> anyhow::Result<bool> {
    match answer {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => bail!("Answer y or n"),
    }
}
