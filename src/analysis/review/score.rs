//! What the judged shots add up to.

use super::JudgedShot;

/// Giving up less of a chance than this is no mistake worth the name.
const NOTABLE_COST: f64 = 0.05;

/// Skill and luck, over the shots that were judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Score {
    /// From 0 for firing at random to 1 for following the tips. `None` if no shot was a choice.
    pub skill: Option<f64>,
    /// Of the shots that were left to chance.
    pub hits: usize,
    /// The sum of their chances.
    pub promised_hits: f64,
    /// The standard deviation of the luck, for shots with these chances.
    pub luck_spread: f64,
    /// How many shots had their chance estimated, and how many got none.
    pub estimated: usize,
    pub unjudged: usize,
}

impl Score {
    pub(crate) fn of(shots: &[JudgedShot]) -> Self {
        let (mut hits, mut promised_hits, mut variance) = (0, 0.0, 0.0);
        for judged in shots {
            if let Some(chance) = judged.chance {
                hits += usize::from(judged.shot.answer.is_hit());
                promised_hits += chance;
                variance += chance * (1.0 - chance);
            }
        }
        Self {
            skill: skill(shots),
            hits,
            promised_hits,
            luck_spread: variance.sqrt(),
            estimated: shots.iter().filter(|judged| judged.is_estimate).count(),
            unjudged: shots.iter().filter(|judged| judged.is_unjudged()).count(),
        }
    }

    /// Hits above what the odds promised, or below if it is negative.
    pub(crate) fn luck(&self) -> f64 {
        self.hits as f64 - self.promised_hits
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
    pub(crate) fn is_costly(&self) -> bool {
        self.cost() >= NOTABLE_COST
    }
}

/// The costliest first.
pub(crate) fn costly_choices(shots: &[JudgedShot]) -> Vec<JudgedShot> {
    let mut costly: Vec<JudgedShot> = shots.iter().copied().filter(JudgedShot::is_costly).collect();
    costly.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
    costly
}
