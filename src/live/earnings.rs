//! What a finished game has earned, judged against the stored ones.

use crate::analysis::profile::Profile;
use crate::analysis::{GameSummary, Honours};
use crate::computer::nemesis::Recollection;
use crate::engine::Side;
use crate::session::daily::DailyResult;
use crate::session::{Moment, Session};
use crate::storage::{Storage, Stored, read_game};

#[derive(Default)]
pub(crate) struct Earnings {
    pub honours: Honours,
    pub daily: Option<DailyResult>,
    /// What Nemesis used against the player.
    pub recollection: Option<Recollection>,
}

impl Earnings {
    /// It may read every stored game. Ask only once `session` is saved: what is not stored must not be announced.
    pub(crate) fn of(session: &Session, storage: &Storage, now: Moment) -> Self {
        let summary = GameSummary::of(session, now);
        Self {
            honours: Honours::of(&summary, || storage.games().all().into_summaries()),
            daily: DailyResult::of(session, |date| storage.dailies().was_won(date)),
            recollection: recollection(session, &summary, storage),
        }
    }
}

/// What Nemesis knew of the player's fleet. Its dossier went with the end of the game, so its memory is built
/// again from the games that had ended before this one began.
fn recollection(session: &Session, game: &GameSummary, storage: &Storage) -> Option<Recollection> {
    if !session.is_against_nemesis() || session.meta().seed_chosen || session.game().log().is_empty() {
        return None;
    }
    let (rules, size) = (session.rules(), session.game().size());
    let is_lesson = |Stored { summary, .. }: &Stored| {
        summary.teaches_nemesis && summary.category.size == size && summary.category.has_rules(rules)
    };
    let is_earlier = |Stored { summary, .. }: &Stored| {
        summary.identity != game.identity && summary.ended_unix_ms <= Some(session.meta().started_unix_ms)
    };
    // The latest come first, and those beyond its memory have been forgotten.
    let remembered = storage.nemesis().memory(rules, size).games();
    let lessons = storage.games().finished().games.into_iter().filter(is_lesson).take(remembered);
    let mut earlier: Vec<Session> =
        lessons.filter(is_earlier).filter_map(|stored| read_game(&stored.path).ok()).collect();
    earlier.reverse();
    let fleet = session.game().fleet_of(Side::Player).iter().flat_map(|ship| ship.iter()).collect();
    Profile::learn(rules, size, &earlier).memory.recollection(fleet)
}
