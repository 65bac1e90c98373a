//! Errors from the parsers of TOML and JSON, in words that a player knows.

use super::printable;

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
