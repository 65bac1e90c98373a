//! Repeatable random numbers. Every draw follows from a seed, a stream and a move number, so no generator's
//! state is ever saved.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::Side;

/// The purpose of a random draw. Each has its own sequence, so drawing for one never changes another.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stream {
    Placement(Side),
    Shooter(Side),
    Referee,
    CoinToss,
    NextGame,
    /// Sampling that must come out the same whatever the game's seed.
    Sampling,
    /// The fleet of a daily challenge.
    Daily,
}

impl Stream {
    /// The stream's part of the generator's key. Seeds depend on these numbers, so never change or reuse one.
    fn number(self) -> u64 {
        match self {
            Self::Placement(side) => side.index() as u64,
            Self::Shooter(side) => 2 + side.index() as u64,
            Self::Referee => 4,
            Self::CoinToss => 5,
            Self::NextGame => 6,
            Self::Sampling => 7,
            Self::Daily => 8,
        }
    }
}

/// A random number generator that gives the same numbers on every machine and in every release.
#[derive(Debug)]
pub(crate) struct SeededRng(ChaCha8Rng);

impl SeededRng {
    pub(crate) fn new(seed: u64, stream: Stream, move_number: u64) -> Self {
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_exact_mut(8).zip([seed, stream.number(), move_number]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A generator whose numbers follow from a secret `key`, and not from the game's seed.
    pub(crate) fn keyed(key: [u8; 32], move_number: u64) -> Self {
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(move_number);
        Self(rng)
    }

    /// 64 random bits.
    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number from 0 to just under 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        let mantissa = self.bits() >> (64 - f64::MANTISSA_DIGITS);
        mantissa as f64 / (1_u64 << f64::MANTISSA_DIGITS) as f64
    }

    /// A uniform number below `bound`, by Lemire's method: `rand`'s own sampling may change between versions.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.bits()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    /// A uniformly chosen item, or `None` if there are none.
    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }
}
