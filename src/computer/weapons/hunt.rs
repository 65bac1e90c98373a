//! The value of firing at several cells at once: the hits to expect, and a bonus for each ship that may be found.
//!
//! Cells side by side tend to find the same ship. So the bonus is counted over placements, each of them once.

use crate::computer::placements::ShipPlacements;
use crate::computer::presumption::with_presumed_wrecks;
use crate::engine::{Cell, CellSet, Chart, Size};

/// What finding the smallest ship afloat is worth, in hits. A larger ship is worth less, as it is easier to find.
const FINDING_BONUS: f64 = 8.0;

/// A place where a ship that has not been hit may lie.
struct Placement {
    /// Roughly, the chance that the ship is there.
    chance: f64,
    /// What finding it there is worth.
    bonus: f64,
}

/// The odds of one chart, and the placements of the ships that are still to be found.
pub(super) struct Hunt<'a> {
    size: Size,
    odds: &'a [f64],
    placements: Vec<Placement>,
    /// By cell, the indices of the placements on it.
    by_cell: Vec<Vec<usize>>,
}

impl<'a> Hunt<'a> {
    /// `odds` is by cell, in reading order.
    pub(super) fn new(chart: &Chart, odds: &'a [f64]) -> Self {
        let chart = &with_presumed_wrecks(chart);
        let size = chart.size();
        let fleet = ShipPlacements::all(chart);
        let afloat = chart.rules().ship_types().iter().filter(|ship| chart.afloat(ship.kind) > 0);
        let smallest = afloat.clone().map(|ship| ship.shape.len()).min().unwrap_or(1);
        // Any open hits are taken to be on one ship, which may be any of them.
        let is_wounded = fleet.iter().any(|ship| !ship.wounded.is_empty());
        let hidden = if is_wounded { 1.0 - 1.0 / chart.ships_afloat() as f64 } else { 1.0 };
        // A placement is no likelier than the least likely of its cells.
        let weight = |cells: &CellSet| cells.iter().map(|cell| odds[size.index(cell)]).fold(1.0, f64::min);
        let mut hunt = Self { size, odds, placements: Vec::new(), by_cell: vec![Vec::new(); size.area()] };
        for (ship, places) in afloat.zip(&fleet) {
            let total = places.unhit.iter().map(weight).sum::<f64>().max(f64::MIN_POSITIVE);
            let smallness = smallest as f64 / ship.shape.len() as f64;
            let bonus = FINDING_BONUS * hidden * smallness * smallness;
            for cells in &places.unhit {
                for cell in cells.iter() {
                    hunt.by_cell[size.index(cell)].push(hunt.placements.len());
                }
                let chance = weight(cells) / total * chart.afloat(ship.kind) as f64;
                hunt.placements.push(Placement { chance, bonus });
            }
        }
        hunt
    }

    /// The value, in hits, of firing at `cells` in turn.
    pub(super) fn value(&self, cells: &[Cell], stops_at_hit: bool) -> f64 {
        let mut is_covered = vec![false; self.placements.len()];
        let mut chance_to_reach = 1.0;
        let mut value = 0.0;
        for index in cells.iter().map(|&cell| self.size.index(cell)) {
            let mut all = 0.0;
            let mut covered = 0.0;
            for &number in &self.by_cell[index] {
                let Placement { chance, bonus } = self.placements[number];
                all += chance;
                if is_covered[number] {
                    covered += chance;
                } else {
                    value += chance_to_reach * chance * bonus;
                }
                is_covered[number] = true;
            }
            let mut chance_to_hit = self.odds[index].min(1.0);
            if stops_at_hit && covered > 0.0 {
                // To get this far, it has missed every placement on an earlier cell.
                chance_to_hit *= 1.0 - covered / all;
            }
            value += chance_to_reach * chance_to_hit;
            if stops_at_hit {
                chance_to_reach *= 1.0 - chance_to_hit;
            }
        }
        value
    }
}
