//! `analyze`: the odds for a list of shots, as text or JSON.

use std::io;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::{print, print_json};
use crate::analysis::shot_list::read_shot_list;
use crate::engine::{Cell, Chart};
use crate::odds::Odds;
use crate::plain::board;
use crate::storage::{FileError, file};
use crate::text::percent;

/// The size of the longest list that is read.
const MAX_BYTES: usize = 1 << 20;

/// The output of `--json`.
#[derive(Serialize)]
struct Report {
    exact: bool,
    layouts: Option<u128>,
    margin: f64,
    odds: Vec<Vec<f64>>,
    best: Option<String>,
}

/// Reads shots from `path`, or from standard input if that is `None` or `-`, and prints the odds after them.
pub(super) fn run(blank: Chart, path: Option<&Path>, json: bool) -> Result<()> {
    let path = path.filter(|path| *path != Path::new("-"));
    let source = path.unwrap_or(Path::new("standard input"));
    let file_error = |error: anyhow::Error| FileError::new(source, error);
    let text = match path {
        Some(path) => file::read_text(path, MAX_BYTES)?,
        None => file::read_text_from(io::stdin().lock(), MAX_BYTES).map_err(file_error)?,
    };
    let chart = read_shot_list(blank, &text).map_err(file_error)?;
    let odds = Odds::of(&chart).map_err(|error| file_error(error.into()))?;
    if json { print_json(&report(&chart, &odds)) } else { print(&describe(&chart, &odds)) }
}

fn report(chart: &Chart, odds: &Odds) -> Report {
    let size = chart.size();
    let row = |row: usize| (0..size.columns()).map(|column| odds.at(Cell::at(row, column))).collect();
    Report {
        exact: odds.is_exact(),
        layouts: odds.layouts(),
        margin: odds.margin(),
        odds: (0..size.rows()).map(row).collect(),
        best: odds.best().map(|cell| cell.to_string()),
    }
}

fn describe(chart: &Chart, odds: &Odds) -> String {
    let advice = match odds.best() {
        Some(cell) => format!("Likeliest cell: {cell} ({})", percent(odds.at(cell))),
        None => "The whole fleet is sunk.".into(),
    };
    format!("{}\n{advice}\n", board::odds(chart, odds))
}
