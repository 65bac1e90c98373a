//! Limits on work. They count steps and not time, so every machine comes to the same result.

/// The steps of work that are left. Each method charges so that a step takes about a nanosecond.
#[derive(Clone, Copy)]
pub(super) struct Budget(u64);

/// The error of a method that gave up because its work would not fit its budget.
#[derive(Debug)]
pub(super) struct OverBudget;

impl Budget {
    pub(super) const fn unlimited() -> Self {
        Self(u64::MAX)
    }

    pub(super) const fn millions(steps: u64) -> Self {
        Self(steps * 1_000_000)
    }

    /// Runs `work` on this budget, and adds the steps that it took to `spent`.
    pub(super) fn metered<T>(self, spent: &mut u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut left = self;
        let result = work(&mut left);
        *spent += self.0 - left.0;
        result
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), OverBudget> {
        self.0 = self.0.checked_sub(steps as u64).ok_or(OverBudget)?;
        Ok(())
    }

    /// Fails if a forecast of `steps` is over twice what is left. That ends hopeless work early.
    pub(super) fn check_forecast(self, steps: u64) -> Result<(), OverBudget> {
        if steps / 2 <= self.0 { Ok(()) } else { Err(OverBudget) }
    }

    /// Fails if the rest of some `jobs` is unlikely to fit, going by the cost of those `done` since the
    /// budget stood at `before`.
    pub(super) fn check_pace(self, before: Self, done: usize, jobs: usize) -> Result<(), OverBudget> {
        let spent = before.0 - self.0;
        let jobs_left = (jobs - done) as u64;
        // The forecast is `spent * jobs_left / done`. Scaling the budget instead spares a division.
        let scaled = Self(self.0.saturating_mul(done as u64));
        scaled.check_forecast(spent * jobs_left)
    }
}
