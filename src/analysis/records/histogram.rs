//! Gathering the plays of many games into a few bars.

use std::collections::BTreeMap;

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
