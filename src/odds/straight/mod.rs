//! Up to four straight ships that may touch, counted by inclusion and exclusion with no loop over placements.
//!
//! Straight ships that overlap pairwise share one run of cells, and a run has one more cell than inner
//! edges. So "these ships all overlap" is a sum over cells minus a sum over edges. Give each ship a symbol
//! whose square is zero, so that a polynomial has one term for each set of ships, and solve set by set:
//!
//! ```text
//! density(site)     = sum over the placements on the site of symbol * weight(placement)
//! field(site)       = ln(1 - density(site))
//! weight(placement) = exp(sum of field over its cells - sum of field over its edges)
//! ```
//!
//! That is exact unless ships overlap in a ring. The only ring of four is a rectangle, which is counted
//! apart. Sums wrap: a placement is in fewer than 1300³ < 2³² layouts, so each result is still exact.

mod lanes;
mod planes;
mod rectangles;

use std::iter;

use multiversion::multiversion;

use self::lanes::{LANES, Lanes};
use self::planes::{Plane, Planes};
use super::bits::{Bits, Numbering};

pub(super) const MAX_SHIPS: usize = 4;
/// The number of sets of ships. A set is a number with a bit for each ship.
const SETS: usize = 1 << MAX_SHIPS;
/// The two axes: along a row, and along a column.
const AXES: [usize; 2] = [0, 1];
/// The kind of site that is a cell. Kinds 0 and 1 are the edges between cells along each axis.
const CELLS: usize = 2;

/// A straight ship, and where it can lie.
#[derive(Clone, Copy)]
pub(super) struct StraightShip<B> {
    pub length: usize,
    /// For each [`axis`], the cells on which it can start.
    pub starts: [B; 2],
}

/// The axis that a straight ship with these offsets lies along.
pub(super) fn axis(offsets: &[usize]) -> usize {
    usize::from(offsets.get(1).is_some_and(|&step| step > 1))
}

/// A counter of layouts by the formula. It keeps its working memory from one count to the next.
pub(super) struct StraightCounter(Planes);

impl StraightCounter {
    pub(super) fn new(numbering: Numbering) -> Self {
        Self(Planes::new(numbering))
    }

    /// The steps that one count takes.
    pub(super) fn cost(&self, ships: usize, longest: usize) -> usize {
        let rectangles = if ships == MAX_SHIPS { 16 * longest * longest } else { 0 };
        self.0.area / 16 * ((ships << ships) * (longest + 4) + rectangles)
    }

    /// Counts the layouts of two to four ships, each told apart from the others.
    pub(super) fn count<B: Bits>(&mut self, ships: &[StraightShip<B>]) -> u64 {
        self.0.make_room(ships.len(), ships.iter().map(|ship| ship.length).max().unwrap_or(0));
        count(&mut self.0, ships)
    }

