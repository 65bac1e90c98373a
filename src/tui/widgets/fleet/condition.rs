//! What the viewer knows of one ship, and how the fleet list shows that.

use ratatui::text::Span;

use crate::tui::theme::{Role, Shade};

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

    /// The character and the colour of the ship's cell at `index`, given the marks for a whole cell and for a
    /// hit, and the ship's colour on the board.
    pub(super) fn pip(&self, index: usize, square: char, hit: char, livery: Shade) -> (char, Shade) {
        match self {
            Self::Afloat(hits) if hits.get(index) == Some(&true) => (hit, Role::Hit.into()),
            Self::Afloat(_) | Self::Placed => (square, livery),
            Self::Untold => ('?', Role::Hull.into()),
            Self::Sunk => (hit, Role::Bad.into()),
            Self::InHand => (square, Role::Good.into()),
            Self::Unplaced => (square, Role::Border.into()),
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
