//! Par: the score to beat in a hunt, a game in which only the player fires.

use super::Review;
use crate::engine::{Play, Side};
use crate::session::Session;

/// The mean number of shots that the computer's Admiral level needs to sink a fleet, and how the player compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Par {
    /// The mean, rounded.
    pub shots: usize,
    /// The player's shots minus `shots`, so negative beats par. `None` if the fleet was not sunk.
    pub margin: Option<isize>,
}

impl Par {
    /// Whether the game is of a kind that has a par. A mission has its stars instead.
    pub(crate) fn applies_to(session: &Session) -> bool {
        session.rules().play() == Play::Hunt && session.mission().is_none()
    }

    /// The par of a finished hunt, given the Admiral's mean number of shots on the same fleet.
    pub(crate) fn of(finished: &Session, admiral_mean: f64) -> Self {
        let shots = admiral_mean.round() as usize;
        let review = Review::new(finished, Side::Player).filter(|review| review.chart().is_fleet_sunk());
        let margin = review.map(|review| review.shots() as isize - shots as isize);
        Self { shots, margin }
    }
}
