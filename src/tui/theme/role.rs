//! What a colour is for. Widgets draw in roles, and [`Theme::apply`](super::Theme::apply) gives those their colours.

use ratatui::style::{Color, Style};
use serde::Deserialize;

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

    /// Whether it stands out from the background: without colours, such a fill is drawn in reverse.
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

impl From<Role> for Color {
    fn from(role: Role) -> Self {
        Self::Indexed(role as u8)
    }
}

/// The role as the colour of text.
impl From<Role> for Style {
    fn from(role: Role) -> Self {
        Self::new().fg(role.into())
    }
}
