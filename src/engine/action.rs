//! A game's inputs and outputs: sides, phases, actions, events, and the moves and rounds that it records.

use std::ops::{Index, IndexMut};

use super::{Answer, Cell, CellSet, Heading, Order, Shot};

/// One of the two sides of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The hunter in a hunt, the fleet's owner in a defence, and the first to place in a duel.
    Player,
    /// The other side: the computer, or a second person.
    Opponent,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Player, Self::Opponent];

    /// The side that this one plays against.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Player => Self::Opponent,
            Self::Opponent => Self::Player,
        }
    }

    pub(crate) fn index(self) -> usize {
        self as usize
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    pub(crate) fn from_fn(value: impl FnMut(Side) -> T) -> Self {
        Self(Side::BOTH.map(value))
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side.index()]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side.index()]
    }
}

/// What the game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// This side places its ships, and then says [`Action::Ready`].
    Placing(Side),
    /// This side fires.
    Firing(Side),
    /// The missiles ran out, and the rules offer another round on the same board.
    BetweenRounds,
    /// The game has ended, with this winner of its last round or in a draw.
    Over(Option<Side>),
}

/// Something done by the side whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Lays the next ship from a cell, where the rules let the player pick the direction.
    Place(Cell, Heading),
    /// Lays the next ship from a cell, in a direction picked at random among those that fit.
    PlaceFrom(Cell),
    /// Lays all the remaining ships at random.
    Scatter,
    /// Takes back the last ship placed, or the last scatter.
    Undo,
    /// Accepts a complete fleet.
    Ready,
    /// Fires at as many cells as [`Game::shots_due`](super::Game::shots_due) says.
    Fire(Vec<Cell>),
    /// Fires a weapon, in place of a single shot.
    Launch(Order),
    /// Has the referee pick an unhit ship cell, when a certain hit is due.
    CertainHit,
    /// Starts another round, with the marks and moves kept.
    PlayOn,
    /// Starts another round on the same ships, with the marks and moves wiped.
    StartOver,
    /// Ends the game after a round.
    Leave,
    /// This side gives up the battle, whoever's turn it is.
    Resign(Side),
}

/// Something that an action caused. No event tells where an unhit ship is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// This side fired a shot.
    Fired(Side, Shot),
    /// A round ended, with this winner or in a draw.
    RoundOver(Option<Side>),
    /// The game now waits for this.
    Entered(Phase),
}

/// An action with every random choice already made. A game is stored as its moves, and rebuilt from them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Lays the next ships on these cells, in the fleet's order.
    Place(Vec<CellSet>),
    Ready,
    /// Marks the opponent's fleet as sealed: placed on another machine, and unknown here. This side fires first.
    Seal(Side),
    /// A volley at a known fleet, which answers it.
    Fire(Vec<Cell>),
    /// A volley at a sealed fleet, with the answers that its owner gave.
    Report(Vec<(Cell, Answer)>),
    /// A weapon fired at any fleet, with the answer to each of its shots.
    Launch(Order, Vec<Answer>),
    PlayOn,
    StartOver,
    Leave,
    Resign(Side),
    /// Ends the game with no result.
    Void,
}

/// What ended a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoundEnd {
    FleetSunk,
    OutOfMissiles,
    Resigned,
    /// A friend on another machine was caught cheating.
    Forfeit,
}

/// The result of one finished round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Round {
    pub winner: Option<Side>,
    pub ending: RoundEnd,
    /// Each side's plays on the board when the round ended.
    pub plays: BySide<usize>,
}
