//! Exact counts for a few ships: branch on what covers each hit, then on whole ships, until a formula
//! can count those that are left.
//!
//! Ships of one group are told apart while counting, and the tally is divided at the end.

use super::bits::Bits;
use super::budget::{Budget, OverBudget};
use super::puzzle::{Group, Partial, Puzzle};
use super::straight::{self, StraightCounter, StraightShip};
use super::tally::{Tally, orderings};

pub(super) fn count<B: Bits>(puzzle: &Puzzle<B>, budget: &mut Budget) -> Result<Tally, OverBudget> {
    let span = puzzle.numbering.span();
    let mut search = Search {
        puzzle,
        budget,
        straight: StraightCounter::new(puzzle.numbering),
        by_cover: vec![0; puzzle.covers.len()],
        by_start: puzzle.groups.iter().map(|group| vec![vec![0; span]; group.orientations.len()]).collect(),
    };
    let total = search.cover_hits(&puzzle.start, 1)?;
    // The other sums may wrap, but none is larger than the total.
    let total = u64::try_from(total).map_err(|_| OverBudget)?;
    Ok(search.tally(total))
}

/// A depth-first count in progress.
struct Search<'a, B> {
    puzzle: &'a Puzzle<B>,
    budget: &'a mut Budget,
    straight: StraightCounter,
    /// The layouts that use each cover.
    by_cover: Vec<u64>,
    /// The layouts that use each placement clear of the hits: by group, orientation and starting cell.
    by_start: Vec<Vec<Vec<u64>>>,
}

