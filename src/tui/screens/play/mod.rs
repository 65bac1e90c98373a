//! A game being played. The screen passes what the player wants to a [`LiveGame`], and draws what comes back.
//!
//! The [`PlayState`] holds what lasts through a game. Each [`Mode`] holds its own data, its keys and its message.

mod advice;
mod aiming;
mod between_rounds;
mod editor;
mod ending;
mod friend;
mod hand_over;
mod hints;
mod mode;
mod placing;
mod state;
mod watching;
mod weapons;

use std::mem;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::StatefulWidget;

use self::friend::FriendPanel;
use self::mode::{Mode, ModeKind};
use self::state::PlayState;
use super::rules_help::rules_help;
use crate::engine::{Action, Answer, Event, Phase, Play};
use crate::live::{Intent, LeaveOutcome, LiveGame, Notice, Update};
use crate::narration;
use crate::session::daily::Attempt;
use crate::session::{Aid, ExitReason, Seat, aids};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, Typed, bind};
use crate::tui::popup::{HelpText, Popup};
use crate::tui::scene::Scene;
use crate::tui::screen::{Attention, Hotkey, Pending, Screen};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::BattleView;
use crate::tui::widgets::stars;

const NOT_SAVED: &str = "This game could not be saved, and would be lost.";

/// The screen for every kind of running game, from placing the fleet to the result.
pub(super) struct PlayScreen {
    state: PlayState,
    mode: Box<dyn Mode>,
    /// The chat and the link, with a friend on another machine.
    friend: Option<FriendPanel>,
    /// Whether the rules are yet to be shown, to a player who came without seeing them.
    shows_rules: bool,
}

/// A new mode of the given kind.
fn new_mode(kind: ModeKind, state: &PlayState, context: &mut Context) -> Box<dyn Mode> {
    match kind {
        ModeKind::HandOver => Box::new(hand_over::HandOver),
        ModeKind::TurnOver => Box::new(hand_over::TurnOver),
        ModeKind::Placing => {
            let draft = state.session().game().draft().expect("a game that waits for a fleet has a draft");
            Box::new(placing::Placing::new(draft))
        }
        ModeKind::Watching => Box::new(watching::Watching),
        ModeKind::Aiming => Box::new(aiming::Aiming::default()),
        ModeKind::BetweenRounds => Box::new(between_rounds::BetweenRounds),
        ModeKind::Over => Box::new(ending::GameOver::new(state, context)),
    }
}

impl PlayScreen {
    pub(super) fn new(game: LiveGame, shows_rules: bool, context: &mut Context) -> Self {
        let state = PlayState::new(game, context);
        let friend = state.session().peer().map(|_| FriendPanel::default());
        let mode = new_mode(ModeKind::of(&state), &state, context);
        Self { state, mode, friend, shows_rules }
    }

    /// Handles an update that has come on view: changes the mode, rings the bell and shows its notices.
    fn handle_update(&mut self, update: &Update, was_skipping: bool, context: &mut Context) -> Effects {
        let is_new_game = update.notices.contains(&Notice::NewGame);
        self.state.handle_update(update, context);
        let mut effects = self.update_mode(is_new_game, context);
        if !update.events.is_empty() {
            self.mode.on_move_shown();
        }
        if update.events.iter().any(|&event| self.rings_for(event, was_skipping)) {
            effects.push(Effect::Ring);
        }
        for notice in &update.notices {
            match notice {
                // A refusal is not worth showing once the round has ended.
                Notice::Refused(_) if self.state.side_on_turn().is_none() => {}
                Notice::Refused(refusal) => self.state.show_error(refusal),
                Notice::CannotSave(_) => {
                    effects.push(Effects::notify(narration::notice(notice, self.state.session())))
                }
                Notice::SavingAgain => effects.push(Effect::ClearNotice),
                _ => {}
            }
        }
        match &mut self.friend {
            Some(friend) => effects.and(friend.handle_update(update, context.now.running)),
            None => effects,
        }
    }

    /// Enters the mode that the game is now in, and guards an ending or a hand-over from keys meant for the step before.
    fn update_mode(&mut self, is_new_game: bool, context: &mut Context) -> Effects {
        let kind = ModeKind::of(&self.state);
        if self.mode.kind() == kind && !is_new_game {
            return Effects::none();
        }
        self.mode = new_mode(kind, &self.state, context);
        if kind != ModeKind::Aiming {
            self.state.controls.typing.cancel();
        }
        let step_end = match kind {
            _ if is_new_game => Some(Effect::EndStep),
            // These letters answer the question at once, as nobody types them ahead while the computer alone fires.
            ModeKind::BetweenRounds if self.state.session().is_defence() => {
                Some(Effect::ShowResult { unguarded: "ynw" })
            }
            ModeKind::HandOver | ModeKind::BetweenRounds | ModeKind::Over => {
                Some(Effect::ShowResult { unguarded: "" })
            }
            ModeKind::TurnOver => Some(Effect::EndStep),
            ModeKind::Placing | ModeKind::Watching | ModeKind::Aiming => None,
        };
        Effects::from(Effect::KeymapChanged).and(step_end)
    }

