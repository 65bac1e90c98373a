//! The totals of a review: skill, luck and the costliest choices.

use super::JudgedShot;

/// The least chance of a hit that a shot must give up to count as a costly choice.
const NOTABLE_COST: f64 = 0.05;

/// Skill and luck, over the shots that were judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Score {
    /// From 0 for firing at random to 1 for following the tips. `None` if no shot was a choice.
    pub skill: Option<f64>,
    /// The hits among the shots that have a chance.
    pub hits: usize,
    /// The expected number of those hits, which is the sum of the chances.
    pub expected_hits: f64,
    /// The standard deviation of the luck, for shots with these chances.
    pub luck_spread: f64,
    /// The number of shots whose chance was estimated.
    pub estimated: usize,
    /// The number of shots for which the budget gave no odds.
    pub unjudged: usize,
}

impl Score {
    pub(crate) fn of(shots: &[JudgedShot]) -> Self {
        let mut hits = 0;
        let mut expected_hits = 0.0;
        let mut variance = 0.0;
        for judged in shots {
            if let Some(chance) = judged.chance {
                hits += usize::from(judged.shot.answer.is_hit());
                expected_hits += chance;
                variance += chance * (1.0 - chance);
            }
        }
        Self {
            skill: skill(shots),
            hits,
            expected_hits,
            luck_spread: variance.sqrt(),
            estimated: shots.iter().filter(|judged| judged.is_estimate).count(),
            unjudged: shots.iter().filter(|judged| judged.is_unjudged()).count(),
        }
    }

    /// The hits above the expected number, or below it if this is negative.
    pub(crate) fn luck(&self) -> f64 {
        self.hits as f64 - self.expected_hits
    }
}

/// The share of the tips' edge over random fire that the shots did not give up.
fn skill(shots: &[JudgedShot]) -> Option<f64> {
    let edge = shots.iter().filter_map(|judged| judged.tip).map(|tip| tip.edge).reduce(|a, b| a + b)?;
    let given_up: f64 = shots.iter().map(JudgedShot::cost).sum();
    // Where every cell was as good as any other, there was no edge to keep, and none to lose.
    Some(if given_up == 0.0 { 1.0 } else { (1.0 - given_up / edge).max(0.0) })
}

impl JudgedShot {
    /// Whether it gave up enough of a chance to be pointed out.
    pub(crate) fn is_costly(&self) -> bool {
        self.cost() >= NOTABLE_COST
    }
}

/// The costly ones among `shots`, the costliest first.
pub(crate) fn costly_choices(shots: &[JudgedShot]) -> Vec<JudgedShot> {
    let mut costly: Vec<JudgedShot> = shots.iter().copied().filter(JudgedShot::is_costly).collect();
    costly.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
    costly
}
