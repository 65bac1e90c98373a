//! What a finished game has earned, judged against the stored ones.

use crate::analysis::{Achievements, GameSummary};
use crate::computer::nemesis::HabitSummary;
use crate::engine::Side;
use crate::session::daily::DailyResult;
use crate::session::{Moment, Session};
use crate::storage::Storage;

#[derive(Default)]
pub(crate) struct Earnings {
    pub achievements: Achievements,
    pub daily: Option<DailyResult>,
    /// What Nemesis used against the player.
    pub habit_summary: Option<HabitSummary>,
}

impl Earnings {
    /// It may read every stored game. Ask only once `session` is saved: what is not stored must not be announced.
    pub(crate) fn of(session: &Session, storage: &Storage, now: Moment) -> Self {
        let summary = GameSummary::of(session, now);
        Self {
            achievements: Achievements::of(&summary, || storage.games().all().into_summaries()),
            daily: DailyResult::of(session, |date| storage.dailies().was_won(date)),
            habit_summary: habit_summary(session, &summary, storage),
        }
    }
}

/// What Nemesis knew of the player's fleet, by the memory that gives the very dossier that it played by.
fn habit_summary(session: &Session, game: &GameSummary, storage: &Storage) -> Option<HabitSummary> {
    let dossier = session.used_dossier().filter(|_| !session.game().log().is_empty())?;
    let memory = storage.nemesis().memory_behind(dossier, game, session.meta().started_unix_ms)?;
    let fleet = session.game().fleet_of(Side::Player).iter().flat_map(|ship| ship.iter()).collect();
    memory.habit_summary(fleet)
}
