//! The computer's shooters. Each is handed a [`Chart`], which cannot express an unhit ship, so none can peek.
//!
//! A shooter keeps nothing between shots and counts its budgets in work, so a chart and a seed give the same
//! volley on every machine, whoever chose the shots before it.

mod admiral;
mod cadet;
mod captain;
pub(crate) mod nemesis;
mod placements;
mod presumption;
mod search_pattern;
#[cfg(test)]
mod tests;
mod weapons;

use self::nemesis::Dossier;
use crate::engine::{Cell, Chart, Loadout, Order, SeededRng, Side, Skill, Stream};
use crate::odds::Odds;

/// Where the move numbers for choosing weapons start, so that a weapon and a shot never share random numbers.
const FIRST_ORDER_NUMBER: u64 = 1 << 63;

/// The computer as one side's shooter in one game. It holds all that its volleys depend on, beside the
/// answers.
#[derive(Debug)]
pub(crate) struct Shooter {
    skill: Skill,
    side: Side,
    seed: u64,
    dossier: Dossier,
}

impl Shooter {
    /// A shooter that knows nothing of the opponent.
    pub(crate) fn new(skill: Skill, side: Side, seed: u64) -> Self {
        Self { skill, side, seed, dossier: Dossier::default() }
    }

    /// The same shooter, with a dossier on the opponent. Only Nemesis reads it.
    pub(crate) fn with_dossier(self, dossier: Dossier) -> Self {
        Self { dossier, ..self }
    }

    /// The next volley: `shots` different targets, or all that are left if there are fewer. `shot_number` differs
    /// for each volley of a game.
    pub(crate) fn choose(&self, chart: &Chart, shots: usize, shot_number: u64) -> Vec<Cell> {
        let rng = &mut SeededRng::new(self.seed, Stream::Shooter(self.side), shot_number);
        match self.skill {
            Skill::Cadet => cadet::choose(chart, shots, rng),
            Skill::Captain => captain::choose(chart, shots, rng),
            Skill::Admiral => admiral::choose(chart, shots, rng),
            Skill::Nemesis => nemesis::choose(&self.dossier, self.noise_seed(), chart, shots, rng),
        }
    }

    /// The weapon to fire on this turn, or `None` to fire the shot that [`Self::choose`] picks.
    pub(crate) fn choose_order(&self, chart: &Chart, loadout: &Loadout, shot_number: u64) -> Option<Order> {
        if loadout.weapons.iter().all(|&kind| chart.rules().weapon(kind).cost > loadout.charges) {
            return None;
        }
        let rng =
            &mut SeededRng::new(self.seed, Stream::Shooter(self.side), FIRST_ORDER_NUMBER + shot_number);
        if self.skill == Skill::Cadet {
            return weapons::at_random(chart, loadout, rng);
        }
        match self.odds(chart) {
            Some(odds) => weapons::by_odds(chart, loadout, &odds, rng),
            None => weapons::by_room(chart, loadout, rng),
        }
    }

    /// The odds that this level aims weapons by, for each cell in reading order. `None` if it has none.
    fn odds(&self, chart: &Chart) -> Option<Vec<f64>> {
        let uniform =
            || Odds::of(chart).ok().map(|odds| chart.size().cells().map(|cell| odds.at(cell)).collect());
        match self.skill {
            Skill::Cadet | Skill::Captain => None,
            Skill::Admiral => uniform(),
            Skill::Nemesis => nemesis::odds(&self.dossier, self.noise_seed(), chart).or_else(uniform),
        }
    }

    /// The seed of the noise in Nemesis's prior. It is not the game's own seed, from which a random fleet
    /// follows.
    fn noise_seed(&self) -> u64 {
        SeededRng::new(self.seed, Stream::Shooter(self.side), u64::MAX).bits()
    }
}
