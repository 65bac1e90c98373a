//! What is proved without counting. Only this lets an estimate say 0 or 1.

use crate::odds::bits::Bits;
use crate::odds::puzzle::Puzzle;

pub(super) struct Deduction<B> {
    /// For each of [`Puzzle::covers`], false if it is in no layout.
    pub is_viable: Vec<bool>,
    /// Where a ship may lie that covers no hit.
    pub clear_water: B,
    /// The cells that hold a ship in every layout.
    pub occupied: B,
    /// The cells that may or may not hold one. All others hold none.
    pub in_doubt: B,
    /// The mean odds of the cells in doubt, which follow from the size of the fleet.
    pub mean_chance: f64,
}

impl<B: Bits> Deduction<B> {
    /// `None` if it is proved that there is no layout.
    pub(super) fn of(puzzle: &Puzzle<B>) -> Option<Self> {
        let mut is_viable = vec![true; puzzle.covers.len()];
        let mut occupied = claim_cells(puzzle, &mut is_viable)?;
        let clear_water = puzzle.start.free & !puzzle.exclusion_zone(occupied);

        let mut reached = B::NONE;
        for (cover, _) in puzzle.covers.iter().zip(&is_viable).filter(|(_, is_viable)| **is_viable) {
            reached = reached | cover.body;
        }
        for outline in puzzle.groups.iter().flat_map(|group| &group.outlines) {
            let starts = outline.starts(clear_water);
            reached = outline.offsets.iter().fold(reached, |reached, &offset| reached | starts << offset);
        }

        let fleet_area: usize = puzzle.groups.iter().map(|group| group.cells * group.ships.len()).sum();
        let unplaced = fleet_area.checked_sub(occupied.len())?;
        let mut in_doubt = reached & !occupied;
        // The cells in doubt may be only just enough for the fleet, or not be needed at all.
        if unplaced == in_doubt.len() {
            occupied = reached;
        }
        if occupied.len() == fleet_area {
            in_doubt = B::NONE;
        }
        let mean_chance = unplaced as f64 / in_doubt.len().max(1) as f64;
        Some(Self { is_viable, clear_water, occupied, in_doubt, mean_chance })
    }
}

/// The cells that all covers of a hit share are its ship's, so no other ship is on them. That rules out covers
/// of other hits, which may then share more. Returns all such cells, or `None` if a hit has no cover left.
fn claim_cells<B: Bits>(puzzle: &Puzzle<B>, is_viable: &mut [bool]) -> Option<B> {
    let mut occupied = puzzle.hit_cells;
    let mut claims: Vec<B> = puzzle.hits.iter().map(|hit| B::only(hit.bit)).collect();
    loop {
        let mut is_settled = true;
        for (hit, claim) in puzzle.hits.iter().zip(&mut claims) {
            let (body, exclusion_zone) = (hit.covers.iter().filter(|&&cover| is_viable[cover]))
                .map(|&cover| (puzzle.covers[cover].body, puzzle.covers[cover].exclusion_zone))
                .reduce(|shared, (body, exclusion_zone)| (shared.0 & body, shared.1 & exclusion_zone))?;
            occupied = occupied | body;
            if exclusion_zone != *claim {
                *claim = exclusion_zone;
                is_settled = false;
                for (cover, is_viable) in puzzle.covers.iter().zip(&mut *is_viable) {
                    *is_viable &= cover.body.has(hit.bit) || !cover.body.meets(exclusion_zone);
                }
            }
        }
        if is_settled {
            return Some(occupied);
        }
    }
}
