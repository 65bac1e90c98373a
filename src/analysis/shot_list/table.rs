//! The parser for shots in the rows of a spreadsheet or a Markdown table, under a header that names the columns.

use anyhow::{bail, ensure};
use csv::{Reader, ReaderBuilder, StringRecord};

use super::line::{WrittenCell, WrittenShot, read_shot};
use super::numbers::{without_times, without_zero_fraction};
use super::words::{AnswerKind, is_among, is_punctuation, words};
use crate::text::{joined, quoted};

const DELIMITERS: [char; 4] = ['\t', '|', ';', ','];
/// Words in the title of a column that tells when a shot was fired. Such a column is read as a note.
const TIME_WORDS: [&str; 9] =
    ["date", "time", "datetime", "timestamp", "when", "day", "elapsed", "duration", "seconds"];

/// What a table's column contains, according to its title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Turn,
    /// The cell, or its row or its column.
    Cell,
    /// The cell if no other column holds that, and otherwise the turn.
    Shot,
    Answer,
    Ship,
    Note,
    Unnamed,
}

impl Column {
    fn named(title: &str) -> Option<Self> {
        match joined(words(title), " ").to_lowercase().as_str() {
            "turn" | "round" | "#" | "n" | "no" | "nr" | "number" | "index" | "id" => Some(Self::Turn),
            "turn #" | "shot #" | "move #" | "shot no" | "shot number" => Some(Self::Turn),
            "cell" | "square" | "target" | "position" | "location" | "row" | "column" | "col" => {
                Some(Self::Cell)
            }
            "coordinate" | "coordinates" | "coord" | "coords" => Some(Self::Cell),
            "shot" | "move" | "guess" => Some(Self::Shot),
            "result" | "answer" | "outcome" | "response" | "status" | "hit miss" | "hit or miss" => {
                Some(Self::Answer)
            }
            "ship" | "ship name" => Some(Self::Ship),
            "note" | "notes" | "comment" | "comments" | "remark" | "remarks" => Some(Self::Note),
            "created at" | "played at" => Some(Self::Note),
            "" => Some(Self::Unnamed),
            _ if words(title).any(|word| is_among(word, &TIME_WORDS)) => Some(Self::Note),
            _ => None,
        }
    }
}

/// A table's header line, which says how to read the rows under it.
pub(super) struct Header {
    /// The character between fields. `None` where it is only spaces, so that the rows read like any other line.
    delimiter: Option<char>,
    columns: Vec<Column>,
}

