//! A guess at how likely each cover is, which steers the sampler toward layouts that matter.
//!
//! A poor guess makes an estimate noisier, but cannot bias it: no cover's appeal is ever zero.

use super::bits::Bits;
use super::budget::Budget;
use super::puzzle::{Hit, Partial, Placement, Puzzle, Ships};

const SCALING_ROUNDS: usize = 100;
/// For the scaling, and again for looking ahead.
const BUDGET: Budget = Budget::millions(6);
/// The least that any share is taken to be.
const FLOOR: f64 = 1e-5;
/// The least that a group's ships are taken to be wanted elsewhere.
const LEAST_DEMAND: f64 = 0.05;

/// One way to cover a hit.
pub(super) struct Choice {
    /// Its place in [`Puzzle::covers`].
    pub cover: usize,
    ships: Ships,
    /// Its share of the layouts, for each ship of its group that is left.
    share: f64,
    /// The later hit that it leaves the least likely covers for, and their share.
    strands: Option<(usize, f64)>,
}

impl Choice {
    pub(super) fn appeal<B: Bits>(&self, partial: &Partial<B>) -> f64 {
        let spared = self.strands.filter(|(bit, _)| partial.free.has(*bit)).map_or(1.0, |(_, share)| share);
        self.share * spared * partial.left(self.ships).len() as f64
    }
}

/// For each of [`Puzzle::hits`], the covers that lie over no hit before it.
pub(super) fn choices<B: Bits>(puzzle: &Puzzle<B>) -> Vec<Vec<Choice>> {
    let shares = shares(puzzle);
    let mut demand: Vec<f64> = puzzle.groups.iter().map(|group| group.ships.len() as f64).collect();
    let mut budget = BUDGET;
    let mut earlier = B::NONE;
    let mut choices = Vec::new();
    for (turn, hit) in puzzle.hits.iter().enumerate() {
        let covers = || hit.covers.iter().copied().filter(|&cover| !puzzle.covers[cover].body.meets(earlier));
        let choice = |cover: usize| {
            let Placement { group, ships, .. } = puzzle.covers[cover];
            let strands = most_stranded(puzzle, cover, &puzzle.hits[turn..], &shares, &mut budget);
            // A ship is worth more here, the fewer of its group are wanted elsewhere.
            let wanted_elsewhere = (demand[group] - shares[cover]).max(0.0) + LEAST_DEMAND;
            Choice { cover, ships, share: shares[cover] / wanted_elsewhere, strands }
        };
        choices.push(covers().map(choice).collect());
        covers().for_each(|cover| demand[puzzle.covers[cover].group] -= shares[cover]);
        earlier = earlier | B::only(hit.bit);
    }
    choices
}

/// Iterative scaling: shares by cover such that each hit is covered once on average, and each group lays all
/// its ships, over hits or not.
fn shares<B: Bits>(puzzle: &Puzzle<B>) -> Vec<f64> {
    let clear = puzzle.clear_water();
    let mut in_clear: Vec<f64> = puzzle.groups.iter().map(|group| group.room(clear) as f64).collect();
    let mut shares = vec![1.0; puzzle.covers.len()];
    let round_cost = 4 * shares.len() + 2 * puzzle.hits.iter().map(|hit| hit.covers.len()).sum::<usize>();
    let mut budget = BUDGET;
    for _ in (0..SCALING_ROUNDS).take_while(|_| budget.spend(round_cost).is_ok()) {
        let mut laid = in_clear.clone();
        puzzle.covers.iter().zip(&shares).for_each(|(cover, share)| laid[cover.group] += share);
        let scale = |group: usize| puzzle.groups[group].ships.len() as f64 / laid[group].max(FLOOR * FLOOR);
        in_clear.iter_mut().enumerate().for_each(|(group, share)| *share *= scale(group));
        puzzle.covers.iter().zip(&mut shares).for_each(|(cover, share)| *share *= scale(cover.group));
        for hit in &puzzle.hits {
            let scale = 1.0 / hit.covers.iter().map(|&cover| shares[cover]).sum::<f64>();
            hit.covers.iter().for_each(|&cover| shares[cover] = (shares[cover] * scale).max(FLOOR * FLOOR));
        }
    }
    shares.into_iter().map(|share| share.max(FLOOR)).collect()
}

/// Scaling treats covers as independent, so it overrates one that takes part of a run of hits. This looks one
/// step ahead, while the budget lasts.
fn most_stranded<B: Bits>(
    puzzle: &Puzzle<B>,
    cover: usize,
    later: &[Hit<B>],
    shares: &[f64],
    budget: &mut Budget,
) -> Option<(usize, f64)> {
    let berth = puzzle.covers[cover].berth;
    let mut worst = None;
    budget.spend(later.len() * B::WORDS / 2).ok()?;
    for hit in later.iter().filter(|hit| !berth.has(hit.bit) && hit.reach.meets(berth)) {
        budget.spend(hit.covers.len() * B::WORDS / 2).ok()?;
        let spared = hit.covers.iter().filter(|&&other| !puzzle.covers[other].body.meets(berth));
        let share = spared.map(|&other| shares[other]).sum::<f64>().max(FLOOR);
        if share < worst.map_or(1.0, |(_, least)| least) {
            worst = Some((hit.bit, share));
        }
    }
    worst
}
