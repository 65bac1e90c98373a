//! Mouse input that the player did not mean: a click that only raises the window, and a wheel's extra steps.

use std::time::Duration;

use crate::tui::input::{Direction, Input};

/// How long after the window gains the focus a click may be the one that gave it.
const FOCUS_CLICK: Duration = Duration::from_millis(250);
/// Steps of the wheel that are closer together than this come from one notch.
const ONE_NOTCH: Duration = Duration::from_millis(15);

/// Turns a click that raises the window into a hover, and each notch of the wheel into one step.
#[derive(Debug, Default)]
pub(super) struct MouseFilter {
    /// The time until which the next click only raises the window.
    raising_until: Duration,
    /// Whether the last click only raised the window.
    is_raising: bool,
    /// The last step of the wheel that was passed on, and when.
    last_step: Option<(Direction, Duration)>,
}

impl MouseFilter {
    pub(super) fn gain_focus(&mut self, now: Duration) {
        self.raising_until = now + FOCUS_CLICK;
    }

    /// Notes that the focus has gone, in case the click that brings it back is reported before it.
    pub(super) fn lose_focus(&mut self) {
        self.raising_until = Duration::MAX;
    }

    /// Returns what `input` was meant as, if anything.
    pub(super) fn filter(&mut self, input: Input, now: Duration) -> Option<Input> {
        match input {
            Input::Click(at) | Input::RightClick(at) => {
                self.is_raising = now < self.raising_until;
                self.raising_until = Duration::ZERO;
                Some(if self.is_raising { Input::Hover(at) } else { input })
            }
            Input::Drag(at) if self.is_raising => Some(Input::Hover(at)),
            Input::Release(_) if self.is_raising => None,
            Input::Wheel(direction) => {
                if self.last_step.is_some_and(|(last, at)| last == direction && now - at < ONE_NOTCH) {
                    return None;
                }
                self.last_step = Some((direction, now));
                Some(input)
            }
            _ => Some(input),
        }
    }
}
