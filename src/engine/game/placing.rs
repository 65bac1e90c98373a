//! Laying ships, before the battle.

use super::Game;
use crate::engine::fleet::Fleet;
use crate::engine::{CellSet, Draft, Move, Phase, Refusal, ShipKind, Side};

impl Game {
    /// The ship to place next, if there is one.
    pub fn next_ship(&self) -> Option<ShipKind> {
        let (_, fleet) = self.placer().ok()?;
        fleet.unplaced().first().copied()
    }

    /// A copy of the fleet that is being placed, to arrange freely.
    pub(crate) fn draft(&self) -> Result<Draft, Refusal> {
        let (side, fleet) = self.placer()?;
        Ok(Draft::new(fleet.clone(), &self.setup, side, self.undos[side]))
    }

    /// Makes the fleet match a draft's ships, in the fleet's order, up to the first that the draft lacks.
    pub(crate) fn arrange(&mut self, draft: &Draft) -> Result<(), Refusal> {
        let (side, _) = self.placer()?;
        let wanted = draft.leading_ships();
        let mut game = self.clone();
        while !wanted.starts_with(&game.boards[side].fleet.placements()) {
            game.undo()?;
        }
        let missing = &wanted[game.boards[side].fleet.ships().len()..];
        if !missing.is_empty() {
            game.apply_move(Move::Place(missing.to_vec()))?;
        }
        game.undos[side] = draft.undos();
        *self = game;
        Ok(())
    }

    /// Calls `lay` with a draft and the next ship, and returns the move that places the ships it added.
    pub(super) fn placement_move(
        &self,
        lay: impl FnOnce(&mut Draft, ShipKind) -> Result<(), Refusal>,
    ) -> Result<Move, Refusal> {
        let mut draft = self.draft()?;
        let placed_before = draft.placed();
        let next = self.next_ship().ok_or(Fleet::COMPLETE)?;
        lay(&mut draft, next)?;
        Ok(Move::Place(draft.leading_ships().split_off(placed_before)))
    }

    pub(super) fn place(&mut self, placements: &[CellSet]) -> Result<(), Refusal> {
        let (side, fleet) = self.placer()?;
        let grown = fleet.with_next(placements)?;
        self.boards[side].fleet = grown;
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        let (side, _) = self.placer()?;
        let Some(Move::Place(placements)) = self.moves.pop_if(|last| matches!(last, Move::Place(_))) else {
            return Err(Refusal::NothingToUndo);
        };
        self.undos[side] = self.undos[side].wrapping_add(1);
        self.boards[side].fleet.remove_last(placements.len());
        Ok(())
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

    /// The side that is placing and its fleet, or a refusal in any other phase.
    fn placer(&self) -> Result<(Side, &Fleet), Refusal> {
        match self.phase {
            Phase::Placing(side) => Ok((side, &self.boards[side].fleet)),
            _ => Err(self.wrong_phase()),
        }
    }
}
