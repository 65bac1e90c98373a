//! What a finished game has earned, judged against the games before it.

use super::promotion::{Promotion, next_level};
use super::{GameSummary, Record, tally};

/// The personal best and the offer of a harder level that one game has earned, if any.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Achievements {
    pub new_best: Option<NewBest>,
    pub promotion: Option<Promotion>,
}

/// A personal best that has just been beaten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NewBest {
    /// The most moves that the computer needed to sink the player's fleet.
    Lasted(usize),
    /// The fewest plays in a win.
    Plays(usize),
    /// The quickest win.
    Time,
}

impl Achievements {
    /// Works out what `game` has earned. `load_games` returns all stored games, which may include this one. It is
    /// called only if they are needed.
    pub(crate) fn of(game: &GameSummary, load_games: impl FnOnce() -> Vec<GameSummary>) -> Self {
        let may_set_best = game.may_set_best && !game.category.is_two_players();
        if game.category.mission.is_some() || (!may_set_best && next_level(game).is_none()) {
            return Self::default();
        }
        let stored = load_games();
        let comparable =
            stored.iter().filter(|other| other.identity != game.identity && other.category == game.category);
        let before = tally(comparable).pop().unwrap_or_else(|| Record::new(&game.category));
        let mut after = before.clone();
        after.add(game);
        Self { new_best: new_best(&before, &after), promotion: Promotion::earned(game, &after) }
    }
}

/// The best that `after` has improved on `before`, if any. A first result has nothing to beat, so it sets none.
fn new_best(before: &Record, after: &Record) -> Option<NewBest> {
    let old_plays = before.best_plays?;
    let new_plays = after.best_plays?;
    if new_plays == old_plays {
        (after.best_time != before.best_time).then_some(NewBest::Time)
    } else if after.is_defence() {
        Some(NewBest::Lasted(new_plays))
    } else {
        Some(NewBest::Plays(new_plays))
    }
}
