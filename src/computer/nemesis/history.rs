//! Where one side has hidden and fired, game after game.

use crate::engine::{Cell, CellSet, Rules, Size};

/// For each average, what a game's weight is multiplied by after each later game.
const DECAYS: [f64; 3] = [1.0, 0.9, 0.4];
/// A shot counts as early until this share of the water has been fired at.
const EARLY: f64 = 0.6;

/// Maps of one side's ships and shots, averaged over past games.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SideHistory {
    /// Whether a cell held a ship.
    pub ships: MovingAverages,
    /// Whether a cell was fired at.
    pub shots: MovingAverages,
    /// A cell's [`earliness`].
    pub early_shots: MovingAverages,
}

impl SideHistory {
    pub(super) fn new(size: Size) -> Self {
        let averages =
            MovingAverages { means: DECAYS.map(|_| vec![0.0; size.area()]), weights: [0.0; DECAYS.len()] };
        Self { ships: averages.clone(), shots: averages.clone(), early_shots: averages }
    }
}

/// Exponential moving averages of a map over past games: from one of all games, down to one of the last one
/// or two.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct MovingAverages {
    /// For each of [`DECAYS`], the mean of each cell.
    means: [Vec<f64>; DECAYS.len()],
    /// For each of [`DECAYS`], the total weight of the games.
    weights: [f64; DECAYS.len()],
}

impl MovingAverages {
    pub(super) fn add(&mut self, map: &[f64]) {
        for ((means, weight), decay) in self.means.iter_mut().zip(&mut self.weights).zip(DECAYS) {
            *weight = decay * *weight + 1.0;
            for (mean, value) in means.iter_mut().zip(map) {
                *mean += (value - *mean) / *weight;
            }
        }
    }

    pub(super) fn means(&self) -> impl Iterator<Item = &[f64]> {
        self.means.iter().map(Vec::as_slice)
    }

    /// The average in which every game counts the same.
    pub(super) fn overall(&self) -> &[f64] {
        &self.means[0]
    }
}

/// A map with 1 on `cells` and 0 elsewhere.
pub(super) fn marked(cells: CellSet, size: Size) -> Vec<f64> {
    size.cells().map(|cell| cells.contains(cell).into()).collect()
}

/// A map with 1 for the first of `shots`, falling to 0 for a late one or a cell that was never fired at.
///
/// Once a ship of `fleet` is found, shots at the rest of it show no habit. So those cells get about the mean of
/// the cells that were still to be searched.
pub(super) fn earliness(shots: &[Cell], fleet: &[CellSet], rules: &Rules, size: Size) -> Vec<f64> {
    let water = rules.water(size);
    let mut map = vec![0.0; size.area()];
    let mut found = CellSet::EMPTY;
    for (turn, &shot) in shots.iter().enumerate() {
        if found.contains(shot) || !water.contains(shot) {
            continue;
        }
        let early = (1.0 - turn as f64 / (EARLY * water.len() as f64)).max(0.0);
        if let Some(&ship) = fleet.iter().find(|ship| ship.contains(shot)) {
            found |= ship;
            for cell in (ship & water).iter() {
                map[size.index(cell)] = early * early * EARLY / 2.0;
            }
        }
        map[size.index(shot)] = early;
    }
    map
}
