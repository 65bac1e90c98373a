//! Text from outside, made safe to show, and small helpers for wording.

use std::collections::BTreeMap;
use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

/// The most characters in the name of a rule set, a ship, a level or a person.
pub(crate) const MAX_NAME: usize = 24;

/// Whether a terminal could act on `c`, or reorder the line around it, instead of drawing it.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with each control character spelled out, as in `\u{1b}`.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Someone's input as a message repeats it: printable, in quotes, and cut if long.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    format!("\"{}{cut}\"", printable(&start))
}

/// The form in which names are compared: lower case, with one hyphen between words.
pub(crate) fn slug(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c == '-' || c == '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase()
}

/// Refuses text that is too long, or that a terminal could act on.
pub(crate) fn check_text(text: &str, longest: usize) -> Result<(), String> {
    if text.chars().any(is_control) {
        Err(format!("{} holds a control character", quoted(text)))
    } else if text.chars().count() > longest {
        Err(format!("{} passes the limit of {longest} characters", quoted(text)))
    } else {
        Ok(())
    }
}

pub(crate) fn check_name(name: &str) -> Result<(), String> {
    if slug(name).is_empty() { Err("a name may not be blank".into()) } else { check_text(name, MAX_NAME) }
}

/// `1 play`, `2 plays`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The English plural of a name. One that does not end in a Latin letter stays as it is.
pub(crate) fn plural(name: &str) -> String {
    match name.to_ascii_lowercase().as_bytes() {
        [.., b's' | b'x' | b'z'] | [.., b'c' | b's', b'h'] => format!("{name}es"),
        [.., before, b'y'] if !b"aeiou".contains(before) => format!("{}ies", &name[..name.len() - 1]),
        [.., b'a'..=b'z'] => format!("{name}s"),
        _ => name.into(),
    }
}

/// The items with `separator` between them.
pub(crate) fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `a, b or c`.
pub(crate) fn alternatives<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    listed(items, "or")
}

/// `a, b and c`, or with another `conjunction`.
pub(crate) fn listed<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", joined(rest, ", ")),
        _ => joined(items, ""),
    }
}

/// `text` followed by enough spaces to fill `columns` of a terminal.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// `1,234,567`.
pub(crate) fn grouped(number: u128) -> String {
    let digits = number.to_string();
    joined(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy), ",")
}

/// Two small hexadecimal digits for each byte.
pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// `21.4%`. Only no chance reads as 0, and only a certainty as 100.
pub(crate) fn percent(chance: f64) -> String {
    match 100.0 * chance {
        ..=0.0 => "0%".into(),
        ..0.05 => "<0.1%".into(),
        share @ ..99.95 => format!("{share:.1}%"),
        ..100.0 => ">99.9%".into(),
        _ => "100%".into(),
    }
}

/// As [`percent`], in a whole number.
pub(crate) fn whole_percent(chance: f64) -> u8 {
    let share = (100.0 * chance).round();
    (if chance > 0.0 && chance < 1.0 { share.clamp(1.0, 99.0) } else { share }) as u8
}

/// Counts of values, gathered into at most `most` ranges of equal width: each range's label and its count.
pub(crate) fn bins(counts: &BTreeMap<usize, usize>, most: usize) -> Vec<(String, usize)> {
    let (Some(&low), Some(&high)) = (counts.keys().next(), counts.keys().next_back()) else {
        return Vec::new();
    };
    let width = (high - low + 1).div_ceil(most.max(1));
    let bin = |start: usize| {
        let label = if width == 1 { start.to_string() } else { format!("{start}-{}", start + width - 1) };
        (label, counts.range(start..start + width).map(|(_, count)| count).sum())
    };
    (low..=high).step_by(width).map(bin).collect()
}

/// The line, counted from 1, that holds byte `offset` of `text`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Reads TOML, with a one-line error that names the line and the cause.
pub(crate) fn parse_toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| {
        let cause = in_plain_words(&printable(error.message().trim()));
        let Some(span) = error.span().filter(|span| *span != (0..0)) else { return cause };
        let number = line_at(text, span.start);
        // Text copied from a web page or a word processor looks right, and is not.
        let hint = match text.lines().nth(number - 1).filter(|_| text.parse::<toml::Table>().is_err()) {
            Some(line) if line.contains('\u{a0}') => "; the line holds a no-break space",
            Some(line) if line.contains(['‘', '’', '“', '”']) => "; the line holds curly quotes",
            _ => "",
        };
        format!("line {number}: {cause}{hint}")
    })
}

/// A message from serde, without the terms of Rust.
pub(crate) fn in_plain_words(message: &str) -> String {
    let numbers = ["expected usize", "expected u8", "expected u32", "expected u64"];
    let terms = [
        ("unknown field", "unknown key"),
        ("missing field", "missing key"),
        ("unknown variant", "unknown value"),
        ("expected a boolean", "expected true or false"),
        ("expected a sequence", "expected a list"),
    ];
    (terms.into_iter().chain(numbers.map(|number| (number, "expected a whole number"))))
        .fold(message.to_owned(), |message, (term, plain)| message.replace(term, plain))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_spelled_out_and_other_text_is_kept() {
        assert_eq!(printable("é戦\x1b[2J\u{9b}\u{202e}"), "é戦\\u{1b}[2J\\u{9b}\\u{202e}");
    }

    #[test]
    fn names_match_in_any_case_and_spacing() {
        assert_eq!(slug("  Easy as_PIE "), "easy-as-pie");
    }

    #[test]
    fn names_take_their_plural() {
        assert_eq!(
            ["Ship", "Launch", "Ferry", "Buoy", "戦艦"].map(plural),
            ["Ships", "Launches", "Ferries", "Buoys", "戦艦"]
        );
    }

    #[test]
    fn alternatives_read_as_a_sentence() {
        assert_eq!([alternatives([1]), alternatives([1, 2, 3])], ["1", "1, 2 or 3"]);
    }
}
