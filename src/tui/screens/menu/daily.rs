//! The main menu's row for today's challenge.

use std::time::Duration;

use crate::narration::daily::{left_open, progress};
use crate::session::Moment;
use crate::session::daily::Daily;
use crate::system;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::route::Route;

/// How today's challenge stands. This reads one file at most.
pub(super) fn state(context: &Context) -> String {
    match context.storage.dailies().counted_attempt(system::local_date(context.now)) {
        Ok(attempt) => progress(attempt.as_ref()),
        Err(_) => "Today's game cannot be read".into(),
    }
}

/// Starts or resumes today's challenge.
pub(super) fn open(context: &Context) -> Effects {
    let daily = Daily::of_today(system::local_date(context.now));
    match context.storage.dailies().open(daily, context.now) {
        Ok(claimed) => {
            let reminder = context.storage.dailies().left_open_before(daily.date).map(left_open);
            Effects::from(Effect::Replace(Route::Resume(Box::new(claimed)))).and(reminder.map(Effect::Notify))
        }
        Err(error) => Effects::notify(error),
    }
}

/// The running time at which the player's next day begins.
pub(super) fn next_day(now: Moment) -> Option<Duration> {
    Some(now.running + system::time_until_day_after(system::local_date(now), now)?)
}
