//! A net for one ship: few cells, such that wherever it lies it is on one of them.
//!
//! For a ship of two cells in open water that is a checkerboard. Among misses and wrecks the best net has
//! no pattern, so it is found by relaxation: each cell takes the more of a part in the net, the more
//! placements would slip through without it. Only `+`, `*` and `/` are used, which give the same bits on
//! every platform.

/// What a cell must catch to be half in the net, as a share of what a usual cell catches by itself.
const PRICE: f32 = 0.45;

/// Both are by cell, in reading order.
pub(super) struct Net {
    /// The placements on each cell, where 1 is usual.
    pub catch: Vec<f32>,
    /// How much of a part each cell has in the net, from 0 to 1.
    pub part: Vec<f32>,
}

impl Net {
    /// `vacant` is the chance that each cell is free for the ship. `slipping_through` gives, for each cell, the
    /// placements on it that lie wholly in gaps, when each cell is a gap with some chance.
    ///
    /// It need not settle in its `rounds`: a doubtful cell is left with a middling part.
    pub(super) fn weave(
        vacant: &[f32],
        rounds: usize,
        slipping_through: impl Fn(&[f32]) -> Vec<f32>,
    ) -> Self {
        let alone = slipping_through(vacant);
        let total: f32 = alone.iter().sum();
        if total == 0.0 {
            return Self { catch: alone.clone(), part: alone };
        }
        let usual = alone.iter().map(|catch| catch * (catch / total)).sum::<f32>();
        let mut left_out = vec![1.0; vacant.len()];
        for _ in 0..rounds {
            let gaps: Vec<f32> = left_out.iter().zip(vacant).map(|(out, vacant)| out * vacant).collect();
            for (out, slipping) in left_out.iter_mut().zip(slipping_through(&gaps)) {
                let worth = slipping / usual / (*out * PRICE);
                // Half a step, or neighbours would join and leave together for ever.
                *out = 0.5 * (*out + 1.0 / (1.0 + worth * worth * worth * worth));
            }
        }
        Self {
            catch: alone.iter().map(|catch| catch / usual).collect(),
            part: left_out.iter().zip(vacant).map(|(out, vacant)| (1.0 - out) * vacant).collect(),
        }
    }
}
