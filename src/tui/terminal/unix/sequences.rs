//! What a whole escape sequence means.

use ratatui::layout::Position;

use crate::tui::terminal::{Direction, Input, Key};

/// The sequence `ESC [`, `parameters`, `last`. Shift, Alt and Ctrl make no difference to a key.
pub(super) fn control_sequence(parameters: &[u8], last: u8) -> Option<Input> {
    match (parameters, last) {
        ([b'<', report @ ..], b'M' | b'm') => {
            let [button, column, row] = numbers(report)?[..] else { return None };
            mouse(button, column, row, last == b'm')
        }
        (_, b'~') => numbered_key(*numbers(parameters)?.first()?).map(Input::Key),
        ([] | [b'1', b';', ..], _) => lettered_key(last).map(Input::Key),
        _ => None,
    }
}

/// The three bytes after `ESC [ M`, from a terminal that knows only the oldest form of mouse report.
pub(super) fn old_mouse_report(report: [u8; 3]) -> Option<Input> {
    let [button, column, row] = report.map(|byte| u16::from(byte.saturating_sub(b' ')));
    // It does not say which button came up.
    if button == 3 { mouse(0, column, row, true) } else { mouse(button, column, row, false) }
}

/// The key whose sequence ends in `letter`.
pub(super) fn lettered_key(letter: u8) -> Option<Key> {
    match letter {
        b'A' => Some(Key::Arrow(Direction::Up)),
        b'B' => Some(Key::Arrow(Direction::Down)),
        b'C' => Some(Key::Arrow(Direction::Right)),
        b'D' => Some(Key::Arrow(Direction::Left)),
        b'F' => Some(Key::End),
        b'H' => Some(Key::Home),
        b'M' => Some(Key::Enter),
        b'P' => Some(Key::F1),
        b'Z' => Some(Key::BackTab),
        _ => None,
    }
}

fn numbered_key(number: u16) -> Option<Key> {
    match number {
        1 | 7 => Some(Key::Home),
        3 => Some(Key::Delete),
        4 | 8 => Some(Key::End),
        5 => Some(Key::PageUp),
        6 => Some(Key::PageDown),
        11 => Some(Key::F1),
        _ => None,
    }
}

fn mouse(button: u16, column: u16, row: u16, is_release: bool) -> Option<Input> {
    const SHIFT_ALT_CTRL: u16 = 4 | 8 | 16;
    let at = Position::new(column.checked_sub(1)?, row.checked_sub(1)?);
    match (button & !SHIFT_ALT_CTRL, is_release) {
        (0, false) => Some(Input::Click(at)),
        (0, true) => Some(Input::Release(at)),
        (2, false) => Some(Input::RightClick(at)),
        (32, false) => Some(Input::Drag(at)),
        (33..=35, _) => Some(Input::Hover(at)),
        (64, false) => Some(Input::Wheel(Direction::Up)),
        (65, false) => Some(Input::Wheel(Direction::Down)),
        _ => None,
    }
}

fn numbers(parameters: &[u8]) -> Option<Vec<u16>> {
    str::from_utf8(parameters).ok()?.split(';').map(|number| number.parse().ok()).collect()
}
