//! Exact counts for many ships in little room: a transfer matrix.
//!
//! The sweep takes the cells in reading order, and either leaves each as water or starts a ship on it. Partial
//! layouts that leave the same cells and the same ships merge into one node, so a layout is a path through a
//! graph that is far smaller than the number of layouts.

use std::mem;

use foldhash::fast::FixedState;

use super::bits::Bits;
use super::budget::{Budget, OverBudget};
use super::puzzle::{Partial, Placement, Puzzle};
use super::tally::Tally;

type Nodes<B> = std::collections::HashMap<Partial<B>, u32, FixedState>;

const START: u32 = 0;
const FINISH: u32 = 1;

struct Edge {
    from: u32,
    to: u32,
    /// `None` leaves a cell as water.
    placement: Option<u32>,
}

pub(super) fn count<B: Bits>(puzzle: &Puzzle<B>, budget: Budget) -> Result<Tally, OverBudget> {
    let placements = puzzle.all_placements();
    let mut sweep = Sweep {
        puzzle,
        budget,
        waiting: vec![Vec::new(); puzzle.grid.span()],
        known: vec![Nodes::default(); puzzle.grid.span()],
        paths_to: vec![1, 0],
        edges: Vec::new(),
    };
    let usable = placements.iter().fold(puzzle.hit_cells, |cells, placement| cells | placement.body);
    sweep.link(START, Partial { free: usable, ..puzzle.start }, None)?;
    for (done, bit) in usable.ones().enumerate() {
        let nodes = mem::take(&mut sweep.waiting[bit]);
        sweep.known[bit] = Nodes::default();
        // The graph seldom narrows by much, so a wide one is given up early.
        sweep.budget.foresee(nodes.len() as u64 * ((usable.len() - done) * link_cost::<B>()) as u64)?;
        let starting_here: Vec<(u32, &Placement<B>)> =
            (0..).zip(&placements).filter(|(_, placement)| placement.body.first() == Some(bit)).collect();
        for (node, partial) in nodes {
            if !puzzle.hit_cells.has(bit) {
                sweep.link(node, Partial { free: partial.free & !B::only(bit), ..partial }, None)?;
            }
            sweep.budget.spend(starting_here.len() * B::WORDS)?;
            for &(index, placement) in starting_here.iter().filter(|(_, placement)| partial.admits(placement))
            {
                sweep.link(node, partial.with(placement.group, placement.berth), Some(index))?;
            }
        }
    }
    Ok(sweep.tally(&placements))
}

struct Sweep<'a, B> {
    puzzle: &'a Puzzle<B>,
    budget: Budget,
    /// The nodes not yet left, by their first free cell.
    waiting: Vec<Vec<(u32, Partial<B>)>>,
    /// The same, for looking up.
    known: Vec<Nodes<B>>,
    /// By node, from the start.
    paths_to: Vec<u128>,
    /// All the edges into a node come before any out of it.
    edges: Vec<Edge>,
}

impl<B: Bits> Sweep<'_, B> {
    fn link(&mut self, from: u32, partial: Partial<B>, placement: Option<u32>) -> Result<(), OverBudget> {
        self.budget.spend(link_cost::<B>())?;
        if let Some(to) = self.node(partial) {
            let paths = self.paths_to[to as usize].checked_add(self.paths_to[from as usize]);
            self.paths_to[to as usize] = paths.ok_or(OverBudget)?;
            self.edges.push(Edge { from, to, placement });
        }
        Ok(())
    }

    /// `None` at a plain dead end.
    fn node(&mut self, partial: Partial<B>) -> Option<u32> {
        if partial.ships_left == 0 {
            return (!partial.free.meets(self.puzzle.hit_cells)).then_some(FINISH);
        }
        let bit = partial.free.first()?;
        if self.puzzle.ships_needed(&partial) > partial.ships_left {
            return None;
        }
        Some(*self.known[bit].entry(partial).or_insert_with(|| {
            let node = self.paths_to.len() as u32;
            self.paths_to.push(0);
            self.waiting[bit].push((node, partial));
            node
        }))
    }

    /// Every node is on a path from the start, so no sum is larger than the number of layouts.
    fn tally(&self, placements: &[Placement<B>]) -> Tally {
        let mut paths_from = vec![0; self.paths_to.len()];
        paths_from[FINISH as usize] = 1;
        let mut by_placement = vec![0; placements.len()];
        for edge in self.edges.iter().rev() {
            let onward = paths_from[edge.to as usize];
            paths_from[edge.from as usize] += onward;
            if let Some(placement) = edge.placement {
                by_placement[placement as usize] += self.paths_to[edge.from as usize] * onward;
            }
        }
        let mut by_cell = vec![0; self.puzzle.grid.span()];
        for (placement, layouts) in placements.iter().zip(by_placement) {
            placement.body.ones().for_each(|bit| by_cell[bit] += layouts);
        }
        Tally { layouts: self.paths_to[FINISH as usize], by_cell }
    }
}

fn link_cost<B: Bits>() -> usize {
    30 + 8 * B::WORDS
}
