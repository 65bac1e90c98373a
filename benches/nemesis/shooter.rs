//! The usual strong hobby shooter: it fires where most places of the ships afloat meet, and weighs those
//! places by what it has seen of its opponent.

use crate::board::{Cells, Dice, PLACES, Past, covered, each, fading, touching, widened};

/// How much likelier a place is for each hit that it explains.
const ODDS_PER_HIT: f64 = 40.0;

#[derive(Clone, Copy, Debug)]
pub enum Shooter {
    /// Takes the fleet to be uniformly random.
    Density,
    /// Learns which cells hold ships, and whether ships touch.
    Cells { keep: f64 },
    /// Learns each ship's places, and whether ships touch.
    Places { keep: f64 },
}

/// One game's search.
pub struct Search {
    /// For each ship afloat, the places left to it with their weights.
    ships: [Vec<(Cells, f64)>; 5],
    /// The weight of a place beside another ship.
    beside: f64,
    fired: Cells,
    hits: Cells,
    /// The hits that are certain to be on a wreck.
    sunk: Cells,
}

impl Search {
    pub fn new(shooter: Shooter, history: &[Past]) -> Self {
        let games: Vec<(&Past, f64)> = match shooter {
            Shooter::Density => Vec::new(),
            Shooter::Cells { keep } | Shooter::Places { keep } => fading(history, keep).collect(),
        };
        let sum = |count: &dyn Fn(&Past) -> f64| {
            games.iter().map(|(past, weight)| weight * count(past)).sum::<f64>()
        };
        let weight = |ship: usize, place: Cells| match shooter {
            Shooter::Places { .. } => 0.1 + sum(&|past| (past.their_fleet[ship] == place).into()),
            _ => {
                let shared = sum(&|past| (covered(&past.their_fleet) & place).count_ones().into());
                (0.7 + shared / f64::from(place.count_ones())).powi(2)
            }
        };
        let ships = [0, 1, 2, 3, 4]
            .map(|ship| PLACES[ship].iter().map(|&place| (place, weight(ship, place))).collect());
        // About 1.5 ships of a uniformly random fleet are beside another.
        let beside = (3.0 + sum(&|past| touching(&past.their_fleet) as f64)) / (3.0 + sum(&|_| 1.5));
        Self { ships, beside, fired: 0, hits: 0, sunk: 0 }
    }

    pub fn aim(&self, dice: &mut Dice) -> usize {
        let mut worth = [0.0; 100];
        let near_hits = widened(self.hits);
        for places in &self.ships {
            let total: f64 = places.iter().map(|(_, weight)| weight).sum();
            for &(place, weight) in places {
                let mut odds = weight / total;
                if place & near_hits != 0 {
                    odds *= ODDS_PER_HIT.powi((place & self.hits).count_ones() as i32);
                    odds *= if widened(place) & self.hits & !place == 0 { 1.0 } else { self.beside };
                }
                for cell in each(place) {
                    worth[cell] += odds;
                }
            }
        }
        let targets = (0..100).filter(|cell| self.fired >> cell & 1 == 0);
        let rated = targets.map(|cell| (cell, worth[cell] * (1.0 + 0.05 * dice.fraction())));
        rated.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(cell, _)| cell)
    }

    /// `sank` is the ship's place in the fleet.
    pub fn note(&mut self, cell: usize, is_hit: bool, sank: Option<usize>) {
        self.fired |= 1 << cell;
        self.hits |= Cells::from(is_hit) << cell;
        if let Some(ship) = sank {
            let wrecks = self.ships[ship].drain(..).map(|(place, _)| place);
            self.sunk |=
                wrecks.filter(|place| place & !self.hits == 0).fold(self.hits, |all, place| all & place);
        }
        let closed = self.fired & !self.hits | self.sunk;
        for places in &mut self.ships {
            places.retain(|(place, _)| place & closed == 0 && place & !self.hits != 0);
        }
    }
}
