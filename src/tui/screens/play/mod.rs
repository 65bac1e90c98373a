//! A game being played. Its state is here; `commands`, `automatic` and `draw` each do one thing with it.

mod advice;
mod automatic;
mod bindings;
mod commands;
mod draw;
mod typing;

use std::time::Duration;

use ratatui::layout::Rect;

use self::advice::Advice;
use self::typing::Typing;
use super::{Attention, Next, Screen, rules_briefing};
use crate::engine::{self, Action, BySide, Cell, Event, Phase, Side};
use crate::session::Session;
use crate::storage::{Autosave, Slot};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::keys::{Command, Keymap};
use crate::tui::pacer::Pacer;
use crate::tui::popup::Briefing;
use crate::tui::tasks::{Lane, Task, finished};
use crate::tui::theme::Role;
use crate::tui::widgets::table::Boards;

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
    LastLook,
    Countdown,
    Watching,
    Aiming,
    BetweenRounds,
    Over,
}

pub(super) struct Play {
    session: Session,
    autosave: Autosave,
    /// Who has the keyboard. Between two people, nobody until the hand-over is accepted.
    seated: Option<Side>,
    cursors: BySide<Cell>,
    /// Which of the next ship's headings the ghost shows.
    turns: usize,
    typing: Typing,
    /// The cells marked for a salvo.
    targets: Vec<Cell>,
    /// Takes the place of the usual message until the next move.
    remark: Option<(String, Role)>,
    boards: Boards,
    advice: Advice,
    pacer: Pacer,
    /// The automatic move that is being worked out.
    thinking: Option<Task<Action>>,
    /// Until then, Enter does not leave the summary.
    summary_held_until: Duration,
    new_best: Option<String>,
    checking_records: Option<Task<Option<String>>>,
    /// Stands in for the summary, for a player who finishes the game by leaving the screen.
    farewell: Option<String>,
}

impl Play {
    pub(super) fn new(session: Session, context: &mut Context) -> Self {
        let slot = context.home.new_slot(&session);
        Self::resume(session, slot, context)
    }

    pub(super) fn resume(session: Session, slot: Slot, context: &mut Context) -> Self {
        Self {
            autosave: context.autosave(slot),
            seated: (!(session.seats().opponent() == crate::session::Seat::Person)).then_some(Side::Player),
            cursors: BySide::default(),
            turns: 0,
            typing: Typing::default(),
            targets: Vec::new(),
            remark: None,
            boards: Boards::default(),
            advice: Advice::default(),
            pacer: Pacer::new(context.settings.auto_fire_speed),
            thinking: None,
            summary_held_until: Duration::ZERO,
            new_best: None,
            checking_records: None,
            farewell: None,
            session,
        }
    }

    fn viewer(&self) -> Side {
        self.seated.unwrap_or(Side::Player)
    }

    fn cursor(&self) -> Cell {
        self.cursors[self.viewer()]
    }

    fn mode(&self) -> Mode {
        let game = self.session.game();
        let defends = game.rules().play() == engine::Play::Defend;
        match game.phase() {
            Phase::Over(_) => Mode::Over,
            Phase::BetweenRounds => Mode::BetweenRounds,
            _ if self.seated.is_none() => Mode::HandOver,
            Phase::Placing(_) if game.next_ship().is_some() => Mode::Placing,
            Phase::Placing(_) if defends => Mode::Countdown,
            Phase::Placing(_) => Mode::LastLook,
            Phase::Firing(_) if defends => Mode::Watching,
            Phase::Firing(side)
                if (self.session.seats().opponent() == crate::session::Seat::Person)
                    && side != self.viewer() =>
            {
                Mode::TurnOver
            }
            Phase::Firing(_) => Mode::Aiming,
        }
    }

    fn complain(&mut self, cause: impl std::fmt::Display) {
        self.remark = Some((format!("{cause}."), Role::Bad));
    }

