//! Whom a game waits on, and the thinking behind the moves that no person makes.

use super::nemesis::Preparation;
use super::{Moment, PeerStep, Seat, Session};
use crate::computer::Shooter;
use crate::engine::{Action, Cell, Chart, Event, Phase, Side, Skill};

#[derive(Debug)]
pub(crate) enum Waiting {
    /// Someone at the keyboard.
    Person(Side, Step),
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
    EndBreak,
}

#[derive(Debug)]
pub(crate) enum AutomaticMove {
    Computer(Box<Aim>),
    /// A guaranteed hit.
    Referee,
}

impl AutomaticMove {
    pub(crate) fn decide(self) -> Action {
        match self {
            Self::Computer(aim) => Action::Fire(aim.decide()),
            Self::Referee => Action::CertainHit,
        }
    }
}

/// The work of picking a volley. It owns all that it needs, so it can run on another thread.
#[derive(Debug)]
pub(crate) struct Aim {
    shooter: Shooter,
    chart: Chart,
    shots: usize,
    shot_number: u64,
}

impl Aim {
    pub(crate) fn decide(self) -> Vec<Cell> {
        self.shooter.choose(&self.chart, self.shots, self.shot_number)
    }
}

impl Session {
    pub(crate) fn waiting_on(&self) -> Waiting {
        if let Some(preparation) = self.preparation() {
            return Waiting::Preparing(preparation);
        }
        match self.game.phase() {
            Phase::Placing(side) if self.seats().at(side) == Seat::Peer => Waiting::Peer(PeerStep::Place),
            Phase::Placing(side) => Waiting::Person(side, Step::Place),
            Phase::Firing(_) if self.game.is_certain_hit_due() => Waiting::Thinking(AutomaticMove::Referee),
            Phase::Firing(side) => match self.seats().at(side) {
                Seat::Peer => Waiting::Peer(PeerStep::Fire),
                Seat::Person if self.unanswered().is_some() => Waiting::Peer(PeerStep::Answer),
                Seat::Person => Waiting::Person(side, Step::Fire),
                Seat::Bot => Waiting::Nobody,
                Seat::Computer => {
                    Waiting::Thinking(AutomaticMove::Computer(Box::new(self.aim(side, self.skill()))))
                }
            },
            Phase::BetweenRounds => Waiting::Person(Side::Player, Step::EndBreak),
            Phase::Over(_) => Waiting::Nobody,
        }
    }

    /// Makes the move that thinking came to. Should the rules refuse it, the first legal one is made in its
    /// place: nobody is there to try again, and the game must not stall.
    pub(crate) fn play_automatic(&mut self, decided: Action, now: Moment) -> Vec<Event> {
        let Waiting::Thinking(due) = self.waiting_on() else { return Vec::new() };
        let first_legal = match due {
            AutomaticMove::Computer(aim) => Action::Fire(aim.chart.legal_targets().take(aim.shots).collect()),
            AutomaticMove::Referee => Action::CertainHit,
        };
        self.act(decided, now).or_else(|_| self.act(first_legal, now)).unwrap_or_default()
    }

    /// How well the computer shoots in this game.
    pub(super) fn skill(&self) -> Skill {
        self.game.setup().level.as_ref().map_or(Skill::Cadet, |level| level.skill)
    }

    pub(super) fn aim(&self, shooter: Side, skill: Skill) -> Aim {
        Aim {
            shooter: Shooter::new(skill, shooter, self.seed())
                .knowing(self.facts.dossier.clone().unwrap_or_default()),
            chart: self.game.chart(shooter).clone(),
            shots: self.game.shots_due().max(1),
            shot_number: self.game.shot_number(shooter),
        }
    }
}
