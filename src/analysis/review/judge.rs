//! The comparison of each shot with its odds, and with the tip that the shooter could have had.

use std::ops::Range;

use super::Review;
use super::budget::{JudgingBudget, aiming_cost};
use crate::engine::{Cell, CellSet, Chart, Shot};
use crate::odds::{Odds, Precision};
use crate::session::{aids, retry};

/// The judged shots of one volley, with the chart and the odds from before it.
#[derive(Clone, Debug)]
pub(crate) struct JudgedVolley {
    /// What the shooter knew before it.
    pub chart: Chart,
    /// The odds before it. `None` if the budget of work gave none.
    pub odds: Option<Odds>,
    pub shots: Vec<JudgedShot>,
}

/// A shot, with its chance of a hit and the tip that it is compared with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JudgedShot {
    /// Its place among the shooter's shots, from 1.
    pub number: usize,
    /// The number that the player knows it by, which all the shots of one weapon share.
    pub play: usize,
    pub shot: Shot,
    /// The chance that it would hit. `None` for a guaranteed hit, and where there were no odds.
    pub chance: Option<f64>,
    /// Whether its chance was estimated, and not counted.
    pub is_estimate: bool,
    /// `None` where the shot was nobody's choice, is a weapon's, or has no chance.
    pub tip: Option<Tip>,
}

/// Where the Admiral would have fired in a shot's place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tip {
    pub cell: Cell,
    pub chance: f64,
    /// How far that chance is above the chance of a shot at random.
    pub edge: f64,
}

impl JudgedShot {
    /// Whether it lacks a chance because the budget gave no odds. A guaranteed hit needs none.
    pub(crate) fn is_unjudged(&self) -> bool {
        self.chance.is_none() && !self.shot.certain
    }

    /// The chance of a hit that it gave up, against the tip.
    pub(crate) fn cost(&self) -> f64 {
        match (self.tip, self.chance) {
            (Some(tip), Some(chance)) => (tip.chance - chance).max(0.0),
            _ => 0.0,
        }
    }
}

/// Judges one of a review's volleys, all of it by what was known before its first shot.
pub(super) fn judge(review: &Review, volley: Range<usize>, budget: &mut JudgingBudget) -> JudgedVolley {
    let chart = review.chart().after(volley.start);
    let precision = budget.next_volley();
    let mut steps = 0;
    let odds = precision.and_then(|precision| Odds::metered(&chart, precision, &mut steps).ok());
    budget.spend(steps);
    let mut shots = shots_with_chances(review.chart(), volley.clone(), odds.as_ref());
    let was_chosen = !review.is_luck_alone()
        && shots.iter().all(|judged| !judged.shot.certain && judged.shot.order.is_none());
    if was_chosen && let Some(odds) = &odds {
        let tips = if precision == Some(Precision::Full) {
            // The Admiral works the odds out again for itself.
            budget.spend(steps + aiming_cost(&chart, Some(odds), shots.len()));
            let before = retry::before_shot(review.session(), review.shooter(), volley.start);
            aids::tip(&before, review.shooter()).decide()
        } else {
            likeliest(chart.targets(), odds, shots.len())
        };
        pair_with_tips(&mut shots, tips, odds, chart.targets());
    }
    JudgedVolley { chart, odds, shots }
}

/// The shots in one volley of `chart`, each with its chance but with no tip yet. That is enough to measure luck.
pub(super) fn shots_with_chances(
    chart: &Chart,
    volley: Range<usize>,
    odds: Option<&Odds>,
) -> Vec<JudgedShot> {
    let judge = |(index, (play, shot)): (usize, (usize, Shot))| {
        let odds = if shot.certain { None } else { odds };
        let is_estimate = odds.is_some_and(|odds| !odds.is_exact());
        JudgedShot {
            number: index + 1,
            play,
            shot,
            chance: odds.map(|odds| odds.at(shot.cell)),
            is_estimate,
            tip: None,
        }
    };
    chart.numbered_shots().enumerate().take(volley.end).skip(volley.start).map(judge).collect()
}

/// The `count` targets with the best odds.
fn likeliest(targets: CellSet, odds: &Odds, count: usize) -> Vec<Cell> {
    let mut cells: Vec<Cell> = targets.iter().collect();
    cells.sort_by(|&a, &b| odds.at(b).total_cmp(&odds.at(a)));
    cells.truncate(count);
    cells
}

/// Gives each shot of a volley one of `tips`. A shot that was among the tips is paired with itself. The rest are
/// paired in the order of their odds, so that the order within a salvo makes no difference.
fn pair_with_tips(shots: &mut [JudgedShot], mut tips: Vec<Cell>, odds: &Odds, targets: CellSet) {
    let fired: CellSet = shots.iter().map(|judged| judged.shot.cell).collect();
    let tipped: CellSet = tips.iter().copied().collect();
    let order = |a: &Cell, b: &Cell| {
        let is_shared = |cell: &Cell| (fired & tipped).contains(*cell);
        is_shared(a).cmp(&is_shared(b)).then(odds.at(*a).total_cmp(&odds.at(*b))).then(a.cmp(b))
    };
    let mut shots: Vec<&mut JudgedShot> = shots.iter_mut().collect();
    shots.sort_by(|a, b| order(&a.shot.cell, &b.shot.cell));
    tips.sort_by(order);

    let at_random = targets.iter().map(|cell| odds.at(cell)).sum::<f64>() / targets.len() as f64;
    for (judged, cell) in shots.into_iter().zip(tips) {
        let chance = odds.at(cell);
        judged.tip = Some(Tip { cell, chance, edge: (chance - at_random).max(0.0) });
    }
}
