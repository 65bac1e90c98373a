//! What Nemesis is told: which games teach it, and what it takes into a new one.

mod profile;
#[cfg(test)]
mod tests;

pub(crate) use self::profile::{Habit, NOTHING_LEARNT, Profile};
use super::trial::fleet_of;
use super::{Seats, Session};
use crate::computer::nemesis::{Dossier, Lesson, Memory};
use crate::engine::{
    Cell, CellSet, Chance, Game, Move, Phase, Play, Rules, Setup, Side, Size, Skill, Stream,
};

/// The work of getting Nemesis ready for a game. It holds only what was settled before any ship was placed, so
/// it cannot express the player's fleet.
#[derive(Debug)]
pub(crate) struct Preparation {
    setup: Setup,
    seed_chosen: bool,
}

/// What Nemesis takes into a game, for [`Session::adopt`].
#[derive(Debug)]
pub(crate) struct Plan {
    dossier: Dossier,
    /// None where it has no fleet, or leaves it to chance.
    fleet: Option<Vec<CellSet>>,
}

impl Preparation {
    /// `recall` gives what it has learnt. A chosen seed must repeat anywhere, so there it is not asked.
    pub(crate) fn plan(self, recall: impl FnOnce(&Rules, Size) -> Memory) -> Plan {
        let Setup { rules, size, .. } = &self.setup;
        let memory = if self.seed_chosen { Memory::default() } else { recall(rules, *size) };
        let fleet =
            if rules.has_fleet(Side::Opponent) { hide(&memory, &self.setup, Side::Opponent) } else { None };
        Plan { dossier: memory.dossier(), fleet }
    }
}

impl Session {
    /// In a hunt the computer only hides, and at random, whatever the level.
    pub(crate) fn is_against_nemesis(&self) -> bool {
        self.is_against_a_shooter() && self.skill() == Skill::Nemesis
    }

    fn is_against_a_shooter(&self) -> bool {
        *self.seats() == Seats::Solo && self.rules().play() != Play::Hunt
    }

    /// It is due only once the player's fleet is ready, so however much there is to recall, a game starts at once.
    pub(super) fn preparation(&self) -> Option<Preparation> {
        let is_time = matches!(self.game.phase(), Phase::Placing(Side::Opponent) | Phase::Firing(_));
        if !is_time || !self.is_against_nemesis() || self.facts.dossier.is_some() {
            return None;
        }
        Some(Preparation { setup: self.game.setup().clone(), seed_chosen: self.facts.seed_chosen })
    }

    /// Freezes what Nemesis knows into the game, and lays its fleet.
    pub(crate) fn adopt(&mut self, plan: Plan) {
        if self.preparation().is_none() {
            return;
        }
        self.facts.dossier = Some(plan.dossier);
        if let Some(fleet) = plan.fleet {
            // Refused only if a stored game already holds its ships.
            let _ = self.game.commit(Move::Place(fleet));
        }
        self.hide_computers_fleet();
    }

    /// Whether Nemesis learns from this game: one that the player finished against any level of the computer,
    /// under rules that it plays too. Of two people at one keyboard, either may be the player.
    pub(crate) fn teaches(&self) -> bool {
        self.game.is_over() && self.is_against_a_shooter() && self.rules().offers(Skill::Nemesis)
    }
}

/// The fleet that `memory` hides for `side`, unless it leaves that to chance.
pub(crate) fn hide(memory: &Memory, setup: &Setup, side: Side) -> Option<Vec<CellSet>> {
    memory.hide(&setup.rules, setup.size, &mut Chance::new(setup.seed, Stream::Placement(side), 0))
}

/// Has `memory` learn from a game that has ended, as the one who sat at `seat`.
pub(crate) fn learn(memory: &mut Memory, ended: &Game, seat: Side, shooting: Shooting) {
    let their_shots: Vec<Cell> = match shooting {
        Shooting::Unaided => ended.chart(seat.other()).shots().iter().map(|shot| shot.cell).collect(),
        Shooting::Assisted => Vec::new(),
    };
    memory.learn(Lesson {
        chart: ended.chart(seat),
        their_fleet: &fleet_of(ended, seat.other()),
        own_fleet: &fleet_of(ended, seat),
        their_shots: &their_shots,
    });
}

/// How the other side fired. Shots that followed the key or a tip show no habit.
#[derive(Clone, Copy)]
pub(crate) enum Shooting {
    Unaided,
    Assisted,
}
