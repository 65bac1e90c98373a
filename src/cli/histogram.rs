//! A histogram in ASCII.

use std::collections::BTreeMap;

use crate::analysis::bins;

const LONGEST_BAR: usize = 40;

/// Draws `counts` as at most `max_rows` lines, each with a range, its total and a bar.
pub(super) fn draw(counts: &BTreeMap<usize, usize>, max_rows: usize) -> String {
    let rows = bins(counts, max_rows);
    let tallest = rows.iter().map(|(_, count)| *count).max().unwrap_or(1);
    let mut text = String::new();
    for (label, count) in rows {
        let bar = "#".repeat((count * LONGEST_BAR).div_ceil(tallest));
        text += format!("{label:>9} {count:>6} {bar}").trim_end();
        text.push('\n');
    }
    text
}
