//! Draws layouts side by side, a ship at a time: first over the hits, and then in clear water.
//!
//! That favours some layouts, so each is weighted by the inverse of the chance that it had of being drawn.
//! Along the way, drafts of little promise give up their places to copies of those with much.

use multiversion::multiversion;

use super::guide::Guide;
use super::patches::Choice;
use crate::engine::{Heading, SeededRng, Stream};
use crate::odds::bits::Bits;
use crate::odds::budget::{Budget, OverBudget};
use crate::odds::puzzle::{Partial, Placement, Puzzle, Ships};

const DRAFTS: usize = 256;
/// The drafts are resampled when their uneven promise makes them worth less than this share of even ones.
const LEAST_WORTH: f64 = 0.6;

/// Sums of weights, which on average are in proportion to the numbers of layouts.
pub(super) struct Batch {
    pub weight: f64,
    /// Of the layouts with a ship on each cell, by bit.
    pub by_cell: Vec<f64>,
}

/// A layout in the making. Every ship is told apart from its twins, which multiplies all weights alike.
#[derive(Clone, Copy)]
struct PartialLayout<B> {
    partial: Partial<B>,
    cells: B,
    weight: f64,
    /// The product of the guide's shares for the covers laid.
    shares: f64,
}

impl<B: Bits> PartialLayout<B> {
    #[inline(always)]
    fn lay(&mut self, group: Ships, body: B, exclusion_zone: B, weight: f64) {
        self.partial = self.partial.with(group, exclusion_zone);
        self.cells = self.cells | body;
        self.weight *= weight;
    }
}

pub(super) struct Sampler<'a, B> {
    puzzle: &'a Puzzle<B>,
    guide: &'a Guide<'a, B>,
    budget: &'a mut Budget,
    chance: SeededRng,
    /// These two are kept only to spare allocations.
    offers: Vec<(&'a Choice, f64)>,
    fitting: Vec<&'a Placement<B>>,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn draw_batch<B: Bits>(sampler: &mut Sampler<B>) -> Result<Batch, OverBudget> {
    let mut batch = Batch { weight: 0.0, by_cell: vec![0.0; sampler.puzzle.numbering.span()] };
    for mut draft in sampler.cover_hits()? {
        if sampler.lay_rest(&mut draft)? {
            batch.weight += draft.weight;
            for bit in (draft.cells & !sampler.puzzle.hit_cells).ones() {
                batch.by_cell[bit] += draft.weight;
            }
        }
    }
    Ok(batch)
}

impl<'a, B: Bits> Sampler<'a, B> {
    pub(super) fn new(puzzle: &'a Puzzle<B>, guide: &'a Guide<'a, B>, budget: &'a mut Budget) -> Self {
        let chance = SeededRng::new(0, Stream::Sampling, 0);
        Self { puzzle, guide, budget, chance, offers: Vec::new(), fitting: Vec::new() }
    }

    pub(super) fn next_batch(&mut self) -> Result<Batch, OverBudget> {
        draw_batch(self)
    }

    /// The drafts that cover every hit.
    #[inline(always)]
    fn cover_hits(&mut self) -> Result<Vec<PartialLayout<B>>, OverBudget> {
        let blank = PartialLayout { partial: self.puzzle.start, cells: B::NONE, weight: 1.0, shares: 1.0 };
        self.budget.spend(DRAFTS * (2 * self.puzzle.hits.len() + 8 * B::WORDS))?;
        let mut drafts = vec![blank; DRAFTS];
        let mut ships_laid = 0;
        for (turn, hit) in self.puzzle.hits.iter().enumerate() {
            // Weighing the drafts costs as much as laying a ship in each, so it waits until then.
            if ships_laid >= drafts.len() {
                ships_laid = 0;
                self.resample(turn, &mut drafts)?;
            }
            for draft in
                drafts.iter_mut().filter(|draft| draft.weight > 0.0 && draft.partial.free.has(hit.bit))
            {
                self.cover_hit(turn, draft)?;
                ships_laid += 1;
            }
        }
        drafts.retain(|draft| draft.weight > 0.0);
        Ok(drafts)
    }

