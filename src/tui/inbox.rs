//! The one channel that the event loop sleeps on.

use super::terminal::Input;
use crate::storage::FileError;

#[derive(Debug)]
pub(super) enum Message {
    Input(Input),
    /// A background task has its result, or there is news from the network.
    TaskDone,
    /// Saving began to fail, or works again.
    Saving(Option<FileError>),
    /// The process was continued after a stop.
    #[cfg(unix)]
    Continued,
}
