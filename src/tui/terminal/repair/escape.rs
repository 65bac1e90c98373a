//! Puts together the escape sequences that crossterm has taken for Esc and some typed characters.
//!
//! It does so when a sequence's first byte comes alone, as on a slow link, and when a real Esc comes joined
//! to a sequence, as under tmux and GNU screen. The events are the same, but in the second case the rest is
//! already waiting.

use std::mem;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::sequence;

const ESC: Event = Event::Key(KeyEvent::new(KeyCode::Esc, KeyModifiers::NONE));
const CAPITAL_O: Event = Event::Key(KeyEvent::new(KeyCode::Char('O'), KeyModifiers::SHIFT));
const CTRL_C: char = '\x03';

/// How long Esc is held back, in case it is the start of a sequence.
const ESC_WAIT: Duration = Duration::from_millis(40);
/// How long after Esc the rest of a sequence is still recognised.
const LATE_REST: Duration = Duration::from_secs(1);
/// The shortest wait, which only an event that is already waiting can beat.
const NO_WAIT: Duration = Duration::from_nanos(1);
/// The silence that ends a paste. crossterm drops the closing mark of a paste whose start it has missed.
const PASTE_WAIT: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
enum State {
    #[default]
    Idle,
    /// Esc has come, and is held back.
    PendingEsc,
    /// Esc has been passed on, but may yet have been the start of a sequence.
    SentEsc,
    /// `O` has followed such an Esc. It is a row's letter unless more came with it.
    PendingO,
    /// The characters after Esc of a sequence that is not complete.
    Sequence(String),
    /// The text so far of a bracketed paste.
    Paste(String),
}

/// Joins Esc and the characters after it into the event that they stand for.
#[derive(Debug, Default)]
pub(super) struct EscapeJoiner {
    state: State,
    last_event_at: Duration,
}

impl EscapeJoiner {
    /// The time at which what is held back must be passed on.
    pub(super) fn deadline(&self) -> Option<Duration> {
        let wait = match self.state {
            State::PendingEsc => ESC_WAIT,
            State::PendingO => NO_WAIT,
            State::Paste(_) => PASTE_WAIT,
            State::Idle | State::SentEsc | State::Sequence(_) => return None,
        };
        Some(self.last_event_at + wait)
    }

    /// Returns what is held back, if its deadline has come.
    pub(super) fn expire(&mut self, now: Duration) -> Option<Event> {
        if now < self.deadline()? {
            return None;
        }
        match mem::take(&mut self.state) {
            State::PendingEsc => {
                self.state = State::SentEsc;
                Some(ESC)
            }
            State::PendingO => Some(CAPITAL_O),
            State::Paste(text) => Some(Event::Paste(text)),
            State::Idle | State::SentEsc | State::Sequence(_) => None,
        }
    }

    /// Takes an event, and returns those that are now complete.
    pub(super) fn receive(&mut self, event: Event, now: Duration) -> Vec<Event> {
        let pause = now - self.last_event_at;
        self.last_event_at = now;
        match (mem::take(&mut self.state), character(&event)) {
            (State::PendingEsc, Some(first @ ('[' | 'O'))) => {
                self.state = State::Sequence(first.into());
                // With no pause, a real Esc came joined to the sequence.
                if pause.is_zero() { vec![ESC] } else { Vec::new() }
            }
            (State::PendingEsc, _) => [ESC].into_iter().chain(self.start(event)).collect(),
            (State::SentEsc, Some('[')) if pause < LATE_REST => {
                self.state = State::Sequence("[".into());
                Vec::new()
            }
            (State::SentEsc, Some('O')) if pause < LATE_REST => {
                self.state = State::PendingO;
                Vec::new()
            }
            (State::PendingO, Some(next)) if next.is_ascii_alphabetic() => {
                self.extend_sequence("O".into(), next)
            }
            (State::PendingO, _) => [CAPITAL_O].into_iter().chain(self.start(event)).collect(),
            // DEL can be a coordinate in a mouse report. Any other control key cuts a sequence short, and acts.
            (State::Sequence(text), Some(next @ ' '..)) => self.extend_sequence(text, next),
            (State::Paste(text), next) if next != Some(CTRL_C) => self.extend_paste(text, next),
            _ => Vec::from_iter(self.start(event)),
        }
    }

    /// Passes on an event that continues nothing, unless it is Esc.
    fn start(&mut self, event: Event) -> Option<Event> {
        if event == ESC {
            self.state = State::PendingEsc;
            return None;
        }
        Some(event)
    }

    fn extend_sequence(&mut self, mut text: String, next: char) -> Vec<Event> {
        text.push(next);
        if text == sequence::PASTE_START {
            self.state = State::Paste(String::new());
        } else if sequence::is_complete(&text) {
            return Vec::from_iter(sequence::decode(&text));
        } else {
            self.state = State::Sequence(text);
        }
        Vec::new()
    }

    fn extend_paste(&mut self, mut text: String, next: Option<char>) -> Vec<Event> {
        text.extend(next);
        if let Some(pasted) = text.strip_suffix(sequence::PASTE_END) {
            return vec![Event::Paste(pasted.into())];
        }
        self.state = State::Paste(text);
        Vec::new()
    }
}

/// The character that crossterm read to make `event`, if it read only one.
fn character(event: &Event) -> Option<char> {
    let key = event.as_key_event().filter(|key| !key.modifiers.contains(KeyModifiers::ALT))?;
    let has_ctrl = key.modifiers.contains(KeyModifiers::CONTROL);
    match key.code {
        KeyCode::Char(letter) if has_ctrl => Some(char::from(letter as u8 & 0x1f)),
        KeyCode::Char(character) => Some(character),
        KeyCode::Enter => Some('\r'),
        KeyCode::Tab => Some('\t'),
        KeyCode::Backspace => Some('\x7f'),
        KeyCode::Esc => Some('\x1b'),
        _ => None,
    }
}
