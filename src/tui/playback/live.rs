//! The playback of a running game.

use std::time::Duration;

use super::tempo::ShotTiming;
use super::{MovePacing, Playback, Source};
use crate::engine::{Action, Side};
use crate::live::{Intent, LeaveOutcome, LiveGame, Update};
use crate::session::{ExitReason, Moment, Session, Waiting};
use crate::tui::context::Context;
use crate::tui::screen::Pending;

impl Source for LiveGame {
    fn next_update(&mut self) -> Option<Update> {
        self.next_update()
    }

    fn is_busy(&self) -> bool {
        self.is_busy()
    }

    fn automatic_move(&self, shown: &Session) -> Option<MovePacing> {
        match shown.waiting_on() {
            Waiting::Preparing(_) => Some(MovePacing::Unseen),
            Waiting::Thinking(_) if shown.is_defence() => Some(MovePacing::Watched),
            Waiting::Thinking(_) => Some(MovePacing::Reply),
            Waiting::Person(_) | Waiting::Peer(_) | Waiting::Nobody => None,
        }
    }

    fn request_moves(&mut self, count: usize, now: Moment) {
        self.send(Intent::AutoPlay(count), now);
    }

    fn shot_timing(before: &Session, shooter: Side, gap: Duration) -> ShotTiming {
        ShotTiming::live(before, shooter, gap)
    }
}

impl Playback<LiveGame> {
    pub(in crate::tui) fn live(game: LiveGame, context: &Context) -> Self {
        let shown = game.latest().clone();
        Self::new(game, shown, context)
    }

    /// Sends `intent` to the game, without waiting for the result.
    pub(in crate::tui) fn send(&mut self, intent: Intent, now: Moment) {
        self.requested = self.requested.max(pending_after(&intent));
        self.source.send(intent, now);
    }

    /// Waits until all that was sent has been saved.
    pub(in crate::tui) fn wait(&self) {
        self.source.wait();
    }

    /// Closes the game. Returns what became of it, and its session if it ended with a result that may not have been seen.
    ///
    /// Leaving while the screen is behind counts as an interruption, which never finishes a game.
    pub(in crate::tui) fn leave(
        &mut self,
        reason: ExitReason,
        now: Moment,
    ) -> (LeaveOutcome, Option<&Session>) {
        let reason = if self.is_behind() { ExitReason::Interrupted } else { reason };
        let was_over = self.shown.session.game().is_over();
        let outcome = self.source.leave(reason, now);
        // Taking every update brings `latest` up to date.
        while self.source.next_update().is_some() {}
        let last = &self.source.latest().session;
        let was_seen = was_over && reason == ExitReason::Chosen;
        let unseen_ending = (last.game().is_over() && !was_seen).then_some(last);
        (outcome, unseen_ending)
    }
}

/// What is on its way to the screen once `intent` has been sent.
fn pending_after(intent: &Intent) -> Pending {
    match intent {
        Intent::Act(Action::Fire(_) | Action::Launch(_)) | Intent::Arrange(_) => Pending::OwnMove,
        Intent::Act(_)
        | Intent::PlayAgain
        | Intent::PlayAtLevel(_)
        | Intent::Restart(_)
        | Intent::Abandon => Pending::Screen,
        Intent::UseAid(_)
        | Intent::AutoPlay(_)
        | Intent::Pause
        | Intent::Unpause
        | Intent::Chat(_)
        | Intent::MoveTo(_) => Pending::OtherMove,
    }
}
