//! Where each ship afloat could lie, taken by itself: what anyone can read off the chart without counting
//! whole layouts.

use crate::engine::{Cell, CellSet, Chart};

/// The placements that are left to one kind of ship.
pub(super) struct ShipPlacements {
    /// Placements that no shot has touched.
    pub unhit: Vec<CellSet>,
    /// Placements over at least one hit.
    pub wounded: Vec<CellSet>,
}

impl ShipPlacements {
    /// The placements of each kind of ship afloat.
    pub(super) fn all(chart: &Chart) -> Vec<Self> {
        let rules = chart.rules();
        let targets = chart.targets();
        let hits = loose_hits(chart);
        let afloat = rules.ship_types().iter().filter(|ship| chart.afloat(ship.kind) > 0);
        afloat
            .map(|ship| {
                let room = targets | (hits - chart.hits_on_others(ship.kind));
                let (wounded, unhit) = ship
                    .shape
                    .placements(room)
                    .filter(|cells| cells.intersects(&targets))
                    .filter(|cells| !rules.exclusion_zone(cells).intersects(&(hits - *cells)))
                    .partition(|cells| cells.intersects(&hits));
                Self { unhit, wounded }
            })
            .collect()
    }

    /// Drops the placements that a shot at `cell` would find, so that the rest of a volley looks elsewhere.
    pub(super) fn rule_out(&mut self, cell: Cell) {
        self.unhit.retain(|cells| !cells.contains(cell));
        self.wounded.retain(|cells| !cells.contains(cell));
    }
}

/// The hits that may be on a ship afloat: none if the wrecks account for them all, however they lie.
pub(super) fn loose_hits(chart: &Chart) -> CellSet {
    let wrecked: usize = chart.wrecks().iter().map(|wreck| chart.rules().ship(wreck.kind).shape.len()).sum();
    if chart.hits().len() > wrecked { chart.open_hits() } else { CellSet::EMPTY }
}

/// The targets where a ship could only be one that is wounded and afloat. That is known only where ships may not
/// touch, and sinkings are announced.
pub(super) fn around_wounds(chart: &Chart) -> CellSet {
    if !chart.rules().announces_sinkings() {
        return CellSet::EMPTY;
    }
    chart.rules().exclusion_zone(&chart.open_hits()) & chart.targets()
}
