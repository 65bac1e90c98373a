//! What a finished game has earned, judged against the games before it.

use super::promotion::{Promotion, level_in_reach};
use super::{Digest, Record, tally};
use crate::text::counted;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Honours {
    /// The celebration of a personal best.
    pub new_best: Option<String>,
    pub promotion: Option<Promotion>,
}

impl Honours {
    /// If not, the other games need not be read.
    pub(crate) fn are_open_to(game: &Digest) -> bool {
        (game.may_set_best && !game.category.is_two_players()) || level_in_reach(game).is_some()
    }

    pub(crate) fn of<'a>(game: &Digest, others: impl IntoIterator<Item = &'a Digest>) -> Self {
        if !Self::are_open_to(game) {
            return Self::default();
        }
        let rivals = others.into_iter().filter(|other| other.category == game.category);
        let before = tally(rivals).pop().unwrap_or_else(|| Record::new(&game.category));
        let mut after = before.clone();
        after.add(game);
        Self { new_best: new_best(&before, &after), promotion: Promotion::earned(game, &after) }
    }
}

fn new_best(before: &Record, after: &Record) -> Option<String> {
    match after.best_plays.filter(|_| after.best_plays != before.best_plays) {
        Some(moves) if after.is_defence() => Some(format!("New best: lasted {}!", counted(moves, "move"))),
        Some(plays) => Some(format!("New best: {}!", counted(plays, "play"))),
        None if after.best_time != before.best_time => Some("New best time!".into()),
        None => None,
    }
}
