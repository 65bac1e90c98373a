//! The chance that a shooter who fires at random finishes a fleet before the missiles run out.

/// The chance that random fire hits all `unhit` ship cells among `targets` cells. `coming` has an item for
/// each missile: whether it is a certain hit.
pub(crate) fn chance_to_sink(unhit: usize, targets: usize, coming: impl Iterator<Item = bool>) -> f64 {
    // `chances[n]` is the chance that n ship cells are still unhit.
    let mut chances = vec![0.0; unhit + 1];
    chances[unhit] = 1.0;
    for (certain, targets_left) in coming.zip((1..=targets).rev()) {
        for left in 1..=unhit.min(targets_left) {
            let hit_rate = if certain { 1.0 } else { left as f64 / targets_left as f64 };
            let hit = chances[left] * hit_rate;
            chances[left] -= hit;
            chances[left - 1] += hit;
        }
    }
    chances[0]
}
