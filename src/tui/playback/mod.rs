//! The gap between a game and its picture, for the play screen and the replay.
//!
//! A game runs ahead of the screen, by a save and by a missile's flight. A [`Playback`] holds what is on view, what
//! is on its way and when that lands, and it paces the moves that come by themselves. It only reports the gap, as
//! a [`Pending`]: the app's [queue](super::app) decides what that means for a key.

mod live;
mod pacer;
mod replay;
mod tempo;

use std::sync::Arc;
use std::time::Duration;

use self::pacer::Pacer;
pub(super) use self::replay::Recording;
use self::tempo::ShotTiming;
use super::context::Context;
use super::screen::{Attention, Pending};
use super::widgets::battle::BoardsState;
use crate::engine::{Event, Shot, Side};
use crate::live::{Notice, Snapshot, Update};
use crate::session::{Moment, Session};

/// A game that a [`Playback`] can show: a running one, or a stored one.
pub(super) trait Source {
    /// The oldest update that has not been taken.
    fn next_update(&mut self) -> Option<Update>;

    /// Whether something has been asked for whose update has not been taken.
    fn is_busy(&self) -> bool;

    /// The kind of move that follows `shown` by itself, if one does.
    fn automatic_move(&self, shown: &Session) -> Option<MovePacing>;

    /// Asks for up to `count` automatic moves.
    fn request_moves(&mut self, count: usize, now: Moment);

    /// How long the next shot of `shooter` takes to land. `gap` is the whole time of an ordinary miss.
    fn shot_timing(before: &Session, shooter: Side, gap: Duration) -> ShotTiming;
}

/// A kind of move that no key makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MovePacing {
    /// One that shows nothing, and so is made at once.
    Unseen,
    /// One that stands between two of the player's own, and so is hurried by a key that waits.
    Reply,
    /// One that the player is there to watch.
    Watched,
}

/// An update that has been saved, but whose missile is still in the air.
struct Flight {
    update: Update,
    /// The running time at which it comes on view.
    lands_at: Duration,
}

/// A game as it is on view, with all that is on its way there.
pub(super) struct Playback<S> {
    source: S,
    shown: Arc<Snapshot>,
    flight: Option<Flight>,
    /// The greatest [`Pending`] of all that has been asked of the source since the view last caught up with it.
    requested: Pending,
    /// Whether the next advance leaves out every flight and pause.
    is_hurried: bool,
    /// The pause before the next automatic move, which depends on the last answer. `None` if motion is off or no shot
    /// has just landed.
    pause: Option<Duration>,
    pub pacer: Pacer,
    pub boards: BoardsState,
}

impl<S: Source> Playback<S> {
    fn new(source: S, shown: Arc<Snapshot>, context: &Context) -> Self {
        Self {
            source,
            shown,
            flight: None,
            requested: Pending::Nothing,
            is_hurried: false,
            pause: None,
            pacer: Pacer::new(context.settings.auto_fire_speed),
            boards: BoardsState::default(),
        }
    }

    /// The game as it is on view.
    pub(super) fn shown(&self) -> &Snapshot {
        &self.shown
    }

    /// Whether something has been asked for, or has happened, that is not on view yet.
    pub(super) fn is_behind(&self) -> bool {
        self.source.is_busy() || self.flight.is_some()
    }

    /// What is on its way to the screen.
    pub(super) fn pending(&self) -> Pending {
        if !self.is_behind() {
            Pending::Nothing
        } else if self.pacer.is_skipping() {
            Pending::Screen
        } else {
            self.requested.max(Pending::OtherMove)
        }
    }

    /// Whether the game on view goes on without a key.
    pub(super) fn has_automatic_move(&self) -> bool {
        self.source.automatic_move(&self.shown.session).is_some()
    }

    /// Makes the next advance land every missile, and ask for the computer's reply without its pause.
    pub(super) fn hurry(&mut self) {
        self.is_hurried = true;
    }

