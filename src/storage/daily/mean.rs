//! The Admiral's mean on the daily fleet that was last finished. It is only a cache, which spares a wait.

use std::path::PathBuf;

use chrono::NaiveDate;

use crate::analysis::review::admiral_mean;
use crate::engine::Side;
use crate::session::Session;
use crate::storage::games::DRAFT;
use crate::storage::{Storage, file};

const MAX_BYTES: usize = 1 << 10;

/// What the figure is stored after. Another version's Admiral may play otherwise.
fn label(date: NaiveDate) -> String {
    format!("{} {date} ", env!("CARGO_PKG_VERSION"))
}

impl Storage {
    /// Works the mean out for a finished daily challenge, which takes seconds.
    pub(crate) fn find_admiral_mean(&self, finished: &Session) -> Option<f64> {
        let date = finished.daily()?.date;
        let mean = admiral_mean(finished.game(), Side::Opponent)?.shots();
        self.keep_admiral_mean(date, mean);
        Some(mean)
    }

    /// Where it cannot be kept, it is worked out each time.
    pub(crate) fn keep_admiral_mean(&self, date: NaiveDate, mean: f64) {
        let path = self.admiral_mean_file();
        let _ = file::replace(&path, &path.with_extension(DRAFT), &format!("{}{mean}\n", label(date)), || {});
    }

    pub(super) fn known_admiral_mean(&self, date: NaiveDate) -> Option<f64> {
        let path = Some(self.admiral_mean_file()).filter(|path| path.is_file())?;
        let text = file::read_text(&path, MAX_BYTES).ok()?;
        let mean = text.strip_prefix(&label(date))?.trim().parse().ok()?;
        // No game is longer than the board is large.
        (1.0..=100.0).contains(&mean).then_some(mean)
    }

    fn admiral_mean_file(&self) -> PathBuf {
        self.data.join("daily-admiral")
    }
}
