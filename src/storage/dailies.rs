//! The files of the daily challenge.
//!
//! The one attempt that counts is named after its date. So it is found without a search, however many games are
//! stored, and its lock keeps a second window from beginning another.

use chrono::NaiveDate;

use super::file::FileError;
use super::folders::daily_file_name;
use super::game_file::read_game;
use super::games::Games;
use super::{SaveFile, StoredGame};
use crate::session::daily::{Attempt, Daily};
use crate::session::{Moment, Session};

/// The stored attempts at the daily challenge.
pub(crate) struct Dailies {
    pub(super) games: Games,
}

impl Dailies {
    /// Opens the game for `daily`: a new one, an unfinished one, or today's finished attempt.
    pub(crate) fn open(&self, daily: Daily, now: Moment) -> Result<(Session, SaveFile), FileError> {
        self.games.clean_up();
        let mut save_file = SaveFile::new(&self.games.folders, daily_file_name(daily.date).as_ref());
        save_file.lock()?;
        match (self.counted_attempt(daily.date)?, daily.attempt) {
            // Even on a later date: practice would show the fleet of an attempt that still counts.
            (Some(begun), _) if !begun.game().is_over() => Ok((begun, save_file)),
            (Some(finished), Attempt::Counted) => Ok((finished, save_file.into_read_only())),
            (None, Attempt::Counted) => Ok((daily.start(now), save_file)),
            (_, Attempt::Late) => Ok(self.open_practice(daily, now)),
        }
    }

    /// The attempt that counts for `date`, finished or not, if it has been begun.
    pub(crate) fn counted_attempt(&self, date: NaiveDate) -> Result<Option<Session>, FileError> {
        for folder in [&self.games.folders.finished, &self.games.folders.unfinished] {
            let path = folder.join(daily_file_name(date));
            match read_game(&path) {
                Ok(session) if session.daily() == Some(Daily::of_today(date)) => return Ok(Some(session)),
                Ok(_) => return Err(FileError::new(&path, format!("this is not the attempt of {date}"))),
                Err(error) if path.exists() => return Err(error),
                Err(_not_there) => {}
            }
        }
        Ok(None)
    }

    pub(crate) fn was_won(&self, date: NaiveDate) -> bool {
        matches!(self.counted_attempt(date), Ok(Some(attempt)) if attempt.has_player_won())
    }

    /// The latest date before `today` whose attempt counts and is still unfinished.
    pub(crate) fn left_open_before(&self, today: NaiveDate) -> Option<NaiveDate> {
        let dailies = self.games.unfinished().games.into_iter().filter_map(|stored| stored.summary.daily);
        let earlier = dailies.filter(|daily| daily.attempt == Attempt::Counted && daily.date < today);
        earlier.map(|daily| daily.date).max()
    }

    /// Opens an unfinished practice game for `daily`, or else a new one.
    fn open_practice(&self, daily: Daily, now: Moment) -> (Session, SaveFile) {
        for StoredGame { path, summary } in self.games.unfinished().games {
            if summary.daily == Some(daily)
                && let Ok(claimed) = self.games.claim(&path)
            {
                return claimed;
            }
        }
        let session = daily.start(now);
        let save_file = self.games.new_save_file(&session);
        (session, save_file)
    }
}
