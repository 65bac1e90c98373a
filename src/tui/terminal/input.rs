//! Terminal events, with the differences between terminals taken out.

use std::fmt;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use crate::text::is_control;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// Rows down and columns right.
    pub(in crate::tui) fn step(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Key {
    Char(char),
    Arrow(Direction),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(c) => write!(f, "{}", c.to_ascii_uppercase()),
            Self::Arrow(direction) => write!(f, "{direction:?}"),
            Self::BackTab => f.write_str("Shift-Tab"),
            Self::PageUp => f.write_str("PgUp"),
            Self::PageDown => f.write_str("PgDn"),
            named => write!(f, "{named:?}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Input {
    Key(Key),
    Paste(String),
    /// The mouse moved with no button held.
    Hover(Position),
    /// The mouse moved with the left button held.
    Drag(Position),
    /// The left button went down.
    Click(Position),
    /// The left button came up.
    Release(Position),
    RightClick(Position),
    Wheel(Direction),
    /// The size changed, or the player asked for a clean screen.
    Repaint,
    Interrupt,
    Suspend,
}

impl Input {
    pub(super) fn from_event(event: Event) -> Option<Self> {
        match event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => Self::from_key(key),
            Event::Paste(text) => Some(Self::Paste(text)),
            Event::Resize(..) => Some(Self::Repaint),
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Drag(MouseButton::Left) => Some(Self::Drag(at)),
                    MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(Self::Hover(at)),
                    MouseEventKind::Up(MouseButton::Left) => Some(Self::Release(at)),
                    MouseEventKind::Down(MouseButton::Right) => Some(Self::RightClick(at)),
                    MouseEventKind::Down(MouseButton::Left) => Some(Self::Click(at)),
                    MouseEventKind::ScrollUp => Some(Self::Wheel(Direction::Up)),
                    MouseEventKind::ScrollDown => Some(Self::Wheel(Direction::Down)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn from_key(event: KeyEvent) -> Option<Self> {
        // Both together are how Windows reports AltGr, which types ordinary characters.
        let held = event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        Some(Self::Key(match event.code {
            KeyCode::Char(c) if held == KeyModifiers::CONTROL => match c.to_ascii_lowercase() {
                'c' => return Some(Self::Interrupt),
                'z' => return Some(Self::Suspend),
                'l' => return Some(Self::Repaint),
                'h' => Key::Backspace,
                'j' => Key::Enter,
                _ => return None,
            },
            KeyCode::Char(c) if held != KeyModifiers::ALT && !is_control(c) => Key::Char(c),
            KeyCode::F(1) => Key::Char('?'),
            KeyCode::Up => Key::Arrow(Direction::Up),
            KeyCode::Down => Key::Arrow(Direction::Down),
            KeyCode::Left => Key::Arrow(Direction::Left),
            KeyCode::Right => Key::Arrow(Direction::Right),
            KeyCode::Enter => Key::Enter,
            KeyCode::Esc => Key::Esc,
            KeyCode::Tab => Key::Tab,
            KeyCode::Backspace => Key::Backspace,
            KeyCode::Delete => Key::Delete,
            KeyCode::Home => Key::Home,
            KeyCode::End => Key::End,
            KeyCode::BackTab => Key::BackTab,
            KeyCode::PageUp => Key::PageUp,
            KeyCode::PageDown => Key::PageDown,
            _ => return None,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_the_keys_that_send_them_and_releases_are_ignored() {
        let control =
            |c| Input::from_event(Event::Key(KeyEvent::new(KeyCode::Char(c), KeyModifiers::CONTROL)));
        assert_eq!(
            [control('h'), control('j')],
            [Key::Backspace, Key::Enter].map(|key| Some(Input::Key(key)))
        );
        assert_eq!(control('q'), None);
        let release = KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(Input::from_event(Event::Key(release)), None);
    }
}
