//! The computer's shooters. Each is handed a [`Chart`], which cannot express an unhit ship, so none can peek.

mod cadet;

use crate::engine::{Cell, Chance, Chart, Skill};

/// The next volley: `shots` different targets, or all that are left if there are fewer.
pub(crate) fn choose(skill: Skill, chart: &Chart, shots: usize, chance: &mut Chance) -> Vec<Cell> {
    match skill {
        Skill::Cadet | Skill::Captain | Skill::Admiral => cadet::choose(chart, shots, chance),
    }
}
