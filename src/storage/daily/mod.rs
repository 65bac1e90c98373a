//! The files of the daily challenge.
//!
//! The one attempt that counts is named after its date. So it is found without a search, however many games are
//! stored, and its lock keeps a second window from beginning another.

mod entry;
mod mean;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use chrono::NaiveDate;

pub(super) use self::entry::DailyEntry;
use super::file::{self, FileError};
use super::game_file::Decoder;
use super::games::{self, GAME};
use super::{Home, Library, Slot, Stored};
use crate::engine::Side;
use crate::session::daily::{Attempt, Daily, DailyResult, Streak, parse_date};
use crate::session::{Moment, Session};

const NAME_PREFIX: &str = "daily-";

fn file_name(date: NaiveDate) -> String {
    format!("{NAME_PREFIX}{date}.{GAME}")
}

fn date_in_name(path: &Path) -> Option<NaiveDate> {
    parse_date(file::stem(path).strip_prefix(NAME_PREFIX)?).ok()
}

impl Home {
    /// The game that asking for `daily` leads to: a new one, one to go on with, or today's finished attempt.
    pub(crate) fn open_daily(&self, daily: Daily, now: Moment) -> Result<(Session, Slot), FileError> {
        let mut slot = self.slot_of(file_name(daily.date).as_ref());
        slot.take_up()?;
        match (self.counted_attempt(daily.date)?, daily.attempt) {
            // Even on a later date: practice would show the fleet of an attempt that still counts.
            (Some(begun), _) if !begun.game().is_over() => {
                slot.adopt_draft();
                Ok((begun, slot))
            }
            (Some(finished), Attempt::Counted) => Ok((finished, slot.closed())),
            (None, Attempt::Counted) => Ok((daily.start(now), slot)),
            (_, Attempt::Late) => Ok(self.open_practice(daily, now)),
        }
    }

    fn open_practice(&self, daily: Daily, now: Moment) -> (Session, Slot) {
        for Stored { path, digest } in self.unfinished_games().games {
            if digest.category.daily == Some(Attempt::Late)
                && let Ok((session, slot)) = self.claim(&path)
                && session.daily() == Some(daily)
            {
                return (session, slot);
            }
        }
        let session = daily.start(now);
        let slot = self.new_slot(&session);
        (session, slot)
    }

    /// The attempt that counts for `date`, finished or not, if it has been begun.
    pub(crate) fn counted_attempt(&self, date: NaiveDate) -> Result<Option<Session>, FileError> {
        for folder in [self.finished_folder(), self.unfinished_folder()] {
            let path = folder.join(file_name(date));
            match games::read_latest(&path, &mut Decoder::default()) {
                Ok((session, _)) if session.daily() == Some(Daily::of_today(date)) => {
                    return Ok(Some(session));
                }
                Ok(_) => return Err(FileError::new(&path, format!("this is not the attempt of {date}"))),
                Err(fault) if path.exists() => return Err(fault),
                Err(_not_there) => {}
            }
        }
        Ok(None)
    }

    /// `None` for any game but a finished daily challenge. It reads one file for each day of the streak.
    pub(crate) fn daily_result(&self, session: &Session) -> Option<DailyResult> {
        let is_won = |date| matches!(self.counted_attempt(date), Ok(Some(game)) if game.has_player_won());
        let mut result = DailyResult::of(session, is_won)?;
        result.admiral_mean = self.known_admiral_mean(session.daily()?.date);
        Some(result)
    }
}

impl Library {
    pub(super) fn daily_streak(&self, today: NaiveDate) -> Streak {
        let mut wins = BTreeMap::new();
        for Stored { path, digest } in &self.games {
            if digest.category.daily == Some(Attempt::Counted)
                && let Some(round) = digest.rounds.last()
                && let Some(date) = date_in_name(path)
            {
                wins.insert(date, round.winner == Some(Side::Player));
            }
        }
        Streak::of(&wins, today)
    }
}
