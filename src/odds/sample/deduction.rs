//! What is proved without counting. Only this lets an estimate say 0 or 1.

use crate::odds::bits::Bits;
use crate::odds::puzzle::Puzzle;

/// What is proved about a puzzle's covers and cells.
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
    /// Deduces what it can. Returns `None` if that proves that there is no layout.
    pub(super) fn of(puzzle: &Puzzle<B>) -> Option<Self> {
        let mut is_viable = vec![true; puzzle.covers.len()];
        let mut occupied = forced_cells(puzzle, &mut is_viable)?;
        let clear_water = puzzle.start.free & !puzzle.exclusion_zone(occupied);

        let mut reached = B::NONE;
        for (cover, _) in puzzle.covers.iter().zip(&is_viable).filter(|(_, is_viable)| **is_viable) {
            reached = reached | cover.body;
        }
        for orientation in puzzle.groups.iter().flat_map(|group| &group.orientations) {
            let starts = orientation.starts(clear_water);
            reached = orientation.offsets.iter().fold(reached, |reached, &offset| reached | starts << offset);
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

/// Finds the cells that every cover of some hit shares, or `None` if a hit has no cover left.
///
/// Those cells belong to that hit's ship, so no other ship is on them. That rules out covers of other hits,
/// which may then share more.
fn forced_cells<B: Bits>(puzzle: &Puzzle<B>, is_viable: &mut [bool]) -> Option<B> {
    let mut occupied = puzzle.hit_cells;
    let mut zones: Vec<B> = puzzle.hits.iter().map(|hit| B::only(hit.bit)).collect();
    loop {
        let mut is_settled = true;
        for (hit, zone) in puzzle.hits.iter().zip(&mut zones) {
            let viable = hit.covers.iter().filter(|&&cover| is_viable[cover]);
            let (body, exclusion_zone) = viable
                .map(|&cover| (puzzle.covers[cover].body, puzzle.covers[cover].exclusion_zone))
                .reduce(|shared, (body, exclusion_zone)| (shared.0 & body, shared.1 & exclusion_zone))?;
            occupied = occupied | body;
            if exclusion_zone != *zone {
                *zone = exclusion_zone;
                is_settled = false;
                for (cover, is_viable) in puzzle.covers.iter().zip(&mut *is_viable) {
                    *is_viable &= cover.body.has(hit.bit) || !cover.body.intersects(exclusion_zone);
                }
            }
        }
        if is_settled {
            return Some(occupied);
        }
    }
}
