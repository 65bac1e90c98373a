//! Shares the open hits out among the ships, so that each hit is on exactly one.

/// A set of open hits, one bit each.
pub(super) type HitSet = usize;

/// The ways that one ship could lie: the hits that it would cover, and the weight of its doing so.
pub(super) type WeightedHitSets = Vec<(HitSet, f64)>;

/// The summed weights of the ways to put each open hit on exactly one ship.
pub(super) struct HitAssignment {
    /// The weight of all the ways to cover every hit.
    pub total: f64,
    /// For each way that each ship could lie, the weight of the ways for the other ships to cover the rest.
    pub support: Vec<Vec<f64>>,
}

impl HitAssignment {
    pub(super) fn new(ships: &[WeightedHitSets], hit_count: usize) -> Self {
        let subsets = 1 << hit_count;
        // `before[n][hits]` is the weight of the ways for the first n ships to cover just those hits.
        let mut before = vec![vec![0.0; subsets]; ships.len() + 1];
        before[0][0] = 1.0;
        for (ship, hit_sets) in ships.iter().enumerate() {
            for covered in 0..subsets {
                let so_far = before[ship][covered];
                if so_far > 0.0 {
                    for (hits, weight) in hit_sets.iter().filter(|(hits, _)| hits & covered == 0) {
                        before[ship + 1][covered | hits] += so_far * weight;
                    }
                }
            }
        }
        // `after[hits]` is the weight of the ways for the later ships to cover all but those hits.
        let mut after = vec![0.0; subsets];
        after[subsets - 1] = 1.0;
        let mut support: Vec<Vec<f64>> = ships.iter().map(|hit_sets| vec![0.0; hit_sets.len()]).collect();
        for (ship, hit_sets) in ships.iter().enumerate().rev() {
            let mut from_here = vec![0.0; subsets];
            for covered in (0..subsets).filter(|&covered| before[ship][covered] > 0.0) {
                for (&(hits, weight), support) in hit_sets.iter().zip(&mut support[ship]) {
                    if hits & covered == 0 {
                        *support += before[ship][covered] * after[covered | hits];
                        from_here[covered] += weight * after[covered | hits];
                    }
                }
            }
            after = from_here;
        }
        Self { total: after[0], support }
    }
}
