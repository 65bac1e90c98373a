//! Whole layouts, one by one.

use std::ops::ControlFlow;

use super::bits::Bits;
use super::budget::{Budget, OverBudget};
use super::puzzle::{Partial, Puzzle};

/// A ship's group and its cells.
pub(super) type Laid<B> = (usize, B);

/// Shows `visit` each layout once, until it breaks. Ships of one group are interchangeable.
pub(super) fn for_each_layout<B: Bits>(
    puzzle: &Puzzle<B>,
    budget: Budget,
    visit: impl FnMut(&[Laid<B>]) -> ControlFlow<()>,
) -> Result<(), OverBudget> {
    match (Walk { puzzle, budget, visit, laid: Vec::new() }).cover_hits(&puzzle.start) {
        Ok(()) | Err(Stop::Satisfied) => Ok(()),
        Err(Stop::OverBudget) => Err(OverBudget),
    }
}

pub(super) fn any_layout<B: Bits>(
    puzzle: &Puzzle<B>,
    budget: Budget,
) -> Result<Option<Vec<Laid<B>>>, OverBudget> {
    let mut found = None;
    for_each_layout(puzzle, budget, |layout| {
        found = Some(layout.to_vec());
        ControlFlow::Break(())
    })?;
    Ok(found)
}

enum Stop {
    Satisfied,
    OverBudget,
}

impl From<OverBudget> for Stop {
    fn from(_: OverBudget) -> Self {
        Self::OverBudget
    }
}

struct Walk<'a, B, V> {
    puzzle: &'a Puzzle<B>,
    budget: Budget,
    visit: V,
    laid: Vec<Laid<B>>,
}

impl<B: Bits, V: FnMut(&[Laid<B>]) -> ControlFlow<()>> Walk<'_, B, V> {
    fn cover_hits(&mut self, partial: &Partial<B>) -> Result<(), Stop> {
        let puzzle = self.puzzle;
        let Some(covers) = puzzle.next_covers(partial) else { return self.lay_rest(partial, (0, 0)) };
        self.budget.spend((puzzle.hits.len() + covers.len() + 8) * B::WORDS)?;
        for cover in covers.iter().map(|&cover| &puzzle.covers[cover]).filter(|cover| partial.admits(cover)) {
            self.laid.push((cover.group, cover.body));
            self.cover_hits(&partial.with(cover.ships, cover.exclusion_zone))?;
            self.laid.pop();
        }
        Ok(())
    }

    /// Twins are laid in one order only: `earliest` is the outline and start that the next may not precede.
    fn lay_rest(&mut self, partial: &Partial<B>, earliest: (usize, usize)) -> Result<(), Stop> {
        let puzzle = self.puzzle;
        let Some((index, group)) = puzzle.next_group(partial) else {
            return if (self.visit)(&self.laid).is_break() { Err(Stop::Satisfied) } else { Ok(()) };
        };
        for (_, other) in puzzle.groups_left(partial) {
            self.budget.spend(other.scan_cost())?;
            if other.room(partial.free) < partial.left(other.ships).len() {
                return Ok(());
            }
        }
        for (turn, outline) in group.outlines.iter().enumerate() {
            for start in outline.starts(partial.free).ones().filter(|&start| (turn, start) >= earliest) {
                let body = outline.body << start;
                let next = partial.with(group.ships, puzzle.exclusion_zone(body));
                self.laid.push((index, body));
                self.lay_rest(&next, if next.left(group.ships).is_empty() { (0, 0) } else { (turn, start) })?;
                self.laid.pop();
            }
        }
        Ok(())
    }
}
