//! Text from outside, made safe to show and to compare.

use anyhow::ensure;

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

/// Formats someone's input for use in a message: printable, in quotes, and cut if long.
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
pub(crate) fn check_text(text: &str, longest: usize) -> anyhow::Result<()> {
    ensure!(!text.chars().any(is_control), "{} holds a control character", quoted(text));
    ensure!(text.chars().count() <= longest, "{} passes the limit of {longest} characters", quoted(text));
    Ok(())
}

/// Refuses a name that is blank or too long, or that a terminal could act on.
pub(crate) fn check_name(name: &str) -> anyhow::Result<()> {
    ensure!(!slug(name).is_empty(), "a name may not be blank");
    check_text(name, MAX_NAME)
}
