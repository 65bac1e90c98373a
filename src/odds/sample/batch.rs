//! Draws a batch of layouts side by side, a ship at a time: first over the hits, and then in clear water.
//!
//! That favours some layouts, so each is weighted by the inverse of the chance that it had of being drawn.
//! Along the way, resampling replaces the layouts that lead to little with copies of those that lead to much.

use multiversion::multiversion;

use super::guide::Guide;
use super::patches::Choice;
use crate::engine::{Heading, SeededRng, Stream};
use crate::odds::bits::Bits;
use crate::odds::budget::{Budget, OverBudget};
use crate::odds::puzzle::{Partial, Placement, Puzzle, ShipSet};

/// The number of layouts in a batch.
const PARTICLES: usize = 256;
/// Resampling starts when the effective sample size falls below this share of the batch.
const MIN_EFFECTIVE_SHARE: f64 = 0.6;

/// The summed weights of a batch of layouts. On average they are in proportion to the numbers of layouts.
pub(super) struct Batch {
    pub weight: f64,
    /// The weight of the layouts with a ship on each cell, by bit.
    pub by_cell: Vec<f64>,
}

/// A weighted layout that is being drawn. Ships of one group are told apart, which multiplies all weights
/// alike.
#[derive(Clone, Copy)]
struct Particle<B> {
    partial: Partial<B>,
    cells: B,
    weight: f64,
    /// The product of the guide's shares for the covers laid.
    shares: f64,
}

impl<B: Bits> Particle<B> {
    #[inline(always)]
    fn lay(&mut self, group: ShipSet, body: B, exclusion_zone: B, weight: f64) {
        self.partial = self.partial.with(group, exclusion_zone);
        self.cells = self.cells | body;
        self.weight *= weight;
    }
}

/// A source of batches, which ends when its budget is spent.
pub(super) struct Sampler<'a, B> {
    puzzle: &'a Puzzle<B>,
    guide: &'a Guide<'a, B>,
    budget: &'a mut Budget,
    rng: SeededRng,
    /// Scratch space for [`Self::cover_hit`], kept to spare allocations, as is `fitting`.
    proposals: Vec<(&'a Choice, f64)>,
    fitting: Vec<&'a Placement<B>>,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn draw_batch<B: Bits>(sampler: &mut Sampler<B>) -> Result<Batch, OverBudget> {
    let mut batch = Batch { weight: 0.0, by_cell: vec![0.0; sampler.puzzle.numbering.span()] };
    for mut particle in sampler.cover_hits()? {
        if sampler.lay_rest(&mut particle)? {
            batch.weight += particle.weight;
            for bit in (particle.cells & !sampler.puzzle.hit_cells).ones() {
                batch.by_cell[bit] += particle.weight;
            }
        }
    }
    Ok(batch)
}

impl<'a, B: Bits> Sampler<'a, B> {
    pub(super) fn new(puzzle: &'a Puzzle<B>, guide: &'a Guide<'a, B>, budget: &'a mut Budget) -> Self {
        let rng = SeededRng::new(0, Stream::Sampling, 0);
        Self { puzzle, guide, budget, rng, proposals: Vec::new(), fitting: Vec::new() }
    }

    pub(super) fn next_batch(&mut self) -> Result<Batch, OverBudget> {
        draw_batch(self)
    }

    /// Draws a batch of particles that cover every hit.
    #[inline(always)]
    fn cover_hits(&mut self) -> Result<Vec<Particle<B>>, OverBudget> {
        let blank = Particle { partial: self.puzzle.start, cells: B::NONE, weight: 1.0, shares: 1.0 };
        self.budget.spend(PARTICLES * (2 * self.puzzle.hits.len() + 8 * B::WORDS))?;
        let mut particles = vec![blank; PARTICLES];
        let mut ships_laid = 0;
        for (depth, hit) in self.puzzle.hits.iter().enumerate() {
            // Weighing the particles costs as much as laying a ship in each, so it waits until then.
            if ships_laid >= particles.len() {
                ships_laid = 0;
                self.resample(depth, &mut particles)?;
            }
            for particle in particles
                .iter_mut()
                .filter(|particle| particle.weight > 0.0 && particle.partial.free.has(hit.bit))
            {
                self.cover_hit(depth, particle)?;
                ships_laid += 1;
            }
        }
        particles.retain(|particle| particle.weight > 0.0);
        Ok(particles)
    }

