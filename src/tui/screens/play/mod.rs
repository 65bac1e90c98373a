//! A game being played. The screen passes what the player wants to a [`LiveGame`], and draws what comes back.
//!
//! The [`Table`] holds what lasts through a game. Each [`Mode`] holds its own data, its keys and its message.

mod advice;
mod aiming;
mod between_rounds;
mod editor;
mod ending;
mod feed;
mod friend;
mod hand_over;
mod mode;
mod placing;
mod table;
mod watching;

use std::mem;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;

use self::friend::FriendPanel;
use self::mode::{Mode, ModeKind};
use self::table::Table;
use super::rules_briefing::rules_briefing;
use crate::engine::{Action, Answer, Event, Phase, Play};
use crate::live::{Intent, LeaveOutcome, LiveGame, Notice, Update};
use crate::narration;
use crate::session::daily::Attempt;
use crate::session::{ExitReason, Seat};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::{Briefing, Popup};
use crate::tui::scene::Scene;
use crate::tui::screen::{Attention, Screen};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::Battle;

pub(super) struct PlayScreen {
    table: Table,
    kind: ModeKind,
    mode: Box<dyn Mode>,
    /// The chat and the link, with a friend on another machine.
    friend: Option<FriendPanel>,
    /// Whether the rules are yet to be shown, to a guest who did not choose them.
    owes_rules: bool,
}

fn enter(kind: ModeKind, table: &Table, context: &mut Context) -> Box<dyn Mode> {
    match kind {
        ModeKind::HandOver => Box::new(hand_over::HandOver),
        ModeKind::TurnOver => Box::new(hand_over::TurnOver),
        ModeKind::Placing => {
            let draft = table.session().game().draft().expect("a game that waits for a fleet has a draft");
            Box::new(placing::Placing::new(draft))
        }
        ModeKind::Watching => Box::new(watching::Watching),
        ModeKind::Aiming => Box::new(aiming::Aiming::default()),
        ModeKind::BetweenRounds => Box::new(between_rounds::BetweenRounds),
        ModeKind::Over => Box::new(ending::Ending::new(table, context)),
    }
}

impl PlayScreen {
    pub(super) fn new(game: LiveGame, owes_rules: bool, context: &mut Context) -> Self {
        let table = Table::new(game, context);
        let (kind, friend) = (ModeKind::due(&table), table.session().peer().map(|_| FriendPanel::default()));
        Self { mode: enter(kind, &table, context), kind, table, friend, owes_rules }
    }

    /// Takes up an update that is now on view.
    fn show(&mut self, update: &Update, context: &mut Context) -> Effects {
        let is_new_game = update.notices.contains(&Notice::NewGame);
        self.table.follow(update, context);
        let mut effects = self.follow_mode(is_new_game, context);
        if !update.events.is_empty() {
            self.mode.follow_move();
        }
        effects.push(update.events.iter().any(|&event| self.rings_for(event)).then_some(Effect::Ring));
        for notice in &update.notices {
            match notice {
                Notice::Refused(refusal) => self.table.complain(refusal),
                Notice::CannotSave(_) => {
                    effects.push(Effects::notify(narration::notice(notice, self.table.session())))
                }
                Notice::SavingAgain => effects.push(Effect::ClearNotice),
                _ => {}
            }
        }
        match &mut self.friend {
            Some(friend) => effects.and(friend.follow(update, context.now.running)),
            None => effects,
        }
    }

    /// Enters the mode that the game is now in, and guards an ending or a hand-over from keys meant for the step before.
    fn follow_mode(&mut self, is_new_game: bool, context: &mut Context) -> Effects {
        let kind = ModeKind::due(&self.table);
        if mem::replace(&mut self.kind, kind) == kind && !is_new_game {
            return Effects::none();
        }
        self.mode = enter(kind, &self.table, context);
        match kind {
            _ if is_new_game => Effect::EndStep.into(),
            // Nobody types shots ahead while the computer alone fires.
            ModeKind::BetweenRounds if self.table.session().is_defence() => Effect::EndStep.into(),
            ModeKind::TurnOver => Effect::EndStep.into(),
            ModeKind::HandOver | ModeKind::BetweenRounds | ModeKind::Over => Effect::EndStepAndHold.into(),
            ModeKind::Placing | ModeKind::Watching | ModeKind::Aiming => Effects::none(),
        }
    }

    fn rings_for(&self, event: Event) -> bool {
        let session = self.table.session();
        match event {
            Event::Fired(_, shot) => matches!(shot.answer, Answer::Sunk(_)) && !self.table.is_skipping(),
            // The bell must not call the other person before the hand-over.
            Event::Entered(Phase::Firing(side)) => {
                session.rules().play() == Play::Duel
                    && session.seats().at(side) == Seat::Person
                    && self.kind != ModeKind::TurnOver
            }
            _ => false,
        }
    }

    fn ask_to_resign(&self) -> Popup {
        let session = self.table.session();
        let detail = match session.daily().map(|daily| daily.attempt) {
            Some(Attempt::Counted) => "It ends your one attempt, and your streak.",
            _ if session.is_retry() => "The ships are shown.",
            _ => "It counts as a loss, and the ships are shown.",
        };
        let question = match self.table.secrecy() {
            Some(_) => format!("Resign, {}?", session.name_of(self.table.viewer())),
            None => "Resign?".into(),
        };
        Popup::question(&question, detail, Command::Resign)
    }

