//! The result of counting layouts exactly.

/// Numbers of layouts, in which the ships of one group are interchangeable.
#[derive(Debug, PartialEq)]
pub(super) struct Tally {
    pub layouts: u128,
    /// The layouts with a ship on each cell, by bit. Wrecks that can lie in only one way are left out.
    pub by_cell: Vec<u128>,
}

/// The ways to order ships within groups of these sizes. It is at most 20!, which fits.
pub(super) fn orderings(counts: impl Iterator<Item = usize>) -> u64 {
    counts.flat_map(|count| 1..=count as u64).product()
}