    /// At a dead end the draft is left with no weight.
    #[inline(always)]
    fn cover_hit(&mut self, turn: usize, draft: &mut PartialLayout<B>) -> Result<(), OverBudget> {
        let steps = self.guide.offer(turn, &draft.partial, &mut self.offers);
        self.budget.spend(steps + 6 * self.offers.len() + 60 + 6 * B::WORDS)?;
        let total: f64 = self.offers.iter().map(|(_, appeal)| appeal).sum();
        let Some((choice, appeal)) = pick(&self.offers, total * self.chance.fraction()) else {
            draft.weight = 0.0;
            return Ok(());
        };
        self.budget.spend(choice.covers.len() * (3 + B::WORDS / 3))?;
        self.fitting.clear();
        for cover in choice.covers.iter().map(|&cover| &self.puzzle.covers[cover]) {
            if cover.body.is_within(draft.partial.free) {
                self.fitting.push(cover);
            }
        }
        let Some(cover) = self.chance.pick(&self.fitting) else {
            draft.weight = 0.0;
            return Ok(());
        };
        let ways = draft.partial.left(cover.ships).len() * self.fitting.len();
        draft.lay(cover.ships, cover.body, cover.exclusion_zone, ways as f64 * total / appeal);
        draft.shares *= choice.share / choice.covers.len() as f64;
        Ok(())
    }

    /// Systematic resampling: each draft gets copies in proportion to its promise, which share its weight.
    #[inline(always)]
    fn resample(&mut self, turn: usize, drafts: &mut Vec<PartialLayout<B>>) -> Result<(), OverBudget> {
        self.budget.spend(drafts.len() * (30 + 3 * B::WORDS + 2 * self.puzzle.groups.len()))?;
        let mut copies = Vec::with_capacity(drafts.len());
        for draft in &*drafts {
            copies.push(draft.weight * draft.shares * self.guide.promise(turn, &draft.partial));
        }
        let total: f64 = copies.iter().sum();
        if total == 0.0 {
            return Ok(());
        }
        for due in &mut copies {
            *due = *due / total * DRAFTS as f64;
        }
        if LEAST_WORTH * copies.iter().map(|due| due * due).sum::<f64>() <= DRAFTS as f64 {
            return Ok(());
        }
        let mut resampled = Vec::with_capacity(DRAFTS);
        let mut owed = self.chance.fraction();
        for (draft, due) in drafts.iter().zip(copies) {
            owed += due;
            while owed >= 1.0 {
                resampled.push(PartialLayout { weight: draft.weight / due, ..*draft });
                owed -= 1.0;
            }
        }
        *drafts = resampled;
        Ok(())
    }

    /// False at a dead end.
    #[inline(always)]
    fn lay_rest(&mut self, draft: &mut PartialLayout<B>) -> Result<bool, OverBudget> {
        for group in &self.puzzle.groups {
            while !draft.partial.left(group.ships).is_empty() {
                self.budget.spend(group.scan_cost() + 30)?;
                // For each outline: its starts, and the placements of the outlines before it.
                let mut starts = [(B::NONE, 0); Heading::ALL.len()];
                let mut room = 0;
                for (slot, outline) in starts.iter_mut().zip(&group.outlines) {
                    let cells = outline.starts(draft.partial.free);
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
                draft.lay(group.ships, body, self.puzzle.exclusion_zone(body), room as f64);
            }
        }
        Ok(true)
    }
}

/// The offer at `point`, with all laid end to end by their appeal.
#[inline(always)]
fn pick<'a>(offers: &[(&'a Choice, f64)], mut point: f64) -> Option<(&'a Choice, f64)> {
    for &(choice, appeal) in offers {
        point -= appeal;
        if point < 0.0 {
            return Some((choice, appeal));
        }
    }
    offers.last().copied()
}
