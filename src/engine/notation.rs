//! Parsing of cells, in all the ways that people type them.

use super::{Cell, Refusal, Size};
use crate::text::{number, quoted, tidy};

/// The name of the alphabet of `letter`, if it shares shapes with the Latin one but not its order. The third row of
/// a Cyrillic board, for example, looks like B.
fn look_alike_alphabet(letter: char) -> Option<&'static str> {
    match letter {
        '\u{370}'..='\u{3ff}' => Some("Greek"),
        '\u{400}'..='\u{52f}' => Some("Cyrillic"),
        _ => None,
    }
}

/// Tidies an answer, and drops the labels from `row b` or `row b, column 7`.
fn without_labels(answer: &str) -> String {
    let answer = tidy(answer);
    let words: Vec<&str> =
        answer.split(' ').filter(|word| !["row", "column", "col"].contains(word)).collect();
    words.join(" ")
}

impl Size {
    /// Reads a row's letter, and returns its index from 0.
    pub(crate) fn parse_row(self, text: &str) -> Result<usize, Refusal> {
        let Ok(letter) = without_labels(text).to_uppercase().parse::<char>() else {
            return Err(Refusal::BadRow(self));
        };
        if let Some(alphabet) = look_alike_alphabet(letter) {
            return Err(Refusal::NotLatin { letter, alphabet, size: self });
        }
        ('A'..=self.last_row_letter()).position(|row| row == letter).ok_or(Refusal::BadRow(self))
    }

    /// Reads a column's number, and returns its index from 0.
    pub(crate) fn parse_column(self, text: &str) -> Result<usize, Refusal> {
        let column = number(&without_labels(text)).filter(|number| (1..=self.columns()).contains(number));
        column.map(|number| number - 1).ok_or(Refusal::BadColumn(self))
    }

    /// Reads one cell of this board, with its row and column in either order.
    pub(crate) fn parse_cell(self, text: &str) -> Result<Cell, Refusal> {
        // A fast path for `A1` to `Z10`, as records read every shot of every stored game.
        let usual = match *text.as_bytes() {
            [row @ b'A'..=b'Z', units @ b'1'..=b'9'] => Some((row - b'A', units - b'1')),
            [row @ b'A'..=b'Z', b'1', b'0'] => Some((row - b'A', 9)),
            _ => None,
        };
        if let Some((row, column)) = usual {
            return self.check(Cell::at(row.into(), column.into()));
        }
        let typed = text.trim();
        let text = without_labels(text);
        let is_separator = |c: char| c.is_whitespace() || c == '-' || c == ',';
        let leading_digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (row, column) = if leading_digits > 0 {
            let (column, row) = text.split_at(leading_digits);
            (row.trim_start_matches(is_separator), column)
        } else {
            let row_end = text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len());
            let (row, column) = text.split_at(row_end);
            (row, column.trim_start_matches(is_separator))
        };
        if row.is_empty() || column.is_empty() {
            return Err(Refusal::NotACell(quoted(typed)));
        }
        Ok(Cell::at(self.parse_row(row)?, self.parse_column(column)?))
    }

    /// Reads several cells from one line. Each may be typed in any of the ways that one alone may be.
    pub(crate) fn parse_cells(self, text: &str) -> Result<Vec<Cell>, Refusal> {
        let is_separator = |c: char| c.is_whitespace() || matches!(c, '-' | ',' | ';' | '.');
        let text = without_labels(text);
        let mut words = text.split(is_separator).filter(|word| !word.is_empty());
        let mut cells = Vec::new();
        while let Some(word) = words.next() {
            let is_half = word.chars().count() == 1 || word.bytes().all(|byte| byte.is_ascii_digit());
            if is_half && let Some(other_half) = words.next() {
                cells.push(self.parse_cell(&format!("{word} {other_half}"))?);
            } else {
                cells.push(self.parse_cell(word)?);
            }
        }
        Ok(cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ten() -> Size {
        Size::new(10, 10).unwrap()
    }

    #[test]
    fn every_spelling_of_a_cell_is_read() {
        for text in [
            "b7",
            "B 7",
            "b-7",
            "B,7",
            "7b",
            "B07",
            "  b7\t",
            "7 B",
            "B, 7",
            "Ｂ７",
            "ｂ－７",
            "B–7",
            "\u{200b}B7",
            "B7.",
            "Row B, column 7.",
            "b seven",
        ] {
            assert_eq!(ten().parse_cell(text), Ok(Cell::at(1, 6)), "{text}");
        }
        assert_eq!(ten().parse_cell("A10"), Ok(Cell::at(0, 9)));
    }

    #[test]
    fn a_bad_cell_is_refused_by_its_cause() {
        let cause = |text| ten().parse_cell(text).unwrap_err().to_string();
        for text in ["K1", "AA1", "é1", "1b1"] {
            assert_eq!(cause(text), "Row must be a letter from A to J");
        }
        for text in ["A0", "A11", "A+1", "A1 0", "A1.5", "A99999999999999999999999"] {
            assert_eq!(cause(text), "Column must be a number from 1 to 10");
        }
        assert_eq!(cause("7"), "\"7\" is not a cell: give a letter and a number, like B3");
    }

    #[test]
    fn a_letter_that_only_looks_latin_is_not_guessed() {
        let cyrillic = "The letter \u{412} is Cyrillic, so its row is unclear: use a Latin A to J";
        assert_eq!(ten().parse_cell("\u{412}7").unwrap_err().to_string(), cyrillic);
        assert_eq!(ten().parse_cells("A1 \u{412} 7").unwrap_err().to_string(), cyrillic);
        assert!(ten().parse_row("\u{391}").unwrap_err().to_string().contains("is Greek"));
    }

    #[test]
    fn a_row_and_a_column_may_be_full_width_or_dictated() {
        assert_eq!((ten().parse_row("ｂ"), ten().parse_column("１０")), (Ok(1), Ok(9)));
        assert_eq!((ten().parse_row("Row B."), ten().parse_column("column 10.")), (Ok(1), Ok(9)));
    }

    #[test]
    fn a_line_of_cells_may_mix_spellings() {
        let cells = ten().parse_cells("a1, B 2 c-3;4d，１０ j").unwrap();
        assert_eq!(format!("{cells:?}"), "[A1, B2, C3, D4, J10]");
    }
}
