//! A forecast of how many layouts a partial one leads to, which steers the sampler toward those that matter.
//!
//! A poor forecast makes an estimate noisier, but cannot bias it: it is zero only where no layout follows.

use std::array;

use super::deduction::Deduction;
use super::diagram::{self, Layer, PRUNED, START};
use super::patches::{Choice, Patch, Patches};
use crate::engine::Rules;
use crate::odds::bits::Bits;
use crate::odds::budget::Budget;
use crate::odds::puzzle::{Partial, Puzzle};

const FITTING_ROUNDS: usize = 30;
const FITTING_BUDGET: Budget = Budget::millions(8);
/// Added to the demand for each group's ships, so that none is zero.
const MIN_DEMAND: f64 = 0.05;
/// The floor on each path sum of the [`PRUNED`] node, as a share of its largest. Nothing is known to be
/// impossible from that node.
const MIN_PATH_SUM: f64 = 1e-4;

/// The summed shares of all the ways to finish from a node, by the number of ships that are left.
type PathSums = [f64; Rules::MAX_SHIPS + 1];

/// The sampler's proposal distribution, worked out on the [diagram].
pub(super) struct Guide<'a, B> {
    puzzle: &'a Puzzle<B>,
    patches: Patches<B>,
    layers: Vec<Layer<B>>,
    /// The path sums of each node, by layer and node.
    path_sums: Vec<Vec<PathSums>>,
    /// By layer and group: the chance that a ship laid from then on is of that group.
    mixes: Vec<Vec<f64>>,
}

impl<'a, B: Bits> Guide<'a, B> {
    /// Builds the [diagram] in at most about `tries`, and fits its shares to the fleet.
    pub(super) fn new(puzzle: &'a Puzzle<B>, deduction: &Deduction<B>, tries: usize) -> Self {
        let patches = Patches::new(puzzle, deduction);
        let layers = diagram::layers(puzzle, &patches, tries);
        let mut guide = Self { puzzle, patches, layers, path_sums: Vec::new(), mixes: Vec::new() };
        guide.fit_shares();
        guide.mixes = guide.demands().iter().map(|demand| mix(demand)).collect();

        let in_clear: f64 = guide.patches.in_clear.iter().sum();
        // `powi` may round differently from one platform to the next.
        let all_in_clear: PathSums = array::from_fn(|ships| (0..ships).map(|_| in_clear).product());
        let with_one_more_ship = |sums: PathSums| {
            array::from_fn(|ships| if ships == 0 { 0.0 } else { ships as f64 * sums[ships - 1] })
        };
        guide.path_sums = guide.sum_paths(all_in_clear, with_one_more_ship);
        guide
    }

    /// Lists the ways for `partial` to cover the hit at `depth`, each with its weight. Returns the steps
    /// taken.
    #[inline(always)]
    pub(super) fn propose<'b>(
        &'b self,
        depth: usize,
        partial: &Partial<B>,
        proposals: &mut Vec<(&'b Choice, f64)>,
    ) -> usize {
        proposals.clear();
        let Some(ships_after) = partial.ships.len().checked_sub(1) else { return 0 };
        let node = self.node_of(depth, partial);
        let edges = &self.layers[depth].nodes[node].edges;
        for edge in edges {
            let Some(index) = edge.patch else { continue };
            let patch = &self.patches.by_depth[depth][index as usize];
            let path_sum = self.path_sums[depth + 1][edge.to as usize][ships_after];
            if path_sum == 0.0 || (node == PRUNED && !patch.hits.is_within(partial.free)) {
                continue;
            }
            for choice in &patch.choices {
                let ships_left = partial.left(choice.ships).len();
                if ships_left > 0 {
                    // A ship is worth more here, the less its group is wanted later.
                    let surplus = ships_left as f64 / self.mixes[depth + 1][choice.group];
                    proposals.push((choice, choice.share * path_sum * surplus));
                }
            }
        }
        edges.len() * (4 + B::WORDS / 4)
    }

    /// A forecast of the layouts that follow from `partial`, before the hit at `depth` is covered. It is in
    /// proportion to them once it is multiplied by the shares of the covers laid so far.
    #[inline(always)]
    pub(super) fn lookahead(&self, depth: usize, partial: &Partial<B>) -> f64 {
        let mut lookahead = self.path_sums[depth][self.node_of(depth, partial)][partial.ships.len()];
        for (group, chance) in self.puzzle.groups.iter().zip(&self.mixes[depth]) {
            for _ in 0..partial.left(group.ships).len() {
                lookahead *= chance;
            }
        }
        lookahead
    }

