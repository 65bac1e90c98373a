//! A search pattern for one ship: a small set of cells, such that wherever the ship lies it is on one of
//! them. In other words, it is a hitting set of the placements.
//!
//! For a ship of two cells in open water that is a checkerboard. Among misses and wrecks the best set is
//! irregular, so it is found by relaxation: the more placements would be missed without a cell, the more that
//! cell belongs to the set. Only `+`, `*` and `/` are used, which give the same bits on every platform.

/// The coverage that a cell must add to be half in the pattern, as a share of a usual cell's coverage.
const THRESHOLD: f32 = 0.45;

/// A search pattern to which each cell belongs by degrees. Both fields are by cell, in reading order.
pub(super) struct SearchPattern {
    /// The placements on each cell, where 1 is usual.
    pub coverage: Vec<f32>,
    /// How far each cell belongs to the pattern, from 0 to 1.
    pub membership: Vec<f32>,
}

impl SearchPattern {
    /// Finds the pattern in `rounds` of relaxation. It need not converge: a doubtful cell is left partly in.
    ///
    /// `vacant` is the chance that each cell is free for the ship. `uncovered` takes the chance that
    /// each cell is a gap in the pattern, and returns for each cell the placements on it that lie wholly in
    /// gaps.
    pub(super) fn solve(vacant: &[f32], rounds: usize, uncovered: impl Fn(&[f32]) -> Vec<f32>) -> Self {
        let alone = uncovered(vacant);
        let total: f32 = alone.iter().sum();
        if total == 0.0 {
            return Self { coverage: alone.clone(), membership: alone };
        }
        let usual = alone.iter().map(|coverage| coverage * (coverage / total)).sum::<f32>();
        let mut left_out = vec![1.0; vacant.len()];
        for _ in 0..rounds {
            let gaps: Vec<f32> = left_out.iter().zip(vacant).map(|(out, vacant)| out * vacant).collect();
            for (out, missed) in left_out.iter_mut().zip(uncovered(&gaps)) {
                let gain = missed / usual / (*out * THRESHOLD);
                let target = 1.0 / (1.0 + gain * gain * gain * gain);
                // Only half a step is taken, or neighbours would join and leave together for ever.
                *out = 0.5 * (*out + target);
            }
        }
        Self {
            coverage: alone.iter().map(|coverage| coverage / usual).collect(),
            membership: left_out.iter().zip(vacant).map(|(out, vacant)| (1.0 - out) * vacant).collect(),
        }
    }
}
