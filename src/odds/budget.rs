//! Limits on work. They count steps and not time, so every machine comes to the same result.

/// Steps left. Each method charges so that a step takes about a nanosecond.
#[derive(Clone, Copy)]
pub(super) struct Budget(u64);

/// A method gave up.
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

    /// Gives up if `steps` are over twice what is left. A forecast is rough, but it ends hopeless work early.
    pub(super) fn foresee(self, steps: u64) -> Result<(), OverBudget> {
        if steps / 2 <= self.0 { Ok(()) } else { Err(OverBudget) }
    }

    /// Foresees the rest of some `jobs`, from the cost of those `done` since the budget stood at `before`.
    pub(super) fn keep_pace(self, before: Self, done: usize, jobs: usize) -> Result<(), OverBudget> {
        Self(self.0.saturating_mul(done as u64)).foresee((before.0 - self.0) * (jobs - done) as u64)
    }
}
