//! The [`Net`] for a ship that is as likely in one place as in another.

use crate::computer::net::Net;
use crate::engine::{CellSet, Shape, Size};

const ROUNDS: usize = 48;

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

/// For a ship that lies somewhere in `water`. `vacant` is the chance that each cell is free for it.
pub(super) fn weave(shape: &Shape, water: CellSet, size: Size, vacant: &[f32]) -> Net {
    let outlines = outlines(shape, water, size);
    Net::weave(vacant, ROUNDS, |gaps| slipping_through(&outlines, gaps))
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