    /// Puts the next update on view if its time has come, and returns it. Call this until it returns `None`.
    ///
    /// If `auto_plays`, it also asks for each automatic move as it falls due.
    pub(super) fn advance(
        &mut self,
        context: &Context,
        attention: Attention,
        auto_plays: bool,
    ) -> Option<Update> {
        self.pacer.apply_setting(context.settings.auto_fire_speed);
        self.boards.animations.strike(context.now.running);
        self.boards.animations.expire(context.now.running);
        if attention != Attention::Full {
            self.pacer.restart_wait();
        }
        let mut landed = self.land(context);
        if landed.is_none() && auto_plays && attention == Attention::Full && !self.is_behind() {
            self.request_due_moves(context.now);
            landed = self.land(context);
        }
        if landed.is_none() {
            self.is_hurried = false;
        }
        landed
    }

    /// The running time at which a missile, an effect or the pace next changes the picture.
    pub(super) fn deadline(&self, now: Duration) -> Option<Duration> {
        let times = [
            self.flight.as_ref().map(|flight| flight.lands_at),
            self.pacer.remaining(now).map(|left| now + left),
            self.boards.animations.next_frame(now),
        ];
        times.into_iter().flatten().min()
    }

    /// Asks the source for the next automatic move if its time has come, or for all of them if they are skipped.
    fn request_due_moves(&mut self, now: Moment) {
        let Some(next) = self.source.automatic_move(&self.shown.session) else {
            self.pause = None;
            self.pacer.reset();
            return;
        };
        let count = match next {
            MovePacing::Unseen => {
                self.source.request_moves(1, now);
                return;
            }
            _ if self.pacer.is_skipping() => usize::MAX,
            MovePacing::Reply if self.is_hurried => usize::MAX,
            _ if self.pacer.is_due(now.running, self.pause.unwrap_or(self.pacer.gap())) => 1,
            _ => return,
        };
        self.source.request_moves(count, now);
        self.pause = None;
        self.pacer.count_move();
    }

    /// Launches the source's next update, unless one is in the air, and lands whichever is due.
    fn land(&mut self, context: &Context) -> Option<Update> {
        let now = context.now.running;
        let skips_flight = !context.settings.motion || self.is_hurried || self.pacer.is_skipping();
        if self.flight.is_none() {
            let update = self.source.next_update()?;
            let lands_at = if skips_flight { now } else { now + self.launch(&update, now) };
            self.flight = Some(Flight { update, lands_at });
        }
        let Flight { update, .. } = self.flight.take_if(|flight| skips_flight || flight.lands_at <= now)?;
        self.shown = update.snapshot.clone();
        if !self.is_behind() {
            self.requested = Pending::Nothing;
        }
        self.show_effects(&update, context);
        // A plane that has not been hurried flies on after its last bomb.
        if skips_flight {
            self.boards.animations.drop_missiles();
        }
        Some(update)
    }

    /// Starts the missiles of `update`, if it is a single volley, and returns the time until they land.
    fn launch(&mut self, update: &Update, now: Duration) -> Duration {
        let Some(volley @ &[(shooter, _), ..]) = lone_volley(update) else { return Duration::ZERO };
        let before = &self.shown.session;
        let timing = S::shot_timing(before, shooter, self.pacer.gap());
        timing.launch(volley, before, &mut self.boards.animations, now)
    }

    /// Starts the impacts of an update that has landed, and sets the pace for what follows it.
    fn show_effects(&mut self, update: &Update, context: &Context) {
        let struck = self.boards.animations.end_attack();
        if update.notices.contains(&Notice::NewGame) {
            self.boards = BoardsState::default();
            self.pause = None;
            self.pacer.paused = false;
            self.pacer.reset();
        }
        for event in &update.events {
            match *event {
                Event::Fired(shooter, shot) if context.settings.motion && !self.pacer.is_skipping() => {
                    self.pause = self.pause.max(Some(tempo::pause_after(shot, self.pacer.gap())));
                    if !struck.contains(shot.cell) {
                        self.boards.animations.add_impact(shooter.other(), shot, context.now.running);
                    }
                }
                Event::RoundOver(_) => self.pacer.reset(),
                _ => {}
            }
        }
    }
}

/// The shots of an update, if they are one volley.
fn lone_volley(update: &Update) -> Option<&[(Side, Shot)]> {
    let shots = update.events.iter().filter(|event| matches!(event, Event::Fired(..))).count();
    update.snapshot.session.game().volleys().next().filter(|volley| volley.len() == shots)
}
