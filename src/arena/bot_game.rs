//! The state of one game, at the bot's end of the protocol.

use std::mem;

use anyhow::Result;

use super::{Computer, protocol};
use crate::analysis::shot_list;
use crate::computer::nemesis::PastGame;
use crate::engine::{Cell, CellSet, Chart, Game, Loadout, MAX_CHARGES, Move, Setup, Side};
use crate::text::joined;

/// What our bot knows of the game that it is playing.
pub(super) struct BotGame {
    setup: Setup,
    chart: Chart,
    /// What the referee has offered for the next turn.
    loadout: Loadout,
    own_fleet: Vec<CellSet>,
    their_fleet: Vec<CellSet>,
    their_shots: Vec<Cell>,
}

impl BotGame {
    pub(super) fn new(setup: Setup) -> Self {
        let chart = Chart::blank(&setup.rules, setup.size);
        Self {
            setup,
            chart,
            loadout: Loadout::default(),
            own_fleet: Vec::new(),
            their_fleet: Vec::new(),
            their_shots: Vec::new(),
        }
    }

    /// Whether `other` has the same board, and rules that play the same.
    pub(super) fn is_played_like(&self, other: &Setup) -> bool {
        self.setup.size == other.size && self.setup.rules.plays_like(&other.rules)
    }

    /// Has `computer` place its fleet, and returns the protocol's line for that.
    pub(super) fn place(&mut self, computer: &Computer) -> Result<String> {
        let mut game = self.empty_board();
        computer.place(&mut game)?;
        self.own_fleet = game.fleet_of(Side::Player);
        Ok(protocol::write_fleet(&self.own_fleet))
    }

    /// Has `computer` choose a volley or a weapon, and returns the protocol's line for that.
    pub(super) fn fire(&mut self, computer: &Computer, shots: usize) -> String {
        match computer.order(&self.chart, &mem::take(&mut self.loadout)) {
            Some(order) => self.setup.rules.order_text(order),
            None => joined(computer.aim(&self.chart, shots), " "),
        }
    }

    /// Records the offer of weapons for the next turn. A name that the rules do not have is left out.
    pub(super) fn record_charges(&mut self, charges: usize, names: &[String]) {
        let weapons = names.iter().filter_map(|name| self.setup.rules.weapon_named(name));
        self.loadout = Loadout {
            charges: charges.min(MAX_CHARGES),
            weapons: weapons.map(|weapon| weapon.kind).collect(),
        };
    }

    pub(super) fn record_answer(&mut self, cell: Cell, answer: &str) -> Result<()> {
        // The referee reports land as misses, which the chart has no need of.
        if !self.setup.rules.land().contains(cell) {
            self.chart = shot_list::with_answer(&self.chart, cell, answer)?;
        }
        Ok(())
    }

    pub(super) fn record_incoming(&mut self, cell: Cell) -> Result<()> {
        self.setup.size.check(cell)?;
        if !self.their_shots.contains(&cell) {
            self.their_shots.push(cell);
        }
        Ok(())
    }

    /// Records the opponent's fleet, after checking that it is legal.
    pub(super) fn record_reveal(&mut self, text: &str) -> Result<()> {
        let fleet = protocol::read_fleet(&self.setup.rules, self.setup.size, text)?;
        self.empty_board().apply_move(Move::Place(fleet.clone()))?;
        self.their_fleet = fleet;
        Ok(())
    }

    /// The game in the form that Nemesis learns from.
    pub(super) fn as_past_game(&self) -> PastGame<'_> {
        let Self { chart, own_fleet, their_fleet, their_shots, .. } = self;
        PastGame { chart, their_fleet, own_fleet, their_shots }
    }

    /// A new game that waits for the player's fleet, even under rules in which the player places none.
    fn empty_board(&self) -> Game {
        Game::new(Setup { rules: self.setup.rules.for_trial(), ..self.setup.clone() })
    }
}
