//! The limits on a review's work. They count the steps of the odds, of about a nanosecond each, and not time, so
//! every machine gives the same review.

use crate::engine::{Chart, Rules, Setup};
use crate::odds::{Odds, Precision};

/// The steps for judging one side's shots.
const JUDGING_STEPS: u64 = 600_000_000;
/// The steps for the Admiral's games against one fleet.
const ADMIRAL_STEPS: u64 = 700_000_000;

/// The work allowed for judging one side's volleys, which are taken in order.
///
/// Half of the budget is granted at the start, and the other half is shared out among the volleys. The odds have
/// full precision until the spending overtakes what has been granted. From then on they are rough, and a volley
/// is skipped whenever nothing is left for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JudgingBudget {
    granted: u64,
    per_volley: u64,
    spent: u64,
    precision: Precision,
}

impl JudgingBudget {
    pub(super) fn new(setup: &Setup, volleys: usize) -> Self {
        let steps = if is_built_in(setup) { u64::MAX } else { JUDGING_STEPS };
        let half = steps / 2;
        Self { granted: half, per_volley: half / volleys.max(1) as u64, spent: 0, precision: Precision::Full }
    }

    /// Grants the next volley its share, and returns the precision to judge it at, or `None` if it must be
    /// skipped.
    pub(super) fn next_volley(&mut self) -> Option<Precision> {
        self.granted += self.per_volley;
        if self.spent > self.granted && self.precision == Precision::Full {
            self.precision = Precision::Rough;
            // The overspend is written off, so that one costly volley does not leave many after it unjudged.
            self.spent = self.granted;
        }
        (self.spent <= self.granted).then_some(self.precision)
    }

    pub(super) fn spend(&mut self, steps: u64) {
        self.spent += steps;
    }
}

/// The work allowed for the Admiral's games against one fleet.
pub(super) struct AdmiralBudget {
    /// The steps that are left, or `None` where there is no limit.
    left: Option<u64>,
    volleys: u64,
}

impl AdmiralBudget {
    /// The number of volleys that are charged at once, as measuring a volley's cost takes as long as firing it.
    const VOLLEYS_PER_CHARGE: u64 = 4;

    pub(super) fn new(setup: &Setup) -> Self {
        Self { left: (!is_built_in(setup)).then_some(ADMIRAL_STEPS), volleys: 0 }
    }

    /// Charges for the Admiral's next volley, and returns whether any budget is left.
    pub(super) fn pay_for(&mut self, chart: &Chart, shots: usize) -> bool {
        let Some(left) = &mut self.left else { return true };
        if self.volleys.is_multiple_of(Self::VOLLEYS_PER_CHARGE) {
            let mut steps = 0;
            let odds = Odds::metered(chart, Precision::Full, &mut steps).ok();
            let volley_cost = steps + aiming_cost(chart, odds.as_ref(), shots);
            *left = left.saturating_sub(steps + Self::VOLLEYS_PER_CHARGE * volley_cost);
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

/// Whether the game plays like a built-in one, whoever fires. Their cost is known, and they are reviewed in full.
pub(super) fn is_built_in(setup: &Setup) -> bool {
    let rules = setup.rules.for_trial();
    Rules::all_built_in()
        .any(|known| known.sizes().contains(&setup.size) && known.for_trial().plays_like(&rules))
}
