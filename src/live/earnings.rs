//! What a finished game has earned, judged against the stored ones.

use crate::analysis::{GameSummary, Honours};
use crate::session::daily::DailyResult;
use crate::session::{Moment, Session};
use crate::storage::Storage;

#[derive(Default)]
pub(crate) struct Earnings {
    pub honours: Honours,
    pub daily: Option<DailyResult>,
}

impl Earnings {
    /// It may read every stored game. Ask only once `session` is saved: what is not stored must not be announced.
    pub(crate) fn of(session: &Session, storage: &Storage, now: Moment) -> Self {
        Self {
            honours: Honours::of(&GameSummary::of(session, now), || storage.games().all().into_summaries()),
            daily: DailyResult::of(session, |date| storage.dailies().was_won(date)),
        }
    }
}
