//! Trying a finished game again from one of its shots.
//!
//! The player has seen the ships by then, so a retry is only practice. It is never stored, and as records,
//! streaks and Nemesis's memory are all worked out from the stored games, it can count towards none of them.

use std::time::Duration;

use super::{GameMeta, Seat, Seats, Session};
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

/// Whether `shooter` may retry this game. It must be over, and have been played on this machine with a person as
/// `shooter`.
pub(crate) fn is_offered(session: &Session, shooter: Side) -> bool {
    let is_local = matches!(session.seats(), Seats::Solo | Seats::Shared(..));
    session.game.is_over() && is_local && session.seats().at(shooter) == Seat::Person
}

/// A practice game that starts where [`before_shot`] does, if one [is offered](is_offered).
pub(crate) fn from_shot(session: &Session, shooter: Side, shot: usize) -> Option<Session> {
    is_offered(session, shooter).then(|| before_shot(session, shooter, shot))
}

/// Rewinds a retry to its start. `None` for any other game.
pub(super) fn restart(session: &Session) -> Option<Session> {
    let Origin::Retry { moves } = session.origin else { return None };
    Some(rewound(session, |game| game.moves().len() == moves))
}

/// The game just before a volley, which is named by the place of its first shot on the shooter's chart. A weapon
/// may be named by any of its shots.
pub(crate) fn before_shot(session: &Session, shooter: Side, shot: usize) -> Session {
    let chart = session.game.chart(shooter);
    let wiped_shots = session.game.shot_number(shooter) - chart.shots().len() as u64;
    let mut start = 0;
    for play in chart.plays() {
        if start + play.len() > shot {
            break;
        }
        start += play.len();
    }
    rewound(session, |game| {
        game.phase() == Phase::Firing(shooter) && game.shot_number(shooter) == wiped_shots + start as u64
    })
}

/// A retry made by replaying the session's moves until `should_stop`. It keeps the seed, so the tips and the
/// computer's shots are those of the first try.
fn rewound(session: &Session, should_stop: impl Fn(&Game) -> bool) -> Session {
    let mut game = Game::new(session.game.setup().clone());
    for step in session.game.moves() {
        if should_stop(&game) {
            break;
        }
        let accepted = game.apply_move(step.clone());
        debug_assert!(accepted.is_ok(), "the same moves were accepted before");
    }
    // Nemesis gets an empty dossier: the one it played by was not stored, and a new one would include this fleet.
    let dossier = session.is_against_nemesis().then(Dossier::default);
    let meta = GameMeta { seats: session.seats().clone(), dossier, ..GameMeta::default() };
    let origin = Origin::Retry { moves: game.moves().len() };
    Session { origin, ..Session::restore(game, meta, Duration::ZERO) }
}
