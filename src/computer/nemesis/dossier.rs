//! What Nemesis takes into a game: all that its shots depend on, beside the answers and the seed.

use anyhow::anyhow;
use serde::{Deserialize, Serialize};

use super::contact::ContactHabit;
use super::style::Style;
use crate::engine::Size;

/// Trust is counted in parts of this.
const FULL_TRUST: f64 = 1000.0;
/// A style with less is left out, so a file shows an old fleet only if Nemesis expects it again.
const LEAST_TRUST: u16 = 4;
const MOST_HUNCHES: usize = 40;

/// How Nemesis expects a player to hide. The default knows nothing of them.
///
/// It holds whole numbers only, so it comes back from a file exactly as it went in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dossier {
    pub(super) hunches: Vec<Hunch>,
    pub(super) contact: ContactHabit,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hunch {
    pub trust: u16,
    pub style: Style,
}

impl Dossier {
    /// From styles whose shares of trust add up to 1.
    pub(super) fn new(styles: impl Iterator<Item = (Style, f64)>, contact: ContactHabit) -> Self {
        let mut hunches: Vec<Hunch> = Vec::new();
        for (style, share) in styles {
            let trust = (share * FULL_TRUST).round() as u16;
            match hunches.iter_mut().find(|hunch| hunch.style == style) {
                Some(same) => same.trust += trust,
                None => hunches.push(Hunch { trust, style }),
            }
        }
        hunches.retain(|hunch| hunch.trust >= LEAST_TRUST);
        Self { hunches, contact }
    }

    /// Refuses a dossier from a file if Nemesis could not have written it for a board of `size`.
    pub(crate) fn check(&self, size: Size) -> anyhow::Result<()> {
        if self.hunches.len() > MOST_HUNCHES {
            Err(anyhow!("it passes the limit of {MOST_HUNCHES} hunches"))
        } else if self.hunches.iter().any(|hunch| hunch.style.area() != size.area()) {
            Err(anyhow!("a style of hiding must have one letter for each cell of {size}"))
        } else {
            Ok(())
        }
    }
}
