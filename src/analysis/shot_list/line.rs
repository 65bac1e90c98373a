//! The parser for a shot on a line: perhaps a bullet or a turn's number, then a cell and its answer.

use anyhow::bail;

use super::numbers::split_number;
use super::words::{AnswerKind, is_among, is_punctuation, starts_with_ship, words};
use crate::engine::{Cell, Rules, Size};

/// Words that may come before a turn's number or a cell.
const LEAD_INS: [&str; 8] = ["turn", "move", "round", "shot", "guess", "fire", "fired", "at"];

/// A shot split into its parts, of which the cell and the answer are still text.
pub(super) struct WrittenShot {
    pub turn: Option<u64>,
    pub cell: WrittenCell,
    pub answer: String,
}

/// Text that has the shape of a cell, and may yet be off the board.
pub(super) struct WrittenCell(pub String);

impl WrittenCell {
    fn new(row: &str, column: &str) -> Self {
        Self(format!("{row}{column}"))
    }

    /// Parses the text as a cell on a board of `size`.
    pub(super) fn parse(&self, size: Size) -> anyhow::Result<Cell> {
        Ok(size.parse_cell(&self.0)?)
    }
}

/// Splits the text of one shot into its turn, cell and answer.
pub(super) fn read_shot(line: &str) -> anyhow::Result<WrittenShot> {
    let line = without_lead_ins(line);
    let (digits, rest) = split_number(line);
    // In `7b 1 miss` the number is a column, and in `7 B1 miss` a turn.
    if let Ok(turn) = digits.parse()
        && rest.starts_with(is_punctuation)
        && let Some((cell, answer)) = find_cell(without_lead_ins(rest))
    {
        return Ok(WrittenShot { turn: Some(turn), cell, answer: answer.into() });
    }
    match find_cell(line) {
        Some((cell, answer)) => Ok(WrittenShot { turn: None, cell, answer: answer.into() }),
        None if words(line).any(|word| AnswerKind::of(word).is_some()) => {
            bail!("Start with the cell, as a letter and a number, like B3")
        }
        None => bail!("Write a cell, and then miss, hit or sunk NAME; or start a comment with #"),
    }
}

/// Cuts `B7 miss, C3 hit` into its shots, and leaves `C4 hit, sunk` whole.
pub(super) fn split_shots<'a>(line: &'a str, rules: &Rules) -> Vec<&'a str> {
    let is_shot = |text: &str| {
        let answered = split_cell(text).is_some_and(|(_, answer)| words(answer).next().is_some());
        answered && !starts_with_ship(text, rules)
    };
    let mut shots = Vec::new();
    let mut start = 0;
    let mut end = 0;
    let mut has_cell = false;
    for part in line.split_inclusive([',', ';']) {
        if is_shot(part) && has_cell {
            shots.push(&line[start..end]);
            start = end;
        }
        has_cell = has_cell || part.contains(char::is_alphabetic);
        end += part.len();
    }
    shots.push(&line[start..]);
    shots
}

/// Whether this is `#1 B7 miss`, which is as likely a shot as a comment.
pub(super) fn is_numbered_with_hash(line: &str) -> bool {
    let Some(rest) = line.trim_start().strip_prefix('#') else { return false };
    rest.starts_with(|c: char| c.is_ascii_digit()) && read_shot(rest).is_ok_and(|shot| shot.turn.is_some())
}

/// The cell that starts `text`, or that ends it as in `hit at C3`, and the rest.
fn find_cell(text: &str) -> Option<(WrittenCell, &str)> {
    if let Some(found) = split_cell(text) {
        return Some(found);
    }
    // The cell may come last only if an answer comes first.
    words(text).next().and_then(AnswerKind::of)?;
    let (answer, last_word) = text.trim_end_matches(is_punctuation).rsplit_once(is_punctuation)?;
    let (cell, rest) = split_cell(last_word)?;
    let is_only_cell = rest.is_empty() && words(answer).all(|word| split_cell(word).is_none());
    is_only_cell.then_some((cell, answer))
}

/// The cell that starts `text`, with its row or its column first, and the rest.
pub(super) fn split_cell(text: &str) -> Option<(WrittenCell, &str)> {
    let text = text.trim_start_matches(|c| is_punctuation(c) || c == '\'');
    let (column, rest) = split_number(text);
    if column.is_empty() {
        let (row, rest) = split_letters(text);
        let is_row = match row.chars().count() {
            1 => true,
            2 => !rest.starts_with(is_punctuation),
            _ => false,
        };
        let (column, rest) = split_number(rest.trim_start_matches(is_punctuation));
        return (is_row && !column.is_empty()).then(|| (WrittenCell::new(row, column), rest));
    }
    // `7. B` is an item of a list, which lacks its column.
    let rest = rest.trim_start_matches(|c| is_punctuation(c) && !".):".contains(c));
    let (letters, _) = split_letters(rest);
    let (row, joined_word) = letters.split_at(letters.chars().next()?.len_utf8());
    let is_row = joined_word.is_empty() || AnswerKind::of(joined_word).is_some();
    is_row.then(|| (WrittenCell::new(row, column), &rest[row.len()..]))
}

/// `text` without the bullets, punctuation and [`LEAD_INS`] at its start.
fn without_lead_ins(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c| is_punctuation(c) || c == '+');
        match split_letters(text) {
            (word, rest) if is_among(word, &LEAD_INS) && rest.starts_with(is_punctuation) => text = rest,
            _ => return text,
        }
    }
}

fn split_letters(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
}
