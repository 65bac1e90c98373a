//! The key, the heat map and tips: when they can be had, and the record of their use.

use super::{Aim, Seats, Session};
use crate::engine::{BoardView, Phase, Play, Refusal, Side, Skill};
use crate::odds;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aid {
    Key,
    HeatMap,
    Tip,
    /// One of the last two. A game file does not say which.
    HeatMapOrTip,
}

impl Aid {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Key => "the key",
            Self::HeatMap => "the heat map",
            Self::Tip => "a tip",
            Self::HeatMapOrTip => "the heat map or a tip",
        }
    }
}

impl Session {
    pub(crate) fn offers_aids(&self) -> bool {
        *self.seats() == Seats::Solo && self.daily().is_none()
    }

    /// Refuses an aid that cannot be had now.
    pub(crate) fn check_aid(&self, aid: Aid) -> Result<(), Refusal> {
        let cause = match self.game.phase() {
            _ if self.daily().is_some() => "The daily challenge is played with no aids",
            _ if !self.offers_aids() => "The key, the heat map and tips are refused between two people",
            _ if self.is_defence() && aid == Aid::Key => return Ok(()),
            _ if self.is_defence() => "Nothing is hidden from you: the computer does the firing",
            Phase::Placing(_) => "That can be had once the battle begins",
            Phase::Over(_) => "The game is over",
            Phase::Firing(_) | Phase::BetweenRounds => return Ok(()),
        };
        Err(Refusal::NotNow(cause))
    }

    /// Whether a single key should be asked about first, as it would take a duel out of the records for good.
    pub(crate) fn asks_before_aid(&self) -> bool {
        self.rules().play() == Play::Duel && !self.is_assisted() && !self.is_retry()
    }

    /// Records the use of an aid. In a defence the key shows only the player's own ships, and is no help.
    pub(crate) fn use_aid(&mut self, aid: Aid) -> Result<(), Refusal> {
        self.check_aid(aid)?;
        match aid {
            Aid::Key if self.is_defence() => {}
            Aid::Key => self.game.grant_key(),
            _ => {
                self.facts.advice.insert(aid);
            }
        }
        Ok(())
    }

    /// The board that the key shows, once it has been used.
    pub(crate) fn key(&self) -> Option<BoardView<'_>> {
        if self.is_defence() {
            Some(self.game.view(Side::Player, Side::Player))
        } else {
            self.game.key(Side::Opponent)
        }
    }

    /// Records the use of a tip, and gives the work that finds it.
    pub(crate) fn tip(&mut self) -> Result<Aim, Refusal> {
        self.use_aid(Aid::Tip)?;
        Ok(self.aim(Side::Player, Skill::Admiral))
    }

    pub(crate) fn aids_used(&self) -> Vec<Aid> {
        let mut aids = Vec::from_iter(self.facts.advice.iter().copied());
        if self.game.is_key_granted() {
            aids.insert(0, Aid::Key);
        }
        aids
    }

    pub(crate) fn is_assisted(&self) -> bool {
        !self.aids_used().is_empty()
    }

    /// The exact chance that the computer sinks the fleet in this round, where it alone fires, at random.
    pub(crate) fn computers_chance(&self) -> Option<f64> {
        let (setup, chart) = (self.game.setup(), self.game.chart(Side::Opponent));
        // Where ships may not touch, the water that a wreck clears depends on where it lies.
        let clears_water = !self.rules().touching() && self.rules().announces_sinkings();
        if !self.is_defence() || self.skill() != Skill::Cadet || clears_water {
            return None;
        }
        let fired = self.game.shots_this_round(Side::Opponent);
        let is_certain =
            |shot: usize| setup.certain_hit_every().is_some_and(|every| shot.is_multiple_of(every));
        let coming = (fired + 1..=setup.missiles()?).map(is_certain);
        let unhit = self.rules().fleet_area() - chart.hits().len();
        Some(odds::chance_to_sink(unhit, chart.targets().len(), coming))
    }
}
