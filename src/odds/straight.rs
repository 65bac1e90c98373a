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

use std::iter;

use multiversion::multiversion;

use super::bits::{Bits, Grid};
use super::lanes::{LANES, Lanes};

pub(super) const MOST_SHIPS: usize = 4;
/// Sets of ships, as bits.
const SETS: usize = 1 << MOST_SHIPS;
/// Along a row, and along a column.
const AXES: [usize; 2] = [0, 1];
/// Sites are the edges along each axis, and the cells.
const CELLS: usize = 2;
/// In numbers. Planes start on one.
const CACHE_LINE: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Ship<B> {
    pub length: usize,
    /// By [`axis`].
    pub starts: [B; 2],
}

/// The axis that a straight ship with these offsets lies along.
pub(super) fn axis(offsets: &[usize]) -> usize {
    usize::from(offsets.get(1).is_some_and(|&step| step > 1))
}

/// One board of numbers. Those with `others` or `ships` hold one term of a polynomial.
#[derive(Clone, Copy)]
enum Plane {
    /// By starting cell. With no others, it is 1 where the ship can start.
    Weight {
        ship: usize,
        axis: usize,
        others: usize,
    },
    /// By starting cell.
    LogWeight {
        ship: usize,
        axis: usize,
        others: usize,
    },
    Density {
        sites: usize,
        ships: usize,
    },
    Field {
        sites: usize,
        ships: usize,
    },
    /// By starting cell: the layouts with the ship there.
    Layouts {
        ship: usize,
        axis: usize,
    },
    /// The rectangles that have a side from this cell.
    Rectangles,
    /// The placements that cover this cell and the one `reach` further on.
    Spans {
        ship: usize,
        axis: usize,
        reach: usize,
    },
}

impl Plane {
    #[inline(always)]
    fn number(self) -> usize {
        const LINES: usize = 2 * MOST_SHIPS;
        // Sets come in order, so that fewer ships need only the first planes.
        let term = |set: usize, index: usize| LINES + set * (2 * LINES + 6) + index;
        match self {
            Self::Layouts { ship, axis } => 2 * ship + axis,
            Self::Density { sites, ships } => term(ships, sites),
            Self::Field { sites, ships } => term(ships, 3 + sites),
            Self::Weight { ship, axis, others } => term(others, 6 + 2 * ship + axis),
            Self::LogWeight { ship, axis, others } => term(others, 6 + LINES + 2 * ship + axis),
            Self::Rectangles => term(SETS - 1, 0),
            Self::Spans { ship, axis, reach } => term(SETS - 1, reach * LINES + 2 * ship + axis),
        }
    }
}

/// Keeps its working memory from one count to the next.
pub(super) struct StraightCounter {
    /// From a cell to the next, by axis.
    steps: [usize; 2],
    /// The numbers in a plane.
    area: usize,
    /// From one plane to the next. The gap holds zeros, for reads past the board's edge.
    pitch: usize,
    origin: usize,
    numbers: Vec<u32>,
}

impl StraightCounter {
    pub(super) fn new(grid: Grid) -> Self {
        let area = grid.span().next_multiple_of(LANES);
        Self { steps: [1, grid.stride()], area, pitch: area, origin: 0, numbers: Vec::new() }
    }

    /// The steps that one count takes.
    pub(super) fn cost(&self, ships: usize, longest: usize) -> usize {
        let rectangles = if ships == MOST_SHIPS { 16 * longest * longest } else { 0 };
        self.area / 16 * ((ships << ships) * (longest + 4) + rectangles)
    }

    /// The layouts of two to four ships, each told apart from the others.
    pub(super) fn count<B: Bits>(&mut self, ships: &[Ship<B>]) -> u64 {
        self.make_room(ships.len(), ships.iter().map(|ship| ship.length).max().unwrap_or(0));
        count(self, ships)
    }

    /// Adds to `sums`, `times` over, the layouts of the last count by where `ship` starts along `axis`.
    pub(super) fn add_layouts_by_start(&self, ship: usize, axis: usize, times: u64, sums: &mut [u64]) {
        add_multiple(self.plane(Plane::Layouts { ship, axis }), times, sums);
    }

    fn make_room(&mut self, ships: usize, longest: usize) {
        let gap = (longest * self.steps[1]).next_multiple_of(CACHE_LINE).max(self.pitch - self.area);
        let end = match ships {
            MOST_SHIPS => Plane::Spans { ship: 0, axis: 0, reach: longest },
            _ => Plane::Density { sites: 0, ships: (1 << ships) - 1 },
        };
        let needed = CACHE_LINE + gap + end.number() * (self.area + gap);
        if self.area + gap > self.pitch || needed > self.numbers.len() {
            self.pitch = self.area + gap;
            self.numbers = vec![0; needed];
            self.origin = gap + self.numbers.as_ptr().align_offset(4 * CACHE_LINE).min(CACHE_LINE);
        }
    }

