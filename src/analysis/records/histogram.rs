//! The grouping of counts into a histogram's bars.

use std::collections::BTreeMap;

/// Groups `counts`, which says how often each value occurs, into at most `max_bins` ranges of equal width.
/// Returns each range's label and total.
pub(crate) fn bins(counts: &BTreeMap<usize, usize>, max_bins: usize) -> Vec<(String, usize)> {
    let Some(&low) = counts.keys().next() else { return Vec::new() };
    let high = counts.keys().next_back().copied().unwrap_or(low);
    let width = (high - low + 1).div_ceil(max_bins.max(1));
    let bin = |start: usize| {
        let label = if width == 1 { start.to_string() } else { format!("{start}-{}", start + width - 1) };
        (label, counts.range(start..start + width).map(|(_, count)| count).sum())
    };
    (low..=high).step_by(width).map(bin).collect()
}
