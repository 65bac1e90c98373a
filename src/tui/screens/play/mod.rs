//! A game being played. Its state is here, and each module beside this one does one thing with it.

mod advice;
mod aiming;
mod automatic;
mod bindings;
mod commands;
mod daily;
mod editor;
mod friend;
mod keeper;
mod messages;
mod moves;
mod placing;
mod render;

use std::fmt::Display;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::advice::Advice;
use self::automatic::Thought;
use self::daily::DailyEnding;
use self::editor::Editor;
use self::keeper::Keeper;
use super::rules_briefing::rules_briefing;
use super::typing::Typing;
use crate::analysis::Honours;
use crate::engine::{BySide, Cell, CellSet, Phase, Side};
use crate::narration;
use crate::remote::Remote;
use crate::session::{Aid, ExitReason, Seats, Secrecy, Session, Step, Waiting};
use crate::storage::{FileError, SaveFile};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap};
use crate::tui::pacer::Pacer;
use crate::tui::popup::{Briefing, Popup};
use crate::tui::route::FriendGame;
use crate::tui::scene::Sight;
use crate::tui::screen::{Attention, Screen};
use crate::tui::tasks::{Task, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::battle::Boards;

/// A move is shown only once a kill could not lose it. That takes a fraction of this, unless the disk stalls.
const SAVE_PATIENCE: Duration = Duration::from_millis(16);

/// What the player is doing, which settles the keys and the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// Neither fleet is on the screen, while the keyboard changes hands.
    HandOver,
    /// One of two people has fired, and reads the answer.
    TurnOver,
    Placing,
    /// The fleet is whole, and the computer is about to open fire on it.
    Countdown,
    /// The computer alone fires.
    Watching,
    /// The player's turn; or the computer's, during which the player can already aim.
    Aiming,
    BetweenRounds,
    Over,
}

pub(super) struct PlayScreen {
    session: Session,
    keeper: Keeper,
    /// Whether the rules are yet to be shown, to a guest who did not choose them.
    owes_rules: bool,
    /// Who has the keyboard. Between two people, nobody until the hand-over is accepted.
    seated: Option<Side>,
    /// The fleet that the seated person is placing.
    editor: Option<Editor>,
    /// Their last game's fleet, while it is being looked for.
    finding_fleet: Option<Task<Option<Vec<CellSet>>>>,
    cursors: BySide<Cell>,
    typing: Typing,
    /// The cells marked for a salvo.
    targets: Vec<Cell>,
    /// Takes the place of the usual message until the next move.
    remark: Option<(String, Role)>,
    sight: Sight,
    boards: Boards,
    advice: Advice,
    pacer: Pacer,
    /// The automatic move that is being worked out.
    thinking: Option<Task<Thought>>,
    /// Whether the player is already on to the next shot, and so the computer moves without its pause.
    is_awaited: bool,
    honours: Honours,
    checking_records: Option<Task<Honours>>,
    daily_ending: Option<DailyEnding>,
}

impl PlayScreen {
    pub(super) fn new(session: Session, context: &mut Context) -> Self {
        context.menu.forget_seed();
        let save_file = context.storage.new_save_file(&session);
        Self::kept_by(Keeper::File(context.autosave(save_file)), session, context)
    }

    pub(super) fn resume(
        session: Session,
        save_file: SaveFile,
        context: &mut Context,
    ) -> Result<Self, FileError> {
        if session.peer().is_none() {
            return Ok(Self::kept_by(Keeper::File(context.autosave(save_file)), session, context));
        }
        let file_name = save_file.file_name().to_owned();
        let remote = Remote::resume(context.dependencies(), session.clone(), save_file)?;
        Ok(Self::with_friend(FriendGame { session, remote, file_name, shows_rules: false }, context))
    }

