//! What Nemesis has learnt of one player under one rule set.

use super::habits::Habits;
use super::history::MovingAverages;
use super::{Dossier, HabitSummary, hiding};
use crate::engine::{Cell, CellSet, Chart, Rules, SeededRng, Size};

/// A finished game, from Nemesis's seat. A fleet is each ship's cells, in the rules' order.
#[derive(Clone, Copy)]
pub(crate) struct PastGame<'a> {
    /// Nemesis's shots at the player's fleet.
    pub chart: &'a Chart,
    /// The player's fleet. It is empty if it was never revealed.
    pub their_fleet: &'a [CellSet],
    /// Nemesis's fleet. It is empty if Nemesis had none, or it is not known.
    pub own_fleet: &'a [CellSet],
    /// The player's shots, in order.
    pub their_shots: &'a [Cell],
}

/// What Nemesis has learnt. The default knows nothing. Its size does not grow with the games learnt.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Memory(Option<Habits>);

impl Memory {
    /// How many of the latest games are worth recalling. They teach nearly as much as all of them.
    pub(crate) const GAMES_THAT_MATTER: usize = 48;

    /// Learns from a game. Games must come oldest first, and one with another board or fleet starts the memory afresh.
    pub(crate) fn learn(&mut self, game: PastGame) {
        let rules = game.chart.rules();
        let size = game.chart.size();
        self.0.take_if(|habits| !habits.apply_to(rules, size));
        self.0.get_or_insert_with(|| Habits::new(rules, size)).learn(game);
    }

    /// How many games it has learnt from.
    pub(crate) fn games(&self) -> usize {
        self.0.as_ref().map_or(0, |habits| habits.games)
    }

    /// The dossier for the next game.
    pub(crate) fn dossier(&self) -> Dossier {
        match &self.0 {
            Some(habits) if !habits.fleets.is_empty() => habits.dossier(),
            _ => Dossier::default(),
        }
    }

    /// What it knew that bore on `fleet`, the player's in the next game. `None` if it knew nothing.
    pub(crate) fn habit_summary(&self, fleet: CellSet) -> Option<HabitSummary> {
        let habits = self.0.as_ref().filter(|habits| !habits.fleets.is_empty())?;
        Some(HabitSummary::of(habits, fleet))
    }

    /// A fleet for the next game, or `None` if the board is so crowded that it is best scattered.
    pub(crate) fn hide(&self, rules: &Rules, size: Size, rng: &mut SeededRng) -> Option<Vec<CellSet>> {
        match &self.0 {
            Some(habits) if habits.apply_to(rules, size) => hiding::hide(habits, rng),
            _ => hiding::hide(&Habits::new(rules, size), rng),
        }
    }

    /// From 0 to 1, how often the player has had a ship on `cell`.
    pub(crate) fn hides_at(&self, cell: Cell) -> f64 {
        self.mean_at(cell, |habits| &habits.theirs.ships)
    }

    /// From 0 to 1, how early the player fires at `cell`: 1 is always first.
    pub(crate) fn fires_early_at(&self, cell: Cell) -> f64 {
        self.mean_at(cell, |habits| &habits.theirs.early_shots)
    }

    /// The mean at `cell` of one of the maps, over all games. It is 0 if nothing is known.
    fn mean_at(&self, cell: Cell, averages: impl Fn(&Habits) -> &MovingAverages) -> f64 {
        match &self.0 {
            Some(habits) if habits.size.contains(cell) => averages(habits).overall()[habits.size.index(cell)],
            _ => 0.0,
        }
    }
}
