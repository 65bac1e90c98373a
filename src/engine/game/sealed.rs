//! Playing against a fleet that the game does not hold, and whose owner gives the answers.

use super::{Custody, Game};
use crate::engine::{Answer, Cell, Move, Phase, Refusal, Side};

impl Game {
    pub(super) fn seal(&mut self, first: Side) -> Result<(), Refusal> {
        let board = &mut self.boards[Side::Opponent];
        if self.phase != Phase::Placing(Side::Opponent) || !board.fleet.ships().is_empty() {
            return Err(self.out_of_turn());
        }
        board.custody = Custody::Sealed;
        self.setup.first = first;
        self.phase = Phase::Firing(self.opening_shooter());
        Ok(())
    }

    pub(super) fn report(&mut self, volley: &[(Cell, Answer)]) -> Result<(), Refusal> {
        self.check_volley(&volley.iter().map(|(cell, _)| *cell).collect::<Vec<_>>())?;
        let board = &self.boards[self.shooter()?.other()];
        if board.custody == Custody::Known {
            return Err(Refusal::NotNow("A known fleet answers for itself"));
        }
        // Tried on a copy first, as a refusal must not leave half a salvo on the board.
        let mut chart = board.chart.clone();
        for &(cell, answer) in volley {
            self.check_naming(answer)?;
            chart.record(cell, answer)?;
        }
        self.land(volley.iter().copied())
    }

    fn check_naming(&self, answer: Answer) -> Result<(), Refusal> {
        let rule = match (answer, self.rules().hits_name_ship()) {
            (Answer::Hit(None), true) => "every",
            (Answer::Hit(Some(_)), false) => "no",
            _ => return Ok(()),
        };
        Err(Refusal::ImpossibleAnswer(format!("Under these rules {rule} hit names its ship")))
    }

    pub(super) fn void(&mut self) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(self.out_of_turn());
        }
        self.phase = Phase::Over(None);
        Ok(())
    }

    /// Takes back the resignation that ended the game, if one did, to let in a move that crossed it.
    pub(crate) fn retract_resignation(&mut self) {
        if let Some(Move::Resign(_)) = self.moves.last() {
            *self = self.after(self.moves.len() - 1);
        }
    }
}
