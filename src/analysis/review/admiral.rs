//! The Admiral's mean number of shots on one fleet, which a review compares the player with.

use std::ops::ControlFlow;

use super::budget::AdmiralBudget;
use crate::analysis::trial::{self, shots_to_hit};
use crate::engine::{Game, Level, Setup, Side, Skill};
use crate::session::Session;

/// The limits on the games wanted. Fewer would be no mean, and more would only keep the player waiting.
const FEWEST_GAMES: usize = 2;
const MOST_GAMES: usize = 50;
/// The work allowed for all the games, in the units of [`games_wanted`]. It just pays for [`MOST_GAMES`] of
/// Classic.
const MOST_WORK: usize = 12_500_000;
/// The seed of the Admiral's games. It is fixed, so that everyone who faced one fleet is given the same figure.
const SERIES_SEED: u64 = 0;

/// How the Admiral fares against one fleet, over many games.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AdmiralMean {
    pub games: usize,
    /// The mean number of shots that it took to make its first hit, its second, and so on.
    pub shots_to_hit: Vec<f64>,
}

impl AdmiralMean {
    /// The mean number of shots that it took to sink the fleet.
    pub(crate) fn shots(&self) -> f64 {
        self.shots_to_hit.last().copied().unwrap_or_default()
    }
}

/// The Admiral's mean number of shots on the fleet of a finished hunt, such as the daily challenge. It may take
/// a second or two.
pub(crate) fn hunt_mean(finished: &Session) -> Option<f64> {
    admiral_mean(finished.game(), Side::Opponent, |_| ControlFlow::Continue(())).map(|mean| mean.shots())
}

/// Has the Admiral hunt the fleet of `owner` many times, with no missile limit, no referee and nobody firing
/// back. It takes seconds. Before each volley, `on_progress` is called with the number of games done, including a
/// fraction for the one under way, and may stop the work.
///
/// Returns `None` if the budget pays for no whole game, or if `finished` is not over, as the result would give
/// away something of the fleet.
pub(super) fn admiral_mean(
    finished: &Game,
    owner: Side,
    mut on_progress: impl FnMut(f64) -> ControlFlow<()>,
) -> Option<AdmiralMean> {
    if !finished.is_over() {
        return None;
    }
    let level =
        Level { title: String::new(), missiles: None, certain_hit_every: None, skill: Skill::Admiral };
    let rules = finished.rules().for_trial();
    let series = Setup { rules, level: Some(level), seed: SERIES_SEED, ..finished.setup().clone() };
    let fleet = finished.fleet_of(owner);
    let mut budget = AdmiralBudget::new(finished.setup());

    let mut totals = vec![0; series.rules.fleet_area()];
    let mut games = 0;
    while games < games_wanted(&series) {
        let may_fire = |game: &Game| {
            let chart = game.chart(Side::Opponent);
            let done = games as f64 + chart.hits().len() as f64 / totals.len() as f64;
            on_progress(done).is_continue() && budget.pay_for(chart, game.shots_due())
        };
        let setup = trial::game_of(&series, games as u64);
        let game = trial::against_fleet(&fleet, setup, may_fire).ok()?;
        if !game.is_over() {
            break;
        }
        games += 1;
        for (total, shots) in totals.iter_mut().zip(shots_to_hit(game.chart(Side::Opponent))) {
            *total += shots;
        }
    }
    let shots_to_hit = totals.into_iter().map(|total| total as f64 / games as f64).collect();
    (games > 0).then_some(AdmiralMean { games, shots_to_hit })
}

/// How many games to play, if the budget lasts. A game's shots grow with the board, and the work for each with
/// the board and the pairs of ships. Shaped ships take longer, as no formula counts them.
pub(super) fn games_wanted(setup: &Setup) -> usize {
    let has_shapes = setup.rules.ship_types().iter().any(|ship| !ship.shape.is_straight());
    let shape_factor = if has_shapes { 2 } else { 1 };
    let work_per_game = (setup.size.area() * setup.rules.ship_count()).pow(2) * shape_factor;
    (MOST_WORK / work_per_game).clamp(FEWEST_GAMES, MOST_GAMES)
}
