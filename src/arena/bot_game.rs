//! One game, as much as a bot is told of it.

use anyhow::{Error, Result};

use super::{Computer, protocol};
use crate::analysis::shot_list;
use crate::computer::nemesis::PastGame;
use crate::engine::{Cell, CellSet, Chart, Game, Move, Setup, Side};
use crate::text::joined;

/// What our bot knows of the game that it is playing.
pub(super) struct BotGame {
    setup: Setup,
    chart: Chart,
    own_fleet: Vec<CellSet>,
    their_fleet: Vec<CellSet>,
    their_shots: Vec<Cell>,
}

impl BotGame {
    pub(super) fn new(setup: Setup) -> Self {
        let chart = Chart::blank(&setup.rules, setup.size);
        Self { setup, chart, own_fleet: Vec::new(), their_fleet: Vec::new(), their_shots: Vec::new() }
    }

    pub(super) fn is_played_like(&self, other: &Setup) -> bool {
        self.setup.size == other.size && self.setup.rules.plays_like(&other.rules)
    }

    pub(super) fn place(&mut self, computer: &Computer) -> Result<String> {
        let mut game = self.empty_board();
        computer.place(&mut game)?;
        self.own_fleet = game.fleet_of(Side::Player);
        Ok(protocol::write_fleet(&self.own_fleet))
    }

    pub(super) fn fire(&self, computer: &Computer, shots: usize) -> String {
        joined(computer.aim(&self.chart, shots), " ")
    }

    pub(super) fn note_answer(&mut self, cell: Cell, answer: &str) -> Result<()> {
        self.chart = shot_list::with_answer(&self.chart, cell, answer).map_err(Error::msg)?;
        Ok(())
    }

    pub(super) fn note_incoming(&mut self, cell: Cell) -> Result<()> {
        if !self.their_shots.contains(&self.setup.size.check(cell)?) {
            self.their_shots.push(cell);
        }
        Ok(())
    }

    pub(super) fn note_reveal(&mut self, text: &str) -> Result<()> {
        let fleet = protocol::read_fleet(&self.setup.rules, self.setup.size, text).map_err(Error::msg)?;
        self.empty_board().apply_move(Move::Place(fleet.clone()))?;
        self.their_fleet = fleet;
        Ok(())
    }

    pub(super) fn lesson(&self) -> PastGame<'_> {
        let Self { chart, own_fleet, their_fleet, their_shots, .. } = self;
        PastGame { chart, their_fleet, own_fleet, their_shots }
    }

    /// A game that waits for the player's fleet, whoever hides one under these rules.
    fn empty_board(&self) -> Game {
        Game::new(Setup { rules: self.setup.rules.for_trial(), ..self.setup.clone() })
    }
}
