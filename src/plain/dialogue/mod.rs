//! One game, prompt by prompt.

mod firing;

use std::ops::ControlFlow;

use super::friend::{self, FriendPrompts, Parts};
use super::transcript::{say_boards, say_ending, say_verdict, shot_line};
use super::{Plain, Stop, board, daily, placing};
use crate::analysis::GameSummary;
use crate::engine::{Action, Event, Placing, Rematch, Side};
use crate::narration::briefing;
use crate::session::{Aid, ExitReason, Session, Step, Waiting, aids, next_game, peer};
use crate::storage::SaveFile;
use crate::text::{counted, joined};
use crate::{narration, system};

pub(super) struct Dialogue<'p, 'io> {
    plain: &'p mut Plain<'io>,
    session: Session,
    keeper: Keeper,
}

/// What keeps the game safe.
enum Keeper {
    File {
        save_file: SaveFile,
        /// Whether the last save worked.
        saved: bool,
    },
    /// The game itself runs below the dialogue, whose session is a copy.
    Friend(FriendPrompts),
}

impl<'p, 'io> Dialogue<'p, 'io> {
    pub(super) fn new(plain: &'p mut Plain<'io>, mut session: Session, save_file: SaveFile) -> Self {
        session.run_clock(system::now());
        Self { plain, session, keeper: Keeper::File { save_file, saved: true } }
    }

    pub(super) fn with_friend(plain: &'p mut Plain<'io>, session: Session, friend: FriendPrompts) -> Self {
        Self { plain, session, keeper: Keeper::Friend(friend) }
    }

    pub(super) fn play(mut self) -> Result<(), Stop> {
        let stop = self.play_games().err();
        if let Keeper::Friend(friend) = &self.keeper {
            if let Some(advice) = friend.remote.leave().advice() {
                self.say(advice)?;
            }
            return stop.map_or(Ok(()), Err);
        }
        let exit_reason = match stop {
            Some(Stop::Quit | Stop::Overtaken) | None => ExitReason::Chosen,
            Some(Stop::EndOfInput) => ExitReason::EndOfInput,
            Some(Stop::Failed(_)) => ExitReason::Interrupted,
        };
        if self.session.part(exit_reason, system::now()) {
            self.save();
            return self.conclude();
        }
        if !self.session.game().is_over() && self.session.is_worth_saving(exit_reason) {
            self.save();
            if matches!(self.keeper, Keeper::File { saved: true, .. })
                && exit_reason != ExitReason::Interrupted
            {
                self.say("The game is saved: `battleship resume` continues it.")?;
            }
        }
        stop.map_or(Ok(()), Err)
    }

    fn play_games(&mut self) -> Result<(), Stop> {
        loop {
            match self.step() {
                Ok(ControlFlow::Continue(())) | Err(Stop::Overtaken) => {}
                Ok(ControlFlow::Break(())) => return Ok(()),
                Err(stop) => return Err(stop),
            }
        }
    }

