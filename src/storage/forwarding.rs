//! The old names of methods that have moved, for their callers to inline.

use std::path::{Path, PathBuf};

use chrono::NaiveDate;

use super::{FileError, Library, ListedRules, RulesLookupError, SaveFile, Settings, Storage};
use crate::analysis::profile::Profile;
use crate::analysis::review::daily_mean;
use crate::analysis::{GameSummary, Honours};
use crate::engine::{CellSet, Rules, Side};
use crate::session::daily::{Daily, DailyResult};
use crate::session::nemesis::{Plan, Preparation};
use crate::session::{Moment, Session};

impl Storage {
    pub(crate) fn finished_games(&self) -> Library {
        self.games().finished()
    }

    pub(crate) fn unfinished_games(&self) -> Library {
        self.games().unfinished()
    }

    pub(crate) fn all_games(&self) -> Library {
        self.games().all()
    }

    pub(crate) fn count_unfinished(&self) -> usize {
        self.games().unfinished().games.len()
    }

    pub(crate) fn new_save_file(&self, session: &Session) -> SaveFile {
        self.games().new_save_file(session)
    }

    pub(crate) fn claim(&self, path: &Path) -> Result<(Session, SaveFile), FileError> {
        self.games().claim(path)
    }

    pub(crate) fn claim_latest(
        &self,
        objection: impl Fn(&GameSummary) -> Option<&'static str>,
        faults: &mut Vec<FileError>,
    ) -> Option<(Session, SaveFile)> {
        self.games().claim_latest(objection, faults)
    }

    pub(crate) fn discard(&self, path: &Path, now: Moment) -> Result<(), FileError> {
        self.games().discard(path, now)
    }

    pub(crate) fn honours(&self, game: &GameSummary, _file_name: &str) -> Honours {
        Honours::of(game, || self.games().all().into_summaries())
    }

    pub(crate) fn last_fleet(&self, like: &GameSummary, owner: Side) -> Option<Vec<CellSet>> {
        self.games().latest_like(&like.category).map(|session| session.game().fleet_of(owner))
    }

    pub(crate) fn open_daily(&self, daily: Daily, now: Moment) -> Result<(Session, SaveFile), FileError> {
        self.dailies().open(daily, now)
    }

    pub(crate) fn counted_attempt(&self, date: NaiveDate) -> Result<Option<Session>, FileError> {
        self.dailies().counted_attempt(date)
    }

    pub(crate) fn daily_result(&self, session: &Session) -> Option<DailyResult> {
        DailyResult::of(session, |date| self.dailies().was_won(date))
    }

    pub(crate) fn find_admiral_mean(&self, finished: &Session) -> Option<f64> {
        daily_mean(finished)
    }

    /// The cache is gone, so its callers are to be deleted.
    #[cfg(test)]
    pub(crate) fn keep_admiral_mean(&self, _date: NaiveDate, _mean: f64) {}

    pub(crate) fn prepare(&self, preparation: Preparation) -> Plan {
        preparation.plan(|rules, size| self.nemesis().memory(rules, size))
    }

    pub(crate) fn profiles(&self) -> Result<Vec<Profile>, FileError> {
        self.nemesis().profiles()
    }

    pub(crate) fn forget(&self) -> Result<(), FileError> {
        self.nemesis().forget()
    }

    pub(crate) fn load_settings(&self) -> (Settings, Option<String>) {
        self.settings().load()
    }

    pub(crate) fn change_settings(&self, before: &Settings, after: &Settings) -> Result<(), FileError> {
        self.settings().change(before, after)
    }

    pub(crate) fn rule_sets(&self) -> Vec<ListedRules> {
        self.rule_files().list()
    }

    pub(crate) fn find_rules(&self, wanted: &Path) -> Result<Rules, RulesLookupError> {
        self.rule_files().find(wanted)
    }

    pub(crate) fn add_rules(&self, rules: &Rules) -> Result<PathBuf, FileError> {
        self.rule_files().add(rules)
    }
}

impl SaveFile {
    pub(super) fn save_and_notify(
        &mut self,
        session: &Session,
        now: Moment,
        on_saved: impl FnOnce(),
    ) -> Result<(), FileError> {
        self.save(session, now).inspect(|()| on_saved())
    }
}
