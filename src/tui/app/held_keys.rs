//! Keeps the key that ended one step from carrying out an irreversible next one.
//!
//! A step ends when, for example, the screen changes, a popup closes or a result comes on view. The key that ended
//! it is then "spent": it may still be down, so its repeats must not count as new presses.
//!
//! A terminal does not say when a key is let go, so a held key is known only by its rhythm: one press, a
//! delay of up to 660 ms, and then repeats that come faster than a person taps.

use std::time::Duration;

use crate::tui::terminal::Input;

/// How long a key is refused after it ends a step. It outlasts the longest delay before a key repeats.
pub(super) const GUARD_TIME: Duration = Duration::from_millis(700);
/// Presses of one key that are closer together than this are the repeats of a held key.
const FASTEST_TAP: Duration = Duration::from_millis(150);

/// When a key, a click or a paste arrived, and how soon after an identical one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Press {
    pub at: Duration,
    /// The time since the press before, if that was of the same key.
    gap: Option<Duration>,
}

impl Press {
    /// Whether the press before was of the same key, and less than `time` earlier.
    fn is_within(self, time: Duration) -> bool {
        self.gap.is_some_and(|gap| gap < time)
    }

    fn is_repeat(self) -> bool {
        self.is_within(FASTEST_TAP)
    }
}

/// Whether a press may do something that cannot be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Permission {
    Allow,
    Refuse,
    /// Not known yet: it is a tap or a held key's first repeat. A second repeat would come by the time given.
    Wait(Duration),
}

/// The record of recent presses, which tells a held key from a new press.
#[derive(Debug, Default)]
pub(super) struct HeldKeyGuard {
    /// The input that arrived last, and when.
    last: Option<(Input, Duration)>,
    /// The press that is being handled. It may have waited in the queue.
    current: Press,
    /// Whether the key of `current` may have been down ever since it ended a step, or was refused.
    is_spent: bool,
    /// The time until which a spent key is refused.
    spent_until: Duration,
    /// The time until which the player is told why a key did nothing.
    explained_until: Duration,
}

impl HeldKeyGuard {
    /// Times an input as it arrives. A movement of the mouse is no press.
    pub(super) fn time_press(&mut self, input: &Input, now: Duration) -> Option<Press> {
        if !matches!(input, Input::Key(_) | Input::Click(_) | Input::Paste(_)) {
            return None;
        }
        let before = self.last.replace((input.clone(), now)).filter(|(last, _)| last == input);
        Some(Press { at: now, gap: before.map(|(_, at)| now.saturating_sub(at)) })
    }

    /// Notes that `press` is about to be handled.
    pub(super) fn begin(&mut self, press: Press) {
        self.current = press;
        if !press.is_within(GUARD_TIME) {
            self.is_spent = false;
            self.explained_until = Duration::ZERO;
        }
    }

    /// Notes that the press has ended a step, so that its key is refused for a while.
    pub(super) fn end_step(&mut self, now: Duration) {
        self.is_spent = true;
        self.spent_until = now + GUARD_TIME;
    }

    /// The press that is being handled.
    pub(super) fn current(&self) -> Press {
        self.current
    }

    /// Notes that the press did nothing. Its key may be held, and the player is told so.
    pub(super) fn refuse(&mut self, now: Duration) {
        self.is_spent = true;
        self.explained_until = now + GUARD_TIME;
    }

    /// Judges the press that is being handled. `next` is the one after it, if that has arrived.
    pub(super) fn judge(&mut self, next: Option<Press>, now: Duration) -> Permission {
        let at = self.current.at;
        let is_repeating = self.current.is_repeat() || next.is_some_and(Press::is_repeat);
        if self.is_spent && (at < self.spent_until || is_repeating) {
            self.refuse(now);
            Permission::Refuse
        } else if self.is_spent && next.is_none() && now < at + FASTEST_TAP {
            Permission::Wait(at + FASTEST_TAP)
        } else {
            self.explained_until = Duration::ZERO;
            Permission::Allow
        }
    }

    /// The time at which the message about a refused key goes away. `None` if no such message is due.
    pub(super) fn refusal_ends(&self, now: Duration) -> Option<Duration> {
        Some(self.explained_until).filter(|&until| now < until)
    }
}