    fn step(&mut self) -> Result<ControlFlow<()>, Stop> {
        match self.session.waiting_on() {
            Waiting::Person(_, Step::Place) => self.place()?,
            Waiting::Person(_, Step::Fire) => self.fire()?,
            Waiting::Person(_, Step::EndBreak) => self.between_rounds()?,
            Waiting::Thinking(next) => {
                let events = self.session.play_automatic(next.decide(), system::now());
                self.save_and_tell(events)?;
            }
            Waiting::Preparing(preparation) => {
                self.session.adopt(self.plain.storage.prepare(preparation));
                self.save();
            }
            Waiting::Peer(step) => {
                let Some((friend, mut parts)) = self.friend() else { return Ok(ControlFlow::Break(())) };
                friend.await_step(&mut parts, step)?;
            }
            Waiting::Nobody => {
                if let Some((friend, mut parts)) = self.friend() {
                    friend.await_verdict(&mut parts)?;
                }
                self.conclude()?;
                if !self.begin_next_game()? {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// False if there is none.
    fn begin_next_game(&mut self) -> Result<bool, Stop> {
        let is_wanted = peer::allows_rematch(&self.session) && self.ask("Rematch? (y/n)", yes_or_no)?;
        if let Some((friend, mut parts)) = self.friend() {
            return Ok(is_wanted && friend.await_rematch(&mut parts)?);
        }
        if self.session.rules().rematch() != Rematch::NewBoard {
            return Ok(false);
        }
        self.session = next_game::rematch(&self.session, system::random_seed(), system::now());
        self.keeper =
            Keeper::File { save_file: self.plain.storage.new_save_file(&self.session), saved: true };
        self.say("A new game begins.").map(|()| true)
    }

    fn friend(&mut self) -> Option<(&mut FriendPrompts, Parts<'_, 'io>)> {
        let Keeper::Friend(friend) = &mut self.keeper else { return None };
        Some((friend, Parts { console: &mut self.plain.console, session: &mut self.session }))
    }

    fn say(&mut self, line: impl std::fmt::Display) -> Result<(), Stop> {
        self.plain.console.say(line)
    }

    fn say_boards(&mut self) -> Result<(), Stop> {
        say_boards(&mut self.plain.console, &self.session)
    }

    /// Says so once when saving starts to fail.
    fn save(&mut self) {
        let Keeper::File { save_file, saved } = &mut self.keeper else { return };
        let outcome = save_file.save(&self.session, system::now());
        if *saved && let Err(fault) = &outcome {
            system::warn(format_args!("Cannot save; the game goes on. {fault}"));
        }
        *saved = outcome.is_ok();
    }

    /// False if the action was refused.
    fn act(&mut self, action: Action) -> Result<bool, Stop> {
        let outcome = match self.friend() {
            // A friend's news tells of the shots.
            Some((friend, mut parts)) => friend.act(&mut parts, action)?.map(|()| Vec::new()),
            None => self.session.act(action, system::now()),
        };
        match outcome {
            Ok(events) => self.save_and_tell(events).map(|()| true),
            Err(refusal) => self.plain.console.refuse(refusal).map(|()| false),
        }
    }

    /// A move is told only once it is saved.
    fn save_and_tell(&mut self, events: Vec<Event>) -> Result<(), Stop> {
        self.save();
        for event in events {
            if let Event::Fired(shooter, shot) = event {
                self.say(shot_line(&self.session, shooter, shot))?;
            }
        }
        Ok(())
    }

    /// Asks until `read` accepts the answer. `help`, `key`, `tip` and `resign` are served on the way.
    fn ask<T>(&mut self, prompt: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<T, Stop> {
        loop {
            let answer = match self.friend() {
                Some((friend, mut parts)) => friend.ask(&mut parts, prompt)?,
                None => self.plain.console.ask(prompt)?,
            };
            match answer.to_lowercase().as_str() {
                "help" => self.help()?,
                "key" => self.key()?,
                "tip" => self.tip()?,
                "resign" => {
                    if self.act(Action::Resign(Side::Player))? {
                        return Err(Stop::Overtaken);
                    }
                }
                answer => match read(answer) {
                    Ok(value) => return Ok(value),
                    Err(cause) => self.plain.console.refuse(cause)?,
                },
            }
        }
    }

    fn help(&mut self) -> Result<(), Stop> {
        self.say(briefing(self.session.rules(), self.session.level()).join("\n"))?;
        if let Some(daily) = self.session.daily() {
            return self.say(format!(
                "{} Type a cell to fire at it, quit to leave, or resign to give up.",
                narration::daily::terms(daily)
            ));
        }
        self.say(match self.keeper {
            Keeper::File { .. } => {
                "At any prompt: help, quit, key (show the ships) and tip (the Admiral's next shot).\nIn battle: resign."
            }
            Keeper::Friend(_) => friend::HELP,
        })
    }

    fn key(&mut self) -> Result<(), Stop> {
        if let Err(refusal) = self.session.use_aid(Aid::Key) {
            return self.say(format!("{refusal}."));
        }
        if self.session.is_assisted() {
            self.save();
            self.say("Key:")?;
        }
        self.say(aids::key(&self.session).map(|view| board::marks(&view)).unwrap_or_default())
    }

    fn tip(&mut self) -> Result<(), Stop> {
        match self.session.use_aid(Aid::Tip) {
            Ok(()) => {
                let aim = aids::tip(&self.session, Side::Player);
                self.save();
                self.say(format!("Tip: try {}.", joined(aim.decide(), " ")))
            }
            Err(refusal) => self.say(format!("{refusal}.")),
        }
    }

    fn place(&mut self) -> Result<(), Stop> {
        let game = self.session.game();
        self.say(board::marks(&game.view(Side::Player, Side::Player)))?;
        let rules = self.session.rules().clone();
        let Some(kind) = self.session.game().next_ship() else { return self.act(Action::Ready).map(drop) };
        let (ship, size) = (rules.ship(kind), self.session.game().size());
        if !ship.shape.is_straight() {
            self.say(format!("Heading right, the {} lies like this from its first cell:", ship.name))?;
            self.say(ship.shape.drawing().join("\n"))?;
        }
        let form = match rules.placing() {
            Placing::StartCell => "Starting cell",
            Placing::CellAndDirection => "Cell and direction, like B2 right or B2 down,",
        };
        let prompt =
            format!("{form} for the {} ({}), or random:", ship.name, counted(ship.shape.len(), "cell"));
        let read = |answer: &str| placing::read(answer, &ship.shape, rules.placing(), size);
        loop {
            let action = self.ask(&prompt, read)?;
            if self.act(action)? {
                return Ok(());
            }
        }
    }

    fn between_rounds(&mut self) -> Result<(), Stop> {
        self.say_boards()?;
        say_verdict(&mut self.plain.console, &self.session)?;
        if self.session.is_defence() {
            self.say("The computer chooses to play again on the same board.")?;
        }
        let action =
            self.ask("Play on? (y/n, or w to wipe the marks and start over)", |answer| match answer {
                "w" | "wipe" => Ok(Action::StartOver),
                _ => match yes_or_no(answer) {
                    Ok(plays_on) => Ok(if plays_on { Action::PlayOn } else { Action::Leave }),
                    Err(_) => Err("Answer y, n or w".into()),
                },
            })?;
        self.act(action).map(drop)
    }

    fn conclude(&mut self) -> Result<(), Stop> {
        say_ending(&mut self.plain.console, &self.session)?;
        let file_name = match &self.keeper {
            Keeper::File { save_file, .. } => save_file.file_name(),
            Keeper::Friend(friend) => &friend.file_name,
        };
        let honours = self.plain.storage.honours(&GameSummary::of(&self.session, system::now()), file_name);
        if let Some(note) = narration::records::unranked(&self.session)
            .map(|reason| format!("{reason}."))
            .or(honours.new_best.map(narration::records::new_best))
        {
            self.say(note)?;
        }
        if let Some(promotion) = honours.promotion {
            self.say(format!(
                "{}: --level {}",
                narration::records::promotion(&promotion),
                promotion.level.name()
            ))?;
        }
        daily::say_result(&mut self.plain.console, &self.plain.storage, &self.session)
    }
}

fn yes_or_no(answer: &str) -> Result<bool, String> {
    match answer {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("Answer y or n".into()),
    }
}
