//! `stats`: the records, as text or JSON.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::{histogram, print, print_json};
use crate::analysis::Record;
use crate::session::Seat;
use crate::session::daily::Attempt;
use crate::storage::Storage;
use crate::{narration, system};

const HISTOGRAM_ROWS: usize = 8;

/// The output of `--json`.
#[derive(Serialize)]
struct StatsJson<'a> {
    records: Vec<RecordJson<'a>>,
    unreadable: Vec<String>,
}

#[derive(Serialize)]
struct RecordJson<'a> {
    rules: &'a str,
    house_rules: bool,
    size: String,
    level: Option<String>,
    two_players: bool,
    network: bool,
    assisted: bool,
    practice: bool,
    games: usize,
    wins: usize,
    losses: usize,
    streak: usize,
    best_streak: usize,
    best_plays: Option<usize>,
    mean_plays: Option<f64>,
    best_seconds: Option<f64>,
    histogram: &'a BTreeMap<usize, usize>,
}

impl<'a> From<&'a Record> for RecordJson<'a> {
    fn from(record: &'a Record) -> Self {
        let category = &record.category;
        Self {
            rules: category.rules.name(),
            house_rules: category.is_house_rules(),
            size: category.size.to_string(),
            level: category.level.as_ref().map(|level| level.name()),
            two_players: category.is_two_players(),
            network: category.opponent == Seat::Peer,
            assisted: category.assisted,
            practice: category.daily == Some(Attempt::Late),
            games: record.games,
            wins: record.wins,
            losses: record.losses,
            streak: record.streak,
            best_streak: record.best_streak,
            best_plays: record.best_plays,
            mean_plays: record.mean_plays(),
            best_seconds: record.best_time.map(|time| time.as_secs_f64()),
            histogram: &record.histogram,
        }
    }
}

pub(super) fn run(storage: &Storage, json: bool) -> Result<()> {
    let library = storage.games().all();
    for error in &library.errors {
        system::warn(error);
    }
    let records = library.records();
    if json {
        let unreadable = library.errors.iter().map(ToString::to_string).collect();
        print_json(&StatsJson { records: records.iter().map(RecordJson::from).collect(), unreadable })
    } else {
        let mut parts: Vec<String> = records.iter().map(|record| describe(record, &records)).collect();
        if library.games.iter().any(|game| game.summary.category.mission.is_some()) {
            parts.push(format!("Campaign: {}\n", narration::campaign::total(&library.campaign())));
        }
        print(&if parts.is_empty() { "No games have been finished yet.\n".into() } else { parts.join("\n") })
    }
}

fn describe(record: &Record, all: &[Record]) -> String {
    let figures: String = narration::records::figures(record, all)
        .iter()
        .map(|(label, value)| format!("  {label:<15}{value}\n"))
        .collect();
    format!(
        "{}\n{figures}{}",
        narration::records::label(&record.category),
        histogram::draw(&record.histogram, HISTOGRAM_ROWS)
    )
}
