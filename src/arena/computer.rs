//! Our own computer as a contestant. The referee and the `bot` command both use it.

use crate::computer::Shooter;
use crate::computer::nemesis::Memory;
use crate::engine::{Action, Cell, CellSet, Chart, Game, Loadout, Move, Order, Refusal, Setup, Side, Skill};
use crate::session::nemesis;

/// One of the levels, playing a match.
pub(crate) struct Computer {
    skill: Skill,
    /// What it has learnt from the games of this match. It stays empty at every level but Nemesis.
    memory: Memory,
    shooter: Shooter,
    /// The fleet that it has chosen for this game, or `None` if it leaves that to chance.
    fleet: Option<Vec<CellSet>>,
}

impl Computer {
    pub(crate) fn new(skill: Skill) -> Self {
        Self {
            skill,
            memory: Memory::default(),
            shooter: Shooter::new(skill, Side::Opponent, 0),
            fleet: None,
        }
    }

    pub(super) fn name(&self) -> &'static str {
        self.skill.title()
    }

    /// Decides, by what it has learnt, where to hide and how to fire in the game that `setup` describes.
    pub(super) fn begin_game(&mut self, setup: &Setup, side: Side) {
        self.shooter = Shooter::new(self.skill, side, setup.seed).with_dossier(self.memory.dossier());
        self.fleet =
            if self.skill == Skill::Nemesis { nemesis::hide(&self.memory, setup, side) } else { None };
    }

    /// Places the whole fleet that `game` waits for.
    pub(super) fn place(&self, game: &mut Game) -> Result<(), Refusal> {
        match &self.fleet {
            Some(fleet) => game.apply_move(Move::Place(fleet.clone())),
            None => game.apply(Action::Scatter).map(drop),
        }
    }

    /// The weapon to fire, if one is better than the volley that [`Self::aim`] picks.
    pub(super) fn order(&self, chart: &Chart, loadout: &Loadout) -> Option<Order> {
        self.shooter.choose_order(chart, loadout, chart.shots().len() as u64)
    }

    pub(super) fn aim(&self, chart: &Chart, shots: usize) -> Vec<Cell> {
        self.shooter.choose(chart, shots, chart.shots().len() as u64)
    }

    /// Calls `add_game` on the memory, if this level keeps one.
    pub(super) fn learn(&mut self, add_game: impl FnOnce(&mut Memory)) {
        if self.skill == Skill::Nemesis {
            add_game(&mut self.memory);
        }
    }

    pub(super) fn forget(&mut self) {
        self.memory = Memory::default();
    }
}
