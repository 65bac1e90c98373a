//! The colour that widgets draw in, and how it is stored in a ratatui buffer.

use ratatui::style::{Color, Style};

use super::Role;

/// A [`Role`], perhaps with some of another mixed in, so that art has soft edges and shadows in any theme. A
/// terminal with few colours shows the main role alone.
///
/// # Shades are hidden in the buffer's colours
///
/// Until [`Theme::apply`](super::Theme::apply) has run, a [`Color`] in the frame's buffer is not a real colour but
/// an encoded `Shade`. This lets every widget, ratatui's own among them, be styled without the theme.
///
/// | `Color` | Stands for |
/// | --- | --- |
/// | `Indexed(role)` | One role, by its index in `Role::ALL` |
/// | `Rgb(main, tint, percent)` | A mix of two roles |
/// | `Reset` | No shade: `Role::Text` as a foreground, and `Role::Background` as a background |
///
/// Only this type knows the encoding. A widget makes a `Color` from a role or a shade with `into`, and reads one
/// back with [`Shade::decode`]. It must never write a literal colour, which would be taken for a shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::tui) struct Shade {
    pub main: Role,
    pub(super) tint: Role,
    /// The share of `tint` in the mix, which is 50 at most.
    pub(super) percent: u8,
}

impl Role {
    /// This colour, `percent` of the way to `other`.
    pub(in crate::tui) fn mixed(self, other: Self, percent: u8) -> Shade {
        match percent {
            0 => self.into(),
            1..=50 => Shade { main: self, tint: other, percent },
            51..100 => Shade { main: other, tint: self, percent: 100 - percent },
            100.. => other.into(),
        }
    }
}

impl Shade {
    fn encode(self) -> Color {
        match self.percent {
            0 => Color::Indexed(self.main as u8),
            percent => Color::Rgb(self.main as u8, self.tint as u8, percent),
        }
    }

    /// The shade that a colour in the buffer stands for, before the theme is applied. `None` if none was drawn.
    pub(in crate::tui) fn decode(colour: Color) -> Option<Self> {
        let role = |index: u8| Role::ALL.get(usize::from(index)).copied();
        match colour {
            Color::Indexed(index) => role(index).map(Self::from),
            Color::Rgb(main, tint, percent) => Some(role(main)?.mixed(role(tint)?, percent)),
            _ => None,
        }
    }
}

impl From<Role> for Shade {
    fn from(role: Role) -> Self {
        Self { main: role, tint: role, percent: 0 }
    }
}

/// Encodes the shade for the buffer. The result is not a real colour.
impl From<Shade> for Color {
    fn from(shade: Shade) -> Self {
        shade.encode()
    }
}

/// Encodes the role for the buffer. The result is not a real colour.
impl From<Role> for Color {
    fn from(role: Role) -> Self {
        Shade::from(role).encode()
    }
}

/// The shade as the colour of text.
impl From<Shade> for Style {
    fn from(shade: Shade) -> Self {
        Self::new().fg(shade.into())
    }
}
