//! Par: the score to beat in a hunt.

use super::Review;
use crate::engine::{Play, Side};
use crate::session::Session;

/// The Admiral's mean on a hunted fleet, beside the player's own shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Par {
    /// The mean, rounded.
    pub shots: usize,
    /// The player's shots above it, or below if it is negative. `None` if the fleet was not sunk.
    pub margin: Option<isize>,
}

impl Par {
    /// Whether the game is of a kind that has a par.
    pub(crate) fn applies_to(session: &Session) -> bool {
        session.rules().play() == Play::Hunt
    }

    pub(crate) fn of(finished: &Session, admiral_mean: f64) -> Self {
        let shots = admiral_mean.round() as usize;
        let review = Review::new(finished, Side::Player).filter(|review| review.chart().is_fleet_sunk());
        let margin = review.map(|review| review.shots() as isize - shots as isize);
        Self { shots, margin }
    }
}
