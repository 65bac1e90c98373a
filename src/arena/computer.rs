//! Our computer as a contestant, the same within the referee as behind the protocol.

use crate::computer::Shooter;
use crate::computer::nemesis::Memory;
use crate::engine::{Action, Cell, Chart, Event, Game, Move, Refusal, Side, Skill};
use crate::session::nemesis;

pub(crate) struct Computer {
    skill: Skill,
    /// The games of this match, and no others. Only Nemesis fills it.
    memory: Memory,
    shooter: Shooter,
}

impl Computer {
    pub(crate) fn new(skill: Skill) -> Self {
        Self { skill, memory: Memory::default(), shooter: Shooter::new(skill, Side::Opponent, 0) }
    }

    pub(super) fn name(&self) -> &'static str {
        self.skill.title()
    }

    pub(super) fn begin_game(&mut self, seed: u64, side: Side) {
        self.shooter = Shooter::new(self.skill, side, seed).knowing(self.memory.dossier());
    }

    /// Lays the whole fleet that `game` waits for.
    pub(super) fn place(&self, game: &mut Game, side: Side) -> Result<Vec<Event>, Refusal> {
        if self.skill == Skill::Nemesis
            && let Some(fleet) = nemesis::hide(&self.memory, game.setup(), side)
        {
            return game.commit(Move::Place(fleet));
        }
        game.apply(Action::Scatter)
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