    fn kept_by(keeper: Keeper, session: Session, context: &Context) -> Self {
        let mut screen = Self {
            keeper,
            owes_rules: false,
            seated: None,
            editor: None,
            finding_fleet: None,
            cursors: BySide::default(),
            typing: Typing::default(),
            targets: Vec::new(),
            remark: None,
            sight: Sight::Own,
            boards: Boards::default(),
            advice: Advice::default(),
            pacer: Pacer::new(context.settings.auto_fire_speed),
            thinking: None,
            is_awaited: false,
            honours: Honours::default(),
            checking_records: None,
            daily_ending: None,
            session,
        };
        match screen.secrecy() {
            None => screen.seat(Side::Player),
            Some(_) => screen.follow_open_table(),
        }
        screen
    }

    /// `None` unless two people share the screen.
    fn secrecy(&self) -> Option<Secrecy> {
        if let Seats::Shared(_, secrecy) = self.session.seats() { Some(*secrecy) } else { None }
    }

    fn viewer(&self) -> Side {
        self.seated.unwrap_or(Side::Player)
    }

    fn side_on_turn(&self) -> Option<Side> {
        match self.session.game().phase() {
            Phase::Placing(side) | Phase::Firing(side) => Some(side),
            Phase::BetweenRounds | Phase::Over(_) => None,
        }
    }

    fn mode(&self) -> Mode {
        let is_defence = self.session.is_defence();
        match self.session.waiting_on() {
            Waiting::Nobody => Mode::Over,
            Waiting::Person(_, Step::EndBreak) => Mode::BetweenRounds,
            _ if self.seated.is_none() => Mode::HandOver,
            Waiting::Person(_, Step::Place)
                if is_defence && self.editor.as_ref().is_some_and(Editor::is_at_rest) =>
            {
                Mode::Countdown
            }
            Waiting::Person(_, Step::Place) => Mode::Placing,
            Waiting::Thinking(_) | Waiting::Preparing(_) if is_defence => Mode::Watching,
            Waiting::Person(side, Step::Fire) if self.seated != Some(side) => Mode::TurnOver,
            // The referee's shot for the other person waits for the hand-over too.
            Waiting::Thinking(_) if self.secrecy().is_some() && self.side_on_turn() != self.seated => {
                Mode::TurnOver
            }
            Waiting::Person(_, Step::Fire)
            | Waiting::Thinking(_)
            | Waiting::Preparing(_)
            | Waiting::Peer(_) => Mode::Aiming,
        }
    }

    fn seat(&mut self, side: Side) {
        self.seated = Some(side);
        self.editor = self.session.game().draft().ok().map(Editor::new);
    }

    /// At an open table the keyboard follows the turn, and no fleet is shown.
    fn follow_open_table(&mut self) {
        if let (Some(Secrecy::OpenTable), Phase::Firing(side)) = (self.secrecy(), self.session.game().phase())
        {
            (self.seated, self.sight) = (Some(side), Sight::Answers);
        }
    }

    /// Does `work`, and guards the ending or the hand-over that it leads to from keys meant for the step before.
    fn guarding(&mut self, work: impl FnOnce(&mut Self) -> Effects) -> Effects {
        let before = self.mode();
        let effects = work(self);
        match self.mode() {
            mode if mode == before => effects,
            // Nobody types shots ahead while the computer alone fires.
            Mode::BetweenRounds if self.session.is_defence() => effects.and(Effect::EndStep),
            Mode::TurnOver => effects.and(Effect::EndStep),
            Mode::HandOver | Mode::BetweenRounds | Mode::Over => effects.and(Effect::EndStepAndHold),
            Mode::Placing | Mode::Countdown | Mode::Watching | Mode::Aiming => effects,
        }
    }

    fn complain(&mut self, cause: impl Display) {
        self.remark = Some((format!("{cause}."), Role::Bad));
    }
}

impl Screen for PlayScreen {
    fn keymap(&self) -> Keymap {
        self.bindings()
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        self.handle(command, context)
    }

    fn commit(&mut self, command: Command, context: &mut Context) -> Effects {
        // A restart ends the game too, but its ending is never shown.
        if command == Command::Restart {
            return self.carry_out(command, context);
        }
        self.guarding(|screen| screen.carry_out(command, context))
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        match self.mode() {
            Mode::HandOver => self.render_hand_over(area, buf, context),
            mode => self.render_battle(mode, area, buf, hotspots, context),
        }
    }