    /// Whether `event` rings the bell: a sinking that was not skipped, or the start of a turn in a duel.
    fn rings_for(&self, event: Event, was_skipping: bool) -> bool {
        let session = self.state.session();
        match event {
            Event::Fired(_, shot) => matches!(shot.answer, Answer::Sunk(_)) && !was_skipping,
            // The bell must not call the other person before the hand-over.
            Event::Entered(Phase::Firing(side)) => {
                session.rules().play() == Play::Duel
                    && session.seats().at(side) == Seat::Person
                    && self.mode.kind() != ModeKind::TurnOver
            }
            _ => false,
        }
    }

    fn ask_to_resign(&self) -> Popup {
        let session = self.state.session();
        let detail = match session.daily().map(|daily| daily.attempt) {
            Some(Attempt::Counted) => "It ends your one attempt, and your streak.",
            _ if session.is_retry() => "The ships are shown.",
            _ => "It counts as a loss, and the ships are shown.",
        };
        let question = match self.state.secrecy() {
            Some(_) => format!("Resign, {}?", session.name_of(self.state.viewer())),
            None => "Resign?".into(),
        };
        Popup::question(&question, detail, Command::Resign)
    }

    fn ask_to_restart(&self) -> Popup {
        let session = self.state.session();
        let cost = match session.concession(self.state.viewer()) {
            _ if session.is_retry() => "The practice game goes back to where it began.",
            Some(_) if !self.state.shown().is_saved => NOT_SAVED,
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
        if self.state.controls.typing.is_under_way() {
            let bindings =
                [bind::SUBMIT, bind::ERASE, bind::STOP_TYPING, bind::AIM, bind::KEY.unlisted(), bind::HELP];
            return Keymap::new(bindings).typing(Typed::Everything);
        }
        let mut bindings = self.mode.bindings(&self.state);
        if self.friend.is_some() {
            bindings.extend(friend::bindings(self.state.shown()));
        } else if !matches!(self.mode.kind(), ModeKind::Over | ModeKind::HandOver)
            && self.state.session().daily().is_none()
        {
            bindings.push(bind::RESTART);
        }
        bindings.push(bind::HELP);
        bindings.extend(self.mode.exit_bindings(&self.state));
        Keymap::new(bindings).typing(self.mode.typed(&self.state))
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        if let Some(friend) = &mut self.friend
            && let Some(effects) = friend.run(command, &mut self.state, context.now)
        {
            return effects;
        }
        match command {
            // The game may have ended under the pause menu.
            Command::Resign | Command::Restart if self.mode.kind() == ModeKind::Over => Effects::none(),
            Command::Resign => Effect::Ask(self.ask_to_resign()).into(),
            Command::Restart => Effect::Ask(self.ask_to_restart()).into(),
            _ => self.mode.run(command, &mut self.state, context),
        }
    }

    fn run_irreversible(&mut self, command: Command, context: &mut Context) -> Effects {
        self.state.controls.typing = Default::default();
        let intent = match command {
            Command::Resign => Intent::Act(Action::Resign(self.state.viewer())),
            Command::Restart => Intent::Restart(self.state.viewer()),
            Command::Abandon => Intent::Abandon,
            _ => {
                let effects = self.mode.run_irreversible(command, &mut self.state, context);
                return effects.and(self.update_mode(false, context));
            }
        };
        self.state.send(intent, context.now);
        Effects::none()
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        if let Some(effects) = self.friend.as_mut().and_then(|friend| friend.paste(text)) {
            return effects;
        }
        if matches!(self.mode.typed(&self.state), Typed::RowsTo(_)) {
            self.state.controls.typing.paste(text);
        }
        Effects::none()
    }

    fn pending(&self) -> Pending {
        let own = if self.mode.is_busy(&self.state) { Pending::OtherMove } else { Pending::Nothing };
        self.state.playback.pending().max(own)
    }

    fn hurry(&mut self) {
        self.state.playback.hurry();
    }

    fn is_taking_text(&self) -> bool {
        self.friend.as_ref().is_some_and(FriendPanel::is_typing)
    }

    fn hotkey(&self, command: Command) -> Option<Hotkey> {
        match command {
            _ if self.mode.kind() == ModeKind::Watching => None,
            Command::Aid(aid) if aids::is_first_use(self.state.session(), aid) => Some(Hotkey::Waits),
            Command::LastFleet => Some(Hotkey::Waits),
            Command::Aid(Aid::Key | Aid::HeatMap) => Some(Hotkey::Instant { undo: Some(command) }),
            Command::NextWeapon => Some(Hotkey::Instant { undo: Some(Command::Back) }),
            Command::Scatter => Some(Hotkey::Instant { undo: Some(Command::Undo) }),
            Command::Aid(Aid::Tip) | Command::Rotate | Command::Undo | Command::NextShip => {
                Some(Hotkey::Instant { undo: None })
            }
            _ => None,
        }
    }

    fn advance(&mut self, context: &mut Context, attention: Attention) -> Effects {
        self.state.set_clock_stopped(attention == Attention::Away, context.now);
        let was_skipping = self.state.playback.pacer.is_skipping();
        let mut effects = Effects::none();
        while let Some(update) =
            self.state.playback.advance(context, attention, self.mode.kind().auto_plays())
        {
            effects.push(self.handle_update(&update, was_skipping, context));
        }
        if mem::take(&mut self.shows_rules) {
            return effects.and(Effect::Ask(Popup::help(self.help_text(), &self.keymap())));
        }
        effects.and(self.mode.advance(&mut self.state, context, attention))
    }

    fn advance_beneath(&mut self, context: &mut Context) -> Effects {
        let mut effects = Effects::none();
        // Only a game with a friend goes on under another screen.
        if self.friend.is_some() {
            self.hurry();
            while let Some(update) = self.state.playback.advance(context, Attention::Away, false) {
                effects.push(self.handle_update(&update, false, context));
                effects.push(friend::notifications(&update));
            }
        }
        effects
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        let times = [
            self.state.session().clock().next_tick(context.now),
            self.state.playback.deadline(context.now.running),
            self.mode.deadline(&self.state, context.now.running),
        ];
        times.into_iter().flatten().min()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let state = &self.state;
        let session = state.session();
        let mut scene = Scene::new(session, state.viewer(), state.controls.visibility, context.now);
        self.mode.edit_scene(&mut scene, state, context.now.running);
        let mut battle = BattleView::new(&scene, &state.playback.boards, &context.theme, context.now.running);
        battle.left = state.left_side();
        battle.shows_chance = state.shows_chance;
        if state.has_message_override() {
            battle.message.extend(state.remark_line());
            let prompt = state.controls.typing.line(session.game().size(), area.width);
            battle.caret = prompt.and_then(|prompt| prompt.append_to(&mut battle.message));
        } else {
            battle.message = self.mode.message(state, &scene, context);
        }
        if let Some(friend) = &self.friend {
            friend.add_to(&mut battle, state.shown(), area.width);
        }
        if !state.shown().is_saved {
            battle.figures.push(Span::styled("NOT SAVED", Role::Bad.bold()).into());
        }
        battle.figures.extend(stars::figures(session));
        if session.is_assisted() && !session.game().is_over() {
            battle.figures.push(Span::styled("Aided", Role::Highlight).into());
        }
        self.mode.decorate(&mut battle, state);
        if self.mode.kind() == ModeKind::HandOver {
            hand_over::render(&battle, state, area, buf, context);
        } else {
            battle.render(area, buf, hotspots);
        }
    }

    fn help_text(&self) -> HelpText {
        rules_help(self.state.session())
    }

    fn loss(&self) -> Option<&'static str> {
        let session = self.state.session();
        if !self.state.shown().is_saved && session.is_worth_saving(ExitReason::Chosen) {
            Some(NOT_SAVED)
        } else if session.is_retry() && !session.game().is_over() {
            Some("A practice game is not saved.")
        } else {
            self.mode.loss()
        }
    }

    fn save(&mut self, context: &Context) {
        self.state.set_clock_stopped(true, context.now);
        self.state.playback.wait();
    }

    fn close(&mut self, context: &mut Context, reason: ExitReason) -> Effects {
        let (outcome, unseen_ending) = self.state.playback.leave(reason, context.now);
        let result = unseen_ending.and_then(narration::result_line);
        let is_news =
            result.is_some() || matches!(outcome, LeaveOutcome::Finished(_) | LeaveOutcome::NotSaved(_));
        let sentences: Vec<String> = result.into_iter().chain(narration::farewell(&outcome)).collect();
        if sentences.is_empty() {
            return Effects::none();
        }
        let text = sentences.join(" ");
        if is_news { Effect::Notify(text).into() } else { Effect::Farewell(text).into() }
    }

    #[cfg(test)]
    fn wait(&self) {
        self.state.playback.wait();
    }
}
