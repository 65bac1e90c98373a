//! What crossterm's events mean.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use crate::tui::terminal::{Direction, Input, Key};

pub(super) fn to_input(event: Event) -> Option<Input> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => from_key(key),
        Event::Mouse(mouse) => from_mouse(mouse),
        Event::Resize(..) => Some(Input::Repaint),
        _ => None,
    }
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
    let held = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    let key = match event.code {
        KeyCode::Char(letter @ ('a'..='z' | 'A'..='Z')) if held == KeyModifiers::CONTROL => {
            return Input::from_char(char::from(letter as u8 & 0x1f));
        }
        KeyCode::Char(_) if held == KeyModifiers::CONTROL || held == KeyModifiers::ALT => return None,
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

    #[test]
    fn ctrl_gives_commands_alt_gr_gives_text_and_releases_are_ignored() {
        let pressed = |character, held| to_input(Event::Key(KeyEvent::new(KeyCode::Char(character), held)));
        assert_eq!(pressed('C', KeyModifiers::CONTROL), Some(Input::Interrupt));
        assert_eq!(pressed('h', KeyModifiers::CONTROL), Some(Input::Key(Key::Backspace)));
        assert_eq!(pressed('q', KeyModifiers::CONTROL), None);
        assert_eq!(pressed('@', KeyModifiers::CONTROL | KeyModifiers::ALT), Some(Input::Key(Key::Char('@'))));
        let release = KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(to_input(Event::Key(release)), None);
    }
}
