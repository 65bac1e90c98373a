//! Missions that play themselves, for the benchmark and for the tests of every later layer.

use super::{Mission, stars};
use crate::computer::nemesis::Memory;
use crate::engine::{Action, CellSet, Move, Play, SeededRng, Side, Skill, Stream, draw_fleet};
use crate::session::testing::{at, unhit_cells};
use crate::session::{Aim, AutomaticMove, Seed, Session, Step, Waiting};

/// Plays `session` to its end. The player hides `fleet`, or else a random one, and takes each turn with `fire`.
fn play(mut session: Session, fleet: Option<&[CellSet]>, fire: impl Fn(&Session) -> Action) -> Session {
    loop {
        let action = match session.waiting_on() {
            Waiting::Person(Step::Place) => {
                match fleet {
                    Some(fleet) => session.game.apply_move(Move::Place(fleet.to_vec())).unwrap(),
                    None => session.act(Action::Scatter, at(0)).unwrap(),
                }
                Action::Ready
            }
            Waiting::Person(_) => fire(&session),
            Waiting::Thinking(automatic) => automatic.decide(),
            Waiting::Preparing(preparation) => {
                session.adopt(preparation.plan(|_, _| Memory::default()));
                continue;
            }
            Waiting::Peer(_) | Waiting::Nobody => return session,
        };
        session.act(action, at(0)).unwrap();
    }
}

/// A first attempt by a player who fires as `skill` does.
pub(crate) fn attempt(mission: &Mission, seed: u64, skill: Skill, fleet: Option<&[CellSet]>) -> Session {
    let fire = |session: &Session| {
        AutomaticMove::Computer(Box::new(Aim::new(session, Side::Player, skill))).decide()
    };
    play(mission.start(Seed { value: seed, chosen: false }, at(seed)), fleet, fire)
}

/// A win of three stars on `seed`, by a player who never misses. In a defence, fleets are tried until one does it.
pub(crate) fn perfect(mission: &Mission, seed: u64) -> Session {
    let fire = |session: &Session| {
        let ships = unhit_cells(session);
        // A last salvo may have more shots than there are cells to hit.
        let open = session.game.chart(Side::Player).targets();
        let water = open.iter().filter(|cell| !ships.contains(cell));
        Action::Fire(ships.iter().copied().chain(water).take(session.game.shots_due()).collect())
    };
    let mut games = (0..500).map(|fleet_seed| {
        let fleet = (mission.rules.play() == Play::Defend).then(|| random_fleet(mission, fleet_seed));
        play(mission.start(Seed { value: seed, chosen: false }, at(seed)), fleet.as_deref(), fire)
    });
    games.find(|session| stars(session) == 3).expect("three stars can be had")
}

/// A random fleet for the mission's map.
pub(crate) fn random_fleet(mission: &Mission, seed: u64) -> Vec<CellSet> {
    let rng = &mut SeededRng::new(seed, Stream::Sampling, 0);
    draw_fleet(&mission.rules, mission.rules.sizes()[0], rng).unwrap()
}
