//! Telling skill from luck in a finished game. `docs/review.md` has the definitions.

mod admiral;
mod judge;
mod score;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use self::admiral::{AdmiralMean, admiral_mean, shots_to_hit};
pub(crate) use self::judge::{JudgedShot, JudgedVolley};
pub(crate) use self::score::{Score, costly_choices};
use crate::engine::{Chart, Play, Side, Skill};
use crate::session::Session;

/// One side's shooting in a finished game. The slow parts are left to the caller to run, a volley at a time.
#[derive(Debug)]
pub(crate) struct Review {
    session: Session,
    shooter: Side,
}

impl Review {
    /// `None` until the game is over: a review gives tips, and tells of the fleet.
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

    /// How many there were, up to the sinking of the fleet.
    pub(crate) fn shots(&self) -> usize {
        let chart = self.chart();
        // The rest of a last salvo falls after the fleet has sunk.
        if chart.is_fleet_sunk() { shots_to_hit(chart).last().unwrap_or(0) } else { chart.shots().len() }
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

    /// Which of the chart's shots made each volley, in order.
    pub(crate) fn volleys(&self) -> Vec<Range<usize>> {
        let mut volleys = Vec::new();
        let mut end = self.chart().shots().len();
        for volley in self.session.game().marked_volleys().filter(|volley| volley[0].0 == self.shooter) {
            volleys.push(end - volley.len()..end);
            end -= volley.len();
        }
        volleys.reverse();
        volleys
    }

    /// It takes seconds. `None` where there is only luck to judge, or the fleet was never shown.
    pub(crate) fn admiral_mean(&self) -> Option<AdmiralMean> {
        if self.is_luck_alone() { None } else { admiral_mean(self.session.game(), self.shooter.other()) }
    }
}
