//! The report on a finished game, which both front ends show. `narration::ending` words it.

use std::time::Duration;

use crate::analysis::review::Par;
use crate::analysis::{Achievements, GameSummary};
use crate::computer::nemesis::HabitSummary;
use crate::engine::Side;
use crate::session::daily::DailyResult;
use crate::session::{Moment, Session};
use crate::storage::Storage;
use crate::system;

/// What is known of a finished game beyond its [`Session`]: how it compares with the stored games, and with par.
///
/// Both are slow to work out, so a screen starts from the empty default and fills it in.
#[derive(Clone, Default)]
pub(crate) struct GameReport {
    /// Whether the game has been compared with the stored ones, which one that could not be saved never is.
    pub is_compared: bool,
    pub achievements: Achievements,
    /// What Nemesis used against the player.
    pub habit_summary: Option<HabitSummary>,
    pub daily: Option<DailyResult>,
    /// After a daily challenge, the time until the next.
    pub next_daily: Option<Duration>,
    pub par: Option<Par>,
    /// Whether par is still being worked out.
    pub is_par_pending: bool,
}

impl GameReport {
    /// Compares a finished game with the stored ones, and may read them all. [`Self::refresh`] adds the rest.
    ///
    /// Call it only once `session` is saved: a record that is not stored must not be announced.
    pub(crate) fn of(session: &Session, storage: &Storage, now: Moment) -> Self {
        let summary = GameSummary::of(session, now);
        Self {
            is_compared: true,
            achievements: Achievements::of(&summary, || storage.games().all().into_summaries()),
            daily: DailyResult::of(session, |date| storage.dailies().was_won(date)),
            habit_summary: habit_summary(session, &summary, storage),
            ..Self::default()
        }
    }

    /// Sets par from the Admiral's mean on the same fleet, if that is known, and the time until the next daily.
    pub(crate) fn refresh(&mut self, session: &Session, admiral_mean: Option<f64>, now: Moment) {
        self.par = admiral_mean.map(|mean| Par::of(session, mean));
        if let Some(result) = &mut self.daily {
            result.admiral_mean = admiral_mean;
            self.next_daily = system::time_until_day_after(result.daily.date, now);
        }
    }
}

/// Returns what Nemesis knew of the player's fleet. `None` unless the stored games still give the dossier it used.
fn habit_summary(session: &Session, game: &GameSummary, storage: &Storage) -> Option<HabitSummary> {
    let dossier = session.used_dossier().filter(|_| !session.game().log().is_empty())?;
    let memory = storage.nemesis().memory_behind(dossier, game, session.meta().started_unix_ms)?;
    let fleet = session.game().fleet_of(Side::Player).iter().flat_map(|ship| ship.iter()).collect();
    memory.habit_summary(fleet)
}
