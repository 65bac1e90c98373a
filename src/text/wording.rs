//! Counts, lists and figures in words.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

/// Formats a count with its noun: `1 play`, `2 plays`.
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

/// Joins the items as `a, b or c`.
pub(crate) fn alternatives<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    listed(items, "or")
}

/// Joins the items as `a, b and c`, with `conjunction` before the last.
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

/// Formats a number with thousands separators: `1,234,567`.
pub(crate) fn grouped(number: u128) -> String {
    let digits = number.to_string();
    joined(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy), ",")
}

/// Formats a probability as `21.4%`. Only an impossibility reads as 0, and only a certainty as 100.
pub(crate) fn percent(chance: f64) -> String {
    match 100.0 * chance {
        ..=0.0 => "0%".into(),
        ..0.05 => "<0.1%".into(),
        share @ ..99.95 => format!("{share:.1}%"),
        ..100.0 => ">99.9%".into(),
        _ => "100%".into(),
    }
}

/// Rounds a probability to a whole percentage. As in [`percent`], 0 and 100 are never reached by rounding.
pub(crate) fn whole_percent(chance: f64) -> u8 {
    let share = (100.0 * chance).round();
    let is_uncertain = chance > 0.0 && chance < 1.0;
    if is_uncertain { share.clamp(1.0, 99.0) as u8 } else { share as u8 }
}
