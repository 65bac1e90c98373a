//! The Admiral's net, for a quarry that is likelier in some places than in others.

use super::place::Place;
use crate::engine::{CellSet, Size};

const ROUNDS: usize = 24;
/// What a cell must catch to be half in the net, as a share of what a usual cell catches by itself.
const PRICE: f64 = 0.45;

/// Both are by cell, in reading order.
pub(super) struct Net {
    /// The quarry's odds on each cell, where 1 is usual.
    pub catch: Vec<f64>,
    /// How much of a part each cell has in the net, from 0 to 1.
    pub part: Vec<f64>,
}

/// For the quarry's places that a volley at `aimed_at` would miss.
pub(super) fn weave(quarry: &[(&Place, f64)], aimed_at: CellSet, size: Size) -> Net {
    let quarry: Vec<_> = quarry.iter().filter(|(place, _)| !place.cells.intersects(&aimed_at)).collect();
    let slipping_through = |gaps: &[f64]| {
        let mut by_cell = vec![0.0; gaps.len()];
        for (place, odds) in &quarry {
            place.add(odds * place.product(gaps), &mut by_cell);
        }
        by_cell
    };
    let mut left_out = vec![1.0; size.area()];
    let alone = slipping_through(&left_out);
    let total: f64 = alone.iter().sum();
    if !total.is_normal() {
        return Net { catch: alone.clone(), part: alone };
    }
    let usual: f64 = alone.iter().map(|catch| catch * (catch / total)).sum();
    for _ in 0..ROUNDS {
        let slipping = slipping_through(&left_out);
        for (out, slipping) in left_out.iter_mut().zip(slipping) {
            let worth = slipping / (usual * *out * PRICE);
            *out = 0.5 * (*out + 1.0 / (1.0 + worth * worth * worth * worth));
        }
    }
    Net {
        catch: alone.iter().map(|catch| catch / usual).collect(),
        part: left_out.iter().map(|out| 1.0 - out).collect(),
    }
}
