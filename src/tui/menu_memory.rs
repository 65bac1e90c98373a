//! What the menus remember while the program runs.

use std::collections::BTreeMap;

use super::route::Menu;
use super::widgets::field::Field;

/// Room for the largest seed, and for enough of a wrong one to say that it is wrong.
const LONGEST_SEED: usize = 40;

#[derive(Debug)]
pub(super) struct MenuMemory {
    /// The label that was picked last in each menu.
    pub places: BTreeMap<Menu, String>,
    /// The seed for the next game, as it was typed.
    pub seed: Field,
}

impl MenuMemory {
    pub(super) fn new() -> Self {
        Self { places: BTreeMap::new(), seed: Field::new("", LONGEST_SEED) }
    }

    pub(super) fn seed(&self) -> Option<u64> {
        self.seed.text().parse().ok()
    }

    pub(super) fn forget_seed(&mut self) {
        self.seed = Field::new("", LONGEST_SEED);
    }
}
