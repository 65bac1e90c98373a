//! Judging a finished game's shots against the odds that its shooter could have known.

mod admiral;

use std::ops::Range;

pub(crate) use self::admiral::{AdmiralMean, admiral_mean};
use super::Session;
use crate::engine::{Cell, Chart, Shot, Side};
use crate::odds::Odds;

#[derive(Clone, Copy, Debug)]
pub(crate) struct JudgedShot {
    pub shot: Shot,
    pub chance: f64,
    /// The likeliest cell that it could have gone to instead, or its own if none was likelier.
    pub best: Cell,
    pub best_chance: f64,
}

impl JudgedShot {
    /// The chance of a hit that it gave up. A referee's pick was nobody's choice.
    pub(crate) fn cost(&self) -> f64 {
        if self.shot.certain { 0.0 } else { self.best_chance - self.chance }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct JudgedVolley {
    /// What the shooter knew before it.
    pub chart: Chart,
    pub odds: Option<Odds>,
    pub shots: Vec<JudgedShot>,
}

/// Which of the shots on the chart of `shooter` made each volley, in order.
pub(crate) fn volleys(session: &Session, shooter: Side) -> Vec<Range<usize>> {
    let own = session.game.marked_volleys().filter(|volley| volley[0].0 == shooter);
    let newest_first: Vec<usize> = own.map(<[_]>::len).collect();
    let next = |fired: &mut usize, shots: &usize| {
        *fired += shots;
        Some(*fired - shots..*fired)
    };
    newest_first.iter().rev().scan(0, next).collect()
}

pub(crate) fn judge(whole: &Chart, volley: Range<usize>) -> JudgedVolley {
    let chart = whole.after(volley.start);
    let odds = Odds::of(&chart).ok();
    let chance = |cell: Cell| odds.as_ref().map_or(0.0, |odds| odds.at(cell));
    let fired = &whole.shots()[volley];
    let passed_over = chart.targets() - fired.iter().map(|shot| shot.cell).collect();
    let judge_shot = |&shot: &Shot| {
        let best = passed_over
            .iter()
            .fold(shot.cell, |best, cell| if chance(cell) > chance(best) { cell } else { best });
        JudgedShot { shot, chance: chance(shot.cell), best, best_chance: chance(best) }
    };
    let shots = fired.iter().map(judge_shot).collect();
    JudgedVolley { chart, odds, shots }
}
