//! Trying a finished game again from one of its shots.
//!
//! The player has seen the ships by then, so a retry is only practice. It is never stored, and as records,
//! streaks and Nemesis's memory are all worked out from the stored games, it can count towards none of them.

use std::time::Duration;

use super::{Facts, Seat, Seats, Session};
use crate::computer::nemesis::Dossier;
use crate::engine::{Game, Phase, Side};

/// How a session came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    NewGame,
    /// It took the place of another game in this run.
    Rematch,
    /// It began after this many of a finished game's moves.
    Retry {
        moves: usize,
    },
}

impl Session {
    pub(crate) fn is_retry(&self) -> bool {
        matches!(self.origin, Origin::Retry { .. })
    }

    /// Only a person has choices to make again, and everyone else who played must be at hand.
    pub(crate) fn offers_retry(&self, shooter: Side) -> bool {
        let is_local = matches!(self.seats(), Seats::Solo | Seats::Shared(..));
        self.game.is_over() && is_local && self.seats().at(shooter) == Seat::Person
    }

    /// A practice game that starts where [`Self::before_shot`] does, if one [is offered](Self::offers_retry).
    pub(crate) fn retry(&self, shooter: Side, shot: usize) -> Option<Self> {
        self.offers_retry(shooter).then(|| self.before_shot(shooter, shot))
    }

    /// A retry as it was at its start. `None` for any other game.
    pub(super) fn retry_afresh(&self) -> Option<Self> {
        let Origin::Retry { moves } = self.origin else { return None };
        Some(self.rewound(|game| game.moves().len() == moves))
    }

    /// The game just before a volley, which is named by the place of its first shot on the shooter's chart.
    pub(super) fn before_shot(&self, shooter: Side, shot: usize) -> Self {
        let wiped = self.game.shot_number(shooter) - self.game.plays(shooter) as u64;
        self.rewound(|game| {
            game.phase() == Phase::Firing(shooter) && game.shot_number(shooter) == wiped + shot as u64
        })
    }

    /// The seed stays, so the tips and the computer's shots are those of the first try.
    fn rewound(&self, is_wanted: impl Fn(&Game) -> bool) -> Self {
        let mut game = Game::new(self.game.setup().clone());
        for step in self.game.moves() {
            if is_wanted(&game) {
                break;
            }
            let accepted = game.commit(step.clone());
            debug_assert!(accepted.is_ok(), "the same moves were accepted before");
        }
        // What Nemesis knew went with the game's end, and what it knows now includes this very fleet.
        let dossier = self.is_against_nemesis().then(Dossier::default);
        let facts = Facts { seats: self.seats().clone(), dossier, ..Facts::default() };
        let origin = Origin::Retry { moves: game.moves().len() };
        Self { origin, ..Self::restore(game, facts, Duration::ZERO) }
    }
}
