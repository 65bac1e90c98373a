//! The choices that are made before a game starts.

use super::{Level, Refusal, Rules, SeededRng, Side, Size, Stream};

/// Rules, board size, level and seed: all that a new [`Game`](super::Game) needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub(crate) rules: Rules,
    pub(crate) size: Size,
    pub(crate) level: Option<Level>,
    pub(crate) seed: u64,
    /// Who fires first, where both sides fire.
    pub(crate) first: Side,
    /// A secret that random placement uses in place of the seed, in a game where the other side could search
    /// through seeds to find the fleet.
    pub(crate) placing_key: Option<[u8; 32]>,
}

impl Setup {
    /// A game on the first size and the first level of `rules`. Every random choice in it follows from `seed`.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        let level = rules.levels().first().cloned();
        Self {
            rules: rules.clone(),
            size: rules.sizes()[0],
            level,
            seed,
            first: coin_toss(seed),
            placing_key: None,
        }
    }

    /// Picks one of the rule set's [sizes](Rules::sizes).
    pub fn with_size(self, size: Size) -> Result<Self, Refusal> {
        Ok(Self { size: self.rules.check_size(size.rows(), size.columns())?, ..self })
    }

    /// Picks a level by its name, in any letter case.
    pub fn with_level(self, name: &str) -> Result<Self, Refusal> {
        Ok(Self { level: Some(self.rules.level(name)?.clone()), ..self })
    }

    /// The same choices on another seed.
    pub(crate) fn with_seed(self, seed: u64) -> Self {
        Self { seed, first: coin_toss(seed), ..self }
    }

    /// The missiles that a shooter has for one round, if they are limited.
    pub(crate) fn missiles(&self) -> Option<usize> {
        self.level.as_ref().map_or(self.rules.missiles(), |level| level.missiles)
    }

    /// The interval between guaranteed hits, in shots, if the level has them.
    pub(crate) fn certain_hit_every(&self) -> Option<usize> {
        self.level.as_ref()?.certain_hit_every
    }
}

/// Picks the side that fires first.
fn coin_toss(seed: u64) -> Side {
    Side::BOTH[SeededRng::new(seed, Stream::CoinToss, 0).below(2)]
}
