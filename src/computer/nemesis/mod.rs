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
mod forecast;
mod habit_summary;
mod habits;
mod hiding;
mod memory;
mod place;
mod prior;
mod repertoire;
mod squadron;
mod style;
#[cfg(test)]
mod tests;
mod trail;

use self::belief::Belief;
pub(crate) use self::dossier::Dossier;
pub(crate) use self::habit_summary::HabitSummary;
pub(crate) use self::memory::{Memory, PastGame};
use self::prior::Prior;
use super::admiral;
use super::hideouts::around_wounds;
use crate::engine::{Cell, CellSet, Chart, SeededRng};

/// Like the Admiral, it adds a bonus to a cell's odds for its use in the hunt for the smallest ship. These are
/// the shares that go to the net's `catch` and `part`.
const CATCH_SHARE: f64 = 0.75;
const PART_SHARE: f64 = 1.0;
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
    chance: &mut SeededRng,
) -> Vec<Cell> {
    let size = chart.size();
    let prior = Prior::new(chart.rules(), size, dossier, seed);
    let Some(belief) = Belief::new(&prior, chart) else { return admiral::choose(chart, shots, chance) };
    let best_odds = chart.targets().iter().map(|cell| belief.odds(cell)).fold(0.0, f64::max);
    let bonus = best_odds.min(MOST_BONUS) * belief.chance_of_unhit_quarry();
    let mut volley: Vec<Cell> = Vec::new();
    while volley.len() < shots {
        let aimed_at: CellSet = volley.iter().copied().collect();
        let net = belief.net(aimed_at);
        let worth = |cell| {
            let (catch, part) = (net.catch[size.index(cell)], net.part[size.index(cell)]);
            let use_in_hunt = CATCH_SHARE * f64::from(catch) + PART_SHARE * f64::from(part);
            (cell, (belief.odds(cell) + bonus * use_in_hunt) * (1.0 + BLUR * chance.fraction()))
        };
        let best = candidates(chart, &belief, aimed_at).iter().map(worth).max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((cell, _)) = best else { break };
        volley.push(cell);
    }
    volley
}

/// Where ships may not touch, a volley starts on a wounded ship: its wreck clears the water around it for free.
fn candidates(chart: &Chart, belief: &Belief, aimed_at: CellSet) -> CellSet {
    let targets = chart.targets() - aimed_at;
    let near_wounds = around_wounds(chart) & targets;
    let finishing: CellSet = near_wounds.iter().filter(|&cell| belief.odds(cell) > 0.0).collect();
    if aimed_at.is_empty() && !finishing.is_empty() { finishing } else { targets }
}
