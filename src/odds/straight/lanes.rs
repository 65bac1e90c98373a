//! Boards of numbers, sixty-four cells at a time. All arithmetic wraps.
//!
//! Everything here is inlined, so that it compiles to the vector instructions of its caller.

use std::ops::{Add, Mul, Sub};

pub(super) const LANES: usize = 64;

/// A vector of numbers, one for each of 64 consecutive cells.
#[derive(Clone, Copy)]
pub(super) struct Lanes([u32; LANES]);

impl Lanes {
    pub(super) const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub(super) fn splat(value: u32) -> Self {
        Self([value; LANES])
    }

    /// Puts each of `bits` in a lane of its own, as 0 or 1.
    #[inline(always)]
    pub(super) fn from_bits(bits: u64) -> Self {
        let mut lanes = Self::ZERO;
        for lane in 0..LANES {
            let half = (bits >> (lane / 32 * 32)) as u32;
            lanes.0[lane] = u32::from(half & (1 << (lane % 32)) != 0);
        }
        lanes
    }

    #[inline(always)]
    pub(super) fn load(numbers: &[u32], at: usize) -> Self {
        let mut lanes = Self::ZERO;
        lanes.0.copy_from_slice(&numbers[at..at + LANES]);
        lanes
    }

    #[inline(always)]
    pub(super) fn store(self, numbers: &mut [u32], at: usize) {
        numbers[at..at + LANES].copy_from_slice(&self.0);
    }

    #[inline(always)]
    pub(super) fn sum(self) -> u32 {
        self.0.into_iter().fold(0, u32::wrapping_add)
    }
}

macro_rules! lanewise {
    ($operator:ident, $method:ident, $wrapping:ident) => {
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..LANES {
                    self.0[lane] = self.0[lane].$wrapping(other.0[lane]);
                }
                self
            }
        }
    };
}

lanewise!(Add, add, wrapping_add);
lanewise!(Sub, sub, wrapping_sub);
lanewise!(Mul, mul, wrapping_mul);
