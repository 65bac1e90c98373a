//! Splits the terminal's bytes into keys, escape sequences and pastes.
//!
//! crossterm's reader loses an Esc that is joined to the next key, and Ctrl-C inside an unfinished sequence.
//! Parsers of a terminal's output, such as vte, take Esc and a letter for a sequence too.

use std::mem;
use std::time::Duration;

use super::sequences;
use crate::tui::terminal::{Input, Key};

const CTRL_C: u8 = 0x03;
const BELL: u8 = 0x07;
const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// Too short to notice, and shorter than the gap between a held key's repeats.
const KEY_WAIT: Duration = Duration::from_millis(20);
const SEQUENCE_WAIT: Duration = Duration::from_millis(500);
const PASTE_WAIT: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub(super) struct InputDecoder {
    /// The start of a character, a sequence or a paste.
    unfinished: Vec<u8>,
    /// The last byte was taken for the Esc key, because nothing followed it in time.
    esc_timed_out: bool,
    decoded: Vec<Input>,
}

impl InputDecoder {
    pub(super) fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        // Nobody types these at one stroke: a slow line has split a sequence.
        if mem::take(&mut self.esc_timed_out) && matches!(bytes, [b'[', _, ..] | [b'O', b'A'..=b'S', ..]) {
            self.unfinished.push(ESC);
        }
        for &byte in bytes {
            self.push(byte);
        }
        mem::take(&mut self.decoded)
    }

    /// How long a silence may last before [`Self::time_out`] is due. With nothing unfinished, for ever.
    pub(super) fn patience(&self) -> Option<Duration> {
        match self.unfinished[..] {
            [] => None,
            [ESC] | [ESC, b'O'] | [.., CTRL_C] => Some(KEY_WAIT),
            _ if self.is_in_paste() => Some(PASTE_WAIT),
            _ => Some(SEQUENCE_WAIT),
        }
    }

    /// Stops waiting for the rest of what is unfinished.
    pub(super) fn time_out(&mut self) -> Vec<Input> {
        self.esc_timed_out = self.unfinished == [ESC];
        self.abandon();
        mem::take(&mut self.decoded)
    }

    fn is_in_paste(&self) -> bool {
        self.unfinished.starts_with(PASTE_START)
    }

    fn push(&mut self, byte: u8) {
        if self.is_in_paste() {
            self.unfinished.push(byte);
            if let Some(text) = self.unfinished[PASTE_START.len()..].strip_suffix(PASTE_END) {
                self.finish(Some(paste(text)));
            }
            return;
        }
        match (&self.unfinished[..], byte) {
            ([], ESC) | ([ESC], b'[' | b']' | b'O') => self.unfinished.push(byte),
            ([], _) | ([0x80..=0xff, ..], 0x80..=0xbf) => self.push_text(byte),
            ([ESC, b'O'], b'A'..=b'Z' | b'a'..=b'd') => {
                self.finish(sequences::lettered_key(byte).map(Input::Key))
            }
            // An answer to some earlier program's question, such as the background's colour.
            ([ESC, b']', ..], BELL) | ([ESC, b']', .., ESC], b'\\') => self.finish(None),
            ([ESC, b']', ..], ESC | b' '..=b'~') => self.unfinished.push(byte),
            // The Linux console's F1 to F5.
            ([ESC, b'[', b'['], b'A'..=b'E') => self.finish((byte == b'A').then_some(Input::Key(Key::F1))),
            (&[ESC, b'[', b'M', button, column], b' '..) => {
                self.finish(sequences::old_mouse_report([button, column, byte]));
            }
            // A column past the last that such a report can name is a zero.
            ([ESC, b'[', b'M'] | [ESC, b'[', b'M', _], 0 | b' '..)
            | ([ESC, b'['], b'[' | b'M')
            | ([ESC, b'[', ..], b'0'..=b'?')
            | (b"\x1b[200", b'~') => self.unfinished.push(byte),
            ([ESC, b'[', parameters @ ..], b'!'..=b'~') => {
                self.finish(sequences::control_sequence(parameters, byte));
            }
            _ => {
                self.abandon();
                self.push(byte);
            }
        }
    }

    fn push_text(&mut self, byte: u8) {
        self.unfinished.push(byte);
        match str::from_utf8(&self.unfinished) {
            Ok(text) => self.finish(text.chars().next().and_then(Input::from_char)),
            Err(error) if error.error_len().is_some() => self.finish(None),
            Err(_) => {}
        }
    }

    fn finish(&mut self, input: Option<Input>) {
        self.unfinished = Vec::new();
        self.decoded.extend(input);
    }

    /// Keeps what the player can have meant by something that will not be finished.
    fn abandon(&mut self) {
        let unfinished = mem::take(&mut self.unfinished);
        match (&unfinished[..], unfinished.strip_prefix(PASTE_START)) {
            // Only now is it clear that Ctrl-C was pressed, and not pasted.
            (_, Some(text)) if text.contains(&CTRL_C) => self.decoded.push(Input::Interrupt),
            (_, Some(text)) => self.decoded.push(paste(text)),
            ([ESC], _) => self.decoded.push(Input::Key(Key::Esc)),
            (&[ESC, typed], _) => self.decoded.extend([Key::Esc, Key::Char(typed.into())].map(Input::Key)),
            _ => {}
        }
    }
}

fn paste(text: &[u8]) -> Input {
    Input::Paste(String::from_utf8_lossy(text).into_owned())
}