impl Header {
    /// Parses `line` as a header. Returns `None` if it is not one: a header names a column of cells, and either
    /// one of answers or only known columns.
    pub(super) fn read(line: &str) -> anyhow::Result<Option<Self>> {
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| line.contains(delimiter));
        let titles = match delimiter {
            Some(delimiter) => fields(line, delimiter),
            None => line.split_whitespace().map(String::from).collect(),
        };
        let is_comment =
            line.trim_start().starts_with('#') && (delimiter.is_none() || titles[0].trim() != "#");
        let has = |column| titles.iter().any(|title| Column::named(title) == Some(column));
        let has_cells = has(Column::Cell) || has(Column::Shot);
        // A shot's own comment may hold the same words.
        if is_comment || !has_cells || read_shot(line).is_ok() {
            return Ok(None);
        }
        if !has(Column::Answer) {
            let is_known =
                |title: &String| Column::named(title).is_some_and(|column| column != Column::Unnamed);
            if delimiter.is_some() && titles.iter().all(is_known) {
                bail!("The table needs a column named result, with each shot's answer");
            }
            return Ok(None);
        }
        let mut columns = Vec::new();
        for title in &titles {
            columns.push(match Column::named(title) {
                Some(Column::Shot) if has(Column::Cell) => Column::Turn,
                Some(Column::Shot) => Column::Cell,
                Some(column) => column,
                // It might tell two players' shots apart, so it cannot be ignored.
                None => bail!(
                    "The column {} is unknown: keep only turn, cell, result, ship and notes",
                    quoted(title.trim_matches(is_punctuation))
                ),
            });
        }
        Ok(Some(Self { delimiter, columns }))
    }

    /// Whether `line` is a row of this table. A field may start with `#`, as a spreadsheet's `#N/A` does, so in a
    /// table only `# ` starts a comment.
    pub(super) fn is_row(&self, line: &str) -> bool {
        !line.trim_start().starts_with("# ")
            && self.delimiter.is_some_and(|delimiter| line.contains(delimiter))
    }

    /// The row that starts `text`. It goes on past the end of its line while a quoted field is open.
    pub(super) fn first_row<'a>(&self, text: &'a str) -> anyhow::Result<&'a str> {
        let mut reader = reader(text, self.delimiter.unwrap_or(','));
        reader.read_record(&mut StringRecord::new())?;
        let row = text[..reader.position().byte() as usize].trim_end_matches('\n');
        // An open quote takes in every line after it, shots and all.
        if row.contains('\n') && !row.matches('"').count().is_multiple_of(2) {
            bail!("A quote is opened here and never closed");
        }
        Ok(row)
    }

    /// Parses the shot in a row. Returns `None` if its cell and answer are both empty.
    pub(super) fn read_row(&self, line: &str) -> anyhow::Result<Option<WrittenShot>> {
        let values = self.delimiter.map(|delimiter| fields(line, delimiter)).unwrap_or_default();
        let mut turn = None;
        let mut cell = Vec::new();
        let mut answer = Vec::new();
        let mut notes = Vec::new();
        for (index, value) in values.iter().map(String::as_str).enumerate() {
            let bare = without_zero_fraction(value.trim_matches(|c| is_punctuation(c) || c == '\''));
            match self.columns.get(index).unwrap_or(&Column::Unnamed) {
                Column::Turn => turn = turn.or(bare.parse().ok()),
                Column::Unnamed if index == 0 && bare.parse::<u64>().is_ok() => turn = bare.parse().ok(),
                Column::Cell | Column::Shot => cell.push(bare),
                Column::Answer | Column::Ship | Column::Unnamed => answer.push(value),
                Column::Note => notes.push(value),
            }
        }
        let cell = cell.join(" ");
        let answer = without_times(&answer.join(" "));
        let says_sunk = |text: &str| words(text).any(|word| AnswerKind::of(word) == Some(AnswerKind::Sunk));
        if notes.into_iter().any(says_sunk) && !says_sunk(&answer) {
            bail!("Only the note tells of a sinking: put it in the result, or reword the note");
        }
        if words(&cell).chain(words(&answer)).next().is_none() {
            // A shot under the wrong columns must not pass for an empty row.
            let is_misplaced = words(line).any(|word| AnswerKind::of(word).is_some());
            ensure!(!is_misplaced, "The cell and the result are not in their columns");
            return Ok(None);
        }
        Ok(Some(WrittenShot { turn, cell: WrittenCell(cell), answer }))
    }
}

/// How many lines stand above the header, if there is one and none of them could be a shot.
pub(super) fn title_lines(text: &str) -> usize {
    let may_be_shot = |line: &str| {
        let is_answer = |word| AnswerKind::of(word).or(AnswerKind::of_initial(word)).is_some();
        words(line).any(is_answer) || read_shot(line).is_ok()
    };
    for (index, line) in text.lines().enumerate() {
        // A faulty header ends the title too, so that its error is reported.
        if !matches!(Header::read(line), Ok(None)) {
            return index;
        }
        if may_be_shot(line) {
            break;
        }
    }
    0
}

/// `text` without the space that people type between a delimiter and a quote, which CSV takes for part of a field.
pub(super) fn with_tight_quotes(text: &str) -> String {
    text.replace(", \"", ",\"").replace("; \"", ";\"").replace("| \"", "|\"")
}

fn fields(row: &str, delimiter: char) -> Vec<String> {
    let record = reader(row, delimiter).records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|field| field.replace('\n', " ")).collect()
}

fn reader(text: &str, delimiter: char) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}
