//! Our computer as a contestant, the same within the referee as behind the protocol.

use crate::computer;
use crate::engine::{Action, Cell, CellSet, Chance, Chart, Event, Game, Refusal, Side, Skill, Stream};

pub(crate) struct Computer {
    skill: Skill,
}

impl Computer {
    pub(crate) fn new(skill: Skill) -> Self {
        Self { skill }
    }

    pub(super) fn name(&self) -> &'static str {
        self.skill.title()
    }

    /// Lays the whole fleet of the side that is placing.
    pub(super) fn place(&self, game: &mut Game) -> Result<Vec<Event>, Refusal> {
        game.apply(Action::Scatter)
    }

    pub(super) fn aim(&self, chart: &Chart, shots: usize, seed: u64, side: Side) -> Vec<Cell> {
        let mut chance = Chance::new(seed, Stream::Shooter(side), chart.shots().len() as u64);
        computer::choose(self.skill, chart, shots, &mut chance)
    }
}

/// The ships that `owner` has placed, in the fleet's order.
pub(super) fn fleet_of(game: &Game, owner: Side) -> Vec<CellSet> {
    game.view(owner, owner).hulls().into_iter().map(|(_, cells)| cells).collect()
}
