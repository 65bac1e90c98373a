//! The running game as the screen has seen it. An update is held back while its missile is in the air.

use std::sync::Arc;
use std::time::Duration;

use crate::live::{Intent, LeaveOutcome, LiveGame, Snapshot, Update};
use crate::session::{ExitReason, Moment};

pub(super) struct Feed {
    game: LiveGame,
    shown: Arc<Snapshot>,
    /// An update that has been saved, and the running time at which it comes on view.
    held: Option<(Update, Duration)>,
    is_paused: bool,
}

impl Feed {
    pub(super) fn new(game: LiveGame) -> Self {
        Self { shown: game.latest().clone(), game, held: None, is_paused: false }
    }

    /// The game as it is on view.
    pub(super) fn shown(&self) -> &Snapshot {
        &self.shown
    }

    pub(super) fn send(&mut self, intent: Intent, now: Moment) {
        self.game.send(intent, now);
    }

    /// Whether something has been asked for, or has happened, that is not on view yet.
    pub(super) fn is_behind(&self) -> bool {
        self.game.is_busy() || self.held.is_some()
    }

    pub(super) fn landing_time(&self) -> Option<Duration> {
        self.held.as_ref().map(|(_, landing)| *landing)
    }

    /// Puts the next update on view, if there is one and its time has come. `hold` is asked how long each new one
    /// should wait.
    pub(super) fn next(
        &mut self,
        now: Duration,
        skips: bool,
        hold: impl FnOnce(&Snapshot, &Update) -> Duration,
    ) -> Option<Update> {
        if self.held.is_none() {
            let update = self.game.next_update()?;
            let landing = if skips { now } else { now + hold(&self.shown, &update) };
            self.held = Some((update, landing));
        }
        let (update, _) = self.held.take_if(|(_, landing)| skips || *landing <= now)?;
        self.shown = update.snapshot.clone();
        Some(update)
    }

    pub(super) fn set_paused(&mut self, is_paused: bool, now: Moment) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            self.send(if is_paused { Intent::Pause } else { Intent::Unpause }, now);
        }
    }

    /// Saves the time played, and waits for that.
    pub(super) fn save_clock(&mut self, now: Moment) {
        self.set_paused(true, now);
        self.game.wait();
    }

    pub(super) fn leave(&self, reason: ExitReason, now: Moment) -> LeaveOutcome {
        self.game.leave(reason, now)
    }

    #[cfg(test)]
    pub(super) fn wait(&self) {
        self.game.wait();
    }
}
