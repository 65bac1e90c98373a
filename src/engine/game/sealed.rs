//! Playing against a sealed fleet: one that is on another machine, and whose owner gives the answers.

use super::Game;
use crate::engine::{Answer, Cell, Move, Phase, Refusal, Side};

impl Game {
    /// Marks the opponent's fleet as sealed, and starts the battle with `first` to fire.
    pub(super) fn seal(&mut self, first: Side) -> Result<(), Refusal> {
        let board = &mut self.boards[Side::Opponent];
        if self.phase != Phase::Placing(Side::Opponent) || !board.fleet.ships().is_empty() {
            return Err(self.wrong_phase());
        }
        board.is_sealed = true;
        self.setup.first = first;
        self.phase = Phase::Firing(self.opening_shooter());
        Ok(())
    }

    /// Checks and records a volley at the sealed fleet, with its owner's answers.
    pub(super) fn report(&mut self, volley: &[(Cell, Answer)]) -> Result<(), Refusal> {
        let cells: Vec<Cell> = volley.iter().map(|(cell, _)| *cell).collect();
        self.check_volley(&cells)?;
        let board = &self.boards[self.shooter()?.other()];
        if !board.is_sealed {
            return Err(Refusal::NotNow("A known fleet answers for itself"));
        }
        // Tried on a copy first, as a refusal must not leave half a salvo on the board.
        let mut chart = board.chart.clone();
        for &(cell, answer) in volley {
            self.check_naming(answer)?;
            chart.record(cell, answer)?;
        }
        self.record_volley(None, volley.iter().copied())
    }

    /// Refuses a hit that names its ship where the rules say not to, or the reverse.
    pub(super) fn check_naming(&self, answer: Answer) -> Result<(), Refusal> {
        let rule = match (answer, self.rules().hits_name_ship()) {
            (Answer::Hit(None), true) => "every",
            (Answer::Hit(Some(_)), false) => "no",
            _ => return Ok(()),
        };
        Err(Refusal::ImpossibleAnswer(format!("Under these rules {rule} hit names its ship")))
    }

    /// Ends the game with no result.
    pub(super) fn void(&mut self) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(self.wrong_phase());
        }
        self.phase = Phase::Over(None);
        Ok(())
    }

    /// Takes back the resignation that ended the game, if one did. This lets in a friend's move that was sent
    /// before they heard of it.
    pub(crate) fn retract_resignation(&mut self) {
        if let Some(Move::Resign(_)) = self.moves.last() {
            *self = self.after(self.moves.len() - 1);
        }
    }
}
