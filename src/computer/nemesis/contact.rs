//! Whether a player keeps ships apart, or lets them touch.

use serde::{Deserialize, Serialize};

use super::place::Place;
use crate::computer::captain::beside;
use crate::engine::{CellSet, Rules};

/// What a game's weight is multiplied by after each later game.
const DECAY: f64 = 0.96;
/// A pseudocount: the rates start as if this many ships had touched just as often as random ones do.
const PSEUDOCOUNT: f64 = 2.0;

/// The weight of a place that touches another ship, in percent of the weight of one that does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ContactHabit {
    side: u16,
    corner: u16,
}

impl Default for ContactHabit {
    fn default() -> Self {
        Self { side: 100, corner: 100 }
    }
}

impl ContactHabit {
    /// What the weight of a place is multiplied by if it touches other ships in this way.
    pub(super) fn factor(self, touch: Touch) -> f64 {
        match touch {
            Touch::Apart => 1.0,
            Touch::Corner => f64::from(self.corner) / 100.0,
            Touch::Side => f64::from(self.side) / 100.0,
        }
    }
}

/// How a ship touches other ships.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Touch {
    Apart,
    Corner,
    Side,
}

/// The cells around some ships.
pub(super) struct Surroundings {
    beside: CellSet,
    around: CellSet,
}

impl Surroundings {
    pub(super) fn of(ships: CellSet) -> Self {
        Self { beside: beside(ships), around: ships.with_neighbours() }
    }

    /// How a ship on `cells` touches them.
    pub(super) fn touch(&self, cells: &CellSet) -> Touch {
        if !cells.intersects(&self.around) {
            Touch::Apart
        } else if cells.intersects(&self.beside) {
            Touch::Side
        } else {
            Touch::Corner
        }
    }
}

/// For each [`Touch`], the ships that were laid so, and how many would have been by chance.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct TouchCounts {
    seen: [f64; 3],
    expected: [f64; 3],
}

impl TouchCounts {
    /// Counts the touches in `fleet`. `places` has every place for each kind of ship.
    pub(super) fn learn(&mut self, fleet: &[Place], rules: &Rules, places: &[Vec<Place>]) {
        for count in self.seen.iter_mut().chain(&mut self.expected) {
            *count *= DECAY;
        }
        let mut laid = CellSet::EMPTY;
        for (kind, ship) in rules.fleet().zip(fleet) {
            if !laid.is_empty() {
                let surroundings = Surroundings::of(laid);
                let taken = rules.exclusion_zone(&laid);
                let free: Vec<&Place> =
                    places[kind.index()].iter().filter(|place| !place.cells.intersects(&taken)).collect();
                for place in &free {
                    self.expected[surroundings.touch(&place.cells) as usize] += 1.0 / free.len() as f64;
                }
                self.seen[surroundings.touch(&ship.cells) as usize] += 1.0;
            }
            laid |= ship.cells;
        }
    }

    /// The habit that the counts show.
    pub(super) fn contact(&self) -> ContactHabit {
        let rate = |touch: Touch| {
            (self.seen[touch as usize] + PSEUDOCOUNT) / (self.expected[touch as usize] + PSEUDOCOUNT)
        };
        let percent = |touch| (100.0 * rate(touch) / rate(Touch::Apart)).round() as u16;
        ContactHabit { side: percent(Touch::Side), corner: percent(Touch::Corner) }
    }
}
