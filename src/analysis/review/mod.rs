//! The review of a finished game, which tells skill from luck. `docs/review.md` has the definitions.

mod admiral;
mod budget;
mod judge;
mod par;
mod score;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod weapon_tests;

use std::ops::{ControlFlow, Range};

pub(crate) use self::admiral::{AdmiralMean, hunt_mean};
pub(crate) use self::budget::JudgingBudget;
pub(crate) use self::judge::{JudgedShot, JudgedVolley, Tip};
pub(crate) use self::par::Par;
pub(crate) use self::score::{Score, costly_choices};
use super::trial::shots_to_hit;
use crate::engine::{Chart, Play, Side, Skill};
use crate::session::Session;

/// A review of one side's shooting in a finished game. The caller runs the slow parts, a volley at a time.
#[derive(Debug)]
pub(crate) struct Review {
    session: Session,
    shooter: Side,
}

impl Review {
    /// Starts a review of `shooter`. Returns `None` until the game is over, as a review gives tips and shows the
    /// fleet.
    pub(crate) fn new(session: &Session, shooter: Side) -> Option<Self> {
        session.game().is_over().then(|| Self { session: session.clone(), shooter })
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    pub(crate) fn shooter(&self) -> Side {
        self.shooter
    }

    /// The shots under review: those since the marks were last cleared.
    pub(crate) fn chart(&self) -> &Chart {
        self.session.game().chart(self.shooter)
    }

    /// The number of shots under review, up to the one that sank the fleet. A weapon counts as one.
    pub(crate) fn shots(&self) -> usize {
        let chart = self.chart();
        // The rest of a last salvo falls after the fleet has sunk.
        if chart.is_fleet_sunk() { shots_to_hit(chart).last().unwrap_or(0) } else { chart.plays().count() }
    }

    /// The side that fired back, in a duel.
    pub(crate) fn rival(&self) -> Option<Side> {
        (self.session.rules().play() == Play::Duel).then(|| self.shooter.other())
    }

    /// Whether the rules have the shooter fire at random, so that there is only luck to judge. The Cadet is
    /// judged like any other rank.
    pub(crate) fn is_luck_alone(&self) -> bool {
        let session = &self.session;
        session.is_defence() && session.rules().has_own_levels() && session.skill() == Skill::Cadet
    }

    /// Each volley as a range of the chart's shots, in order. Each shot of a weapon stands alone, as whether it is
    /// fired may depend on the answers before it, and so must its chance.
    pub(crate) fn volleys(&self) -> Vec<Range<usize>> {
        let mut volleys = Vec::new();
        let mut end = self.chart().shots().len();
        for volley in self.session.game().marked_volleys().filter(|volley| volley[0].0 == self.shooter) {
            let length = if volley[0].1.order.is_some() { 1 } else { volley.len() };
            for _ in volley.chunks(length) {
                volleys.push(end - length..end);
                end -= length;
            }
        }
        volleys.reverse();
        volleys
    }

    /// The budget that [`Self::judge`] starts with.
    pub(crate) fn judging_budget(&self) -> JudgingBudget {
        JudgingBudget::new(self.session.game().setup(), self.volleys().len())
    }

    /// Judges the next of the [volleys](Self::volleys), as well as `budget` allows.
    pub(crate) fn judge(&self, volley: Range<usize>, budget: &mut JudgingBudget) -> JudgedVolley {
        judge::judge(self, volley, budget)
    }

    /// Judges every shot. It takes seconds.
    pub(crate) fn judge_all(&self) -> Vec<JudgedShot> {
        let mut budget = self.judging_budget();
        self.volleys().into_iter().flat_map(|volley| self.judge(volley, &mut budget).shots).collect()
    }

    /// How many games the Admiral is to play against the fleet, if its budget lasts. That is none where there is
    /// only luck to judge, or the fleet was never shown.
    pub(crate) fn admiral_games(&self) -> usize {
        let game = self.session.game();
        let is_hidden = game.fleet_of(self.shooter.other()).len() < game.rules().ship_count();
        if self.is_luck_alone() || is_hidden { 0 } else { admiral::games_wanted(game.setup()) }
    }

    /// Works out how the Admiral fares against the fleet, or returns `None` if it finishes no game. It takes
    /// seconds. Before each volley, `on_progress` is called with the number of games done, including a fraction
    /// for the one under way, and may stop the work.
    pub(crate) fn admiral_mean(
        &self,
        on_progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Option<AdmiralMean> {
        if self.admiral_games() == 0 {
            return None;
        }
        admiral::admiral_mean(self.session.game(), self.shooter.other(), on_progress)
    }
}
