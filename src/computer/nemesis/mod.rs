//! Nemesis: fires by odds that are weighted for how this player hides, and hides where this player fires late.
//!
//! A [`Memory`] learns from finished games. Before a game it [hides](Memory::hide) a fleet and writes a
//! [`Dossier`]: a few [styles](style::Style) of hiding, each with the trust that it has earned. In the game,
//! the answers shift that trust, and give the [`Belief`] that each shot is chosen by.
//!
//! Only `+`, `-`, `*`, `/` and `sqrt` are used, which give the same bits on every platform.

mod assignment;
mod belief;
mod contact;
mod dossier;
mod forecast;
mod habit_summary;
mod habits;
mod hiding;
mod history;
mod known_styles;
mod memory;
mod place;
mod prior;
mod ship_group;
mod style;
#[cfg(test)]
mod tests;

use self::belief::Belief;
pub(crate) use self::dossier::Dossier;
pub(crate) use self::habit_summary::HabitSummary;
pub(crate) use self::memory::{Memory, PastGame};
use self::prior::Prior;
use super::admiral;
use super::placements::around_wounds;
use crate::engine::{Cell, CellSet, Chart, SeededRng};

/// The shares of a cell's bonus that go to its coverage and its membership of the search pattern. Like the
/// Admiral, Nemesis adds that bonus to the odds for a cell's use in the hunt for the smallest ship.
const COVERAGE_SHARE: f64 = 0.75;
const MEMBERSHIP_SHARE: f64 = 1.0;
/// The cap on the bonus, which otherwise grows with the best odds. It keeps a likely hit ahead of the hunt.
const MAX_BONUS: f64 = 0.2;
/// The most that noise adds to a cell's score, as a share of it.
const NOISE: f64 = 0.01;

/// The next volley: `shots` different targets, or all that are left if there are fewer.
///
/// `seed` is the same for every volley of a game, and gives that game's prior its own noise.
pub(crate) fn choose(
    dossier: &Dossier,
    seed: u64,
    chart: &Chart,
    shots: usize,
    rng: &mut SeededRng,
) -> Vec<Cell> {
    let size = chart.size();
    let prior = Prior::new(chart.rules(), size, dossier, seed);
    let Some(belief) = Belief::new(&prior, chart) else { return admiral::choose(chart, shots, rng) };
    let best_odds = chart.targets().iter().map(|cell| belief.odds(cell)).fold(0.0, f64::max);
    let bonus = best_odds.min(MAX_BONUS) * belief.chance_smallest_is_unhit();
    let mut volley: Vec<Cell> = Vec::new();
    while volley.len() < shots {
        let aimed_at: CellSet = volley.iter().copied().collect();
        let pattern = belief.search_pattern(aimed_at);
        let scored = |cell| {
            let coverage = pattern.coverage[size.index(cell)];
            let membership = pattern.membership[size.index(cell)];
            let use_in_hunt = COVERAGE_SHARE * f64::from(coverage) + MEMBERSHIP_SHARE * f64::from(membership);
            let score = belief.odds(cell) + bonus * use_in_hunt;
            (cell, score * (1.0 + NOISE * rng.fraction()))
        };
        let best = candidates(chart, &belief, aimed_at).iter().map(scored).max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((cell, _)) = best else { break };
        volley.push(cell);
    }
    volley
}

/// Its belief in a ship on each cell, in reading order, or `None` if it has none. `seed` is as for [`choose`].
pub(super) fn odds(dossier: &Dossier, seed: u64, chart: &Chart) -> Option<Vec<f64>> {
    let prior = Prior::new(chart.rules(), chart.size(), dossier, seed);
    let belief = Belief::new(&prior, chart)?;
    Some(chart.size().cells().map(|cell| belief.odds(cell)).collect())
}

/// The targets to choose the next shot from. Where ships may not touch, a volley starts on a wounded ship,
/// because its wreck clears the water around it for free.
fn candidates(chart: &Chart, belief: &Belief, aimed_at: CellSet) -> CellSet {
    let targets = chart.targets() - aimed_at;
    let near_wounds = around_wounds(chart) & targets;
    let finishing: CellSet = near_wounds.iter().filter(|&cell| belief.odds(cell) > 0.0).collect();
    if aimed_at.is_empty() && !finishing.is_empty() { finishing } else { targets }
}