    fn briefing(&self) -> Briefing {
        rules_briefing(&self.session)
    }

    fn advance(&mut self, context: &mut Context, attention: Attention) -> Effects {
        let mut effects = self.guarding(|screen| screen.take_news(context));
        if std::mem::take(&mut self.owes_rules) {
            return effects.and(Effect::Ask(Popup::help(self.briefing(), &self.keymap())));
        }
        // A friend's game does not pause.
        if attention == Attention::Away && self.friend().is_none() {
            self.session.stop_clock(context.now);
        } else {
            self.session.run_clock(context.now);
        }
        self.pacer.follow_setting(context.settings.auto_fire_speed);
        self.boards.effects.expire(context.now.running);
        if let Some(honours) = finished(&mut self.checking_records) {
            self.honours = honours;
        }
        effects.push(self.follow_daily(context));
        self.advice.collect_odds();
        self.take_tip();
        effects.push(self.take_last_fleet(context));
        effects.push(self.guarding(|screen| screen.play_automatic_moves(context, attention)));
        self.keeper.await_draft(SAVE_PATIENCE);
        effects
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        let now = context.now.running;
        let times = [
            self.session.clock().next_tick(context.now),
            self.next_automatic_beat(now),
            self.boards.effects.next_frame(now),
            self.friend().and_then(|friend| friend.checking_until(&self.session, now)),
        ];
        times.into_iter().flatten().min()
    }

    fn defers(&mut self, command: Command) -> bool {
        let needs_the_turn =
            matches!(command, Command::Accept | Command::ClickCell(_) | Command::Aid(Aid::Tip));
        self.is_awaited = needs_the_turn && self.mode() == Mode::Aiming && self.has_automatic_move();
        let needs_the_cursor = self.advice.is_finding_tip() || self.finding_fleet.is_some();
        self.is_awaited || (needs_the_cursor && command == Command::Accept)
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Effects {
        if let Keeper::Friend(friend) = &mut self.keeper
            && let Some(effects) = friend.paste(text)
        {
            return effects;
        }
        if matches!(self.mode(), Mode::Aiming | Mode::Placing) {
            self.typing.paste(text);
        }
        Effects::none()
    }

    fn loss(&self, context: &Context) -> Option<&'static str> {
        if context.cannot_save && self.session.is_worth_saving(ExitReason::Chosen) {
            Some("This game could not be saved, and would be lost.")
        } else if self.session.is_retry() && !self.session.game().is_over() {
            Some("A practice game is not saved.")
        } else if !self.targets.is_empty() {
            Some("The game is saved, but not the targets you marked.")
        } else if self.editor.as_ref().is_some_and(Editor::has_ships_out_of_order) {
            Some("The game is saved, but not the ships that you placed ahead of their turn.")
        } else {
            None
        }
    }

    /// Moves are saved as they are made, so this is for the clock, and for another try after a failure.
    fn save(&mut self, context: &Context) {
        if self.session.is_worth_saving(ExitReason::Interrupted) {
            self.keeper.save(&self.session, context.now);
        }
        self.keeper.await_draft(Duration::MAX);
    }

    fn close(&mut self, context: &mut Context, exit_reason: ExitReason) -> Effects {
        let mut effects = Effects::none();
        if let Some(friend) = self.friend() {
            effects.push(friend.remote.leave().advice().map(|advice| Effect::Farewell(advice.into())));
        } else if self.session.part(exit_reason, context.now) {
            let (score, seed) = (
                narration::score_line(&self.session, |side| self.session.name_of(side)),
                self.session.seed(),
            );
            effects.push(Effect::Notify(format!(
                "Leaving after a round finished the game. {score}. Seed: {seed}"
            )));
        } else if !self.session.game().is_over() && self.session.is_worth_saving(exit_reason) {
            effects.push(Effect::Farewell("The game is saved: `battleship resume` continues it.".into()));
        }
        self.save(context);
        context.cannot_save = false;
        if let Keeper::File(autosave) = &mut self.keeper
            && let Some(fault) = autosave.finish()
        {
            effects.push(Effect::Notify(format!("The game could not be saved. {fault}")));
        }
        effects
    }
}
