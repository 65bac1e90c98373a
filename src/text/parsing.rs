//! Errors from the parsers of TOML and JSON, in words that a player knows.

use anyhow::anyhow;

use super::printable;

/// The line, counted from 1, that holds byte `offset` of `text`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Reads TOML, with a one-line error that names the line and the cause.
pub(crate) fn parse_toml<T: serde::de::DeserializeOwned>(text: &str) -> anyhow::Result<T> {
    toml::from_str(text).map_err(|error| anyhow!(describe_toml_error(text, &error)))
}

fn describe_toml_error(text: &str, error: &toml::de::Error) -> String {
    let cause = in_plain_words(&printable(error.message().trim()));
    let Some(span) = error.span().filter(|span| *span != (0..0)) else { return cause };
    let number = line_at(text, span.start);
    let line = text.lines().nth(number - 1).unwrap_or_default();
    let is_valid_toml = text.parse::<toml::Table>().is_ok();
    // Text copied from a web page or a word processor can look right and still be a syntax error.
    let explanation = if is_valid_toml {
        cause
    } else if ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence)) {
        "this is a Markdown code fence; remove each such line".to_owned()
    } else if line.contains('\u{a0}') {
        format!("{cause}; the line holds a no-break space")
    } else if line.contains(['‘', '’', '“', '”']) {
        format!("{cause}; the line holds curly quotes")
    } else {
        cause
    };
    format!("line {number}: {explanation}")
}

/// Rewrites a message from serde without Rust's terms, and cuts short any huge key or value in it.
pub(crate) fn in_plain_words(message: &str) -> String {
    const REPLACEMENTS: [(&str, &str); 9] = [
        ("unknown field", "unknown key"),
        ("missing field", "missing key"),
        ("unknown variant", "unknown value"),
        ("expected a boolean", "expected true or false"),
        ("expected a sequence", "expected a list"),
        ("expected usize", "expected a whole number"),
        ("expected u8", "expected a whole number"),
        ("expected u32", "expected a whole number"),
        ("expected u64", "expected a whole number"),
    ];
    let mut message = shortened(message);
    for (term, plain) in REPLACEMENTS {
        message = message.replace(term, plain);
    }
    message
}

/// Cuts short the input that a message from serde quotes. The end of the message, which says what was expected and
/// where, is kept.
fn shortened(message: &str) -> String {
    const LONGEST_START: usize = 100;
    const LONGEST_END: usize = 400;
    let end = [", expected ", ", there are no ", " at line "]
        .into_iter()
        .find_map(|marker| message.rfind(marker).filter(|start| message.len() - start <= LONGEST_END));
    let (start, end) = message.split_at(end.unwrap_or(message.len()));
    match start.char_indices().nth(LONGEST_START) {
        Some((cut, _)) => format!("{}...{end}", &start[..cut]),
        None => message.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        _flag: bool,
    }

    #[test]
    fn a_pasted_code_fence_is_named() {
        for (text, line) in [("```toml\n_flag = true\n```", 1), ("_flag = true\n  ```\n", 2), ("~~~", 1)] {
            let expected = format!("line {line}: this is a Markdown code fence; remove each such line");
            assert_eq!(parse_toml::<Sample>(text).unwrap_err().to_string(), expected);
        }
    }

    #[test]
    fn a_huge_key_or_value_is_cut_short_and_the_cause_is_kept() {
        for huge in ["é".repeat(60_000), "a, expected b ".repeat(5_000)] {
            let json = |text: String| serde_json::from_str::<Sample>(&text).unwrap_err().to_string();
            let toml = |text: String| parse_toml::<Sample>(&text).unwrap_err().to_string();
            for (message, cause) in [
                (toml(format!("'{huge}' = 1")), "..., expected `_flag`"),
                (toml(format!("_flag = '{huge}'")), "..., expected true or false"),
                (in_plain_words(&json(format!(r#"{{"{huge}": 1}}"#))), "..., expected `_flag` at line 1"),
                (in_plain_words(&json(format!(r#"{{"_flag": "{huge}"}}"#))), "true or false at line 1"),
            ] {
                assert!(message.chars().count() < 200 && message.contains(cause), "{message}");
            }
        }
    }
}
