//! What the viewer knows of one ship, and how the fleet list shows that.

use ratatui::text::Span;

use crate::tui::theme::{Role, Shade};

/// The width of the longest word that [`Condition::word`] returns.
pub(super) const LONGEST_WORD: u16 = 6;

/// The state of one ship, as far as the viewer knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    /// Not sunk. The list says whether each cell is known to be hit, in the reading order of the ship's drawing.
    Afloat(Vec<bool>),
    Sunk,
    /// Afloat or sunk: the rules do not tell.
    Unknown,
    Placed,
    /// Being placed now.
    InHand,
    Unplaced,
}

impl Condition {
    /// The word that follows the ship in the list, which may be empty.
    pub(super) fn word(&self) -> Span<'static> {
        match self {
            Self::Afloat(_) | Self::Unknown | Self::Unplaced => Span::default(),
            Self::Sunk => Span::styled("sunk", Role::Bad.bold()),
            Self::Placed => Span::styled("placed", Role::Muted),
            Self::InHand => Span::styled("◄ now", Role::Highlight.bold()),
        }
    }

    /// The character and the colour of the ship's cell at `index`, given the marks for a whole cell and for a
    /// hit, and the ship's colour on the board.
    pub(super) fn pip(&self, index: usize, square: char, hit: char, colour: Shade) -> (char, Shade) {
        match self {
            Self::Afloat(hits) if hits.get(index) == Some(&true) => (hit, Role::Hit.into()),
            Self::Afloat(_) | Self::Placed => (square, colour),
            Self::Unknown => ('?', Role::Hull.into()),
            Self::Sunk => (hit, Role::Bad.into()),
            Self::InHand => (square, Role::Good.into()),
            Self::Unplaced => (square, Role::Border.into()),
        }
    }

    pub(super) fn name_role(&self) -> Role {
        match self {
            Self::Afloat(_) | Self::Unknown | Self::Placed => Role::Text,
            Self::InHand => Role::Highlight,
            Self::Sunk | Self::Unplaced => Role::Muted,
        }
    }
}
