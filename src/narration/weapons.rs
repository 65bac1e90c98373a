//! Weapons: the question before one, a tip, and what a side can fire.

use crate::engine::{Order, Readiness, Rules};

/// The question that confirms an order: `Fire Air strike B2 right?`
pub(crate) fn question(rules: &Rules, order: Order) -> String {
    format!("Fire {}?", rules.order_text(order))
}

/// A tip that is a weapon, in the words that fire it.
pub(crate) fn tip(rules: &Rules, order: Order) -> String {
    format!("Tip: try {}.", rules.order_text(order))
}

/// Whether a weapon can be fired: `ready`, `needs 2 more` or `lost`.
pub(crate) fn readiness(readiness: Readiness) -> String {
    match readiness {
        Readiness::Ready => "ready".into(),
        Readiness::Short(missing) => format!("needs {missing} more"),
        Readiness::Lost => "lost".into(),
    }
}
