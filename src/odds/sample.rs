//! Estimates by importance sampling.
//!
//! Ships are laid one at a time, first over the hits and then in clear water. That favours some layouts, so
//! each is weighted by the inverse of the chance that it had of being drawn.

use multiversion::multiversion;

use super::bits::Bits;
use super::budget::{Budget, OverBudget};
use super::guide::{self, Choice};
use super::puzzle::{Partial, Puzzle, Ships};
use crate::engine::{Chance, Heading, Stream};

/// Sampling stops once no cell's standard error is above this.
const STANDARD_ERROR: f64 = 0.004;
/// Draws between two looks at the error.
const BATCH: usize = 2000;

/// The chance of a ship on each cell, by bit, and its margin. `None` if no layout was drawn.
pub(super) fn estimate<B: Bits>(puzzle: &Puzzle<B>, budget: Budget) -> Option<(Vec<f64>, f64)> {
    let mut sampler = Sampler {
        puzzle,
        budget,
        choices: guide::choices(puzzle),
        chance: Chance::new(0, Stream::Sampling, 0),
        options: Vec::new(),
        by_cell: vec![0.0; puzzle.grid.span()],
        weight: 0.0,
        squared_weight: 0.0,
    };
    while draw_batch(&mut sampler).is_ok() && !sampler.is_precise() {}
    (sampler.weight > 0.0).then(|| (sampler.chances().collect(), sampler.margin()))
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn draw_batch<B: Bits>(sampler: &mut Sampler<B>) -> Result<(), OverBudget> {
    for _ in 0..BATCH {
        let mut draw = Draw { partial: sampler.puzzle.start, cells: B::NONE, weight: 1.0 };
        if sampler.cover_hits(&mut draw)? && sampler.lay_rest(&mut draw)? {
            draw.cells.ones().for_each(|bit| sampler.by_cell[bit] += draw.weight);
            sampler.weight += draw.weight;
            sampler.squared_weight += draw.weight * draw.weight;
        }
    }
    Ok(())
}

/// Every ship is told apart from its twins, which multiplies all weights alike.
struct Draw<B> {
    partial: Partial<B>,
    cells: B,
    weight: f64,
}

impl<B: Bits> Draw<B> {
    #[inline(always)]
    fn lay(&mut self, group: Ships, body: B, berth: B, weight: f64) {
        self.partial = self.partial.with(group, berth);
        self.cells = self.cells | body;
        self.weight *= weight;
    }
}

struct Sampler<'a, B> {
    puzzle: &'a Puzzle<B>,
    budget: Budget,
    choices: Vec<Vec<Choice>>,
    chance: Chance,
    /// The covers on offer for one hit, each with its appeal.
    options: Vec<(usize, f64)>,
    /// The weight of the layouts with a ship on each cell.
    by_cell: Vec<f64>,
    weight: f64,
    squared_weight: f64,
}

impl<B: Bits> Sampler<'_, B> {
    /// False at a dead end.
    #[inline(always)]
    fn cover_hits(&mut self, draw: &mut Draw<B>) -> Result<bool, OverBudget> {
        let puzzle = self.puzzle;
        self.budget.spend(puzzle.hits.len() + 8 * B::WORDS)?;
        for (hit, choices) in puzzle.hits.iter().zip(&self.choices) {
            if !draw.partial.free.has(hit.bit) {
                continue;
            }
            self.budget.spend(choices.len() * (4 + B::WORDS / 3) + 30 + 3 * B::WORDS)?;
            self.options.clear();
            let mut total = 0.0;
            for choice in choices {
                if draw.partial.admits(&puzzle.covers[choice.cover]) {
                    let appeal = choice.appeal(&draw.partial);
                    self.options.push((choice.cover, appeal));
                    total += appeal;
                }
            }
            let Some((cover, appeal)) = pick(&self.options, total * fraction(&mut self.chance)) else {
                return Ok(false);
            };
            let cover = &puzzle.covers[cover];
            let twins = draw.partial.left(cover.ships).len() as f64;
            draw.lay(cover.ships, cover.body, cover.berth, twins * total / appeal);
        }
        Ok(true)
    }

    /// False at a dead end.
    #[inline(always)]
    fn lay_rest(&mut self, draw: &mut Draw<B>) -> Result<bool, OverBudget> {
        for group in &self.puzzle.groups {
            while !draw.partial.left(group.ships).is_empty() {
                self.budget.spend(group.scan_cost() + 30)?;
                // For each outline: its starts, and the placements of the outlines before it.
                let mut starts = [(B::NONE, 0); Heading::ALL.len()];
                let mut room = 0;
                for (slot, outline) in starts.iter_mut().zip(&group.outlines) {
                    let cells = outline.starts(draw.partial.free);
                    *slot = (cells, room);
                    room += cells.len();
                }
                if room == 0 {
                    return Ok(false);
                }
                let rank = self.chance.below(room);
                let turn =
                    starts[1..group.outlines.len()].iter().filter(|(_, before)| *before <= rank).count();
                let (cells, before) = starts[turn];
                let body = group.outlines[turn].body << cells.nth(rank - before);
                draw.lay(group.ships, body, self.puzzle.berth(body), room as f64);
            }
        }
        Ok(true)
    }

    fn chances(&self) -> impl Iterator<Item = f64> {
        self.by_cell.iter().map(|weight| weight / self.weight)
    }

    /// Four standard errors of an even chance.
    fn margin(&self) -> f64 {
        (2.0 * self.squared_weight.sqrt() / self.weight).min(1.0)
    }

    fn is_precise(&self) -> bool {
        // Uneven weights make the draws worth this many even ones.
        let effective_draws = self.weight * self.weight / self.squared_weight;
        let variance = self.chances().map(|chance| chance * (1.0 - chance)).fold(0.0, f64::max);
        effective_draws >= (variance / (STANDARD_ERROR * STANDARD_ERROR)).max(BATCH as f64)
    }
}

/// A uniform number from 0 to just under 1.
fn fraction(chance: &mut Chance) -> f64 {
    (chance.bits() >> (64 - f64::MANTISSA_DIGITS)) as f64 / (1_u64 << f64::MANTISSA_DIGITS) as f64
}

/// The option at `point`, with all laid end to end by their appeal.
#[inline(always)]
fn pick(options: &[(usize, f64)], mut point: f64) -> Option<(usize, f64)> {
    let is_reached = |(_, appeal): &&(usize, f64)| {
        point -= appeal;
        point < 0.0
    };
    options.iter().find(is_reached).or(options.last()).copied()
}
