//! The state of `assist`, in which the computer suggests shots against a fleet that someone else has placed.

use std::mem;

use anyhow::{Context, ensure};

use super::shot_list::can_be_true;
use crate::computer::Shooter;
use crate::engine::{Answer, Cell, Chart, ShipKind, Shot, Side, Skill};
use crate::session::Seed;
use crate::text::counted;

/// A series of games in which the computer chooses each shot, and the user reports its answer.
#[derive(Clone, Debug)]
pub(crate) struct Assistant {
    skill: Skill,
    hunt: Hunt,
    /// The game before this one, whose last answer can still be taken back.
    previous: Option<Hunt>,
}

/// One game of the series. The next shot depends on these fields alone, so an undo suggests the same shot again.
#[derive(Clone, Debug)]
struct Hunt {
    chart: Chart,
    seed: u64,
}

impl Assistant {
    pub(crate) fn new(blank: Chart, skill: Skill, seed: u64) -> Self {
        Self { skill, hunt: Hunt { chart: blank, seed }, previous: None }
    }

    pub(crate) fn chart(&self) -> &Chart {
        &self.hunt.chart
    }

    pub(crate) fn skill(&self) -> Skill {
        self.skill
    }

    /// Chooses the next shot, if a cell is left. This may be slow.
    pub(crate) fn next_shot(&self) -> Option<Cell> {
        let shooter = Shooter::new(self.skill, Side::Opponent, self.hunt.seed);
        shooter.choose(self.chart(), 1, self.chart().shots().len() as u64).pop()
    }

    /// Replaces the chart with `answered`, which has one more answer.
    pub(crate) fn accept(&mut self, answered: Chart) {
        self.hunt.chart = answered;
    }

    /// Takes the last answer back, and returns its shot. At the start of a game, it reopens the one before.
    pub(crate) fn undo(&mut self) -> anyhow::Result<Shot> {
        if self.chart().shots().is_empty()
            && let Some(previous) = self.previous.take()
        {
            self.hunt = previous;
        }
        let (&last, earlier) =
            self.chart().shots().split_last().context("There is no answer to take back")?;
        self.hunt.chart = self.chart().after(earlier.len());
        Ok(last)
    }

    /// The sentence that says how the game ended, once the fleet is sunk.
    pub(crate) fn result(&self) -> Option<String> {
        let shots = self.chart().shots().len();
        self.chart().is_fleet_sunk().then(|| format!("Sunk in {}", counted(shots, "shot")))
    }

    /// Starts a new game on a blank chart, with the next seed.
    pub(crate) fn start_next_game(&mut self) {
        let next = Hunt { chart: self.chart().after(0), seed: Seed::following(self.hunt.seed) };
        let ended = mem::replace(&mut self.hunt, next);
        self.previous = ended.chart.is_fleet_sunk().then_some(ended);
    }
}

/// An answer without a ship's name, as one key gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Miss,
    Hit,
    Sunk,
}

impl Reply {
    /// Returns the full answers that this reply may stand for at `cell`, of which there is at least one. The
    /// error says why the reply cannot be true. This may be slow.
    pub(crate) fn full_answers(self, chart: &Chart, cell: Cell) -> anyhow::Result<Vec<Answer>> {
        chart.check_target(cell)?;
        let possible = self.possible_answers(chart, cell);
        ensure!(!possible.is_empty(), self.why_impossible(chart, cell));
        Ok(possible)
    }

    fn possible_answers(self, chart: &Chart, cell: Cell) -> Vec<Answer> {
        let mut answers = match self {
            Self::Miss => vec![Answer::Miss],
            Self::Hit if chart.rules().hits_name_ship() => {
                kinds_afloat(chart).map(|kind| Answer::Hit(Some(kind))).collect()
            }
            Self::Hit => vec![Answer::Hit(None)],
            Self::Sunk => kinds_afloat(chart).map(Answer::Sunk).collect(),
        };
        answers.retain(|&answer| can_be_true(chart, cell, answer));
        answers
    }

    fn why_impossible(self, chart: &Chart, cell: Cell) -> String {
        let could_be = |other: Self| !other.possible_answers(chart, cell).is_empty();
        match self {
            Self::Miss => format!("{cell} cannot be a miss: the answers so far put a ship there"),
            Self::Sunk if !chart.rules().announces_sinkings() => {
                "These rules tell no sinking: answer hit".into()
            }
            Self::Hit if could_be(Self::Sunk) => format!("A hit at {cell} would sink a ship: answer sunk"),
            Self::Sunk if could_be(Self::Hit) => {
                format!(
                    "No ship could have sunk at {cell}: any that lies there has a cell that is not hit yet"
                )
            }
            Self::Hit | Self::Sunk => format!("{cell} must be a miss: no ship afloat fits there"),
        }
    }
}

fn kinds_afloat(chart: &Chart) -> impl Iterator<Item = ShipKind> {
    chart.rules().ship_types().iter().map(|ship| ship.kind).filter(|&kind| chart.afloat(kind) > 0)
}
