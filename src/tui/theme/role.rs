//! The purposes that a theme gives colours to.

use ratatui::style::Style;
use serde::Deserialize;

/// What a colour is for. Widgets draw in roles, and [`Theme::apply`](super::Theme::apply) gives those their
/// colours. [`Shade`](super::Shade) explains how a role is kept in the buffer until then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::tui) enum Role {
    Background,
    Text,
    Muted,
    Border,
    Accent,
    Highlight,
    Good,
    Bad,
    Water,
    WaterAlt,
    Ripple,
    Foam,
    Spray,
    Shadow,
    Hull,
    Steel,
    Deck,
    Submarine,
    Destroyer,
    Flame,
    Hit,
    Wreck,
    WreckText,
    #[serde(rename = "heat_1")]
    Heat1,
    #[serde(rename = "heat_2")]
    Heat2,
    #[serde(rename = "heat_3")]
    Heat3,
    #[serde(rename = "heat_4")]
    Heat4,
}

impl Role {
    /// Every role, in the order of declaration, so that `role as usize` is its index.
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 27] = [
        Self::Background, Self::Text, Self::Muted, Self::Border, Self::Accent, Self::Highlight, Self::Good, Self::Bad,
        Self::Water, Self::WaterAlt, Self::Ripple, Self::Foam, Self::Spray, Self::Shadow,
        Self::Hull, Self::Steel, Self::Deck, Self::Submarine, Self::Destroyer, Self::Flame, Self::Hit, Self::Wreck, Self::WreckText,
        Self::Heat1, Self::Heat2, Self::Heat3, Self::Heat4,
    ];

    /// This colour as bold text.
    pub(in crate::tui) fn bold(self) -> Style {
        Style::from(self).bold()
    }

    /// This colour as a fill, with text that can be read on it.
    pub(in crate::tui) fn fill(self) -> Style {
        let text = match self {
            Self::Water | Self::WaterAlt => Self::Ripple,
            Self::Wreck => Self::WreckText,
            Self::Flame => Self::Shadow,
            _ if self.is_solid() => Self::Background,
            _ => Self::Text,
        };
        Style::new().fg(text.into()).bg(self.into())
    }

    /// Whether a fill of this role stands out from the background. Without colours, it is drawn in reverse.
    pub(in crate::tui) fn is_solid(self) -> bool {
        !matches!(
            self,
            Self::Background
                | Self::Water
                | Self::WaterAlt
                | Self::Foam
                | Self::Shadow
                | Self::Heat1
                | Self::Heat2
        )
    }
}

/// The role as the colour of text.
impl From<Role> for Style {
    fn from(role: Role) -> Self {
        Self::new().fg(role.into())
    }
}
