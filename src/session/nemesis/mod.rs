//! The link between sessions and Nemesis, the level that learns: which games it learns from, and how it is
//! prepared for a new one.

#[cfg(test)]
mod tests;

use super::{Seats, Session};
use crate::computer::nemesis::{Dossier, Memory, PastGame};
use crate::engine::{Cell, CellSet, Game, Phase, Play, Rules, SeededRng, Setup, Side, Size, Skill, Stream};

/// The work of getting Nemesis ready for a game. It holds only what was settled before any ship was placed, so
/// it cannot express the player's fleet.
#[derive(Debug)]
pub(crate) struct Preparation {
    setup: Setup,
    seed_chosen: bool,
}

/// The result of a [`Preparation`], for [`Session::adopt`]: what Nemesis knows of the player, and its own fleet.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(super) dossier: Dossier,
    /// Its fleet, or `None` if it has none or leaves it to chance.
    pub(super) fleet: Option<Vec<CellSet>>,
}

impl Preparation {
    /// The preparation that `session` waits for. It is due only once the player's fleet is ready, so however
    /// much there is to recall, a game starts at once.
    pub(super) fn due_in(session: &Session) -> Option<Self> {
        let is_time = matches!(session.game.phase(), Phase::Placing(Side::Opponent) | Phase::Firing(_));
        let is_due = is_time && session.is_against_nemesis() && session.meta.dossier.is_none();
        is_due.then(|| Self { setup: session.game.setup().clone(), seed_chosen: session.meta.seed_chosen })
    }

    /// Makes the plan from the memory that `recall` gives. A chosen seed must repeat anywhere, so it uses none.
    pub(crate) fn plan(self, recall: impl FnOnce(&Rules, Size) -> Memory) -> Plan {
        let Setup { rules, size, .. } = &self.setup;
        let memory = if self.seed_chosen { Memory::default() } else { recall(rules, *size) };
        let fleet =
            if rules.has_fleet(Side::Opponent) { hide(&memory, &self.setup, Side::Opponent) } else { None };
        Plan { dossier: memory.dossier(), fleet }
    }
}

impl Session {
    /// What Nemesis knew of the player in a game that has just ended, if it knew anything.
    pub(crate) fn used_dossier(&self) -> Option<&Dossier> {
        self.used_dossier.as_ref().filter(|&dossier| *dossier != Dossier::default())
    }
}

/// Whether Nemesis learns from this game: one that the player finished against any level of the computer,
/// under rules that it plays too. Of two people at one keyboard, either may be the player.
pub(crate) fn teaches(session: &Session) -> bool {
    // It will never play any mission but its own.
    let plays_too = session.rules().offers(Skill::Nemesis)
        && (session.mission().is_none() || session.is_against_nemesis());
    session.game.is_over() && is_against_a_shooter(session) && plays_too
}

/// Whether the player faces a computer that fires. In a hunt it only hides, and at random, whatever the level.
pub(super) fn is_against_a_shooter(session: &Session) -> bool {
    *session.seats() == Seats::Solo && session.rules().play() != Play::Hunt
}

/// The fleet that `memory` hides for `side`, unless it leaves that to chance.
pub(crate) fn hide(memory: &Memory, setup: &Setup, side: Side) -> Option<Vec<CellSet>> {
    let mut rng = SeededRng::new(setup.seed, Stream::Placement(side), 0);
    memory.hide(&setup.rules, setup.size, &mut rng)
}

/// Adds a finished game to `memory`, from the point of view of the side `seat`.
pub(crate) fn learn(memory: &mut Memory, ended: &Game, seat: Side, shooting: Shooting) {
    let their_shots: Vec<Cell> = match shooting {
        Shooting::Unaided => ended.chart(seat.other()).shots().iter().map(|shot| shot.cell).collect(),
        Shooting::Assisted => Vec::new(),
    };
    memory.learn(PastGame {
        chart: ended.chart(seat),
        their_fleet: &ended.fleet_of(seat.other()),
        own_fleet: &ended.fleet_of(seat),
        their_shots: &their_shots,
    });
}

/// Whether the other side fired with the help of an aid. Shots that followed the key or a tip show no habit.
#[derive(Clone, Copy)]
pub(crate) enum Shooting {
    Unaided,
    Assisted,
}
