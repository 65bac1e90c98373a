//! The thread that reads the terminal, through crossterm.

use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{io, thread};

use crossterm::event;

use super::{Input, bursts, events};
use crate::tui::inbox::Message;

/// The longest pause between the pieces in which a paste reaches a Windows console.
const PASTE_GAP: Duration = Duration::from_millis(20);

/// Sets crossterm's reader up, so that it notices a resize even before the thread has started.
pub(super) fn prepare() -> io::Result<()> {
    event::poll(Duration::ZERO).map(drop)
}

/// Sends each input to `inbox`, from a new thread. If the terminal fails, it sends [`Input::Interrupt`].
pub(super) fn forward(inbox: Sender<Message>) {
    thread::spawn(move || {
        // Keys that were typed while the program started arrive together, but are not a paste.
        let mut next = read_waiting();
        while let Ok(inputs) = next {
            for input in inputs {
                let _ = inbox.send(Message::Input(input));
            }
            next = if cfg!(windows) { read_burst().map(bursts::find_pastes) } else { read() };
        }
        let _ = inbox.send(Message::Input(Input::Interrupt));
    });
}

/// Sleeps until there is an event, and gives what it means.
fn read() -> io::Result<Vec<Input>> {
    event::read().map(events::to_inputs)
}

/// Takes the input that is already waiting.
fn read_waiting() -> io::Result<Vec<Input>> {
    let mut inputs = Vec::new();
    while event::poll(Duration::ZERO)? {
        inputs.extend(read()?);
    }
    Ok(inputs)
}

/// Sleeps until there is input, and takes all that comes with it. A lone key is not held back.
fn read_burst() -> io::Result<Vec<Input>> {
    let mut burst = read()?;
    burst.extend(read_waiting()?);
    while bursts::may_go_on(&burst) && event::poll(PASTE_GAP)? {
        burst.extend(read_waiting()?);
    }
    Ok(burst)
}
