//! The engine's error type.

use super::{Cell, Size};
use crate::text::counted;

/// Why an action or an answer was not accepted. Nothing changed, and the message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The text, given here in quotes, lacks a row or a column.
    #[error("{0} is not a cell: give a letter and a number, like B3")]
    NotACell(String),
    /// A board of this size has no such row.
    #[error("Row must be a letter from A to {}", .0.last_row_letter())]
    BadRow(Size),
    /// The row is a letter of an alphabet that looks like the Latin one in places, but has another order.
    #[error("The letter {letter} is {alphabet}, so its row is unclear: use a Latin A to {}", .size.last_row_letter())]
    NotLatin {
        /// The letter that was typed.
        letter: char,
        /// The name of its alphabet.
        alphabet: &'static str,
        /// The size of the board.
        size: Size,
    },
    /// A board of this size has no such column.
    #[error("Column must be a number from 1 to {}", .0.columns())]
    BadColumn(Size),
    /// The rules allow only the sizes that are listed here.
    #[error("That entry is incorrect: the board must be {0}")]
    BadSize(String),
    /// The text is no board size, for the reason given.
    #[error("{0}")]
    NotASize(String),
    /// The rules have only the levels that are listed here.
    #[error("The level must be {0}")]
    BadLevel(String),
    /// A level was asked of rules that have none.
    #[error("These rules have no levels")]
    NoLevels,
    /// The cell has been fired at.
    #[error("{0} was already played")]
    AlreadyPlayed(Cell),
    /// The cell touches a sunk ship, and ships may not touch.
    #[error("{0} is known water: it touches a sunk ship")]
    KnownWater(Cell),
    /// The cell is land.
    #[error("{0} is land")]
    Land(Cell),
    /// The named weapon cannot be fired so, for the reason that follows its name.
    #[error("The {0} {1}")]
    CannotLaunch(String, String),
    /// A salvo names the cell twice.
    #[error("{0} is in this salvo twice")]
    RepeatedTarget(Cell),
    /// The turn takes exactly this many shots.
    #[error("This turn takes {}", counted(*.0, "shot"))]
    WrongShotCount(usize),
    /// The referee picks this shot: use [`Action::CertainHit`](super::Action::CertainHit).
    #[error("This shot is a guaranteed hit, which the referee picks")]
    CertainHitDue,
    /// The named ship cannot lie there, for the reason that follows its name.
    #[error("The {0} {1}")]
    DoesNotFit(String, String),
    /// No ship has been placed.
    #[error("There is no ship to take back")]
    NothingToUndo,
    /// No fleet could have given this answer, for the reason given.
    #[error("{0}")]
    ImpossibleAnswer(String),
    /// The rules or the phase of the game do not allow the action, for the reason given.
    #[error("{0}")]
    NotNow(&'static str),
}