impl<B: Bits> Search<'_, B> {
    /// Counts the ways to finish `partial`, each `times` over.
    fn cover_hits(&mut self, partial: &Partial<B>, times: u64) -> Result<u128, OverBudget> {
        let puzzle = self.puzzle;
        let Some(covers) = puzzle.next_covers(partial) else { return self.lay_rest(partial, times) };
        self.budget.spend((puzzle.hits.len() + 2 * covers.len() + 8) * (2 + B::WORDS / 4))?;
        let mut total = 0;
        let before = *self.budget;
        for (done, &index) in (1..).zip(covers) {
            let cover = &puzzle.covers[index];
            if partial.admits(cover) {
                let ships_left = partial.left(cover.ships).len() as u64;
                let layouts =
                    self.cover_hits(&partial.with(cover.ships, cover.exclusion_zone), times * ships_left)?;
                add(&mut self.by_cover[index], layouts as u64);
                total += layouts;
                self.budget.check_pace(before, done, covers.len())?;
            }
        }
        Ok(total)
    }

    /// Counts the ways to finish `partial` once all hits are covered, each `times` over.
    fn lay_rest(&mut self, partial: &Partial<B>, times: u64) -> Result<u128, OverBudget> {
        let puzzle = self.puzzle;
        let Some((index, group)) = puzzle.next_group(partial) else { return Ok(times.into()) };
        if partial.ships.len() == 1 {
            return self.count_last(index, partial.free, times);
        }
        if self.fits_formula(partial) {
            return self.count_straight(partial, times);
        }
        self.budget.spend(partial.ships.len() * group.scan_cost())?;
        self.budget.check_forecast(self.forecast(partial))?;
        let mut total = 0;
        for (heading, orientation) in group.orientations.iter().enumerate() {
            for start in orientation.starts(partial.free).ones() {
                let next = partial.with(group.ships, puzzle.exclusion_zone(orientation.body << start));
                let layouts = self.lay_rest(&next, times)?;
                add(&mut self.by_start[index][heading][start], layouts as u64);
                total += layouts;
            }
        }
        Ok(total)
    }

    /// Counts the placements in `free` of the last ship, which is of the group at `index`.
    fn count_last(&mut self, index: usize, free: B, times: u64) -> Result<u128, OverBudget> {
        let group = &self.puzzle.groups[index];
        let mut placements = 0;
        for (orientation, by_start) in group.orientations.iter().zip(&mut self.by_start[index]) {
            for start in orientation.starts(free).ones() {
                add(&mut by_start[start], times);
                placements += 1;
            }
        }
        self.budget.spend(last_ship_cost(group, placements))?;
        Ok(placements as u128 * u128::from(times))
    }

    /// Counts the ways to lay the ships left by the formula in [`straight`].
    fn count_straight(&mut self, partial: &Partial<B>, times: u64) -> Result<u128, OverBudget> {
        let puzzle = self.puzzle;
        // Each ship left, with the index of its group.
        let mut ships = [(0, StraightShip { length: 0, starts: [B::NONE; 2] }); straight::MAX_SHIPS];
        let mut slots = ships.iter_mut();
        for (index, group) in puzzle.groups_left(partial) {
            let mut ship = StraightShip { length: group.cells, starts: [B::NONE; 2] };
            for orientation in &group.orientations {
                ship.starts[straight::axis(&orientation.offsets)] = orientation.starts(partial.free);
            }
            if ship.starts == [B::NONE; 2] {
                self.budget.spend(partial.ships.len() * group.scan_cost())?;
                return Ok(0);
            }
            for slot in slots.by_ref().take(partial.left(group.ships).len()) {
                *slot = (index, ship);
            }
        }
        let fleet = &ships.map(|(_, ship)| ship)[..partial.ships.len()];
        self.budget.spend(self.straight.cost(fleet.len(), fleet[0].length))?;
        let layouts = self.straight.count(fleet);
        for (ship, &(index, _)) in ships[..fleet.len()].iter().enumerate() {
            for (orientation, by_start) in
                puzzle.groups[index].orientations.iter().zip(&mut self.by_start[index])
            {
                self.straight.add_layouts_by_start(
                    ship,
                    straight::axis(&orientation.offsets),
                    times,
                    by_start,
                );
            }
        }
        Ok(u128::from(layouts) * u128::from(times))
    }

    fn fits_formula(&self, partial: &Partial<B>) -> bool {
        self.puzzle.touching
            && partial.ships.len() <= straight::MAX_SHIPS
            && self.puzzle.groups_left(partial).all(|(_, group)| group.is_straight)
    }

    /// Roughly the steps that [`Self::lay_rest`] will take.
    fn forecast(&self, partial: &Partial<B>) -> u64 {
        let Some((_, group)) = self.puzzle.next_group(partial) else { return 0 };
        let room = group.room(partial.free);
        match partial.ships.len() {
            1 => last_ship_cost(group, room) as u64,
            ships if self.fits_formula(partial) => self.straight.cost(ships, group.cells) as u64,
            _ => self.forecast(&partial.with(group.ships, B::NONE)).saturating_mul(room as u64),
        }
    }

    /// Turns the counts by placement into counts by cell, with the ships of a group interchangeable again.
    fn tally(&self, total: u64) -> Tally {
        let puzzle = self.puzzle;
        let mut by_cell = vec![0; puzzle.numbering.span()];
        for (cover, layouts) in puzzle.covers.iter().zip(&self.by_cover) {
            cover.body.ones().for_each(|bit| by_cell[bit] += layouts);
        }
        for (group, by_start) in puzzle.groups.iter().zip(&self.by_start) {
            for (orientation, by_start) in group.orientations.iter().zip(by_start) {
                for &offset in &orientation.offsets {
                    by_cell[offset..].iter_mut().zip(by_start).for_each(|(sum, layouts)| *sum += layouts);
                }
            }
        }
        let orders = orderings(puzzle.groups.iter().map(|group| group.ships.len()));
        let unordered = |layouts: u64| u128::from(layouts / orders);
        Tally { layouts: unordered(total), by_cell: by_cell.into_iter().map(unordered).collect() }
    }
}

fn last_ship_cost<B: Bits>(group: &Group<B>, placements: usize) -> usize {
    2 * (group.scan_cost() + placements)
}

fn add(sum: &mut u64, layouts: u64) {
    *sum = sum.wrapping_add(layouts);
}
