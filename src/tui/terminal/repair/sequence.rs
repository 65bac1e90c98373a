//! A parser for the escape sequences that the game has a use for, as crossterm's own is private. Each is given
//! without its first byte.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

pub(super) const PASTE_START: &str = "[200~";
/// The closing mark of a paste, with its first byte.
pub(super) const PASTE_END: &str = "\x1b[201~";

/// The bits of a mouse report that stand for Shift, Alt and Ctrl.
const MOUSE_MODIFIERS: u16 = 0b1_1100;

/// Whether `text`, which starts with `[` or `O` and has more after it, is a whole sequence.
pub(super) fn is_complete(text: &str) -> bool {
    match text.strip_prefix("[M") {
        // The oldest form of mouse report has three more characters, of any kind.
        Some(report) => report.chars().count() == 3,
        // The Linux console's F1 is `[[A`.
        None => text != "[[" && text.ends_with(|last| matches!(last, '@'..='~')),
    }
}

/// The event that a whole sequence stands for, if the game has a use for it.
pub(super) fn decode(text: &str) -> Option<Event> {
    match text {
        "[I" => Some(Event::FocusGained),
        "[O" => Some(Event::FocusLost),
        "[[A" => Some(Event::Key(KeyCode::F(1).into())),
        // Ctrl-C in kitty's key mode.
        "[99;5u" => Some(Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL))),
        _ => match text.strip_prefix("[<") {
            Some(report) => decode_mouse(report).map(Event::Mouse),
            None => decode_key(&text[1..]).map(|code| Event::Key(code.into())),
        },
    }
}

/// Reads a key such as `B`, `1;5B` or `3~`. The game ignores the modifiers after the semicolon.
fn decode_key(text: &str) -> Option<KeyCode> {
    let (parameters, last) = text.split_at_checked(text.len() - 1)?;
    let number = parameters.split(';').next()?;
    Some(match (number, last) {
        ("" | "1", "A") => KeyCode::Up,
        ("" | "1", "B") => KeyCode::Down,
        ("" | "1", "C") => KeyCode::Right,
        ("" | "1", "D") => KeyCode::Left,
        ("" | "1", "H") | ("1" | "7", "~") => KeyCode::Home,
        ("" | "1", "F") | ("4" | "8", "~") => KeyCode::End,
        ("" | "1", "P") | ("11", "~") => KeyCode::F(1),
        ("", "Z") => KeyCode::BackTab,
        ("3", "~") => KeyCode::Delete,
        ("5", "~") => KeyCode::PageUp,
        ("6", "~") => KeyCode::PageDown,
        _ => return None,
    })
}

/// Reads an SGR mouse report: `BUTTON;COLUMN;ROW`, and then `M`, or `m` for a release.
fn decode_mouse(report: &str) -> Option<MouseEvent> {
    let mut fields = report.strip_suffix(['M', 'm'])?.split(';');
    let mut next_number = || fields.next()?.parse::<u16>().ok();
    let is_release = report.ends_with('m');
    let kind = match next_number()? & !MOUSE_MODIFIERS {
        0 if is_release => MouseEventKind::Up(MouseButton::Left),
        _ if is_release => return None,
        0 => MouseEventKind::Down(MouseButton::Left),
        2 => MouseEventKind::Down(MouseButton::Right),
        32 => MouseEventKind::Drag(MouseButton::Left),
        33..=35 => MouseEventKind::Moved,
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let column = next_number()?.checked_sub(1)?;
    let row = next_number()?.checked_sub(1)?;
    Some(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
}
