//! Who must act next in a session, and the work of deciding the moves that no person makes.

use super::nemesis::Preparation;
use super::{PeerStep, Seat, Session};
use crate::computer::Shooter;
use crate::engine::{Action, Cell, Chart, Loadout, Order, Phase, Side, Skill};

/// Who or what must act before a session can go on.
#[derive(Debug)]
pub(crate) enum Waiting {
    /// Someone at the keyboard, who plays the side on turn.
    Person(Step),
    /// Work whose result goes to [`Session::play_automatic`].
    Thinking(AutomaticMove),
    /// Work that needs the stored games, whose result goes to [`Session::adopt`].
    Preparing(Preparation),
    /// A friend on another machine.
    Peer(PeerStep),
    /// The game is over, or is the replay of two bots.
    Nobody,
}

/// What a person has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Place,
    Fire,
    /// Say whether another round follows.
    ChooseNextRound,
}

/// A move that no person makes, and that has yet to be decided.
#[derive(Debug)]
pub(crate) enum AutomaticMove {
    Computer(Box<Aim>),
    /// A guaranteed hit.
    Referee,
}

impl AutomaticMove {
    pub(crate) fn decide(self) -> Action {
        match self {
            Self::Computer(aim) => aim.order().map_or_else(|| Action::Fire(aim.decide()), Action::Launch),
            Self::Referee => Action::CertainHit,
        }
    }
}

/// The computer's task of picking a volley. It owns all that it needs, so it can run on another thread.
#[derive(Debug)]
pub(crate) struct Aim {
    shooter: Shooter,
    chart: Chart,
    loadout: Loadout,
    shots: usize,
    shot_number: u64,
}

impl Aim {
    pub(crate) fn new(session: &Session, shooter: Side, skill: Skill) -> Self {
        let game = &session.game;
        let dossier = session.meta.dossier.clone().unwrap_or_default();
        Self {
            shooter: Shooter::new(skill, shooter, session.seed()).with_dossier(dossier),
            chart: game.chart(shooter).clone(),
            loadout: game.loadout(shooter),
            shots: game.shots_due().max(1),
            shot_number: game.shot_number(shooter),
        }
    }

    /// The first legal volley in reading order, as a fallback.
    pub(super) fn first_legal(&self) -> Vec<Cell> {
        self.chart.targets().iter().take(self.shots).collect()
    }

    /// The weapon to fire, if one is better than the volley that [`Self::decide`] picks.
    pub(crate) fn order(&self) -> Option<Order> {
        self.shooter.choose_order(&self.chart, &self.loadout, self.shot_number)
    }

    pub(crate) fn decide(self) -> Vec<Cell> {
        self.shooter.choose(&self.chart, self.shots, self.shot_number)
    }
}

pub(super) fn waiting_on(session: &Session) -> Waiting {
    if let Some(preparation) = Preparation::due_in(session) {
        return Waiting::Preparing(preparation);
    }
    match session.game.phase() {
        Phase::Placing(side) if session.seats().at(side) == Seat::Peer => Waiting::Peer(PeerStep::Place),
        Phase::Placing(_) => Waiting::Person(Step::Place),
        Phase::Firing(_) if session.game.is_certain_hit_due() => Waiting::Thinking(AutomaticMove::Referee),
        Phase::Firing(side) => match session.seats().at(side) {
            Seat::Peer => Waiting::Peer(PeerStep::Fire),
            Seat::Person if session.unanswered().is_some() => Waiting::Peer(PeerStep::Answer),
            Seat::Person => Waiting::Person(Step::Fire),
            Seat::Bot => Waiting::Nobody,
            Seat::Computer => {
                let aim = Aim::new(session, side, session.skill());
                Waiting::Thinking(AutomaticMove::Computer(Box::new(aim)))
            }
        },
        Phase::BetweenRounds => Waiting::Person(Step::ChooseNextRound),
        Phase::Over(_) => Waiting::Nobody,
    }
}
