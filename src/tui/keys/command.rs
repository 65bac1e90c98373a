//! What the player can ask for, by key or by mouse.

use crate::analysis::Reply;
use crate::engine::{Cell, ShipKind};
use crate::session::Aid;
use crate::tui::terminal::Direction;

/// One that ends in `Now` follows a question that has been answered with yes.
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
    MainMenuNow,
    /// Quits, but asks first if something would be lost.
    Quit,
    AskToQuit,
    QuitNow,

    StartTyping,
    Type(char),
    Erase,
    /// The mouse is over this row of a list.
    Select(usize),
    Choose(usize),
    /// The mouse is over this cell.
    Point(Cell),
    ClickCell(Cell),
    /// A mouse button was let go over this cell.
    ReleaseCell(Cell),
    RightClickCell(Cell),

    /// The first choice of a turn menu.
    FireShot,
    FireNow,
    FireAndStopAsking,
    Aid(Aid),
    AidNow(Aid),
    Resign,
    ResignNow,
    Restart,
    RestartNow,
    StartOver,
    Leave,
    NextLevel,
    /// The answer to a shot at a real table.
    Reply(Reply),
    Chat,
    NewAddress,

    Rotate,
    Scatter,
    Undo,
    NextShip,
    TakeShip(ShipKind),
    LastFleet,

    Hold,
    Step,
    StepBack,
    Faster,
    Slower,

    Review,
    Replay,
    Copy,
    Discard,
    DiscardNow,
    OtherSide,
    NextCostly,
    TryAgain,
    NextRules,
    Forget,
    ForgetNow,
}
