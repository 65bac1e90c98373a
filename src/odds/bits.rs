//! Bitboards. A cell is bit `row * stride + column`, so moving a whole set of cells is one shift.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Not, Shl, Shr};
use std::{array, iter};

use crate::engine::{Cell, CellSet, Size};

/// How a board's cells are numbered. Each row ends in a spare bit, which keeps ships from wrapping.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    pub size: Size,
}

impl Numbering {
    pub(super) fn stride(self) -> usize {
        self.size.columns() + 1
    }

    /// The number of bits that the board takes up.
    pub(super) fn span(self) -> usize {
        self.size.rows() * self.stride()
    }

    pub(super) fn bit(self, cell: Cell) -> usize {
        cell.row() * self.stride() + cell.column()
    }

    pub(super) fn pack<B: Bits>(self, cells: CellSet) -> B {
        cells.iter().fold(B::NONE, |bits, cell| bits | B::only(self.bit(cell)))
    }

    pub(super) fn unpack(self, bits: impl Bits) -> CellSet {
        bits.ones().map(|bit| Cell::at(bit / self.stride(), bit % self.stride())).collect()
    }
}

/// A set of cells. The counting code is generic over it, so that small boards stay in registers.
pub(super) trait Bits:
    Copy
    + Eq
    + Hash
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const NONE: Self;
    const WORDS: usize;
    const CAPACITY: usize = 64 * Self::WORDS;

    fn only(bit: usize) -> Self;

    fn word(&self, index: usize) -> u64;

    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn is_within(self, other: Self) -> bool {
        !self.intersects(!other)
    }

    fn has(&self, bit: usize) -> bool {
        self.word(bit / 64) >> (bit % 64) & 1 == 1
    }

    fn len(self) -> usize {
        (0..Self::WORDS).map(|index| self.word(index).count_ones() as usize).sum()
    }

    fn first(self) -> Option<usize> {
        self.ones().next()
    }

    /// The set bit that has `rank` others below it, which must exist.
    #[inline(always)]
    fn nth(self, rank: usize) -> usize {
        let mut bit = 0;
        let mut rank = rank as u32;
        while self.word(bit / 64).count_ones() <= rank {
            rank -= self.word(bit / 64).count_ones();
            bit += 64;
        }
        let word = self.word(bit / 64);
        for width in [32, 16, 8, 4, 2, 1] {
            let below = (word >> (bit % 64) & ((1 << width) - 1)).count_ones();
            let passed = u32::from(below <= rank);
            rank -= passed * below;
            bit += passed as usize * width;
        }
        bit
    }

    /// The set bits, lowest first.
    fn ones(self) -> impl Iterator<Item = usize> {
        let mut index = 0;
        let mut word = self.word(0);
        iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = (index < Self::WORDS).then(|| self.word(index))?;
            }
            let bit = 64 * index + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(bit)
        })
    }
}

impl Bits for u128 {
    const NONE: Self = 0;
    const WORDS: usize = 2;

    fn only(bit: usize) -> Self {
        1 << bit
    }

    fn word(&self, index: usize) -> u64 {
        (self >> (64 * index)) as u64
    }
}

/// A bitboard with room for the largest board.
pub(super) type Widest = Wide<11>;

/// A bitboard of several words, for boards that do not fit a `u128`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wide<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits for Wide<WORDS> {
    const NONE: Self = Self([0; WORDS]);
    const WORDS: usize = WORDS;

    fn only(bit: usize) -> Self {
        Self(array::from_fn(|index| u64::from(index == bit / 64) << (bit % 64)))
    }

    fn word(&self, index: usize) -> u64 {
        self.0[index]
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

impl<const WORDS: usize> BitAnd for Wide<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> BitOr for Wide<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> Not for Wide<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl<const WORDS: usize> Shl<usize> for Wide<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        let mut shifted = Self::NONE;
        let mut carry = 0;
        for (into, word) in shifted.0.iter_mut().skip(by / 64).zip(self.0) {
            *into = word << (by % 64) | carry;
            carry = word >> 1 >> (63 - by % 64);
        }
        shifted
    }
}

impl<const WORDS: usize> Shr<usize> for Wide<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        // With zeros after it, any run of words can be read without a branch.
        let padded = [self.0, [0; WORDS], [0; WORDS]];
        let words = &padded.as_flattened()[by / 64..][..=WORDS];
        let mut shifted = Self::NONE;
        for index in 0..WORDS {
            shifted.0[index] = words[index] >> (by % 64) | words[index + 1] << 1 << (63 - by % 64);
        }
        shifted
    }
}
