//! Parsing of answers to prompts, as people type or dictate them.

use std::borrow::Cow;

const NUMBER_WORDS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// Normalises an answer: ASCII forms, lower case, single spaces, and none of the punctuation that dictation puts at
/// its end.
pub(crate) fn tidy(answer: &str) -> String {
    let answer = in_ascii_forms(answer).to_lowercase();
    let words: Vec<&str> = answer.split_whitespace().collect();
    words.join(" ").trim_end_matches(['.', ',', ';', '!', ' ']).to_owned()
}

/// A name in lower case with only its letters and digits, so that `Air strike`, `air-strike` and `airstrike` agree.
pub(crate) fn letters_and_digits(name: &str) -> String {
    tidy(name).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Parses a whole number, in digits or as a word up to `ten`. It may be marked as in a list: `1)`, `(1)`, `#1`.
pub(crate) fn number(answer: &str) -> Option<usize> {
    let answer = tidy(answer);
    let answer = answer.trim_start_matches(['(', '[', '#', ' ']).trim_end_matches([')', ']', ':', '.', ' ']);
    if answer.starts_with('+') {
        return None;
    }
    let spelled = NUMBER_WORDS.iter().position(|word| *word == answer).map(|index| index + 1);
    spelled.or_else(|| answer.parse().ok())
}

/// The index of the item that `answer` picks from a menu numbered from 1. Its number may be followed by the first
/// words of its label, or by its whole line, as in `2) Captain` or `2. Captain: hunts, then targets`.
pub(crate) fn menu_choice(answer: &str, labels: &[&str]) -> Option<usize> {
    let answer = tidy(answer);
    let is_only_a_number = number(&answer).is_some();
    let words_start = if is_only_a_number { None } else { answer.find(char::is_alphabetic) };
    let (digits, words) = answer.split_at(words_start.unwrap_or(answer.len()));
    let index = number(digits.trim_end_matches(['-', ' ']))?.checked_sub(1)?;
    let label = tidy(labels.get(index)?);
    let is_start_of_label = format!("{label} ").starts_with(&format!("{words} "));
    let is_whole_line = words.starts_with(&format!("{label}:"));
    (words.is_empty() || is_start_of_label || is_whole_line).then_some(index)
}

/// Replaces full-width characters and typographic punctuation with ASCII, and drops invisible characters.
pub(crate) fn in_ascii_forms(text: &str) -> Cow<'_, str> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let to_ascii = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '‘' | '’' => Some('\''),
        '、' => Some(','),
        '。' => Some('.'),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}' => None,
        _ => Some(c),
    };
    text.chars().filter_map(to_ascii).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dictation_and_input_methods_leave_no_trace() {
        assert_eq!(["Yes.", " Fire \t Shot! ", "Ｂ７。", "?"].map(tidy), ["yes", "fire shot", "b7", "?"]);
    }

    #[test]
    fn a_number_is_digits_or_a_word() {
        assert_eq!(["10.", "Ten", "０７"].map(number), [Some(10), Some(10), Some(7)]);
        assert_eq!(["", "+1", "1.5", "-1", "1 0"].map(number), [None; 5]);
    }

    #[test]
    fn a_number_may_be_marked_as_in_a_list() {
        assert_eq!(["2)", "(2)", "[2]", "#2", "2:", "2.)", "２）"].map(number), [Some(2); 7]);
    }

    #[test]
    fn a_menu_takes_a_number_with_its_own_label_and_no_other() {
        let pick = |answer| menu_choice(answer, &["Fire Shot", "Quit"]);
        for answer in ["1", "1)", "One.", "1. Fire Shot", "1.fire", "(1) fire", "1 - Fire Shot: at a cell"] {
            assert_eq!(pick(answer), Some(0), "{answer}");
        }
        assert_eq!(pick("2) Quit"), Some(1));
        assert_eq!(["", "0", "3)", "1) Quit", "1f", "1 2", "fire"].map(pick), [None; 7]);
    }
}