    fn ask_to_restart(&self) -> Popup {
        let session = self.table.session();
        let cost = match session.concession(self.table.viewer()) {
            _ if session.is_retry() => "The practice game goes back to where it began.",
            Some(Action::Resign(_)) => "This game counts as a loss, and a new one begins.",
            Some(_) => "The rounds so far are kept, and a new game begins.",
            None => narration::records::DOES_NOT_COUNT,
        };
        Popup::question("Restart?", cost, Command::Restart)
    }
}

impl Screen for PlayScreen {
    fn keymap(&self) -> Keymap {
        if let Some(keymap) = self.friend.as_ref().and_then(FriendPanel::entry_keymap) {
            return keymap;
        }
        // At a prompt a wrong letter must be told so, and not taken for a command.
        if self.table.typing.is_under_way() {
            let bindings =
                [bind::SUBMIT, bind::ERASE, bind::STOP_TYPING, bind::AIM, bind::KEY.unlisted(), bind::HELP];
            return Keymap::new(bindings).typing(Typed::Everything);
        }
        let mut bindings = self.mode.bindings(&self.table);
        if self.friend.is_some() {
            bindings.extend(friend::bindings(self.table.shown()));
        } else if !matches!(self.kind, ModeKind::Over | ModeKind::HandOver)
            && self.table.session().daily().is_none()
        {
            bindings.push(bind::RESTART);
        }
        bindings.push(bind::HELP);
        bindings.extend(self.mode.ways_out(&self.table));
        Keymap::new(bindings).typing(self.mode.typed(&self.table))
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        if let Some(effects) =
            self.friend.as_mut().and_then(|friend| friend.run(command, &mut self.table, context.now))
        {
            return effects;
        }
        match command {
            // The game may have ended under the pause menu.
            Command::Resign | Command::Restart if self.kind == ModeKind::Over => Effects::none(),
            Command::Resign => Effect::Ask(self.ask_to_resign()).into(),
            Command::Restart => Effect::Ask(self.ask_to_restart()).into(),
            _ => self.mode.run(command, &mut self.table, context),
        }
    }

    fn commit(&mut self, command: Command, context: &mut Context) -> Effects {
        self.table.typing = Default::default();
        let intent = match command {
            Command::Resign => Intent::Act(Action::Resign(self.table.viewer())),
            Command::Restart => Intent::Restart(self.table.viewer()),
            Command::Abandon => Intent::Abandon,
            _ => {
                return self
                    .mode
                    .commit(command, &mut self.table, context)
                    .and(self.follow_mode(false, context));
            }
        };
        self.table.send(intent, context.now);
        Effects::none()
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        if let Some(effects) = self.friend.as_mut().and_then(|friend| friend.paste(text)) {
            return effects;
        }
        if matches!(self.mode.typed(&self.table), Typed::RowsTo(_)) {
            self.table.typing.paste(text);
        }
        Effects::none()
    }

    fn defers(&mut self, command: Option<Command>) -> bool {
        if command == Some(Command::Chat) || self.friend.as_ref().is_some_and(FriendPanel::is_typing) {
            return false;
        }
        let is_deferred = self.mode.defers(command, &self.table);
        self.table.is_awaited |= is_deferred;
        is_deferred
    }

    fn advance(&mut self, context: &mut Context, attention: Attention) -> Effects {
        self.table.follow_time(context, attention);
        let mut effects = Effects::none();
        while let Some(update) = self.table.next_update(context) {
            effects.push(self.show(&update, context));
        }
        if mem::take(&mut self.owes_rules) {
            return effects.and(Effect::Ask(Popup::help(self.briefing(), &self.keymap())));
        }
        effects.and(self.mode.advance(&mut self.table, context, attention))
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        let times = [self.table.deadline(context.now), self.mode.deadline(&self.table, context.now.running)];
        times.into_iter().flatten().min()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let (table, session) = (&self.table, self.table.session());
        let mut scene = Scene::new(session, table.viewer(), table.sight, context.now);
        self.mode.edit_scene(&mut scene, table, context.now.running);
        let mut battle = Battle::new(&scene, &table.boards, &context.theme, context.now.running);
        battle.left = table.left_side();
        battle.shows_chance = table.shows_chance;
        battle.message =
            table.interjection(area.width).unwrap_or_else(|| self.mode.message(table, &scene, context));
        if let Some(friend) = &self.friend {
            friend.add_to(&mut battle, table.shown(), area.width);
        }
        if !table.shown().is_saved {
            battle.figures.push(Span::styled("NOT SAVED", Role::Bad.bold()).into());
        }
        self.mode.render(battle, table, area, buf, hotspots);
    }

    fn briefing(&self) -> Briefing {
        rules_briefing(self.table.session())
    }

    fn loss(&self) -> Option<&'static str> {
        let session = self.table.session();
        if !self.table.shown().is_saved && session.is_worth_saving(ExitReason::Chosen) {
            Some("This game could not be saved, and would be lost.")
        } else if session.is_retry() && !session.game().is_over() {
            Some("A practice game is not saved.")
        } else {
            self.mode.loss()
        }
    }

    fn save(&mut self, context: &Context) {
        self.table.feed.save_clock(context.now);
    }

    fn close(&mut self, context: &mut Context, reason: ExitReason) -> Effects {
        let outcome = self.table.feed.leave(reason, context.now);
        let effect = match outcome {
            LeaveOutcome::Finished(_) | LeaveOutcome::NotSaved(_) => Effect::Notify,
            _ => Effect::Farewell,
        };
        narration::farewell(&outcome).map(effect).into()
    }

    #[cfg(test)]
    fn wait(&self) {
        self.table.feed.wait();
    }
}
