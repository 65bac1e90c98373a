//! The formula's working memory: boards of numbers in one allocation, where a shift is an offset.

use super::lanes::{LANES, Lanes};
use super::{MAX_SHIPS, SETS};
use crate::odds::bits::Numbering;

/// The numbers in a cache line. Every plane starts on one.
const CACHE_LINE: usize = 16;

/// The name of one board of numbers. Those with `others` or `ships` hold one term of a polynomial.
#[derive(Clone, Copy)]
pub(super) enum Plane {
    /// A placement's weight, by starting cell. With no others, it is 1 where the ship can start.
    Weight {
        ship: usize,
        axis: usize,
        others: usize,
    },
    /// The logarithm of the weight, by starting cell.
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
    /// The plane's position among all the planes.
    #[inline(always)]
    fn number(self) -> usize {
        const LINES: usize = 2 * MAX_SHIPS;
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

/// The storage for every [`Plane`].
pub(super) struct Planes {
    /// For each axis, the distance from a cell to the next.
    pub steps: [usize; 2],
    /// The numbers in a plane.
    pub area: usize,
    /// The distance from one plane to the next. The gap holds zeros, for reads past the board's edge.
    pitch: usize,
    /// The index at which the first plane starts.
    origin: usize,
    numbers: Vec<u32>,
}

impl Planes {
    pub(super) fn new(numbering: Numbering) -> Self {
        let area = numbering.span().next_multiple_of(LANES);
        Self { steps: [1, numbering.stride()], area, pitch: area, origin: 0, numbers: Vec::new() }
    }

    /// Grows the storage, if need be, for this many `ships` of up to `longest` cells.
    pub(super) fn make_room(&mut self, ships: usize, longest: usize) {
        let gap = (longest * self.steps[1]).next_multiple_of(CACHE_LINE).max(self.pitch - self.area);
        let end = match ships {
            MAX_SHIPS => Plane::Spans { ship: 0, axis: 0, reach: longest },
            _ => Plane::Density { sites: 0, ships: (1 << ships) - 1 },
        };
        let needed = CACHE_LINE + gap + end.number() * (self.area + gap);
        if self.area + gap > self.pitch || needed > self.numbers.len() {
            self.pitch = self.area + gap;
            self.numbers = vec![0; needed];
            self.origin = gap + self.numbers.as_ptr().align_offset(4 * CACHE_LINE).min(CACHE_LINE);
        }
    }

    /// The index at which `plane` starts.
    #[inline(always)]
    pub(super) fn at(&self, plane: Plane) -> usize {
        self.origin + plane.number() * self.pitch
    }

    #[inline(always)]
    pub(super) fn plane(&self, plane: Plane) -> &[u32] {
        &self.numbers[self.at(plane)..][..self.area]
    }

    /// The offset within a plane of each block of [`LANES`] numbers.
    #[inline(always)]
    pub(super) fn blocks(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.area / LANES).map(|block| block * LANES)
    }

    #[inline(always)]
    pub(super) fn load(&self, at: usize) -> Lanes {
        Lanes::load(&self.numbers, at)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, at: usize, lanes: Lanes) {
        lanes.store(&mut self.numbers, at);
    }

    /// The sum of `count` loads, `step` apart.
    #[inline(always)]
    pub(super) fn strided_sum(&self, from: usize, step: usize, count: usize) -> Lanes {
        let mut sum = Lanes::ZERO;
        for index in 0..count {
            sum = sum + self.load(from + index * step);
        }
        sum
    }
}
