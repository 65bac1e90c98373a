//! Enumeration of whole layouts, one by one.

use std::ops::ControlFlow;

use super::bits::Bits;
use super::budget::{Budget, OverBudget};
use super::puzzle::{Partial, Puzzle};

/// The index of a ship's group, and the ship's cells.
pub(super) type PlacedShip<B> = (usize, B);

/// Calls `visit` once with each layout, until it breaks. Ships of one group are interchangeable.
pub(super) fn for_each_layout<B: Bits>(
    puzzle: &Puzzle<B>,
    budget: Budget,
    visit: impl FnMut(&[PlacedShip<B>]) -> ControlFlow<()>,
) -> Result<(), OverBudget> {
    let mut walk = Walk { puzzle, budget, visit, laid: Vec::new() };
    match walk.cover_hits(&puzzle.start) {
        Ok(()) | Err(Stop::ByVisitor) => Ok(()),
        Err(Stop::OverBudget) => Err(OverBudget),
    }
}

/// The first layout found, or `None` if there is none.
pub(super) fn any_layout<B: Bits>(
    puzzle: &Puzzle<B>,
    budget: Budget,
) -> Result<Option<Vec<PlacedShip<B>>>, OverBudget> {
    let mut found = None;
    for_each_layout(puzzle, budget, |layout| {
        found = Some(layout.to_vec());
        ControlFlow::Break(())
    })?;
    Ok(found)
}

/// Why a walk ended early.
enum Stop {
    ByVisitor,
    OverBudget,
}

impl From<OverBudget> for Stop {
    fn from(_: OverBudget) -> Self {
        Self::OverBudget
    }
}

/// A depth-first walk over the layouts.
struct Walk<'a, B, V> {
    puzzle: &'a Puzzle<B>,
    budget: Budget,
    visit: V,
    laid: Vec<PlacedShip<B>>,
}

impl<B: Bits, V: FnMut(&[PlacedShip<B>]) -> ControlFlow<()>> Walk<'_, B, V> {
    /// Visits every way to finish `partial`, by covering its hits and then laying the other ships.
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

    /// Visits every way to lay the ships left, once all hits are covered.
    ///
    /// Ships of one group are laid in one order only: the next may not precede the orientation and start in
    /// `earliest`.
    fn lay_rest(&mut self, partial: &Partial<B>, earliest: (usize, usize)) -> Result<(), Stop> {
        let puzzle = self.puzzle;
        let Some((index, group)) = puzzle.next_group(partial) else {
            return if (self.visit)(&self.laid).is_break() { Err(Stop::ByVisitor) } else { Ok(()) };
        };
        for (_, other) in puzzle.groups_left(partial) {
            self.budget.spend(other.scan_cost())?;
            if other.room(partial.free) < partial.left(other.ships).len() {
                return Ok(());
            }
        }
        for (heading, orientation) in group.orientations.iter().enumerate() {
            for start in orientation.starts(partial.free).ones().filter(|&start| (heading, start) >= earliest)
            {
                let body = orientation.body << start;
                let next = partial.with(group.ships, puzzle.exclusion_zone(body));
                self.laid.push((index, body));
                let next_earliest = if next.left(group.ships).is_empty() { (0, 0) } else { (heading, start) };
                self.lay_rest(&next, next_earliest)?;
                self.laid.pop();
            }
        }
        Ok(())
    }
}
