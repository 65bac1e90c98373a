//! The [`SearchPattern`] for a ship that is as likely in one place as in another.

use crate::computer::search_pattern::SearchPattern;
use crate::engine::{CellSet, Shape, Size};

const ROUNDS: usize = 48;

/// Where the ship can lie when it is turned one way.
struct StartMap {
    /// The distance of each of its cells from its first, in reading order.
    offsets: Vec<usize>,
    /// 1 where its first cell can be, and 0 elsewhere.
    starts: Vec<f32>,
}

impl StartMap {
    fn new(placements: impl Iterator<Item = usize>, body: CellSet, size: Size) -> Self {
        let first = body.first().map_or(0, |cell| size.index(cell));
        let offsets: Vec<usize> = body.iter().map(|cell| size.index(cell) - first).collect();
        let mut starts = vec![0.0; size.area() - offsets.last().unwrap_or(&0)];
        for start in placements {
            starts[start] = 1.0;
        }
        Self { offsets, starts }
    }
}

/// The pattern for a ship that lies somewhere in `water`. `vacant` is the chance that each cell is free for
/// it.
pub(super) fn for_ship(shape: &Shape, water: CellSet, size: Size, vacant: &[f32]) -> SearchPattern {
    let start_maps = start_maps(shape, water, size);
    SearchPattern::solve(vacant, ROUNDS, |gaps| uncovered(&start_maps, gaps))
}

/// A map for each way that `shape` can be turned and still fit in `water`.
fn start_maps(shape: &Shape, water: CellSet, size: Size) -> Vec<StartMap> {
    let start_map = |&heading| {
        let starts = shape.starts(heading, &water);
        let start = starts.first()?;
        let body = shape.laid(start, heading, size);
        let lead = size.index(start) - size.index(body.first()?);
        Some(StartMap::new(starts.iter().map(|start| size.index(start) - lead), body, size))
    };
    shape.headings().iter().filter_map(start_map).collect()
}

/// For each cell, the placements on it that lie wholly in gaps. `gaps` is the chance that each cell is one.
fn uncovered(start_maps: &[StartMap], gaps: &[f32]) -> Vec<f32> {
    let mut by_cell = vec![0.0; gaps.len()];
    for StartMap { offsets, starts } in start_maps {
        let mut by_start = starts.clone();
        for &offset in offsets {
            by_start.iter_mut().zip(&gaps[offset..]).for_each(|(chance, gap)| *chance *= gap);
        }
        for &offset in offsets {
            by_cell[offset..].iter_mut().zip(&by_start).for_each(|(sum, chance)| *sum += chance);
        }
    }
    by_cell
}
