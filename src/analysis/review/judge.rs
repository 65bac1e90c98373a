//! Setting each shot beside the odds, and beside the tip that the shooter could have had.

use std::ops::Range;

use super::Review;
use crate::engine::{Cell, CellSet, Chart, Shot};
use crate::odds::Odds;
use crate::session::{aids, retry};

#[derive(Clone, Debug)]
pub(crate) struct JudgedVolley {
    /// What the shooter knew before it.
    pub chart: Chart,
    /// `None` in the rare case that no layout was found on the budget of work.
    pub odds: Option<Odds>,
    pub shots: Vec<JudgedShot>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct JudgedShot {
    /// From 1.
    pub number: usize,
    pub shot: Shot,
    /// That it would hit. `None` for a guaranteed hit, and where there were no odds.
    pub chance: Option<f64>,
    /// `None` where the shot was nobody's choice, or has no chance.
    pub tip: Option<Tip>,
}

/// Where the Admiral would have fired in a shot's place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tip {
    pub cell: Cell,
    pub chance: f64,
    /// How far that is above the chance of a shot at random.
    pub edge: f64,
}

impl JudgedShot {
    /// The chance of a hit that it gave up, against the tip.
    pub(crate) fn cost(&self) -> f64 {
        match (self.tip, self.chance) {
            (Some(tip), Some(chance)) => (tip.chance - chance).max(0.0),
            _ => 0.0,
        }
    }
}

impl Review {
    /// Judges one of the [volleys](Self::volleys), all of it by what was known before its first shot.
    pub(crate) fn judge(&self, volley: Range<usize>) -> JudgedVolley {
        let mut judged = self.against_the_odds(volley.clone());
        let before = retry::before_shot(&self.session, self.shooter, volley.start);
        let was_chosen = !self.is_luck_alone() && !before.game().is_certain_hit_due();
        if was_chosen && let Some(odds) = &judged.odds {
            let tips = aids::tip(&before, self.shooter).decide();
            pair_with_tips(&mut judged.shots, tips, odds, judged.chart.targets());
        }
        judged
    }

    /// The half of judging that luck rests on: each shot's chance, with no tip yet.
    pub(super) fn against_the_odds(&self, volley: Range<usize>) -> JudgedVolley {
        let chart = self.chart().after(volley.start);
        let odds = Odds::of(&chart).ok();
        let mut shots = Vec::new();
        for index in volley {
            let shot = self.chart().shots()[index];
            let chance = odds.as_ref().filter(|_| !shot.certain).map(|odds| odds.at(shot.cell));
            shots.push(JudgedShot { number: index + 1, shot, chance, tip: None });
        }
        JudgedVolley { chart, odds, shots }
    }
}

/// A shot that was among the tips is paired with itself. The rest are paired in the order of their odds, so
/// that the order within a salvo makes no difference.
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
