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
use super::{Library, SaveFile, Storage, Stored};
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

impl Storage {
    /// The game that asking for `daily` leads to: a new one, one to go on with, or today's finished attempt.
    pub(crate) fn open_daily(&self, daily: Daily, now: Moment) -> Result<(Session, SaveFile), FileError> {
        let mut save_file = self.save_file_at(file_name(daily.date).as_ref());
        save_file.take_up()?;
        match (self.counted_attempt(daily.date)?, daily.attempt) {
            // Even on a later date: practice would show the fleet of an attempt that still counts.
            (Some(begun), _) if !begun.game().is_over() => {
                save_file.adopt_draft();
                Ok((begun, save_file))
            }
            (Some(finished), Attempt::Counted) => Ok((finished, save_file.closed())),
            (None, Attempt::Counted) => Ok((daily.start(now), save_file)),
            (_, Attempt::Late) => Ok(self.open_practice(daily, now)),
        }
    }

    fn open_practice(&self, daily: Daily, now: Moment) -> (Session, SaveFile) {
        for Stored { path, summary } in self.unfinished_games().games {
            if summary.category.daily == Some(Attempt::Late)
                && let Ok((session, save_file)) = self.claim(&path)
                && session.daily() == Some(daily)
            {
                return (session, save_file);
            }
        }
        let session = daily.start(now);
        let save_file = self.new_save_file(&session);
        (session, save_file)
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
        for Stored { path, summary } in &self.games {
            if summary.category.daily == Some(Attempt::Counted)
                && let Some(round) = summary.rounds.last()
                && let Some(date) = date_in_name(path)
            {
                wins.insert(date, round.winner == Some(Side::Player));
            }
        }
        Streak::of(&wins, today)
    }
}