    #[inline(always)]
    fn at(&self, plane: Plane) -> usize {
        self.origin + plane.number() * self.pitch
    }

    #[inline(always)]
    fn plane(&self, plane: Plane) -> &[u32] {
        &self.numbers[self.at(plane)..][..self.area]
    }

    #[inline(always)]
    fn blocks(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.area / LANES).map(|block| block * LANES)
    }

    #[inline(always)]
    fn load(&self, at: usize) -> Lanes {
        Lanes::load(&self.numbers, at)
    }

    #[inline(always)]
    fn store(&mut self, at: usize, lanes: Lanes) {
        lanes.store(&mut self.numbers, at);
    }

    /// The sum of `count` loads, `step` apart.
    #[inline(always)]
    fn run(&self, from: usize, step: usize, count: usize) -> Lanes {
        let mut sum = Lanes::ZERO;
        for index in 0..count {
            sum = sum + self.load(from + index * step);
        }
        sum
    }

    #[inline(always)]
    fn set_starts(&mut self, ship: usize, axis: usize, starts: impl Bits) {
        let plane = self.at(Plane::Weight { ship, axis, others: 0 });
        for block in self.blocks() {
            self.store(plane + block, Lanes::from_bits(starts.word(block / LANES)));
        }
    }

    /// Finds the density and the field for `ships`, from the terms for its subsets.
    #[inline(always)]
    fn solve_sites(&mut self, ships: usize, lengths: &[usize; MOST_SHIPS]) {
        for block in self.blocks() {
            let mut density = [Lanes::ZERO; 3];
            for ship in members(ships) {
                for axis in AXES {
                    let (step, edges) = (self.steps[axis], lengths[ship] - 1);
                    let here = self.at(Plane::Weight { ship, axis, others: ships ^ 1 << ship }) + block;
                    let ending_here = here - edges * step;
                    let going_on = self.run(ending_here + step, step, edges);
                    density[axis] = density[axis] + going_on;
                    density[CELLS] = density[CELLS] + going_on + self.load(ending_here);
                }
            }
            for (sites, density) in density.into_iter().enumerate() {
                let mut field = Lanes::ZERO - density;
                for (first, rest) in splits(ships) {
                    let first = self.load(self.at(Plane::Field { sites, ships: first }) + block);
                    field = field + first * self.load(self.at(Plane::Density { sites, ships: rest }) + block);
                }
                self.store(self.at(Plane::Density { sites, ships }) + block, density);
                self.store(self.at(Plane::Field { sites, ships }) + block, field);
            }
        }
    }

    /// Finds the term for `others` in the weights of `ship`.
    #[inline(always)]
    fn solve_weights(&mut self, ship: usize, length: usize, others: usize) {
        for axis in AXES {
            let step = self.steps[axis];
            let cells = self.at(Plane::Field { sites: CELLS, ships: others });
            let edges = self.at(Plane::Field { sites: axis, ships: others });
            for block in self.blocks() {
                let log = self.run(cells + block, step, length) - self.run(edges + block, step, length - 1);
                let mut weight = log * self.load(self.at(Plane::Weight { ship, axis, others: 0 }) + block);
                for (first, rest) in splits(others) {
                    let first = self.load(self.at(Plane::LogWeight { ship, axis, others: first }) + block);
                    let rest = self.load(self.at(Plane::Weight { ship, axis, others: rest }) + block);
                    weight = weight + first * rest;
                }
                self.store(self.at(Plane::LogWeight { ship, axis, others }) + block, log);
                self.store(self.at(Plane::Weight { ship, axis, others }) + block, weight);
            }
        }
    }

    /// The sum of the weights of the first of `ships`, in the term for the rest.
    #[inline(always)]
    fn total_weight(&self, ships: usize) -> u32 {
        let (ship, others) = (ships.trailing_zeros() as usize, ships & (ships - 1));
        let mut sum = Lanes::ZERO;
        for axis in AXES {
            sum = sum + self.run(self.at(Plane::Weight { ship, axis, others }), LANES, self.area / LANES);
        }
        sum.sum()
    }

    /// `layouts` counts each set of ships by itself.
    #[inline(always)]
    fn solve_layouts(&mut self, ship: usize, others: usize, layouts: &[u32; SETS]) {
        for axis in AXES {
            for block in self.blocks() {
                let mut sum = Lanes::ZERO;
                for near in subsets(others) {
                    let weight = self.load(self.at(Plane::Weight { ship, axis, others: near }) + block);
                    sum = sum + weight * Lanes::splat(layouts[others ^ near]);
                }
                self.store(self.at(Plane::Layouts { ship, axis }) + block, sum);
            }
        }
    }

    #[inline(always)]
    fn solve_spans(&mut self, ship: usize, axis: usize, length: usize) {
        let (starts, step) = (self.at(Plane::Weight { ship, axis, others: 0 }), self.steps[axis]);
        for reach in 1..length {
            let slack = length - 1 - reach;
            for block in self.blocks() {
                let spans = self.run(starts + block - slack * step, step, slack + 1);
                self.store(self.at(Plane::Spans { ship, axis, reach }) + block, spans);
            }
        }
    }

    /// Adds to each placement of `ship` the rectangles in which it forms the side of this `width`.
    #[inline(always)]
    fn add_rectangles(&mut self, ship: usize, axis: usize, width: usize, lengths: &[usize; MOST_SHIPS]) {
        let (along, across) = (self.steps[axis], self.steps[1 - axis]);
        let rectangles = self.at(Plane::Rectangles);
        for block in self.blocks() {
            let mut sum = Lanes::ZERO;
            for [facing, one, other] in [[1, 2, 3], [2, 3, 1], [3, 1, 2]] {
                let [facing, one, other] = [ship ^ facing, ship ^ one, ship ^ other];
                if width >= lengths[facing] {
                    continue;
                }
                let facing = self.at(Plane::Spans { ship: facing, axis, reach: width }) + block;
                for reach in 1..lengths[one].min(lengths[other]) {
                    let one = self.at(Plane::Spans { ship: one, axis: 1 - axis, reach }) + block;
                    let other = self.at(Plane::Spans { ship: other, axis: 1 - axis, reach }) + block;
                    let (height, width) = (reach * across, width * along);
                    sum = sum + self.load(facing + height) * self.uprights(one, other, width);
                    sum =
                        sum + self.load(facing - height) * self.uprights(one - height, other - height, width);
                }
            }
            self.store(rectangles + block, sum);
        }
        let starts = self.at(Plane::Weight { ship, axis, others: 0 });
        let layouts = self.at(Plane::Layouts { ship, axis });
        for block in self.blocks() {
            let sides = self.run(rectangles + block, along, lengths[ship] - width);
            self.store(layouts + block, self.load(layouts + block) + sides * self.load(starts + block));
        }
    }

    /// The ways for two ships to span two lines that are `apart`, either way round.
    #[inline(always)]
    fn uprights(&self, one: usize, other: usize, apart: usize) -> Lanes {
        self.load(one) * self.load(other + apart) + self.load(other) * self.load(one + apart)
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn count<B: Bits>(counter: &mut StraightCounter, ships: &[Ship<B>]) -> u64 {
    let fleet = (1 << ships.len()) - 1;
    let mut lengths = [0; MOST_SHIPS];
    for (index, ship) in ships.iter().enumerate() {
        lengths[index] = ship.length;
        for axis in AXES {
            counter.set_starts(index, axis, ship.starts[axis]);
        }
    }
    let (mut log_layouts, mut layouts) = ([0; SETS], [1_u32; SETS]);
    for set in 1..fleet {
        counter.solve_sites(set, &lengths);
        for ship in members(fleet ^ set) {
            counter.solve_weights(ship, lengths[ship], set);
        }
        log_layouts[set] = counter.total_weight(set);
        layouts[set] = splits(set).fold(log_layouts[set], |sum, (first, rest)| {
            sum.wrapping_add(log_layouts[first].wrapping_mul(layouts[rest]))
        });
    }
    for ship in members(fleet) {
        counter.solve_layouts(ship, fleet ^ 1 << ship, &layouts);
    }
    if ships.len() == MOST_SHIPS {
        for (ship, length) in lengths.into_iter().enumerate() {
            for axis in AXES {
                counter.solve_spans(ship, axis, length);
            }
        }
        for (ship, length) in lengths.into_iter().enumerate() {
            for axis in AXES {
                for width in 1..length {
                    counter.add_rectangles(ship, axis, width, &lengths);
                }
            }
        }
    }
    let mut total = 0;
    for axis in AXES {
        for &layouts in counter.plane(Plane::Layouts { ship: 0, axis }) {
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
fn members(set: usize) -> impl Iterator<Item = usize> {
    (0..MOST_SHIPS).filter(move |ship| set >> ship & 1 == 1)
}

/// From the whole set down to the empty one.
#[inline(always)]
fn subsets(set: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

/// Every way to cut a set in two, with its first member in the first part.
#[inline(always)]
fn splits(set: usize) -> impl Iterator<Item = (usize, usize)> {
    subsets(set & (set - 1)).take_while(|&rest| rest != 0).map(move |rest| (set ^ rest, rest))
}
