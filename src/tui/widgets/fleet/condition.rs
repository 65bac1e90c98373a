//! What the viewer knows of one ship, and how the fleet list shows that.

use ratatui::text::Span;

use crate::tui::theme::Role;

/// Of the words for a ship's condition.
pub(super) const LONGEST_WORD: u16 = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    /// With whether each of its cells is known to be hit, in reading order.
    Afloat(Vec<bool>),
    Sunk,
    /// Afloat or sunk: the rules do not tell.
    Untold,
    Placed,
    InHand,
    Unplaced,
}

impl Condition {
    pub(super) fn word(&self) -> Span<'static> {
        match self {
            Self::Afloat(_) | Self::Untold | Self::Unplaced => Span::default(),
            Self::Sunk => Span::styled("sunk", Role::Bad.bold()),
            Self::Placed => Span::styled("placed", Role::Muted),
            Self::InHand => Span::styled("◄ now", Role::Highlight.bold()),
        }
    }

    /// The character and the colour of the ship's cell at `index`.
    pub(super) fn pip(&self, index: usize) -> (&'static str, Role) {
        match self {
            Self::Afloat(hits) if hits.get(index) == Some(&true) => ("X", Role::Hit),
            Self::Afloat(_) | Self::Placed => ("■", Role::Hull),
            Self::Untold => ("?", Role::Hull),
            Self::Sunk => ("x", Role::Bad),
            Self::InHand => ("■", Role::Good),
            Self::Unplaced => ("■", Role::Muted),
        }
    }

    pub(super) fn name_role(&self) -> Role {
        match self {
            Self::Afloat(_) | Self::Untold | Self::Placed => Role::Text,
            Self::InHand => Role::Highlight,
            Self::Sunk | Self::Unplaced => Role::Muted,
        }
    }
}
