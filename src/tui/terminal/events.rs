//! What crossterm's events mean.

use std::iter;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::{Direction, Input, Key};

/// The inputs that `event` stands for. Most events stand for one.
pub(super) fn to_inputs(event: Event) -> Vec<Input> {
    match event {
        // Windows reports releases too.
        Event::Key(key) if key.kind == KeyEventKind::Release => Vec::new(),
        Event::Key(key) if follows_esc(key) => {
            let alone = KeyEvent::new(key.code, key.modifiers - KeyModifiers::ALT);
            iter::once(Input::Key(Key::Esc)).chain(from_key(alone)).collect()
        }
        Event::Key(key) => Vec::from_iter(from_key(key)),
        Event::Mouse(mouse) => Vec::from_iter(from_mouse(mouse)),
        Event::Paste(text) => vec![Input::Paste(text)],
        Event::Resize(..) => vec![Input::Repaint],
        Event::FocusGained | Event::FocusLost => Vec::new(),
    }
}

/// Whether `key` is really Esc and another key. tmux and GNU screen hold Esc back, which joins it to the next
/// key, and crossterm reads the pair as that key with Alt.
fn follows_esc(key: KeyEvent) -> bool {
    let is_character =
        matches!(key.code, KeyCode::Char(_) | KeyCode::Enter | KeyCode::Tab | KeyCode::Backspace);
    cfg!(unix) && is_character && key.modifiers.contains(KeyModifiers::ALT)
}

fn from_mouse(mouse: MouseEvent) -> Option<Input> {
    let at = Position::new(mouse.column, mouse.row);
    match mouse.kind {
        MouseEventKind::Drag(MouseButton::Left) => Some(Input::Drag(at)),
        MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(Input::Hover(at)),
        MouseEventKind::Down(MouseButton::Left) => Some(Input::Click(at)),
        MouseEventKind::Up(MouseButton::Left) => Some(Input::Release(at)),
        MouseEventKind::Down(MouseButton::Right) => Some(Input::RightClick(at)),
        MouseEventKind::ScrollUp => Some(Input::Wheel(Direction::Up)),
        MouseEventKind::ScrollDown => Some(Input::Wheel(Direction::Down)),
        _ => None,
    }
}

fn from_key(event: KeyEvent) -> Option<Input> {
    // Both together are how Windows reports AltGr, which types ordinary characters.
    let modifiers = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    let key = match event.code {
        KeyCode::Char(letter @ ('a'..='z' | 'A'..='Z')) if modifiers == KeyModifiers::CONTROL => {
            return Input::from_char(char::from(letter as u8 & 0x1f));
        }
        KeyCode::Char(_) if modifiers == KeyModifiers::CONTROL || modifiers == KeyModifiers::ALT => {
            return None;
        }
        KeyCode::Char(character) => return Input::from_char(character),
        KeyCode::F(1) => Key::F1,
        KeyCode::Up => Key::Arrow(Direction::Up),
        KeyCode::Down => Key::Arrow(Direction::Down),
        KeyCode::Left => Key::Arrow(Direction::Left),
        KeyCode::Right => Key::Arrow(Direction::Right),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    };
    Some(Input::Key(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pressed(code: KeyCode, modifiers: KeyModifiers) -> Vec<Input> {
        to_inputs(Event::Key(KeyEvent::new(code, modifiers)))
    }

    #[test]
    fn ctrl_gives_commands_and_releases_are_ignored() {
        let with_ctrl = |letter| pressed(KeyCode::Char(letter), KeyModifiers::CONTROL);
        assert_eq!(with_ctrl('C'), [Input::Interrupt]);
        assert_eq!(with_ctrl('h'), [Input::Key(Key::Backspace)]);
        assert_eq!(with_ctrl('j'), [Input::Key(Key::Enter)]);
        assert_eq!(with_ctrl('q'), []);
        let release = KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(to_inputs(Event::Key(release)), []);
    }

    #[test]
    fn alt_gr_types_text() {
        let key = KeyEvent::new(KeyCode::Char('@'), KeyModifiers::CONTROL | KeyModifiers::ALT);
        assert_eq!(from_key(key), Some(Input::Key(Key::Char('@'))));
    }

    #[cfg(unix)]
    #[test]
    fn alt_is_esc_before_a_character_and_nothing_before_an_arrow() {
        assert_eq!(
            pressed(KeyCode::Char('x'), KeyModifiers::ALT),
            [Key::Esc, Key::Char('x')].map(Input::Key)
        );
        assert_eq!(pressed(KeyCode::Enter, KeyModifiers::ALT), [Key::Esc, Key::Enter].map(Input::Key));
        assert_eq!(pressed(KeyCode::Up, KeyModifiers::ALT), [Input::Key(Key::Arrow(Direction::Up))]);
    }
}
