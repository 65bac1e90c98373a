//! The daily challenge as a game file words it.

use serde::{Deserialize, Serialize};

use crate::session::daily::{Attempt, Daily, parse_date};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::storage) struct DailyEntry {
    date: String,
    practice: bool,
}

impl From<Daily> for DailyEntry {
    fn from(daily: Daily) -> Self {
        Self { date: daily.date.to_string(), practice: daily.attempt == Attempt::Late }
    }
}

impl DailyEntry {
    pub(in crate::storage) fn read(self) -> Result<Daily, String> {
        let attempt = if self.practice { Attempt::Late } else { Attempt::Counted };
        Ok(Daily { date: parse_date(&self.date)?, attempt })
    }
}
