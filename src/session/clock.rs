//! The game clock, which is told the time and never reads it.

use std::time::Duration;

/// A reading of the outside world's clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moment {
    /// How long the program has run, not counting time spent suspended.
    pub running: Duration,
    pub unix_ms: u64,
}

/// A stopwatch for the time spent on a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    /// The time counted up to the last stop.
    accumulated: Duration,
    /// The [`Moment::running`] at which it was started. `None` while it is stopped.
    running_since: Option<Duration>,
}

/// The smallest step that the clock shows: a tenth of a minute.
const TICK: Duration = Duration::from_secs(6);

impl Clock {
    pub(super) fn stopped_at(elapsed: Duration) -> Self {
        Self { accumulated: elapsed, running_since: None }
    }

    pub(super) fn run(&mut self, now: Moment) {
        self.running_since.get_or_insert(now.running);
    }

    pub(super) fn stop(&mut self, now: Moment) {
        *self = Self::stopped_at(self.elapsed(now));
    }

    pub(crate) fn elapsed(self, now: Moment) -> Duration {
        match self.running_since {
            Some(since) => self.accumulated.saturating_add(now.running.saturating_sub(since)),
            None => self.accumulated,
        }
    }

    /// The running time at which [`minutes`] next shows something else, unless the clock is stopped.
    pub(crate) fn next_tick(self, now: Moment) -> Option<Duration> {
        let into_tick = Duration::from_nanos((self.elapsed(now).as_nanos() % TICK.as_nanos()) as u64);
        self.running_since.map(|_| now.running + TICK - into_tick)
    }
}

/// Formats a time in minutes, as in `1.5`.
pub(crate) fn minutes(elapsed: Duration) -> String {
    let tenths = elapsed.as_secs() / TICK.as_secs();
    format!("{}.{}", tenths / 10, tenths % 10)
}
