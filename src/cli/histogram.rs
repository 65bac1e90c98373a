//! A histogram in ASCII.

use std::collections::BTreeMap;

use crate::analysis::bins;

const LONGEST_BAR: usize = 40;

pub(super) fn draw(counts: &BTreeMap<usize, usize>, most_rows: usize) -> String {
    let rows = bins(counts, most_rows);
    let tallest = rows.iter().map(|(_, count)| *count).max().unwrap_or(1);
    let bar = |count: usize| "#".repeat((count * LONGEST_BAR).div_ceil(tallest));
    rows.iter()
        .map(|(label, count)| format!("{label:>9} {count:>6} {}", bar(*count)).trim_end().to_owned() + "\n")
        .collect()
}
