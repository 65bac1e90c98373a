//! The playback of a stored game.

use std::sync::Arc;
use std::time::Duration;

use super::tempo::ShotTiming;
use super::{MovePacing, Playback, Source};
use crate::analysis::Replay;
use crate::engine::Side;
use crate::live::{Snapshot, Update};
use crate::session::{Moment, Session};
use crate::tui::context::Context;

/// A stored game, which gives its moves as a running one would.
pub(in crate::tui) struct Recording {
    replay: Replay,
    /// The moves that have been asked for, and not yet taken.
    next: Option<Update>,
}

impl Recording {
    fn snapshot(&self) -> Arc<Snapshot> {
        Arc::new(Snapshot::stored(self.replay.shown().clone()))
    }
}

impl Source for Recording {
    fn next_update(&mut self) -> Option<Update> {
        self.next.take()
    }

    fn is_busy(&self) -> bool {
        self.next.is_some()
    }

    fn automatic_move(&self, shown: &Session) -> Option<MovePacing> {
        (self.replay.position_of(shown) < self.replay.last_position()).then_some(MovePacing::Watched)
    }

    fn request_moves(&mut self, count: usize, _: Moment) {
        let before = self.replay.shown().game().checkpoint();
        self.replay.go_to(self.replay.position().saturating_add(count));
        let events = self.replay.shown().game().events_since(before);
        self.next = Some(Update::unasked(self.snapshot(), events));
    }

    fn shot_timing(before: &Session, shooter: Side, gap: Duration) -> ShotTiming {
        ShotTiming::watched(before, shooter, gap)
    }
}

impl Playback<Recording> {
    pub(in crate::tui) fn stored(replay: Replay, context: &Context) -> Self {
        let recording = Recording { replay, next: None };
        let shown = recording.snapshot();
        Self::new(recording, shown, context)
    }

    pub(in crate::tui) fn replay(&self) -> &Replay {
        &self.source.replay
    }

    /// How many moves of the battle are on view.
    pub(in crate::tui) fn position(&self) -> usize {
        self.replay().position_of(&self.shown.session)
    }

    /// Shows the game at `position` at once, and pauses there.
    pub(in crate::tui) fn jump(&mut self, position: usize) {
        self.source.replay.go_to(position);
        self.shown = self.source.snapshot();
        self.flight = None;
        self.pause = None;
        self.pacer.reset();
        self.pacer.paused = true;
        self.boards.animations.drop_missiles();
    }

    /// Makes the next advance show one more move, with its impact but without its flight, and pauses there.
    pub(in crate::tui) fn step(&mut self, now: Moment) {
        self.jump(self.position());
        self.source.request_moves(1, now);
        self.hurry();
    }
}
