//! The game that follows another on this machine.

use super::retry::{self, Origin};
use super::{Moment, Seed, Session};
use crate::engine::{Level, Setup};

/// A new game with the same choices, which carries the score on.
///
/// After a chosen seed, the next follows from it, so the series is the same everywhere. Otherwise `fresh` is used:
/// the last seed has just been shown, so one that followed from it could be looked up.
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
    let same_level = rematch(last, fresh, now);
    let setup = Setup { level: Some(level), ..same_level.game.setup().clone() };
    Session::start(setup, last.seats().clone(), last.meta.seed_chosen, now)
}

/// The game after `last`, on `seed` and with the score carried on. A retry goes back to its own start instead.
fn successor(last: &Session, seed: u64, now: Moment) -> Session {
    if let Some(retry) = retry::restart(last) {
        return retry;
    }
    let setup = last.game.setup().clone().with_seed(seed);
    let mut next = Session::start(setup, last.seats().clone(), last.meta.seed_chosen, now);
    next.meta.earlier_score = last.score();
    next.meta.mission = last.meta.mission;
    next.origin = Origin::Rematch;
    next
}
