//! A board as one viewer may see it.

use super::fleet::Ship;
use super::{Cell, CellSet, Chart, Marks, ShipKind};

/// What shows on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Not fired at, and no ship that the viewer may see.
    Unplayed,
    /// A shot that struck water.
    Miss,
    /// Water beside a sunk ship, where ships may not touch.
    Cleared,
    /// Land, where no ship lies and no shot falls.
    Land,
    /// A hit that the viewer cannot put on a sunk ship.
    Hit,
    /// A hit that the viewer knows to be part of a sunk ship.
    Sunk,
    /// An unhit part of a ship that the viewer may see.
    Ship(ShipKind),
}

/// A [`Chart`], and the ships only if the viewer is entitled to them.
#[derive(Clone, Copy, Debug)]
pub struct BoardView<'a> {
    chart: &'a Chart,
    ships: &'a [Ship],
}

impl<'a> BoardView<'a> {
    pub(super) fn with_ships(chart: &'a Chart, ships: &'a [Ship]) -> Self {
        Self { chart, ships }
    }

    /// The shooter's view of `chart`, with no ships.
    pub(crate) fn of(chart: &'a Chart) -> Self {
        Self { chart, ships: &[] }
    }

    /// The same ships, with the answers of `chart`.
    pub(crate) fn with_chart(self, chart: &'a Chart) -> Self {
        Self { chart, ..self }
    }

    /// The answers so far.
    pub fn chart(&self) -> &'a Chart {
        self.chart
    }

    /// What shows at `cell`.
    pub fn tile(&self, cell: Cell) -> Tile {
        let Some(ship) = self.ships.iter().find(|ship| ship.cells.contains(cell)) else {
            return self.chart.tile(cell);
        };
        let hits = self.chart.hits();
        if !hits.contains(cell) {
            Tile::Ship(ship.kind)
        } else if ship.cells.is_subset(&hits) {
            Tile::Sunk
        } else {
            Tile::Hit
        }
    }

    /// The character that the rules draw `tile` with.
    pub fn mark(&self, tile: Tile) -> char {
        let rules = self.chart.rules();
        match tile {
            Tile::Unplayed => rules.marks().unplayed,
            Tile::Miss | Tile::Cleared => rules.marks().miss,
            Tile::Land => Marks::LAND,
            Tile::Hit | Tile::Sunk => rules.marks().hit,
            Tile::Ship(kind) => rules.ship_types().get(kind.index()).map_or('?', |ship| ship.mark),
        }
    }

    /// How many ships are afloat, if the viewer can know.
    pub(crate) fn ships_afloat(&self) -> Option<usize> {
        if self.chart.rules().announces_sinkings() {
            return Some(self.chart.ships_afloat());
        }
        if self.ships.is_empty() {
            return self.chart.is_fleet_sunk().then_some(0);
        }
        Some(self.ships.iter().filter(|ship| !ship.cells.is_subset(&self.chart.hits())).count())
    }

    /// Each ship's cells, as far as the viewer knows them.
    pub(crate) fn hulls(&self) -> Vec<(ShipKind, CellSet)> {
        if self.ships.is_empty() {
            self.chart.wrecks().iter().map(|wreck| (wreck.kind, wreck.certain_cells())).collect()
        } else {
            self.ships.iter().map(|ship| (ship.kind, ship.cells)).collect()
        }
    }
}
