//! What in Nemesis's memory bore on a game, to be told once that game is over.

use super::habits::Habits;
use super::style::Style;
use crate::engine::CellSet;

/// The most telling thing that Nemesis knew of a fleet before it fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HabitSummary {
    /// It expected a fleet on these very cells, having seen one there. The last game is 1.
    SameFleet { games_ago: usize },
    /// It expected the last fleet, flipped or turned like this.
    TurnedFleet,
    /// It expected the last fleet, which lay on most of this one's cells.
    SimilarFleet { shared_cells: usize },
    /// It had only the habits of this many games to go by.
    Habits { games: usize },
}

impl HabitSummary {
    /// `fleet` is the player's, in the game that came after those of `habits`.
    pub(super) fn of(habits: &Habits, fleet: CellSet) -> Self {
        // A fleet that is remembered, but too little trusted for the dossier, plays no part.
        let hunches = habits.dossier().hunches;
        let was_expected = |cells: CellSet| {
            let style = Style::keeping_to(cells, habits.size);
            hunches.iter().any(|hunch| hunch.style == style)
        };
        if was_expected(fleet) {
            let age = habits.fleets.iter().position(|&known| known == fleet);
            return age.map_or(Self::TurnedFleet, |age| Self::SameFleet { games_ago: age + 1 });
        }
        let last_fleet = habits.fleets.front().filter(|&&last| was_expected(last));
        match last_fleet.map(|&last| (last & fleet).len()) {
            Some(shared_cells) if 2 * shared_cells > fleet.len() => Self::SimilarFleet { shared_cells },
            _ => Self::Habits { games: habits.games },
        }
    }
}
