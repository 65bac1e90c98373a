//! Estimates by importance sampling: ships are laid one at a time, and each layout is weighted by the
//! inverse of the chance that it had of being drawn.

use super::bits::Bits;
use super::puzzle::Puzzle;
use crate::engine::{Chance, Stream};

const SAMPLES: usize = 20_000;

/// The chance of a ship on each cell, by bit. `None` if no layout was drawn.
pub(super) fn estimate<B: Bits>(puzzle: &Puzzle<B>) -> Option<Vec<f64>> {
    let mut chance = Chance::new(0, Stream::Sampling, 0);
    let rooms: Vec<f64> =
        puzzle.groups.iter().map(|group| (group.room(puzzle.start.free) + 1) as f64).collect();
    let mut by_cell = vec![0.0; puzzle.grid.span()];
    let mut total = 0.0;
    for _ in 0..SAMPLES / B::WORDS * 2 {
        if let Some((cells, weight)) = draw(puzzle, &rooms, &mut chance) {
            cells.ones().for_each(|bit| by_cell[bit] += weight);
            total += weight;
        }
    }
    (total > 0.0).then(|| by_cell.iter().map(|weight| weight / total).collect())
}

fn draw<B: Bits>(puzzle: &Puzzle<B>, rooms: &[f64], chance: &mut Chance) -> Option<(B, f64)> {
    let (mut partial, mut cells, mut weight) = (puzzle.start, B::NONE, 1.0);
    while let Some(covers) = puzzle.next_covers(&partial) {
        let options = || {
            let admitted =
                covers.iter().map(|&cover| &puzzle.covers[cover]).filter(|cover| partial.admits(cover));
            admitted.map(|cover| {
                let hits = (cover.body & puzzle.hit_cells).len() as f64;
                (cover, f64::from(partial.left[cover.group]) * hits * hits * hits / rooms[cover.group])
            })
        };
        let sum: f64 = options().map(|(_, appeal)| appeal).sum();
        let mut point = sum * (chance.bits() >> 11) as f64 / (1_u64 << 53) as f64;
        let (cover, appeal) = options().find(|(_, appeal)| {
            point -= appeal;
            point < 0.0
        })?;
        weight *= f64::from(partial.left[cover.group]) * sum / appeal;
        cells = cells | cover.body;
        partial = partial.with(cover.group, cover.berth);
    }
    for (index, group) in puzzle.groups.iter().enumerate() {
        while partial.left[index] > 0 {
            let room = group.room(partial.free);
            let mut pick = chance.below(room.max(1));
            let body = group.outlines.iter().find_map(|outline| {
                let starts = outline.starts(partial.free);
                let body = starts.ones().nth(pick).map(|start| outline.body << start);
                pick = pick.saturating_sub(starts.len());
                body
            })?;
            weight *= room as f64;
            cells = cells | body;
            partial = partial.with(index, puzzle.berth(body));
        }
    }
    Some((cells, weight))
}
