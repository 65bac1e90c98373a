//! The moves that nobody at the keyboard makes, at a tempo that can be followed.

use std::time::Duration;

use super::{Mode, PlayScreen};
use crate::engine::Action;
use crate::session::Waiting;
use crate::session::nemesis::Plan;
use crate::tui::context::Context;
use crate::tui::effect::Effects;
use crate::tui::screen::Attention;
use crate::tui::tasks::{Lane, Task, finished};

pub(super) const COUNTDOWN_BEAT: Duration = Duration::from_millis(500);
const COUNTDOWN: Duration = COUNTDOWN_BEAT.saturating_mul(3);

/// What the computer has worked out, off the event loop.
pub(super) enum Thought {
    Move(Action),
    Plan(Plan),
}

impl PlayScreen {
    pub(super) fn has_automatic_move(&self) -> bool {
        matches!(self.mode(), Mode::Aiming | Mode::Watching)
            && matches!(self.session.waiting_on(), Waiting::Thinking(_) | Waiting::Preparing(_))
    }

    pub(super) fn play_automatic_moves(&mut self, context: &mut Context, attention: Attention) -> Effects {
        let mut effects = Effects::none();
        let now = context.now.running;
        if attention != Attention::Full {
            self.pacer.restart_wait();
        }
        if self.mode() == Mode::Countdown {
            if attention != Attention::Full || !self.pacer.is_due(now, COUNTDOWN) {
                return effects;
            }
            effects.push(self.accept_fleet(context));
        }
        while self.has_automatic_move() {
            if self.thinking.is_none() {
                self.thinking = self.start_thinking(context);
            }
            let is_preparing = matches!(self.session.waiting_on(), Waiting::Preparing(_));
            let is_due = attention == Attention::Full
                && (is_preparing || self.is_awaited || self.pacer.is_due(now, self.pacer.gap()));
            if !is_due {
                return effects;
            }
            match finished(&mut self.thinking) {
                Some(Thought::Move(decided)) => effects.push(self.play_automatic(decided, context)),
                Some(Thought::Plan(plan)) => {
                    self.session.adopt(plan);
                    effects.push(self.after_move(Vec::new(), context));
                }
                None => return effects,
            }
        }
        (self.thinking, self.is_awaited) = (None, false);
        self.pacer.rest();
        effects
    }

    fn start_thinking(&self, context: &mut Context) -> Option<Task<Thought>> {
        match self.session.waiting_on() {
            Waiting::Thinking(next) => {
                Some(context.workers.spawn(Lane::Shots, move || Thought::Move(next.decide())))
            }
            Waiting::Preparing(preparation) => {
                let storage = context.storage.clone();
                Some(context.workers.spawn(Lane::Shots, move || Thought::Plan(storage.prepare(preparation))))
            }
            Waiting::Person(..) | Waiting::Peer(_) | Waiting::Nobody => None,
        }
    }

    fn play_automatic(&mut self, decided: Action, context: &mut Context) -> Effects {
        let events = self.session.play_automatic(decided, context.now);
        let effects = self.after_move(events, context);
        self.pacer.count_move();
        effects
    }

    /// When the next automatic move, or the next number of the countdown, is due.
    pub(super) fn next_automatic_beat(&self, now: Duration) -> Option<Duration> {
        let left = self.pacer.remaining(now)?;
        let to_next_number =
            Duration::from_nanos(((left.as_nanos() - 1) % COUNTDOWN_BEAT.as_nanos()) as u64 + 1);
        Some(now + if self.mode() == Mode::Countdown { to_next_number } else { left })
    }
}
