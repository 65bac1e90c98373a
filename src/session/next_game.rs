//! The game that follows another on this machine.

use super::retry::{self, Origin};
use super::{Moment, Seed, Session};
use crate::engine::{Level, Setup};

/// A new game with the same choices, which carries the score on.
///
/// A chosen seed leads to the same series everywhere. Any other gives way to `fresh`: it has just been
/// shown, so a seed that followed from it could be looked up.
pub(crate) fn rematch(last: &Session, fresh: Seed, now: Moment) -> Session {
    let seed = if last.meta.seed_chosen { Seed::following(last.seed()) } else { fresh.value };
    successor(last, seed, now)
}

/// The game that takes this one's place when the player starts again. A chosen seed repeats.
pub(crate) fn restart(last: &Session, fresh: Seed, now: Moment) -> Session {
    let seed = if last.meta.seed_chosen { last.seed() } else { fresh.value };
    successor(last, seed, now)
}

/// A rematch at another level, where the score starts afresh.
pub(crate) fn rematch_at(last: &Session, level: Level, fresh: Seed, now: Moment) -> Session {
    let setup = Setup { level: Some(level), ..rematch(last, fresh, now).game.setup().clone() };
    Session::start(setup, last.seats().clone(), last.meta.seed_chosen, now)
}

fn successor(last: &Session, seed: u64, now: Moment) -> Session {
    if let Some(retry) = retry::afresh(last) {
        return retry;
    }
    let setup = last.game.setup().clone().with_seed(seed);
    let mut next = Session::start(setup, last.seats().clone(), last.meta.seed_chosen, now);
    next.meta.earlier_score = last.score();
    next.origin = Origin::Rematch;
    next
}
