//! The computer's shooters. Each is handed a [`Chart`], which cannot express an unhit ship, so none can peek.
//!
//! A shooter keeps nothing between shots and counts its budgets in work, so a chart and a seed give the same
//! volley on every machine, whoever chose the shots before it.

mod admiral;
mod cadet;
mod captain;
mod hideouts;
pub(crate) mod nemesis;
#[cfg(test)]
mod tests;

use crate::engine::{Cell, Chance, Chart, Skill};

/// The next volley: `shots` different targets, or all that are left if there are fewer.
pub(crate) fn choose(skill: Skill, chart: &Chart, shots: usize, chance: &mut Chance) -> Vec<Cell> {
    match skill {
        Skill::Cadet => cadet::choose(chart, shots, chance),
        Skill::Captain => captain::choose(chart, shots, chance),
        Skill::Admiral => admiral::choose(chart, shots, chance),
    }
}
