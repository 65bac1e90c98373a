//! The limits on a review's work. They count the steps of the odds, of about a nanosecond each, and not time, so
//! every machine gives the same review.

use crate::engine::{Chart, Rules, Setup};
use crate::odds::{Odds, Precision};

/// The steps for judging one side's shots.
const JUDGING_STEPS: u64 = 600_000_000;
/// The steps for the Admiral's games against one fleet.
const ADMIRAL_STEPS: u64 = 700_000_000;

/// What is left for judging one side's volleys, which are taken in order.
///
/// Half of the budget is there from the start, and is spent at full precision. The other half is shared out
/// among the volleys. Once the spending has overtaken that, the odds are rough, and a volley is passed over
/// whenever nothing is left for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JudgingBudget {
    granted: u64,
    per_volley: u64,
    spent: u64,
    precision: Precision,
}

impl JudgingBudget {
    pub(super) fn new(setup: &Setup, volleys: usize) -> Self {
        let half = steps_for(setup, JUDGING_STEPS) / 2;
        Self { granted: half, per_volley: half / volleys.max(1) as u64, spent: 0, precision: Precision::Full }
    }

    /// How precisely the next volley may be judged. `None` if it must be passed over.
    pub(super) fn next_volley(&mut self) -> Option<Precision> {
        self.granted += self.per_volley;
        if self.spent > self.granted && self.precision == Precision::Full {
            // One dear volley must not leave a long stretch after it unjudged.
            (self.precision, self.spent) = (Precision::Rough, self.granted);
        }
        (self.spent <= self.granted).then_some(self.precision)
    }

    pub(super) fn spend(&mut self, steps: u64) {
        self.spent += steps;
    }
}

/// What is left for the Admiral's games against one fleet.
pub(super) struct AdmiralBudget {
    /// `None` where there is no limit.
    left: Option<u64>,
    volleys: u64,
}

impl AdmiralBudget {
    /// Pricing a volley costs as much as firing it, so one price stands for this many.
    const VOLLEYS_PER_PRICE: u64 = 4;

    pub(super) fn new(setup: &Setup) -> Self {
        Self { left: (!is_built_in(setup)).then_some(ADMIRAL_STEPS), volleys: 0 }
    }

    /// Pays for the Admiral's next volley. False if it cannot.
    pub(super) fn pay_for(&mut self, chart: &Chart, shots: usize) -> bool {
        let Some(left) = &mut self.left else { return true };
        if self.volleys.is_multiple_of(Self::VOLLEYS_PER_PRICE) {
            let mut steps = 0;
            let odds = Odds::metered(chart, Precision::Full, &mut steps).ok();
            let price = steps + Self::VOLLEYS_PER_PRICE * (steps + aiming_cost(chart, odds.as_ref(), shots));
            *left = left.saturating_sub(price);
        }
        self.volleys += 1;
        *left > 0
    }
}

/// Roughly the steps that the Admiral takes to aim `shots`, beside those for the odds.
pub(super) fn aiming_cost(chart: &Chart, odds: Option<&Odds>, shots: usize) -> u64 {
    let rules = chart.rules();
    // Where sinkings are not announced, it looks for each ship's places again after every wreck that it presumes.
    let searches =
        if rules.announces_sinkings() { 1 } else { 1 + chart.hits().len().min(rules.ship_count()) };
    let per_cell = 1500 * shots + 300 * searches * rules.ship_types().len();
    // Up to a thousand layouts, it plays its best shots out against each.
    let played_out = odds.and_then(Odds::layouts).filter(|&layouts| layouts <= 1000).unwrap_or(0);
    (chart.size().area() * per_cell) as u64 + 10_000 * played_out as u64
}

fn steps_for(setup: &Setup, limit: u64) -> u64 {
    if is_built_in(setup) { u64::MAX } else { limit }
}

/// Whether the game plays like a built-in one, whoever fires. Their cost is known, and they are reviewed in full.
pub(super) fn is_built_in(setup: &Setup) -> bool {
    let rules = setup.rules.for_trial();
    Rules::all_built_in()
        .any(|known| known.sizes().contains(&setup.size) && known.for_trial().plays_like(&rules))
}
