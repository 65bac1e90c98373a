//! The hidden ship matrix: where one side's ships really are.

use std::iter;

use super::{Answer, Cell, CellSet, Refusal, Rules, ShipKind, Size, layout};

/// A ship that has been placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ship {
    pub kind: ShipKind,
    pub cells: CellSet,
}

/// One side's ships and where they lie. Every ship in it is legally placed.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fleet {
    rules: Rules,
    size: Size,
    /// The ships placed so far. A game holds them in the rules' order, and a draft in any.
    ships: Vec<Ship>,
}

impl Fleet {
    /// The refusal to add a ship to a complete fleet.
    pub(super) const COMPLETE: Refusal = Refusal::NotNow("Every ship is already placed");

    pub(super) fn empty(rules: &Rules, size: Size) -> Self {
        Self { rules: rules.clone(), size, ships: Vec::new() }
    }

    pub(super) fn ships(&self) -> &[Ship] {
        &self.ships
    }

    pub(super) fn placements(&self) -> Vec<CellSet> {
        self.ships.iter().map(|ship| ship.cells).collect()
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// The ships still to place, in the rules' order.
    pub(super) fn unplaced(&self) -> Vec<ShipKind> {
        let mut kinds = Vec::new();
        for wanted in self.rules.ship_types() {
            let placed = self.ships.iter().filter(|ship| ship.kind == wanted.kind).count();
            kinds.extend(iter::repeat_n(wanted.kind, wanted.count.saturating_sub(placed)));
        }
        kinds
    }

    /// The cells where a further ship may lie.
    pub(super) fn free_cells(&self) -> CellSet {
        self.ships
            .iter()
            .fold(self.rules.water(self.size), |free, ship| free - self.rules.exclusion_zone(&ship.cells))
    }

    /// This fleet with the next ships laid on `placements`.
    pub(super) fn with_next(&self, placements: &[CellSet]) -> Result<Self, Refusal> {
        let kinds = self.unplaced();
        if placements.len() > kinds.len() {
            return Err(Self::COMPLETE);
        }
        self.with(kinds.into_iter().zip(placements.iter().copied()))
    }

    /// This fleet with some of its unplaced ships laid, if they fit and leave room for the rest.
    pub(super) fn with(&self, ships: impl IntoIterator<Item = (ShipKind, CellSet)>) -> Result<Self, Refusal> {
        let mut fleet = self.clone();
        for (kind, cells) in ships {
            if let Some(reason) = fleet.why_not_placeable(kind, &cells) {
                return Err(self.does_not_fit(kind, reason));
            }
            fleet.ships.push(Ship { kind, cells });
        }
        match fleet.ships.last() {
            Some(last)
                if !layout::has_room(&self.rules, self.size, &fleet.unplaced(), fleet.free_cells()) =>
            {
                Err(self.does_not_fit(last.kind, "would leave no room for the other ships".into()))
            }
            _ => Ok(fleet),
        }
    }

    pub(super) fn remove_last(&mut self, count: usize) -> Vec<Ship> {
        self.ships.split_off(self.ships.len().saturating_sub(count))
    }

    /// Takes off the ship that covers `cell`.
    pub(super) fn remove_at(&mut self, cell: Cell) -> Option<Ship> {
        let index = self.ships.iter().position(|ship| ship.cells.contains(cell))?;
        Some(self.ships.remove(index))
    }

    /// The answer to a shot at `cell`, after earlier shots struck `hits`.
    pub(super) fn answer(&self, cell: Cell, mut hits: CellSet) -> Answer {
        hits.insert(cell);
        match self.ships.iter().find(|ship| ship.cells.contains(cell)) {
            None => Answer::Miss,
            Some(ship) => self.rules.answer_to_hit(ship.kind, (ship.cells - hits).len()),
        }
    }

    pub(super) fn cells(&self) -> CellSet {
        self.ships.iter().fold(CellSet::EMPTY, |all, ship| all | ship.cells)
    }

    /// The refusal for a ship of `kind` that cannot be placed. `reason` is worded to follow its name.
    pub(super) fn does_not_fit(&self, kind: ShipKind, reason: String) -> Refusal {
        Refusal::DoesNotFit(self.rules.ship(kind).name.clone(), reason)
    }

    /// Why a ship cannot lie on `cells`, worded to follow its name.
    fn why_not_placeable(&self, kind: ShipKind, cells: &CellSet) -> Option<String> {
        let shape = &self.rules.ship(kind).shape;
        if cells.len() < shape.len() || !cells.is_subset(&CellSet::full(self.size)) {
            return Some("would run off the board".into());
        }
        if !shape.matches(cells) {
            return Some("does not have that shape".into());
        }
        if cells.intersects(&self.rules.land()) {
            return Some("would lie on land".into());
        }
        let clash = |verb: &str, area: CellSet| {
            let other = self.ships.iter().find(|ship| ship.cells.intersects(&area))?;
            Some(format!("would {verb} the {}", self.rules.ship(other.kind).name))
        };
        clash("overlap", *cells).or_else(|| clash("touch", self.rules.exclusion_zone(cells)))
    }
}
