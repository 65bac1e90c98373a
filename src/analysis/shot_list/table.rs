//! Shots in the rows of a spreadsheet or a Markdown table, under a header that names the columns.

use anyhow::{anyhow, bail};
use csv::{Reader, ReaderBuilder, StringRecord};

use super::line::{WrittenCell, WrittenShot, read_shot};
use super::numbers::{without_times, without_zero_fraction};
use super::words::{Said, is_among, is_punctuation, words};
use crate::text::{joined, quoted};

const DELIMITERS: [char; 4] = ['\t', '|', ';', ','];
/// A column whose title holds one of these tells when a shot was fired.
const TIME_WORDS: [&str; 9] =
    ["date", "time", "datetime", "timestamp", "when", "day", "elapsed", "duration", "seconds"];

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

pub(super) struct Header {
    /// `None` where only spaces set the columns apart, so that the rows read like any other line.
    delimiter: Option<char>,
    columns: Vec<Column>,
}

impl Header {
    /// `None` unless `line` names a column of cells, and either one of answers or only known columns.
    pub(super) fn read(line: &str) -> Option<anyhow::Result<Self>> {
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
            return None;
        }
        if !has(Column::Answer) {
            let is_header = delimiter.is_some()
                && titles
                    .iter()
                    .all(|title| Column::named(title).is_some_and(|column| column != Column::Unnamed));
            return is_header
                .then(|| Err(anyhow!("The table needs a column named result, with each shot's answer")));
        }
        let column = |title: &String| match Column::named(title) {
            Some(Column::Shot) if has(Column::Cell) => Ok(Column::Turn),
            Some(Column::Shot) => Ok(Column::Cell),
            Some(column) => Ok(column),
            // It might tell two players' shots apart, so it cannot be passed over.
            None => Err(anyhow!(
                "The column {} is unknown: keep only turn, cell, result, ship and notes",
                quoted(title.trim_matches(is_punctuation))
            )),
        };
        Some(titles.iter().map(column).collect::<Result<_, _>>().map(|columns| Self { delimiter, columns }))
    }

    /// A field may start with `#`, as a spreadsheet's `#N/A` does, so in a table a comment needs its space.
    pub(super) fn governs(&self, line: &str) -> bool {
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

    /// The shot in a row. `None` if it has none yet.
    pub(super) fn read_row(&self, line: &str) -> anyhow::Result<Option<WrittenShot>> {
        let values = self.delimiter.map(|delimiter| fields(line, delimiter)).unwrap_or_default();
        let mut turn = None;
        let (mut cell, mut answer, mut notes) = (Vec::new(), Vec::new(), Vec::new());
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
        let (cell, answer) = (cell.join(" "), without_times(&answer.join(" ")));
        let says_sunk = |text: &str| words(text).any(|word| Said::of(word) == Some(Said::Sunk));
        if notes.into_iter().any(says_sunk) && !says_sunk(&answer) {
            bail!("Only the note tells of a sinking: put it in the result, or reword the note");
        }
        if words(&cell).chain(words(&answer)).next().is_none() {
            // A shot under the wrong columns must not pass for an empty row.
            let is_misplaced = words(line).any(|word| Said::of(word).is_some());
            return if is_misplaced {
                Err(anyhow!("The cell and the result are not in their columns"))
            } else {
                Ok(None)
            };
        }
        Ok(Some(WrittenShot { turn, cell: WrittenCell(cell), answer }))
    }
}

/// How many lines stand above the header, if there is one and none of them could be a shot.
pub(super) fn title_lines(text: &str) -> usize {
    let may_be_shot = |line: &str| {
        let is_verdict = |word| Said::of(word).or(Said::of_initial(word)).is_some();
        words(line).any(is_verdict) || read_shot(line).is_ok()
    };
    for (index, line) in text.lines().enumerate() {
        if Header::read(line).is_some() {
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