    #[inline(always)]
    fn node_of(&self, depth: usize, partial: &Partial<B>) -> usize {
        self.layers[depth].index_of(partial.free & self.puzzle.hit_cells)
    }

    /// Roughly the steps that the guide took to make: its graph, its path sums and the rounds of fitting.
    pub(super) fn cost(&self) -> u64 {
        ((20 + FITTING_ROUNDS) * self.round_cost()) as u64
    }

    /// The steps for one pass over the graph.
    fn round_cost(&self) -> usize {
        self.layers.iter().flat_map(|layer| &layer.nodes).map(|node| 10 + 6 * node.edges.len()).sum()
    }

    /// Scales the shares until the paths use about as many ships of each group as it has.
    fn fit_shares(&mut self) {
        let round_cost = self.round_cost();
        let mut budget = FITTING_BUDGET;
        for _ in 0..FITTING_ROUNDS {
            let demands = self.demands();
            self.patches.meet_demand(&demands[0]);
            if budget.spend(round_cost).is_err() {
                break;
            }
        }
    }

    /// By layer and group: the ships that a path lays from there on, on average.
    fn demands(&self) -> Vec<Vec<f64>> {
        let onward = self.sum_paths([1.0], |sum| sum);
        let mut demands = vec![vec![0.0; self.puzzle.groups.len()]; self.layers.len()];
        // By node, the shares of the paths to it, as a part of those of all whole paths.
        let mut arriving = vec![0.0, 1.0 / onward[0][START][0].max(f64::MIN_POSITIVE.sqrt())];
        for (depth, patches) in self.patches.by_depth.iter().enumerate() {
            let shares: Vec<f64> = patches.iter().map(Patch::share).collect();
            let mut through_patch = vec![0.0; patches.len()];
            let mut leaving = vec![0.0; self.layers[depth + 1].nodes.len()];
            for (index, node) in self.layers[depth].nodes.iter().enumerate().skip(START) {
                let paths = arriving[index] + arriving[PRUNED] * node.share;
                for edge in &node.edges {
                    let to = edge.to as usize;
                    if let Some(patch) = edge.patch {
                        leaving[to] += paths * shares[patch as usize];
                        through_patch[patch as usize] += paths * onward[depth + 1][to][0];
                    } else {
                        leaving[to] += paths;
                    }
                }
            }
            for (patch, paths) in patches.iter().zip(through_patch) {
                for choice in &patch.choices {
                    demands[depth][choice.group] += paths * choice.share;
                }
            }
            arriving = leaving;
        }
        let mut later = self.patches.in_clear.clone();
        for demand in demands.iter_mut().rev() {
            add_scaled(&mut later, demand, 1.0);
            demand.copy_from_slice(&later);
        }
        demands
    }

    /// By layer and node, the sum over all paths from there of the product of their shares. It starts as
    /// `at_end`, and goes through `lay_ship` at each patch.
    fn sum_paths<const N: usize>(
        &self,
        at_end: [f64; N],
        lay_ship: impl Fn([f64; N]) -> [f64; N],
    ) -> Vec<Vec<[f64; N]>> {
        let mut sums = vec![Vec::new(); self.layers.len()];
        sums[self.patches.by_depth.len()] = vec![at_end; START + 1];
        for (depth, patches) in self.patches.by_depth.iter().enumerate().rev() {
            let shares: Vec<f64> = patches.iter().map(Patch::share).collect();
            let mut layer = vec![[0.0; N]];
            for node in &self.layers[depth].nodes[START..] {
                let mut sum = [0.0; N];
                let mut after_ship = [0.0; N];
                for edge in &node.edges {
                    let onward = &sums[depth + 1][edge.to as usize];
                    match edge.patch {
                        Some(patch) => add_scaled(&mut after_ship, onward, shares[patch as usize]),
                        None => sum = *onward,
                    }
                }
                add_scaled(&mut sum, &lay_ship(after_ship), 1.0);
                add_scaled(&mut layer[PRUNED], &sum, node.share);
                layer.push(sum);
            }
            let best = layer[PRUNED].into_iter().fold(f64::MIN_POSITIVE.sqrt(), f64::max);
            layer[PRUNED] = layer[PRUNED].map(|sum| sum.max(MIN_PATH_SUM * best));
            sums[depth] = layer;
        }
        sums
    }
}

/// Turns the demand for each group into chances that add up to 1.
fn mix(demand: &[f64]) -> Vec<f64> {
    let total: f64 = demand.iter().map(|ships| ships + MIN_DEMAND).sum();
    demand.iter().map(|ships| (ships + MIN_DEMAND) / total).collect()
}

fn add_scaled(sums: &mut [f64], terms: &[f64], factor: f64) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}
