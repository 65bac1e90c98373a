//! What Nemesis has learnt of the player, to play by and to show.

use crate::computer::nemesis::Memory;
use crate::engine::{Cell, Rules, Side, Size};
use crate::session::Session;
use crate::session::nemesis::{Shooting, learn, teaches};
use crate::text::counted;

pub(crate) const NOTHING_LEARNT: &str =
    "Nemesis knows nothing of you. It learns from each duel that you finish against the computer.";

/// Nemesis's memory of the player, for one rule set on one size of board.
#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub rules: Rules,
    pub size: Size,
    pub memory: Memory,
}

/// One of a profile's two heat maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Habit {
    Hiding,
    FiringEarly,
}

impl Habit {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Hiding => "Where you hide",
            Self::FiringEarly => "Where you fire early",
        }
    }
}

impl Profile {
    /// Builds the profile from those of `games` that Nemesis learns from, and that have these rules and this
    /// size. `games` must be oldest first.
    pub(crate) fn learn(rules: &Rules, size: Size, games: &[Session]) -> Self {
        let mut memory = Memory::default();
        for session in games {
            let game = session.game();
            if teaches(session) && game.size() == size && game.rules().plays_like(rules) {
                let shooting = if session.is_assisted() { Shooting::Assisted } else { Shooting::Unaided };
                learn(&mut memory, game, Side::Opponent, shooting);
            }
        }
        Self { rules: rules.clone(), size, memory }
    }

    /// A heading such as `Classic, 10x10: your last 12 games`.
    pub(crate) fn heading(&self) -> String {
        let games = match self.memory.games() {
            1 => "game".into(),
            games => counted(games, "game"),
        };
        format!("{}, {}: your last {games}", self.rules.title(), self.size)
    }

    /// The habits that have a heat map. Nothing is learnt of the player's shots in a defence or an assisted game.
    pub(crate) fn habits(&self) -> Vec<Habit> {
        if self.size.cells().any(|cell| self.heat(Habit::FiringEarly, cell) > 0.0) {
            vec![Habit::Hiding, Habit::FiringEarly]
        } else {
            vec![Habit::Hiding]
        }
    }

    /// The heat map's value at `cell`, from 0 to 1: how often a ship has lain there, or how early it is fired at.
    /// Every game counts the same.
    pub(crate) fn heat(&self, habit: Habit, cell: Cell) -> f64 {
        match habit {
            Habit::Hiding => self.memory.hides_at(cell),
            Habit::FiringEarly => self.memory.fires_early_at(cell),
        }
    }
}
