//! Laying ships, before the battle.

use super::Game;
use crate::engine::fleet::Fleet;
use crate::engine::{
    Cell, CellSet, Chance, Event, Heading, Move, Phase, Placing, Refusal, ShipKind, Side, Stream, layout,
};
use crate::text::joined;

impl Game {
    /// The ship to place next, if there is one.
    pub fn next_ship(&self) -> Option<ShipKind> {
        self.placer().ok()?.1.unplaced().next()
    }

    /// Where the next ship would lie from `start`, or why it cannot.
    pub(crate) fn placement(&self, start: Cell, heading: Heading) -> Result<CellSet, Refusal> {
        let (fleet, kind) = self.ship_in_hand()?;
        let cells = self.rules().ship(kind).shape.laid(self.size().check(start)?, heading, self.size());
        fleet.with(&[cells]).map(|_| cells)
    }

    /// The ways that the next ship fits from `start`. If there is none, why each fails.
    pub(crate) fn placements_from(&self, start: Cell) -> Result<Vec<(Heading, CellSet)>, Refusal> {
        let (fleet, kind) = self.ship_in_hand()?;
        let (mut fits, mut failures) = (Vec::new(), Vec::new());
        for &heading in self.rules().ship(kind).shape.headings() {
            match self.placement(start, heading) {
                Ok(cells) => fits.push((heading, cells)),
                Err(Refusal::DoesNotFit(_, reason)) => failures.push((heading, reason)),
                Err(other) => return Err(other),
            }
        }
        let reasons = match failures.as_slice() {
            [(_, first), rest @ ..] if fits.is_empty() => {
                if rest.iter().all(|(_, reason)| reason == first) {
                    format!("it {first}")
                } else {
                    joined(failures.iter().map(|(heading, reason)| format!("{heading} it {reason}")), "; ")
                }
            }
            _ => return Ok(fits),
        };
        Err(fleet.misfit(kind, format!("has no room at {start}: {reasons}")))
    }

    pub(super) fn chosen_placement(&self, start: Cell, heading: Heading) -> Result<CellSet, Refusal> {
        if self.rules().placing() == Placing::StartCell {
            return Err(Refusal::NotNow("These rules pick the direction: give only a starting cell"));
        }
        self.placement(start, heading)
    }

    pub(super) fn random_placement(&self, start: Cell) -> Result<CellSet, Refusal> {
        let fits = self.placements_from(start)?;
        Ok(fits[self.placing_chance()?.below(fits.len())].1)
    }

    pub(super) fn scattered(&self) -> Result<Vec<CellSet>, Refusal> {
        let (fleet, kind) = self.ship_in_hand()?;
        let mut chance = self.placing_chance()?;
        if fleet.ships().is_empty() {
            layout::draw_fleet(self.rules(), self.size(), &mut chance)
        } else {
            let rest: Vec<ShipKind> = fleet.unplaced().collect();
            layout::draw_rest(self.rules(), &rest, fleet.free_water(), &mut chance)
        }
        .ok_or_else(|| fleet.misfit(kind, "and the ships after it found no room".into()))
    }

    pub(super) fn place(&mut self, placements: &[CellSet], events: &mut Vec<Event>) -> Result<(), Refusal> {
        let (side, fleet) = self.placer()?;
        let grown = fleet.with(placements)?;
        events.extend(grown.ships()[fleet.ships().len()..].iter().map(|ship| Event::Placed(ship.kind)));
        self.boards[side].fleet = grown;
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<Vec<Event>, Refusal> {
        let (side, _) = self.placer()?;
        let Some(Move::Place(placements)) = self.moves.pop_if(|last| matches!(last, Move::Place(_))) else {
            return Err(Refusal::NothingToUndo);
        };
        self.undos[side] = self.undos[side].wrapping_add(1);
        Ok(self.boards[side]
            .fleet
            .remove(placements.len())
            .iter()
            .map(|ship| Event::Removed(ship.kind))
            .collect())
    }

    pub(super) fn ready(&mut self) -> Result<(), Refusal> {
        let (side, _) = self.placer()?;
        if self.next_ship().is_some() {
            return Err(Refusal::NotNow("Some ships are not placed yet"));
        }
        self.phase = if side == Side::Player && self.rules().has_fleet(Side::Opponent) {
            Phase::Placing(Side::Opponent)
        } else {
            Phase::Firing(self.opening_shooter())
        };
        Ok(())
    }

    fn placer(&self) -> Result<(Side, &Fleet), Refusal> {
        match self.phase {
            Phase::Placing(side) => Ok((side, &self.boards[side].fleet)),
            _ => Err(self.out_of_turn()),
        }
    }

    fn ship_in_hand(&self) -> Result<(&Fleet, ShipKind), Refusal> {
        let (_, fleet) = self.placer()?;
        Ok((fleet, self.next_ship().ok_or(Refusal::NotNow("Every ship is already placed"))?))
    }

    fn placing_chance(&self) -> Result<Chance, Refusal> {
        let (side, fleet) = self.placer()?;
        let draw = u64::from(self.undos[side]) << 8 | fleet.ships().len() as u64;
        Ok(Chance::new(self.setup.seed, Stream::Placement(side), draw))
    }
}
