//! What the player can ask for, by key or by mouse.

use crate::analysis::Reply;
use crate::engine::{Cell, Order, ShipKind, WeaponKind};
use crate::session::Aid;
use crate::tui::terminal::Direction;

/// What a key or a click stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Command {
    Move(Direction),
    Page(Direction),
    ToStart,
    ToEnd,
    Accept,
    Yes,
    Back,
    Help,
    Pause,
    Settings,
    /// Leaves for the main menu, but asks first if something would be lost.
    MainMenu,
    /// Quits, but asks first if something would be lost.
    Quit,
    AskToQuit,

    StartTyping,
    Type(char),
    /// Erases the character before the caret.
    Erase,
    /// Erases the character under the caret.
    Delete,
    NextField,
    /// Asks for the seed of the game that is being chosen.
    Seed,
    /// The mouse is over this row of a list.
    Select(usize),
    /// This row of a list was picked, by a click or by its own key.
    Choose(usize),
    /// The mouse is over this cell.
    Point(Cell),
    ClickCell(Cell),
    /// A mouse button was let go over this cell.
    ReleaseCell(Cell),
    RightClickCell(Cell),

    /// Asks for a row and then a column, as the first choice of a turn menu does.
    FireShot,
    /// Fires at what has been chosen.
    Fire,
    FireAndStopAsking,
    /// Takes the next weapon that is ready, or goes back to the single shot.
    NextWeapon,
    TakeWeapon(WeaponKind),
    /// Fires the weapon that a question has named.
    Launch(Order),
    Aid(Aid),
    Resign,
    Restart,
    StartOver,
    Leave,
    NextLevel,
    /// Leaves a finished mission for the sea chart.
    Campaign,
    /// The answer to a shot at a real table.
    Reply(Reply),
    Chat,
    NewAddress,
    /// Stops waiting for a friend on another machine, for good.
    Abandon,

    Rotate,
    Scatter,
    Undo,
    NextShip,
    TakeShip(ShipKind),
    LastFleet,

    TogglePlay,
    Step,
    StepBack,
    Faster,
    Slower,

    Review,
    Replay,
    Copy,
    Discard,
    OtherSide,
    NextCostly,
    TryAgain,
    NextRules,
    Forget,
}
