//! Terminal events, with the differences between terminals taken out.

use std::fmt;

use ratatui::layout::Position;

use crate::text::is_control;

/// The direction of an arrow key or of the mouse wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// The change in row and column for one step this way.
    pub(super) fn step(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }
}

/// A key that the game has a use for. It displays as its name in the footer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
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
    F1,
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

/// Something that the player did at the terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Input {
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
    /// Ctrl-C, a signal to end, or the closing of the terminal.
    Interrupt,
    /// Ctrl-Z, or a signal to stop.
    Suspend,
}

impl Input {
    /// The input that a character stands for. Most control characters stand for none.
    pub(super) fn from_char(character: char) -> Option<Self> {
        match character {
            '\x03' => Some(Self::Interrupt),
            '\x0c' => Some(Self::Repaint),
            '\x1a' => Some(Self::Suspend),
            '\r' | '\n' => Some(Self::Key(Key::Enter)),
            '\t' => Some(Self::Key(Key::Tab)),
            '\x08' | '\x7f' => Some(Self::Key(Key::Backspace)),
            _ if is_control(character) => None,
            _ => Some(Self::Key(Key::Char(character))),
        }
    }
}
