//! Keeps the key that ended one step from carrying out an irreversible next one.
//!
//! A terminal does not say when a key is let go. So presses of one key count as a single long press until
//! another key comes, or a silence longer than any keyboard waits before it starts to repeat.

use std::time::Duration;

use super::terminal::Input;

/// X11 waits longest before repeating: 660 ms.
const SILENCE: Duration = Duration::from_millis(750);

#[derive(Debug, Default)]
pub(super) struct HeldKeyGuard {
    last: Option<(Input, Duration)>,
    /// Whether the long press that is going on has ended a step.
    is_spent: bool,
    /// Until then every key counts as spent.
    blocked_until: Duration,
    /// Until then the player is told why a key did nothing.
    explained_until: Option<Duration>,
}

impl HeldKeyGuard {
    /// Notes an input as it arrives, and says whether it is a fresh press.
    pub(super) fn hear(&mut self, input: &Input, now: Duration) -> bool {
        if !matches!(input, Input::Key(_) | Input::Click(_) | Input::Paste(_)) {
            return false;
        }
        let before = self.last.replace((input.clone(), now));
        !before.is_some_and(|(last, at)| last == *input && now < at + SILENCE)
    }

    /// A fresh press is about to be handled.
    pub(super) fn begin_press(&mut self) {
        (self.is_spent, self.explained_until) = (false, None);
    }

    pub(super) fn end_step(&mut self) {
        self.is_spent = true;
    }

    pub(super) fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// For a step that has ended while the player may be typing on for it.
    pub(super) fn interrupt_step(&mut self, now: Duration) {
        self.blocked_until = now + SILENCE;
    }

    /// Whether the key being handled may do something that cannot be taken back.
    pub(super) fn permit(&mut self, now: Duration) -> bool {
        let is_refused = self.is_spent || now < self.blocked_until;
        if is_refused {
            self.explained_until = Some(now + SILENCE);
        }
        !is_refused
    }

    /// While a refused key needs explaining, the time at which it no longer will.
    pub(super) fn refusal_ends(&self, now: Duration) -> Option<Duration> {
        self.explained_until.filter(|&until| now < until)
    }
}
