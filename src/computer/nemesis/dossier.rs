//! What Nemesis takes into a game: all that its shots depend on, beside the answers and the seed.

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::contact::ContactHabit;
use super::style::Style;
use crate::engine::Size;

/// The whole number that stands for all the trust.
const FULL_TRUST: f64 = 1000.0;
/// The trust below which a style is left out, so that a file shows an old fleet only if Nemesis expects it
/// again.
const MIN_TRUST: u16 = 4;
const MAX_HUNCHES: usize = 40;

/// How Nemesis expects a player to hide. The default knows nothing of them.
///
/// It holds whole numbers only, so it comes back from a file exactly as it went in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dossier {
    pub(super) hunches: Vec<Hunch>,
    pub(super) contact: ContactHabit,
}

/// A style that the player may hide in, with its trust out of [`FULL_TRUST`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hunch {
    pub trust: u16,
    pub style: Style,
}

impl Dossier {
    /// Makes a dossier from styles whose shares of trust add up to 1. Equal styles are merged.
    pub(super) fn new(styles: impl Iterator<Item = (Style, f64)>, contact: ContactHabit) -> Self {
        let mut hunches: Vec<Hunch> = Vec::new();
        for (style, share) in styles {
            let trust = (share * FULL_TRUST).round() as u16;
            match hunches.iter_mut().find(|hunch| hunch.style == style) {
                Some(same) => same.trust += trust,
                None => hunches.push(Hunch { trust, style }),
            }
        }
        hunches.retain(|hunch| hunch.trust >= MIN_TRUST);
        Self { hunches, contact }
    }

    /// Refuses a dossier from a file if Nemesis could not have written it for a board of `size`.
    pub(crate) fn check(&self, size: Size) -> anyhow::Result<()> {
        ensure!(self.hunches.len() <= MAX_HUNCHES, "it passes the limit of {MAX_HUNCHES} hunches");
        ensure!(
            self.hunches.iter().all(|hunch| hunch.style.area() == size.area()),
            "a style of hiding must have one letter for each cell of {size}"
        );
        Ok(())
    }
}
