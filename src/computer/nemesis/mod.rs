//! Nemesis: fires by odds that are weighted for how this player hides, and hides where this player fires late.
//!
//! A [`Memory`] learns from finished games. Before a game it [hides](Memory::hide) a fleet and writes a
//! [`Dossier`]: a few [styles](style::Style) of hiding, each with the trust that it has earned. In the game,
//! the answers shift that trust, and give the [`Belief`] that each shot is chosen by.
//!
//! Only `+`, `-`, `*`, `/` and `sqrt` are used, which give the same bits on every platform.

mod belief;
mod contact;
mod cover;
mod dossier;
mod hiding;
mod memory;
mod net;
mod place;
mod prior;
mod repertoire;
mod style;
mod tally;

use self::belief::Belief;
pub(crate) use self::dossier::Dossier;
pub(crate) use self::memory::{Lesson, Memory};
use self::prior::Prior;
use super::admiral;
use crate::engine::{Cell, CellSet, Chance, Chart};

/// The shares of the bonus that go to the quarry's odds on a cell, and to the cell's part in the net.
const CATCH_BONUS: f64 = 0.75;
const NET_BONUS: f64 = 1.0;
/// The bonus grows with the best odds on offer up to here, so that it never outbids a good lead.
const MOST_BONUS: f64 = 0.2;
/// Chance adds up to this share to the worth of each cell.
const BLUR: f64 = 0.01;

/// The next volley: `shots` different targets, or all that are left if there are fewer.
///
/// `seed` is the same for every volley of a game, and gives that game its own pattern of search.
pub(crate) fn choose(
    dossier: &Dossier,
    seed: u64,
    chart: &Chart,
    shots: usize,
    chance: &mut Chance,
) -> Vec<Cell> {
    aim(&Prior::new(chart.rules(), chart.size(), dossier, seed), chart, shots, chance)
}

fn aim(prior: &Prior, chart: &Chart, shots: usize, chance: &mut Chance) -> Vec<Cell> {
    let Some(belief) = Belief::new(prior, chart) else { return admiral::choose(chart, shots, chance) };
    let size = chart.size();
    let bonus = chart.targets().iter().map(|cell| belief.odds[size.index(cell)]).fold(0.0, f64::max);
    let bonus = bonus.min(MOST_BONUS) * belief.quarry.iter().map(|(_, odds)| odds).sum::<f64>().min(1.0);
    let mut volley = Vec::new();
    let mut aimed_at = CellSet::EMPTY;
    while volley.len() < shots {
        let net = net::weave(&belief.quarry, aimed_at, size);
        let worth = |cell| {
            let index = size.index(cell);
            let worth =
                belief.odds[index] + bonus * (CATCH_BONUS * net.catch[index] + NET_BONUS * net.part[index]);
            (cell, worth * (1.0 + BLUR * fraction(chance)))
        };
        let best = (chart.targets() - aimed_at).iter().map(worth).max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((cell, _)) = best else { break };
        volley.push(cell);
        aimed_at.insert(cell);
    }
    volley
}

/// A uniform number from 0 to just under 1.
fn fraction(chance: &mut Chance) -> f64 {
    f64::from(chance.bits() as u32) / (f64::from(u32::MAX) + 1.0)
}
