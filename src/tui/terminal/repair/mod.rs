//! The step from crossterm's events to inputs, which repairs those that arrive wrongly. It reads no clock.

mod escape;
mod mouse;
mod sequence;

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use self::escape::EscapeJoiner;
use self::mouse::MouseFilter;
use super::{Input, events};

/// A line feed, as crossterm reports it.
const LINE_FEED: Event = Event::Key(KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL));
/// The longest pause between the CR and the LF of one Enter.
const LINE_FEED_GAP: Duration = Duration::from_millis(250);

/// Turns events, and the pauses between them, into what the player meant.
#[derive(Debug, Default)]
pub(super) struct Repair {
    /// The sum of all pauses so far.
    now: Duration,
    escape: EscapeJoiner,
    mouse: MouseFilter,
    /// When the last event came, if it was Enter.
    entered_at: Option<Duration>,
}

impl Repair {
    /// How long to wait for an event before calling [`Self::step`] without one. `None` means for ever.
    pub(super) fn timeout(&self) -> Option<Duration> {
        self.escape.deadline().map(|deadline| deadline.saturating_sub(self.now))
    }

    /// Returns the inputs that result from a pause and the event that ended it, if one did. The pause is zero if the
    /// event was already waiting.
    pub(super) fn step(&mut self, pause: Duration, event: Option<Event>) -> Vec<Input> {
        self.now += pause;
        let mut whole = Vec::from_iter(self.escape.expire(self.now));
        match event {
            // A resize can come in the middle of a sequence, and the Windows console has no sequences.
            Some(event) if cfg!(windows) || matches!(event, Event::Resize(..)) => whole.push(event),
            Some(event) => whole.extend(self.escape.receive(event, self.now)),
            None => {}
        }
        whole.into_iter().flat_map(|event| self.interpret(event)).collect()
    }

    fn interpret(&mut self, event: Event) -> Vec<Input> {
        let follows_enter = self.entered_at.take().is_some_and(|at| self.now - at < LINE_FEED_GAP);
        match event {
            _ if follows_enter && event == LINE_FEED => return Vec::new(),
            Event::Key(key) if key.code == KeyCode::Enter => self.entered_at = Some(self.now),
            Event::FocusGained => self.mouse.gain_focus(self.now),
            Event::FocusLost => self.mouse.lose_focus(),
            _ => {}
        }
        events::to_inputs(event).into_iter().filter_map(|input| self.mouse.filter(input, self.now)).collect()
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests;
