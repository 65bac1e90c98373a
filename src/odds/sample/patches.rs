//! The covers, sorted by the hits that they lie over, each with a guess at its share of the layouts.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::deduction::Deduction;
use crate::odds::bits::Bits;
use crate::odds::budget::Budget;
use crate::odds::puzzle::{Puzzle, ShipSet};

const SCALING_ROUNDS: usize = 20;
const SCALING_BUDGET: Budget = Budget::millions(3);
/// The bounds on a share. None is zero, and a product of one for each ship stays far inside the range of a
/// float.
const MIN_SHARE: f64 = 1e-9;
const MAX_SHARE: f64 = 1e6;

/// A set of hits that one ship could cover, with no other hit.
pub(super) struct Patch<B> {
    pub hits: B,
    pub choices: Vec<Choice>,
}

impl<B> Patch<B> {
    pub(super) fn share(&self) -> f64 {
        self.choices.iter().map(|choice| choice.share).sum()
    }
}

/// The ways for one group to cover a patch.
pub(super) struct Choice {
    pub group: usize,
    pub ships: ShipSet,
    /// Indices into [`Puzzle::covers`].
    pub covers: Vec<usize>,
    /// The guessed share of the layouts that use one of these covers.
    pub share: f64,
}

/// All the patches of a puzzle.
pub(super) struct Patches<B> {
    /// For each of [`Puzzle::hits`], the patches that have it and no hit before it.
    pub by_depth: Vec<Vec<Patch<B>>>,
    /// For each group, the share of its placements that cover no hit.
    pub in_clear: Vec<f64>,
    /// For each group, its number of ships.
    supply: Vec<f64>,
}

impl<B: Bits> Patches<B> {
    pub(super) fn new(puzzle: &Puzzle<B>, deduction: &Deduction<B>) -> Self {
        let mut is_unsorted = deduction.is_viable.clone();
        let mut by_depth = Vec::new();
        for hit in &puzzle.hits {
            let covers: Vec<usize> = hit.covers.iter().copied().filter(|&cover| is_unsorted[cover]).collect();
            for &cover in &covers {
                is_unsorted[cover] = false;
            }
            by_depth.push(sort_into_patches(puzzle, &covers));
        }
        let mut patches = Self {
            by_depth,
            in_clear: puzzle.groups.iter().map(|group| group.room(deduction.clear_water) as f64).collect(),
            supply: puzzle.groups.iter().map(|group| group.ships.len() as f64).collect(),
        };
        patches.scale(puzzle);
        patches
    }

    /// Scales each group's shares by how far the `demand` for its ships is from their number.
    pub(super) fn meet_demand(&mut self, demand: &[f64]) {
        let factor = |group: usize| self.supply[group] / demand[group].max(MIN_SHARE);
        for choice in self.by_depth.iter_mut().flatten().flat_map(|patch| &mut patch.choices) {
            choice.share = scaled(choice.share, factor(choice.group));
        }
        for (group, share) in self.in_clear.iter_mut().enumerate() {
            *share = scaled(*share, factor(group));
        }
    }

    /// Makes a first guess at the shares by iterative scaling, so that on average each hit is covered once,
    /// and each ship laid once.
    fn scale(&mut self, puzzle: &Puzzle<B>) {
        // For each hit, the depth and index of every patch that has it.
        let mut patches_over = vec![Vec::new(); puzzle.numbering.span()];
        let mut round_cost = 0;
        for (depth, patches) in self.by_depth.iter().enumerate() {
            for (index, patch) in patches.iter().enumerate() {
                for bit in patch.hits.ones() {
                    patches_over[bit].push((depth, index));
                    round_cost += 8 + 2 * patch.choices.len();
                }
            }
        }
        let mut budget = SCALING_BUDGET;
        for _ in 0..SCALING_ROUNDS {
            let mut demand = self.in_clear.clone();
            for choice in self.by_depth.iter().flatten().flat_map(|patch| &patch.choices) {
                demand[choice.group] += choice.share;
            }
            self.meet_demand(&demand);
            for over_hit in &patches_over {
                let covered: f64 =
                    over_hit.iter().map(|&(depth, index)| self.by_depth[depth][index].share()).sum();
                for &(depth, index) in over_hit {
                    for choice in &mut self.by_depth[depth][index].choices {
                        choice.share = scaled(choice.share, 1.0 / covered);
                    }
                }
            }
            if budget.spend(round_cost).is_err() {
                break;
            }
        }
    }
}

fn scaled(share: f64, factor: f64) -> f64 {
    (share * factor).clamp(MIN_SHARE, MAX_SHARE)
}

/// Groups `covers` by the hits that they lie over. Each cover starts with a share of 1.
fn sort_into_patches<B: Bits>(puzzle: &Puzzle<B>, covers: &[usize]) -> Vec<Patch<B>> {
    let mut patches = Vec::new();
    let mut indices: HashMap<B, usize, FixedState> = HashMap::default();
    for &index in covers {
        let cover = &puzzle.covers[index];
        let hits = cover.body & puzzle.hit_cells;
        let patch = *indices.entry(hits).or_insert_with(|| {
            patches.push(Patch { hits, choices: Vec::new() });
            patches.len() - 1
        });
        let choices = &mut patches[patch].choices;
        if let Some(choice) = choices.iter_mut().find(|choice| choice.group == cover.group) {
            choice.covers.push(index);
            choice.share += 1.0;
        } else {
            choices.push(Choice { group: cover.group, ships: cover.ships, covers: vec![index], share: 1.0 });
        }
    }
    patches
}