    /// Lays a ship over the hit at `depth`. At a dead end the particle is left with no weight.
    #[inline(always)]
    fn cover_hit(&mut self, depth: usize, particle: &mut Particle<B>) -> Result<(), OverBudget> {
        let steps = self.guide.propose(depth, &particle.partial, &mut self.proposals);
        self.budget.spend(steps + 6 * self.proposals.len() + 60 + 6 * B::WORDS)?;
        let total: f64 = self.proposals.iter().map(|(_, weight)| weight).sum();
        let Some((choice, weight)) = pick(&self.proposals, total * self.rng.fraction()) else {
            particle.weight = 0.0;
            return Ok(());
        };
        self.budget.spend(choice.covers.len() * (3 + B::WORDS / 3))?;
        self.fitting.clear();
        for cover in choice.covers.iter().map(|&cover| &self.puzzle.covers[cover]) {
            if cover.body.is_within(particle.partial.free) {
                self.fitting.push(cover);
            }
        }
        let Some(cover) = self.rng.pick(&self.fitting) else {
            particle.weight = 0.0;
            return Ok(());
        };
        let ways = particle.partial.left(cover.ships).len() * self.fitting.len();
        particle.lay(cover.ships, cover.body, cover.exclusion_zone, ways as f64 * total / weight);
        particle.shares *= choice.share / choice.covers.len() as f64;
        Ok(())
    }

    /// Resamples systematically, if the particles are uneven enough. Each gets copies in proportion to the
    /// layouts that it is expected to lead to, and the copies share its weight.
    #[inline(always)]
    fn resample(&mut self, depth: usize, particles: &mut Vec<Particle<B>>) -> Result<(), OverBudget> {
        self.budget.spend(particles.len() * (30 + 3 * B::WORDS + 2 * self.puzzle.groups.len()))?;
        let mut copies = Vec::with_capacity(particles.len());
        for particle in &*particles {
            copies.push(particle.weight * particle.shares * self.guide.lookahead(depth, &particle.partial));
        }
        let total: f64 = copies.iter().sum();
        if total == 0.0 {
            return Ok(());
        }
        for due in &mut copies {
            *due = *due / total * PARTICLES as f64;
        }
        let sum_of_squares: f64 = copies.iter().map(|due| due * due).sum();
        if MIN_EFFECTIVE_SHARE * sum_of_squares <= PARTICLES as f64 {
            return Ok(());
        }
        let mut resampled = Vec::with_capacity(PARTICLES);
        let mut owed = self.rng.fraction();
        for (particle, due) in particles.iter().zip(copies) {
            owed += due;
            while owed >= 1.0 {
                resampled.push(Particle { weight: particle.weight / due, ..*particle });
                owed -= 1.0;
            }
        }
        *particles = resampled;
        Ok(())
    }

    /// Lays the ships left, each uniformly among its free placements. Returns false at a dead end.
    #[inline(always)]
    fn lay_rest(&mut self, particle: &mut Particle<B>) -> Result<bool, OverBudget> {
        for group in &self.puzzle.groups {
            while !particle.partial.left(group.ships).is_empty() {
                self.budget.spend(group.scan_cost() + 30)?;
                // For each orientation: its starts, and the number of placements in those before it.
                let mut starts = [(B::NONE, 0); Heading::ALL.len()];
                let mut room = 0;
                for (slot, orientation) in starts.iter_mut().zip(&group.orientations) {
                    let cells = orientation.starts(particle.partial.free);
                    *slot = (cells, room);
                    room += cells.len();
                }
                if room == 0 {
                    return Ok(false);
                }
                let rank = self.rng.below(room);
                let chosen =
                    starts[1..group.orientations.len()].iter().filter(|(_, before)| *before <= rank).count();
                let (cells, before) = starts[chosen];
                let body = group.orientations[chosen].body << cells.nth(rank - before);
                particle.lay(group.ships, body, self.puzzle.exclusion_zone(body), room as f64);
            }
        }
        Ok(true)
    }
}

/// The proposal at `point`, with all of them laid end to end by their weights.
#[inline(always)]
fn pick<'a>(proposals: &[(&'a Choice, f64)], mut point: f64) -> Option<(&'a Choice, f64)> {
    for &(choice, weight) in proposals {
        point -= weight;
        if point < 0.0 {
            return Some((choice, weight));
        }
    }
    proposals.last().copied()
}
