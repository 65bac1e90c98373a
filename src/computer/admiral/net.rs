//! A net for one ship: few cells, such that wherever it lies it is on one of them.
//!
//! For a ship of two cells in open water that is a checkerboard. Among misses and wrecks the best net has
//! no pattern, so it is found by relaxation: each cell takes the more of a part in the net, the more
//! placements would slip through without it. Only `+`, `*` and `/` are used, which give the same bits on
//! every platform.

use crate::engine::{CellSet, Shape, Size};

/// It need not settle: a doubtful cell is left with a middling part.
const ROUNDS: usize = 48;
/// What a cell must catch to be half in the net, as a share of what a usual cell catches by itself.
const PRICE: f32 = 0.45;

/// The ship turned one way.
struct Outline {
    /// From its first cell in reading order.
    offsets: Vec<usize>,
    /// 1 where that cell can be, and 0 elsewhere.
    starts: Vec<f32>,
}

impl Outline {
    fn new(placements: impl Iterator<Item = usize>, body: CellSet, size: Size) -> Self {
        let first = body.first().map_or(0, |cell| size.index(cell));
        let offsets: Vec<usize> = body.iter().map(|cell| size.index(cell) - first).collect();
        let mut starts = vec![0.0; size.area() - offsets.last().unwrap_or(&0)];
        placements.for_each(|start| starts[start] = 1.0);
        Self { offsets, starts }
    }
}

/// Both are by cell, in reading order.
pub(super) struct Net {
    /// The placements on each cell, where 1 is usual.
    pub catch: Vec<f32>,
    /// How much of a part each cell has in the net, from 0 to 1.
    pub part: Vec<f32>,
}

impl Net {
    /// For a ship that lies somewhere in `water`. `vacant` is the chance that each cell is free for it.
    pub(super) fn weave(shape: &Shape, water: CellSet, size: Size, vacant: &[f32]) -> Self {
        let outlines = outlines(shape, water, size);
        let alone = slipping_through(&outlines, vacant);
        let total: f32 = alone.iter().sum();
        if total == 0.0 {
            return Self { catch: alone.clone(), part: alone };
        }
        let usual = alone.iter().map(|catch| catch * (catch / total)).sum::<f32>();
        let mut left_out = vec![1.0; size.area()];
        for _ in 0..ROUNDS {
            let gaps: Vec<f32> = left_out.iter().zip(vacant).map(|(out, vacant)| out * vacant).collect();
            for (out, slipping) in left_out.iter_mut().zip(slipping_through(&outlines, &gaps)) {
                let worth = slipping / usual / (*out * PRICE);
                // Half a step, or neighbours would join and leave together for ever.
                *out = 0.5 * (*out + 1.0 / (1.0 + worth * worth * worth * worth));
            }
        }
        Self {
            catch: alone.iter().map(|catch| catch / usual).collect(),
            part: left_out.iter().zip(vacant).map(|(out, vacant)| (1.0 - out) * vacant).collect(),
        }
    }
}

fn outlines(shape: &Shape, water: CellSet, size: Size) -> Vec<Outline> {
    let outline = |&heading| {
        let starts = shape.starts(heading, &water);
        let start = starts.first()?;
        let body = shape.laid(start, heading, size);
        let lead = size.index(start) - size.index(body.first()?);
        Some(Outline::new(starts.iter().map(|start| size.index(start) - lead), body, size))
    };
    shape.headings().iter().filter_map(outline).collect()
}

/// For each cell, the placements on it that lie wholly in gaps, when each cell is a gap with some chance.
fn slipping_through(outlines: &[Outline], gaps: &[f32]) -> Vec<f32> {
    let mut by_cell = vec![0.0; gaps.len()];
    for Outline { offsets, starts } in outlines {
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
