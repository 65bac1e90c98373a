//! The parser for shots and answers as people write them: `B7 miss`, `2) C4 - you sank my Destroyer!`
//!
//! Every word must be understood. What could be read in two ways is refused, and never guessed.

mod answer;
mod line;
mod numbers;
mod table;
mod words;

use anyhow::{Context, anyhow, bail, ensure};

pub(crate) use self::answer::answer_forms;
pub(super) use self::answer::can_be_true;
use self::answer::{read_answer, why_impossible};
use self::line::{WrittenShot, split_cell};
use self::table::Header;
use crate::engine::{Cell, Chart};
use crate::odds;
use crate::text::{in_ascii_forms, quoted};

/// Returns `chart` with `text` recorded as the answer at `cell`, unless no layout could have given it. The text
/// may repeat the cell.
pub(crate) fn with_answer(chart: &Chart, cell: Cell, text: &str) -> anyhow::Result<Chart> {
    let text = in_ascii_forms(text);
    let mut answer = words::without_comment(&text, chart.rules());
    if !words::starts_with_ship(answer, chart.rules())
        && let Some((named, rest)) = split_cell(answer)
    {
        let named = named.parse(chart.size())?;
        ensure!(named == cell, "The shot was at {cell}, not {named}");
        answer = rest;
    }
    let mut next = chart.clone();
    record(&mut next, cell, answer)?;
    ensure!(odds::is_possible(&next), why_impossible(&next, chart.shots().len()));
    Ok(next)
}

/// Reads a list of shots onto `chart`. An error names the first line that is unreadable or impossible.
pub(crate) fn read_shot_list(chart: Chart, text: &str) -> anyhow::Result<Chart> {
    let describe_line = |index: usize| {
        let line = text.lines().nth(index).unwrap_or_default();
        format!("line {}, {}", index + 1, quoted(line.trim()))
    };
    let normalised = table::with_tight_quotes(&in_ascii_forms(text));
    let mut list = ShotList { chart, header: None, last_turn: 0 };
    let mut line_of_shot = Vec::new();
    let mut result = Ok(());
    let mut index = table::title_lines(&normalised);
    let mut rest = normalised.splitn(index + 1, '\n').last().unwrap_or_default();
    while !rest.is_empty() && result.is_ok() {
        let entry = list.first_entry(rest).with_context(|| describe_line(index))?;
        result = list.read_entry(entry).with_context(|| describe_line(index));
        line_of_shot.resize(list.chart.shots().len(), index);
        index += entry.split('\n').count();
        rest = rest.get(entry.len() + 1..).unwrap_or_default();
    }
    // An impossible shot comes before the line that stopped the loop, so it is reported first.
    if let Some(shot) = first_impossible_shot(&list.chart)
        && let Some(&index) = line_of_shot.get(shot)
    {
        return Err(anyhow!(why_impossible(&list.chart, shot)).context(describe_line(index)));
    }
    result?;
    Ok(list.chart)
}

/// The index of the first shot that no layout explains. Each check is costly, and a chart stays impossible once
/// it is so, so this is a binary search.
fn first_impossible_shot(chart: &Chart) -> Option<usize> {
    if odds::is_possible(chart) {
        return None;
    }
    let counts: Vec<usize> = (1..chart.shots().len()).collect();
    Some(counts.partition_point(|&count| odds::is_possible(&chart.after(count))))
}

/// The parser's state, part of the way through a list.
struct ShotList {
    chart: Chart,
    header: Option<Header>,
    last_turn: u64,
}

impl ShotList {
    /// The line that starts `text`, or the row of a table, which may take several.
    fn first_entry<'a>(&self, text: &'a str) -> anyhow::Result<&'a str> {
        let line = text.split('\n').next().unwrap_or_default();
        match &self.header {
            Some(header) if header.is_row(line) && line.contains('"') => header.first_row(text),
            _ => Ok(line),
        }
    }

    /// Reads one line or row, which may be a header, a comment or any number of shots.
    fn read_entry(&mut self, line: &str) -> anyhow::Result<()> {
        if let Some(header) = Header::read(line)? {
            self.header = Some(header);
            return Ok(());
        }
        if line::is_numbered_with_hash(line) {
            bail!("A # starts a comment: remove it from a shot, or put a space after it");
        }
        let rules = self.chart.rules().clone();
        if let Some(header) = self.header.as_ref().filter(|header| header.is_row(line)) {
            let Some(mut shot) = header.read_row(line)? else { return Ok(()) };
            shot.answer = words::without_comment(&shot.answer, &rules).to_owned();
            return self.add(&shot);
        }
        let line = numbers::without_times(words::without_comment(line, &rules));
        if line.contains(char::is_alphanumeric) {
            for text in line::split_shots(&line, &rules) {
                self.add(&line::read_shot(text)?)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, shot: &WrittenShot) -> anyhow::Result<()> {
        if let Some(turn) = shot.turn {
            // The order matters: a sinking tells that the ship's other cells were hit before it.
            ensure!(
                turn >= self.last_turn,
                "Turn {turn} follows turn {}: list the shots in the order fired",
                self.last_turn
            );
            self.last_turn = turn;
        }
        let cell = shot.cell.parse(self.chart.size())?;
        record(&mut self.chart, cell, &shot.answer)
    }
}

fn record(chart: &mut Chart, cell: Cell, text: &str) -> anyhow::Result<()> {
    let answer = read_answer(chart, cell, text)?;
    Ok(chart.record(cell, answer)?)
}

#[cfg(test)]
mod tests;
