//! Estimates, by sequential Monte Carlo.
//!
//! What can be [deduced](deduction) is settled first. A [guide] then works out which ways of covering the hits
//! lead anywhere, and steers [batches](batch) of layouts as they are drawn. The batches are independent, so
//! their [spread](statistics) shows how far off their mean may be.

mod batch;
mod deduction;
mod diagram;
mod guide;
mod patches;
mod statistics;

use self::batch::Sampler;
use self::deduction::Deduction;
use self::guide::Guide;
use self::statistics::Statistics;
use super::OddsError;
use super::bits::Bits;
use super::budget::Budget;
use super::puzzle::Puzzle;

/// Sampling stops once the margin is this small.
const TARGET_MARGIN: f64 = 0.018;
/// The share of the odds that is spread evenly over the cells in doubt. No sample proves that a cell is
/// empty, or that it is not.
const SMOOTHING: f64 = 0.001;

/// The limits on the work for one estimate.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The most tries of a patch at a node, in building the [diagram].
    pub tries: usize,
    /// The budget for drawing layouts.
    pub drawing: Budget,
}

/// Sampled odds, with their margin of error.
pub(super) struct Estimate {
    /// The chance of a ship on each cell that is not hit, by bit.
    pub chances: Vec<f64>,
    /// The largest error to expect in any of them.
    pub margin: f64,
}

/// Estimates the odds, and adds the steps that it took to `spent`.
pub(super) fn estimate<B: Bits>(
    puzzle: &Puzzle<B>,
    effort: Effort,
    spent: &mut u64,
) -> Result<Estimate, OddsError> {
    let deduction = Deduction::of(puzzle).ok_or(OddsError::Impossible)?;
    let guide = Guide::new(puzzle, &deduction, effort.tries);
    *spent += guide.cost();
    let mut statistics = Statistics::new(puzzle.numbering.span());
    effort.drawing.metered(spent, |budget| {
        let mut sampler = Sampler::new(puzzle, &guide, budget);
        while let Ok(batch) = sampler.next_batch() {
            statistics.add(&batch);
            if statistics.margin() <= TARGET_MARGIN {
                break;
            }
        }
    });
    let sampled = statistics.chances().ok_or(OddsError::Undecided)?;
    let chance = |(bit, sampled): (usize, f64)| {
        if deduction.in_doubt.has(bit) {
            sampled + SMOOTHING * (deduction.mean_chance - sampled)
        } else {
            f64::from(deduction.occupied.has(bit))
        }
    };
    let chances = sampled.into_iter().enumerate().map(chance).collect();
    Ok(Estimate { chances, margin: (statistics.margin() + SMOOTHING).min(1.0) })
}
