//! Exact counts for many ships in little room: a transfer matrix.
//!
//! The sweep takes the cells in reading order, and either leaves each as water or starts a ship on it. Partial
//! layouts that leave the same cells and the same ships merge into one node, so a layout is a path through a
//! graph that is far smaller than the number of layouts.

use std::collections::HashMap;
use std::mem;

use foldhash::fast::FixedState;

use super::bits::Bits;
use super::budget::{Budget, OverBudget};
use super::puzzle::{Partial, Placement, Puzzle};
use super::tally::Tally;
use crate::engine::Rules;

/// A node of the graph. Nodes are numbered as they are made.
type Node = u32;

const START: Node = 0;
const FINISH: Node = 1;
/// The [`Step::placement`] that leaves the cell as water.
const WATER: u32 = u32::MAX;

/// A move out of a node: the index of the placement that it lays, or [`WATER`].
#[derive(Clone, Copy)]
struct Step {
    from: Node,
    placement: u32,
}

pub(super) fn count<B: Bits>(puzzle: &Puzzle<B>, budget: &mut Budget) -> Result<Tally, OverBudget> {
    let mut placements = puzzle.all_placements();
    placements.sort_by_cached_key(|placement| placement.body.first());
    let usable = placements.iter().fold(puzzle.hit_cells, |cells, placement| cells | placement.body);
    let mut sweep = Sweep {
        puzzle,
        budget,
        waiting: vec![Vec::new(); puzzle.numbering.span()],
        nodes: HashMap::default(),
        paths_to: vec![1, 0],
        edges: Vec::new(),
    };
    sweep.queue(Step { from: START, placement: WATER }, Partial { free: usable, ..puzzle.start })?;
    let area_check = puzzle.crowded.as_ref().map(|rules| AreaCheck::new(puzzle, rules));
    let mut passed = 0;
    for (done, bit) in usable.ones().enumerate() {
        // The graph seldom narrows by much, so a wide one is given up early.
        let ahead = (usable.len() - done) * step_cost::<B>();
        sweep.budget.check_forecast(sweep.waiting[bit].len() as u64 * ahead as u64)?;
        let here = placements[passed..].iter().take_while(|placement| placement.body.has(bit)).count();
        for (from, partial) in sweep.merge(bit)? {
            sweep.budget.spend((here + puzzle.hits.len()) * (2 + B::WORDS / 4))?;
            if puzzle.ships_needed(&partial) > partial.ships.len() {
                continue;
            }
            if let Some(check) = &area_check {
                sweep.budget.spend(partial.free.len() + step_cost::<B>())?;
                if !check.has_area(&partial) {
                    continue;
                }
            }
            if !puzzle.hit_cells.has(bit) {
                let rest = Partial { free: partial.free & !B::only(bit), ..partial };
                sweep.queue(Step { from, placement: WATER }, rest)?;
            }
            for (number, placement) in (passed as u32..).zip(&placements[passed..][..here]) {
                if partial.admits(placement) {
                    let rest = partial.with(placement.ships, placement.exclusion_zone);
                    sweep.queue(Step { from, placement: number }, rest)?;
                }
            }
        }
        passed += here;
    }
    Ok(sweep.tally(&placements))
}

/// Tells which partial layouts have wasted so much room that their other ships cannot fit.
struct AreaCheck<'a, B> {
    puzzle: &'a Puzzle<B>,
    rules: &'a Rules,
    /// The area that one ship of each group takes up.
    areas: Vec<usize>,
}

impl<'a, B: Bits> AreaCheck<'a, B> {
    fn new(puzzle: &'a Puzzle<B>, rules: &'a Rules) -> Self {
        let water = rules.water(puzzle.numbering.size);
        let placed = puzzle.groups.iter().map(|group| rules.ship(group.kind).shape.placements(water).next());
        Self {
            puzzle,
            rules,
            areas: placed.map(|cells| rules.area_taken(&cells.unwrap_or_default())).collect(),
        }
    }

    fn has_area(&self, partial: &Partial<B>) -> bool {
        let groups = self.puzzle.groups.iter().zip(&self.areas);
        let needed: usize = groups.map(|(group, area)| partial.left(group.ships).len() * area).sum();
        needed <= self.rules.area_taken(&self.puzzle.numbering.unpack(partial.free))
    }
}

/// The graph, as far as it has been built.
struct Sweep<'a, B> {
    puzzle: &'a Puzzle<B>,
    budget: &'a mut Budget,
    /// Steps that lead to no node yet, by the first free cell that they leave.
    waiting: Vec<Vec<(Step, Partial<B>)>>,
    /// The nodes at the current cell.
    nodes: HashMap<Partial<B>, Node, FixedState>,
    /// For each node, the number of paths to it from the start.
    paths_to: Vec<u128>,
    /// Each step with the node that it leads to. All the edges into a node come before any out of it.
    edges: Vec<(Step, Node)>,
}

impl<B: Bits> Sweep<'_, B> {
    /// Queues `step` at the first free cell of `rest`, which is what it leaves, or links it to the finish if
    /// it completes a layout.
    fn queue(&mut self, step: Step, rest: Partial<B>) -> Result<(), OverBudget> {
        self.budget.spend(step_cost::<B>())?;
        if rest.ships.is_empty() {
            if !rest.free.intersects(self.puzzle.hit_cells) {
                self.link(step, FINISH)?;
            }
        } else if let Some(bit) = rest.free.first() {
            self.waiting[bit].push((step, rest));
        }
        Ok(())
    }

    /// Makes a node for each different partial layout that waits at a cell.
    fn merge(&mut self, bit: usize) -> Result<Vec<(Node, Partial<B>)>, OverBudget> {
        let mut made = Vec::with_capacity(self.waiting[bit].len());
        self.nodes.clear();
        for (step, partial) in mem::take(&mut self.waiting[bit]) {
            let node = *self.nodes.entry(partial).or_insert_with(|| {
                let node = self.paths_to.len() as Node;
                self.paths_to.push(0);
                made.push((node, partial));
                node
            });
            self.link(step, node)?;
        }
        Ok(made)
    }

    /// Adds an edge. Fails if the number of paths overflows.
    fn link(&mut self, step: Step, to: Node) -> Result<(), OverBudget> {
        let paths = self.paths_to[to as usize].checked_add(self.paths_to[step.from as usize]);
        self.paths_to[to as usize] = paths.ok_or(OverBudget)?;
        self.edges.push((step, to));
        Ok(())
    }

    /// Counts the paths through each placement, and adds them up by cell. Every node is on a path from the
    /// start, so no sum is larger than the number of layouts.
    fn tally(&self, placements: &[Placement<B>]) -> Tally {
        let mut paths_from = vec![0; self.paths_to.len()];
        paths_from[FINISH as usize] = 1;
        let mut by_placement = vec![0; placements.len()];
        for &(step, to) in self.edges.iter().rev() {
            let onward = paths_from[to as usize];
            paths_from[step.from as usize] += onward;
            if step.placement != WATER {
                by_placement[step.placement as usize] += self.paths_to[step.from as usize] * onward;
            }
        }
        let mut by_cell = vec![0; self.puzzle.numbering.span()];
        for (placement, layouts) in placements.iter().zip(by_placement) {
            placement.body.ones().for_each(|bit| by_cell[bit] += layouts);
        }
        Tally { layouts: self.paths_to[FINISH as usize], by_cell }
    }
}

fn step_cost<B: Bits>() -> usize {
    50 + 8 * B::WORDS
}
