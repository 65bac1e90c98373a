//! What a finished game has earned, judged against the stored ones.

use crate::analysis::{GameSummary, Honours};
use crate::computer::nemesis::Recollection;
use crate::engine::Side;
use crate::session::daily::DailyResult;
use crate::session::{Moment, Session};
use crate::storage::Storage;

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

/// What Nemesis knew of the player's fleet, by the memory that gives the very dossier that it played by.
fn recollection(session: &Session, game: &GameSummary, storage: &Storage) -> Option<Recollection> {
    let dossier = session.used_dossier().filter(|_| !session.game().log().is_empty())?;
    let memory = storage.nemesis().memory_behind(dossier, game, session.meta().started_unix_ms)?;
    let fleet = session.game().fleet_of(Side::Player).iter().flat_map(|ship| ship.iter()).collect();
    memory.recollection(fleet)
}
