//! What a finished game has earned, judged against the games before it.

use super::promotion::{Promotion, level_in_reach};
use super::{GameSummary, Record, tally};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Achievements {
    pub new_best: Option<NewBest>,
    pub promotion: Option<Promotion>,
}

/// A personal best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NewBest {
    /// The most moves that the computer needed to sink the player's fleet.
    Lasted(usize),
    Plays(usize),
    Time,
}

impl Achievements {
    /// What `game` has earned. `stored` gives all games, among which it may be, and is called only if needed.
    pub(crate) fn of(game: &GameSummary, stored: impl FnOnce() -> Vec<GameSummary>) -> Self {
        let may_set_best = game.may_set_best && !game.category.is_two_players();
        if !may_set_best && level_in_reach(game).is_none() {
            return Self::default();
        }
        let stored = stored();
        let rivals =
            stored.iter().filter(|other| other.identity != game.identity && other.category == game.category);
        let before = tally(rivals).pop().unwrap_or_else(|| Record::new(&game.category));
        let mut after = before.clone();
        after.add(game);
        Self { new_best: new_best(&before, &after), promotion: Promotion::earned(game, &after) }
    }
}

/// A first result has nothing to beat, so it is no new best.
fn new_best(before: &Record, after: &Record) -> Option<NewBest> {
    before.best_plays?;
    match after.best_plays.filter(|_| after.best_plays != before.best_plays) {
        Some(moves) if after.is_defence() => Some(NewBest::Lasted(moves)),
        Some(plays) => Some(NewBest::Plays(plays)),
        None => (after.best_time != before.best_time).then_some(NewBest::Time),
    }
}