    /// Adds to `sums`, `times` over, the layouts of the last count by where `ship` starts along `axis`.
    pub(super) fn add_layouts_by_start(&self, ship: usize, axis: usize, times: u64, sums: &mut [u64]) {
        add_multiple(self.0.plane(Plane::Layouts { ship, axis }), times, sums);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn count<B: Bits>(planes: &mut Planes, ships: &[StraightShip<B>]) -> u64 {
    let fleet = (1 << ships.len()) - 1;
    let mut lengths = [0; MAX_SHIPS];
    for (index, ship) in ships.iter().enumerate() {
        lengths[index] = ship.length;
        for axis in AXES {
            set_starts(planes, index, axis, ship.starts[axis]);
        }
    }
    // Both are for each set of ships by itself. A set's total weight is its term in the logarithm of the layouts.
    let mut log_layouts = [0; SETS];
    let mut layouts = [1_u32; SETS];
    for set in 1..fleet {
        solve_sites(planes, set, &lengths);
        for ship in members(fleet ^ set) {
            solve_weights(planes, ship, lengths[ship], set);
        }
        log_layouts[set] = total_weight(planes, set);
        layouts[set] = splits(set).fold(log_layouts[set], |sum, (first, rest)| {
            sum.wrapping_add(log_layouts[first].wrapping_mul(layouts[rest]))
        });
    }
    for ship in members(fleet) {
        solve_layouts(planes, ship, fleet ^ 1 << ship, &layouts);
    }
    if ships.len() == MAX_SHIPS {
        rectangles::add_all(planes, &lengths);
    }
    let mut total = 0;
    for axis in AXES {
        for &layouts in planes.plane(Plane::Layouts { ship: 0, axis }) {
            total = u64::wrapping_add(total, layouts.into());
        }
    }
    total
}

#[multiversion(targets("x86_64+avx512f+avx512dq+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn add_multiple(numbers: &[u32], times: u64, sums: &mut [u64]) {
    for (sum, &number) in sums.iter_mut().zip(numbers) {
        *sum = sum.wrapping_add(times.wrapping_mul(number.into()));
    }
}

#[inline(always)]
fn set_starts(planes: &mut Planes, ship: usize, axis: usize, starts: impl Bits) {
    let plane = planes.at(Plane::Weight { ship, axis, others: 0 });
    for block in planes.blocks() {
        planes.store(plane + block, Lanes::from_bits(starts.word(block / LANES)));
    }
}

/// Finds the density and the field for `ships`, from the terms for its subsets.
#[inline(always)]
fn solve_sites(planes: &mut Planes, ships: usize, lengths: &[usize; MAX_SHIPS]) {
    for block in planes.blocks() {
        let mut density = [Lanes::ZERO; 3];
        for ship in members(ships) {
            for axis in AXES {
                let step = planes.steps[axis];
                let edges = lengths[ship] - 1;
                let here = planes.at(Plane::Weight { ship, axis, others: ships ^ 1 << ship }) + block;
                let ending_here = here - edges * step;
                let going_on = planes.strided_sum(ending_here + step, step, edges);
                density[axis] = density[axis] + going_on;
                density[CELLS] = density[CELLS] + going_on + planes.load(ending_here);
            }
        }
        for (sites, density) in density.into_iter().enumerate() {
            let mut field = Lanes::ZERO - density;
            for (first, rest) in splits(ships) {
                let first = planes.load(planes.at(Plane::Field { sites, ships: first }) + block);
                field = field + first * planes.load(planes.at(Plane::Density { sites, ships: rest }) + block);
            }
            planes.store(planes.at(Plane::Density { sites, ships }) + block, density);
            planes.store(planes.at(Plane::Field { sites, ships }) + block, field);
        }
    }
}

/// Finds the term for `others` in the weights of `ship`.
#[inline(always)]
fn solve_weights(planes: &mut Planes, ship: usize, length: usize, others: usize) {
    for axis in AXES {
        let step = planes.steps[axis];
        let cells = planes.at(Plane::Field { sites: CELLS, ships: others });
        let edges = planes.at(Plane::Field { sites: axis, ships: others });
        for block in planes.blocks() {
            let log = planes.strided_sum(cells + block, step, length)
                - planes.strided_sum(edges + block, step, length - 1);
            let mut weight = log * planes.load(planes.at(Plane::Weight { ship, axis, others: 0 }) + block);
            for (first, rest) in splits(others) {
                let first = planes.load(planes.at(Plane::LogWeight { ship, axis, others: first }) + block);
                let rest = planes.load(planes.at(Plane::Weight { ship, axis, others: rest }) + block);
                weight = weight + first * rest;
            }
            planes.store(planes.at(Plane::LogWeight { ship, axis, others }) + block, log);
            planes.store(planes.at(Plane::Weight { ship, axis, others }) + block, weight);
        }
    }
}

/// The sum of the weights of the first of `ships`, in the term for the rest.
#[inline(always)]
fn total_weight(planes: &Planes, ships: usize) -> u32 {
    let ship = ships.trailing_zeros() as usize;
    let others = ships & (ships - 1);
    let mut sum = Lanes::ZERO;
    for axis in AXES {
        sum = sum
            + planes.strided_sum(planes.at(Plane::Weight { ship, axis, others }), LANES, planes.area / LANES);
    }
    sum.sum()
}

/// Finds the layouts with `ship` at each start. `layouts` has the count for each set of ships by itself.
#[inline(always)]
fn solve_layouts(planes: &mut Planes, ship: usize, others: usize, layouts: &[u32; SETS]) {
    for axis in AXES {
        for block in planes.blocks() {
            let mut sum = Lanes::ZERO;
            for near in subsets(others) {
                let weight = planes.load(planes.at(Plane::Weight { ship, axis, others: near }) + block);
                sum = sum + weight * Lanes::splat(layouts[others ^ near]);
            }
            planes.store(planes.at(Plane::Layouts { ship, axis }) + block, sum);
        }
    }
}

/// The ships in `set`.
#[inline(always)]
fn members(set: usize) -> impl Iterator<Item = usize> {
    (0..MAX_SHIPS).filter(move |ship| set >> ship & 1 == 1)
}

/// The subsets of `set`, from the whole set down to the empty one.
#[inline(always)]
fn subsets(set: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

/// Every way to cut a set in two, with its first member in the first part.
#[inline(always)]
fn splits(set: usize) -> impl Iterator<Item = (usize, usize)> {
    subsets(set & (set - 1)).take_while(|&rest| rest != 0).map(move |rest| (set ^ rest, rest))
}
