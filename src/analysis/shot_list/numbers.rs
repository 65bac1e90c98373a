//! Numbers as spreadsheets and logs write them: `7.0`, dates and times.

/// The digits that start `text`, and the rest. A fraction of zero, as in `7.0`, belongs to neither.
pub(super) fn split_number(text: &str) -> (&str, &str) {
    let (digits, rest) = split_digits(text);
    match rest.strip_prefix('.').map(split_digits) {
        Some((fraction, after)) if !digits.is_empty() && is_zero(fraction) => (digits, after),
        _ => (digits, rest),
    }
}

/// `7` for a table's field of `7.0` or `7,0`. Any other field stays as it is.
pub(super) fn without_zero_fraction(field: &str) -> &str {
    let (digits, rest) = split_digits(field);
    if !digits.is_empty() && rest.strip_prefix(['.', ',']).is_some_and(is_zero) { digits } else { field }
}

/// `text` without its dates and times of day, such as `2025-01-31`, `31/1/25` and `9:05 pm`.
pub(super) fn without_times(text: &str) -> String {
    let is_separator = |c: char| c.is_whitespace() || ",;|\"()[]".contains(c);
    let mut kept = String::new();
    let mut follows_time = false;
    for part in text.split_inclusive(is_separator) {
        let word = part.trim_end_matches(is_separator);
        let is_suffix =
            follows_time && ["am", "pm", "utc"].iter().any(|suffix| suffix.eq_ignore_ascii_case(word));
        follows_time = is_time(word);
        let separator = &part[word.len()..];
        kept.push_str(if follows_time || is_suffix { separator } else { part });
    }
    kept
}

/// Whether `word` has the form of a date or a time of day.
fn is_time(word: &str) -> bool {
    const FORMS: [&str; 6] = ["0-0-0", "0/0/0", "0.0.0", "0:0", "0:0:0", "0:0:0.0"];
    // Each run of digits becomes one 0.
    let mut form: Vec<char> = word.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    form.dedup();
    let form = String::from_iter(form);
    FORMS.contains(&form.trim_end_matches(':'))
        || form.strip_prefix("0-0-0T0:0").is_some_and(|rest| rest.chars().all(|c| "0:.+-Z".contains(c)))
}

fn is_zero(digits: &str) -> bool {
    !digits.is_empty() && digits.bytes().all(|digit| digit == b'0')
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}
