//! Our computer as a contestant, the same within the referee as behind the protocol.

use crate::computer::Shooter;
use crate::computer::nemesis::Memory;
use crate::engine::{Action, Cell, CellSet, Chart, Game, Move, Refusal, Setup, Side, Skill};
use crate::session::nemesis;

/// One of the levels, playing a match.
pub(crate) struct Computer {
    skill: Skill,
    /// The games of this match, and no others. Only Nemesis fills it.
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
        self.shooter = Shooter::new(self.skill, side, setup.seed).knowing(self.memory.dossier());
        self.fleet =
            if self.skill == Skill::Nemesis { nemesis::hide(&self.memory, setup, side) } else { None };
    }

    /// Lays the whole fleet that `game` waits for.
    pub(super) fn place(&self, game: &mut Game) -> Result<(), Refusal> {
        match &self.fleet {
            Some(fleet) => game.apply_move(Move::Place(fleet.clone())),
            None => game.apply(Action::Scatter).map(drop),
        }
    }

    pub(super) fn aim(&self, chart: &Chart, shots: usize) -> Vec<Cell> {
        self.shooter.choose(chart, shots, chart.shots().len() as u64)
    }

    /// Has `teach` add a game to the memory, at a level that keeps one.
    pub(super) fn learn(&mut self, teach: impl FnOnce(&mut Memory)) {
        if self.skill == Skill::Nemesis {
            teach(&mut self.memory);
        }
    }

    pub(super) fn forget(&mut self) {
        self.memory = Memory::default();
    }
}
