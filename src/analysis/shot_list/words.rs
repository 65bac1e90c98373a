//! The splitting of a written shot into words, and what those words mean.

use crate::engine::Rules;
use crate::text::{in_ascii_forms, slug};

/// The kind of answer that a word gives, without any ship's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AnswerKind {
    Miss,
    Hit,
    Sunk,
}

impl AnswerKind {
    pub(super) fn of(word: &str) -> Option<Self> {
        match word.to_lowercase().as_str() {
            "miss" | "missed" | "misses" | "water" | "splash" => Some(Self::Miss),
            "hit" | "hits" => Some(Self::Hit),
            "sunk" | "sank" | "sink" | "sinks" | "sunken" | "destroyed" => Some(Self::Sunk),
            _ => None,
        }
    }

    pub(super) fn of_initial(word: &str) -> Option<Self> {
        match word {
            "m" | "M" => Some(Self::Miss),
            "h" | "H" => Some(Self::Hit),
            "s" | "S" => Some(Self::Sunk),
            _ => None,
        }
    }
}

/// Whether `c` only separates words. A mark that could change the meaning, such as `?` or the `~` that strikes
/// text out, does not count.
pub(super) fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || ",;:.!-_\"()[]{}<>=|/&*`•◦▪‣·…→⇒➔➜⟶“”„«»".contains(c)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_punctuation).map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty())
}

/// Whether `word` is in `list`, ignoring case.
pub(super) fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The words of a ship's name, or of a text to find one in, as they are compared.
pub(super) fn name_words(text: &str) -> Vec<String> {
    words(&in_ascii_forms(text)).map(str::to_lowercase).collect()
}

/// Whether `text` starts with the first word of a ship's name, which may look like a cell, as `U2` does.
pub(super) fn starts_with_ship(text: &str, rules: &Rules) -> bool {
    let first = words(text).next().map(str::to_lowercase);
    rules.ship_types().iter().any(|ship| name_words(&ship.name).first() == first.as_ref())
}

/// `text` up to the first `#` that is no part of a ship's name.
pub(super) fn without_comment<'a>(text: &'a str, rules: &Rules) -> &'a str {
    let is_in_name = |at: usize, name: &str| {
        name.match_indices('#').any(|(hash, _)| {
            slug(&text[..at]).ends_with(&slug(&name[..hash]))
                && slug(&text[at..]).starts_with(&slug(&name[hash..]))
        })
    };
    let starts_comment = |at: &usize| !rules.ship_types().iter().any(|ship| is_in_name(*at, &ship.name));
    let comment = text.match_indices('#').map(|(at, _)| at).find(starts_comment);
    &text[..comment.unwrap_or(text.len())]
}