    /// The one way that this screen changes its game.
    fn act(&mut self, action: Action, context: &mut Context) {
        let is_ready = action == Action::Ready;
        let events = match self.session.act(action, context.now) {
            Ok(events) => events,
            Err(refusal) => return self.complain(refusal),
        };
        // Even a game that has been taken back to nothing: an earlier save must not outlive the undo.
        self.autosave.save(&self.session, context.now);
        self.remark = None;
        self.targets.clear();
        self.advice.after_move(&self.session, context);
        if is_ready {
            // How the cursor and the ghost were left would tell the next person where a ship is.
            (self.cursors, self.turns) = (BySide::default(), 0);
            self.seated =
                self.seated.filter(|_| !(self.session.seats().opponent() == crate::session::Seat::Person));
        }
        events.into_iter().for_each(|event| self.show(event, context));
    }

    fn show(&mut self, event: Event, context: &mut Context) {
        let (now, moves) = (context.now.running, context.settings.motion);
        match event {
            Event::Fired(shooter, shot) if moves && !self.pacer.is_skipping() => {
                self.boards.effects.shot(shooter.other(), shot, now)
            }
            Event::RoundOver(_) if moves && self.session.is_celebrated() => {
                let owner = self.session.counted_shooter(self.viewer()).other();
                self.boards.effects.celebrate(owner, self.session.game().size(), now);
            }
            Event::Entered(Phase::Over(_)) => {
                self.typing = Typing::default();
                let (home, digest) = (context.home.clone(), self.session.digest(context.now));
                let file_name = self.autosave.file_name().to_owned();
                self.checking_records =
                    Some(context.workers.spawn(Lane::Files, move || home.new_bests(&digest, &file_name)));
            }
            _ => {}
        }
    }
}

impl Screen for Play {
    fn keymap(&self) -> Keymap {
        self.bindings()
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Next {
        self.obey(command, context)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, context: &Context) {
        self.paint(canvas, area, context);
    }

    fn briefing(&self) -> Briefing {
        rules_briefing(&self.session)
    }

    fn advance(&mut self, context: &mut Context, attention: Attention) -> Next {
        if attention == Attention::Away {
            self.session.stop_clock(context.now);
        } else {
            self.session.run_clock(context.now);
        }
        self.pacer.follow_setting(context.settings.auto_fire_speed);
        self.boards.effects.expire(context.now.running);
        self.new_best = finished(&mut self.checking_records).unwrap_or(self.new_best.take());
        self.advice.collect_odds();
        self.take_tip();
        self.play_automatic_moves(context, attention);
        self.autosave.await_draft(SAVE_PATIENCE);
        Next::Stay
    }

    fn deadline(&self, context: &Context) -> Option<Duration> {
        let now = context.now.running;
        let times = [
            self.session.clock().next_tick(context.now),
            self.next_automatic_beat(now),
            self.boards.effects.next_frame(now),
        ];
        times.into_iter().flatten().min()
    }

    fn paste(&mut self, text: &str) -> bool {
        let can_type = matches!(self.mode(), Mode::Aiming | Mode::Placing);
        if can_type {
            self.typing.paste(text);
        }
        can_type
    }

    fn loss(&self, context: &Context) -> Option<&'static str> {
        if context.cannot_save && self.session.is_worth_saving(crate::session::Parting::Chosen) {
            Some("This game could not be saved, and would be lost.")
        } else {
            (!self.targets.is_empty()).then_some("The game is saved, but not the targets you marked.")
        }
    }

    /// Moves are saved as they are made, so this is for the clock, the aids, and another try after a failure.
    fn save(&mut self, context: &Context) {
        if self.session.is_worth_saving(crate::session::Parting::Chosen) {
            self.autosave.save(&self.session, context.now);
        }
        self.autosave.await_draft(Duration::MAX);
    }

    fn leave(&mut self, context: &mut Context) {
        if self.mode() == Mode::BetweenRounds {
            self.act(Action::Leave, context);
            let (score, seed) = (self.session.score_line(), self.session.seed());
            self.farewell = Some(format!("Leaving after a round finished the game. {score}. Seed: {seed}"));
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.save(context);
        context.cannot_save = false;
        context.notice = self.farewell.take().or(context.notice.take());
        if let Some(fault) = self.autosave.finish() {
            context.notice = Some(format!("The game could not be saved. {fault}"));
        }
    }
}
