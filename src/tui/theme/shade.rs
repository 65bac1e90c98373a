//! A colour between two roles, so that art has soft edges and shadows in any theme.

use ratatui::style::{Color, Style};

use super::Role;

/// A role with some of another mixed in. A terminal with few colours shows the main role alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::tui) struct Shade {
    pub main: Role,
    pub(super) tint: Role,
    /// Of the tint: 50 at most.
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
    /// The shade that a colour of an unfinished frame stands for.
    pub(in crate::tui) fn of(colour: Color) -> Option<Self> {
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

impl From<Shade> for Color {
    fn from(Shade { main, tint, percent }: Shade) -> Self {
        if percent == 0 { main.into() } else { Self::Rgb(main as u8, tint as u8, percent) }
    }
}

/// The shade as the colour of text.
impl From<Shade> for Style {
    fn from(shade: Shade) -> Self {
        Self::new().fg(shade.into())
    }
}
