//! The events on the one channel that the event loop sleeps on.

use super::input::Input;

/// Something that wakes the event loop.
#[derive(Debug)]
pub(super) enum LoopEvent {
    Input(Input),
    /// A background task has its result, or a game or a lobby has news.
    TaskDone,

    /// The process was continued after a stop.
    #[cfg(unix)]
    Continued,
}
