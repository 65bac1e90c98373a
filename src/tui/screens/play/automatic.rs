//! The moves that nobody at the keyboard makes, at a tempo that can be followed.

use std::time::Duration;

use super::{Mode, Play};
use crate::engine::Action;
use crate::session::{AutomaticMove, Waiting};
use crate::tui::context::Context;
use crate::tui::screens::Attention;
use crate::tui::tasks::{Lane, finished};

pub(super) const COUNTDOWN_BEAT: Duration = Duration::from_millis(500);
const COUNTDOWN: Duration = COUNTDOWN_BEAT.saturating_mul(3);
/// A key meant for the next shot must not skip the defeat that came first.
const SUMMARY_HOLD: Duration = Duration::from_millis(700);

impl Play {
    fn automatic_move(&self) -> Option<AutomaticMove> {
        if let Waiting::Thinking(next) = self.session.waiting_on() { Some(next) } else { None }
    }

    fn has_automatic_move(&self) -> bool {
        matches!(self.mode(), Mode::Aiming | Mode::Watching)
            && matches!(self.session.waiting_on(), crate::session::Waiting::Thinking(_))
    }

    pub(super) fn play_automatic_moves(&mut self, context: &mut Context, attention: Attention) {
        let now = context.now.running;
        if attention != Attention::Full {
            self.pacer.restart_wait();
        }
        if self.mode() == Mode::Countdown {
            if attention != Attention::Full || !self.pacer.is_due(now, COUNTDOWN) {
                return;
            }
            self.pacer.restart_wait();
            self.act(Action::Ready, context);
        }
        if let Waiting::Preparing(preparation) = self.session.waiting_on() {
            self.session.adopt(context.home.prepare(preparation));
        }
        while self.has_automatic_move() {
            if self.thinking.is_none() {
                let next = self.automatic_move();
                self.thinking = next.map(|next| context.workers.spawn(Lane::Shots, move || next.decide()));
            }
            let is_due = attention == Attention::Full && self.pacer.is_due(now, self.pacer.gap());
            let Some(action) = is_due.then(|| finished(&mut self.thinking)).flatten() else { return };
            self.play_automatic(action, context);
            self.pacer.count_move();
        }
        self.pacer.rest();
    }

    /// Has the computer finish its turn at once, for a player who is already on to the next shot.
    pub(super) fn hurry(&mut self, context: &mut Context) {
        while let Some(next) = self.automatic_move().filter(|_| self.has_automatic_move()) {
            let action = finished(&mut self.thinking).unwrap_or_else(|| next.decide());
            self.thinking = None;
            let before = self.session.game().log().len();
            self.play_automatic(action, context);
            if self.session.game().log().len() == before {
                return;
            }
        }
    }

    fn play_automatic(&mut self, action: Action, context: &mut Context) {
        let was_aiming = self.mode() == Mode::Aiming;
        self.act(action, context);
        if was_aiming && self.mode() == Mode::Over {
            self.summary_held_until = context.now.running + SUMMARY_HOLD;
        }
    }

    /// When the next automatic move, or the next number of the countdown, is due.
    pub(super) fn next_automatic_beat(&self, now: Duration) -> Option<Duration> {
        let left = self.pacer.remaining(now)?;
        let to_next_number =
            Duration::from_nanos(((left.as_nanos() - 1) % COUNTDOWN_BEAT.as_nanos()) as u64 + 1);
        Some(now + if self.mode() == Mode::Countdown { to_next_number } else { left })
    }
}
