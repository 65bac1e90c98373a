//! Placing, moving and removing ships before the battle.

use super::fleet::Fleet;
use super::{
    BoardView, Cell, CellSet, Chart, Heading, PlacementRule, Refusal, Rules, SeededRng, Setup, ShipKind,
    Side, Size, Stream, layout,
};
use crate::text::joined;

/// A working copy of a fleet that its owner is arranging, in any order.
///
/// [`Game::draft`](super::Game::draft) makes one, and [`Game::arrange`](super::Game::arrange) takes it back.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    fleet: Fleet,
    seed: u64,
    placing_key: Option<[u8; 32]>,
    owner: Side,
    /// How often ships were taken back. It feeds the generator, so that a ship placed again can land another way.
    undos: u32,
}

impl Draft {
    pub(super) fn new(fleet: Fleet, setup: &Setup, owner: Side, undos: u32) -> Self {
        Self { fleet, seed: setup.seed, placing_key: setup.placing_key, owner, undos }
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.fleet.rules()
    }

    pub(crate) fn size(&self) -> Size {
        self.fleet.size()
    }

    /// How many ships are on the board.
    pub(crate) fn placed(&self) -> usize {
        self.fleet.ships().len()
    }

    /// The ships still to place, in the fleet's order.
    pub(crate) fn unplaced(&self) -> Vec<ShipKind> {
        self.fleet.unplaced()
    }

    /// The placed ships on their owner's board.
    pub(crate) fn view<'a>(&'a self, chart: &'a Chart) -> BoardView<'a> {
        BoardView::with_ships(chart, self.fleet.ships())
    }

    pub(crate) fn ship_at(&self, cell: Cell) -> Option<ShipKind> {
        self.fleet.ships().iter().find(|ship| ship.cells.contains(cell)).map(|ship| ship.kind)
    }

    /// Where a ship would lie from `start`, or why it cannot.
    pub(crate) fn placement(
        &self,
        kind: ShipKind,
        start: Cell,
        heading: Heading,
    ) -> Result<CellSet, Refusal> {
        let cells = self.rules().ship(kind).shape.laid(self.size().check(start)?, heading, self.size());
        self.fleet.with([(kind, cells)])?;
        Ok(cells)
    }

    /// The ways that a ship fits from `start`. If there is none, why each fails.
    pub(crate) fn placements_from(
        &self,
        kind: ShipKind,
        start: Cell,
    ) -> Result<Vec<(Heading, CellSet)>, Refusal> {
        let mut fits = Vec::new();
        let mut failures = Vec::new();
        for &heading in self.rules().ship(kind).shape.headings() {
            match self.placement(kind, start, heading) {
                Ok(cells) => fits.push((heading, cells)),
                Err(Refusal::DoesNotFit(_, reason)) => failures.push((heading, reason)),
                Err(other) => return Err(other),
            }
        }
        if !fits.is_empty() {
            return Ok(fits);
        }
        let reasons = match failures.as_slice() {
            [(_, first), rest @ ..] if rest.iter().all(|(_, reason)| reason == first) => {
                format!("it {first}")
            }
            _ => joined(failures.iter().map(|(heading, reason)| format!("{heading} it {reason}")), "; "),
        };
        Err(self.fleet.does_not_fit(kind, format!("has no room at {start}: {reasons}")))
    }

    /// Lays a ship, where the rules let the player pick the direction.
    pub(crate) fn place(&mut self, kind: ShipKind, start: Cell, heading: Heading) -> Result<(), Refusal> {
        if self.rules().placing() == PlacementRule::StartCell {
            return Err(Refusal::NotNow("These rules pick the direction: give only a starting cell"));
        }
        let cells = self.placement(kind, start, heading)?;
        self.fleet = self.fleet.with([(kind, cells)])?;
        Ok(())
    }

    /// Lays a ship in a direction picked at random among those that fit.
    pub(crate) fn place_from(&mut self, kind: ShipKind, start: Cell) -> Result<(), Refusal> {
        let fits = self.placements_from(kind, start)?;
        let (_, cells) = fits[self.rng().below(fits.len())];
        self.fleet = self.fleet.with([(kind, cells)])?;
        Ok(())
    }

    /// Lays all the remaining ships at random.
    pub(crate) fn scatter(&mut self) -> Result<(), Refusal> {
        let rest = self.unplaced();
        let mut rng = self.rng();
        let &next = rest.first().ok_or(Fleet::COMPLETE)?;
        let layout = if self.placed() == 0 {
            layout::draw_fleet(self.rules(), self.size(), &mut rng)
        } else {
            layout::draw_rest(self.rules(), self.size(), &rest, self.fleet.free_cells(), &mut rng)
        };
        let layout = layout
            .ok_or_else(|| self.fleet.does_not_fit(next, "and the ships after it found no room".into()))?;
        self.fleet = self.fleet.with_next(&layout)?;
        Ok(())
    }

    /// Takes the ship that covers `cell` off the board.
    pub(crate) fn lift(&mut self, cell: Cell) -> Option<(ShipKind, CellSet)> {
        let ship = self.fleet.remove_at(cell)?;
        self.undos = self.undos.wrapping_add(1);
        Some((ship.kind, ship.cells))
    }

    /// Goes back to the ships of an `earlier` draft.
    pub(crate) fn revert_to(&mut self, earlier: &Self) {
        self.fleet = earlier.fleet.clone();
        self.undos = self.undos.wrapping_add(1);
    }

    /// Replaces every ship with `ships`, given in the fleet's order. An empty slice clears the board.
    pub(crate) fn replace(&mut self, ships: &[CellSet]) -> Result<(), Refusal> {
        self.fleet = Fleet::empty(self.rules(), self.size()).with_next(ships)?;
        self.undos = self.undos.wrapping_add(1);
        Ok(())
    }

    /// The ships in the fleet's order, up to the first that is not placed. A game can store only these.
    pub(crate) fn leading_ships(&self) -> Vec<CellSet> {
        let mut ships = self.fleet.ships().to_vec();
        let take = |kind: ShipKind| {
            let index = ships.iter().position(|ship| ship.kind == kind)?;
            Some(ships.remove(index).cells)
        };
        self.rules().fleet().map_while(take).collect()
    }

    pub(super) fn undos(&self) -> u32 {
        self.undos
    }

    /// The generator for the next random placement.
    fn rng(&self) -> SeededRng {
        let move_number = (u64::from(self.undos) << 8) | self.placed() as u64;
        match self.placing_key {
            Some(key) => SeededRng::keyed(key, move_number),
            None => SeededRng::new(self.seed, Stream::Placement(self.owner), move_number),
        }
    }
}
