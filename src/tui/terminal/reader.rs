//! The thread that reads the terminal, through crossterm.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};
use std::{io, thread};

use crossterm::event;

use super::repair::Repair;
use super::{Input, bursts};
use crate::tui::inbox::LoopEvent;

/// The longest pause between the pieces in which a paste reaches a Windows console.
const PASTE_GAP: Duration = Duration::from_millis(20);
/// The timeout for finding an event that crossterm already has. With a timeout of zero, it does not look on Unix.
const SHORTEST_POLL: Duration = Duration::from_micros(20);

/// Sets crossterm's reader up, so that it notices a resize even before the thread has started.
pub(super) fn prepare() -> io::Result<()> {
    event::poll(Duration::ZERO).map(drop)
}

/// Sends each input to `inbox`, from a new thread. If the terminal fails, it sends [`Input::Interrupt`].
pub(super) fn forward(inbox: Sender<LoopEvent>) {
    thread::spawn(move || {
        let mut repair = Repair::default();
        // Keys that were typed while the program started arrive together, but are not a paste.
        let mut next = read_waiting(&mut repair);
        while let Ok(inputs) = next {
            for input in inputs {
                let _ = inbox.send(LoopEvent::Input(input));
            }
            next = if cfg!(windows) {
                read_burst(&mut repair).map(bursts::find_pastes)
            } else {
                read(&mut repair)
            };
        }
        let _ = inbox.send(LoopEvent::Input(Input::Interrupt));
    });
}

/// Sleeps until there is an event or `repair` has waited long enough, and returns the inputs that result.
fn read(repair: &mut Repair) -> io::Result<Vec<Input>> {
    // Asked twice, because a thread that loses the processor can use up its time before it looks.
    if event::poll(SHORTEST_POLL)? || event::poll(SHORTEST_POLL)? {
        return Ok(repair.step(Duration::ZERO, Some(event::read()?)));
    }
    let start = Instant::now();
    let event = match repair.timeout() {
        Some(timeout) if !event::poll(timeout)? => None,
        _ => Some(event::read()?),
    };
    Ok(repair.step(start.elapsed(), event))
}

/// Takes the input that is already waiting.
fn read_waiting(repair: &mut Repair) -> io::Result<Vec<Input>> {
    let mut inputs = Vec::new();
    while event::poll(Duration::ZERO)? {
        inputs.extend(read(repair)?);
    }
    Ok(inputs)
}

/// Sleeps until there is input, and takes all that comes with it. A lone key is not held back.
fn read_burst(repair: &mut Repair) -> io::Result<Vec<Input>> {
    let mut burst = read(repair)?;
    burst.extend(read_waiting(repair)?);
    while bursts::may_go_on(&burst) && event::poll(PASTE_GAP)? {
        burst.extend(read_waiting(repair)?);
    }
    Ok(burst)
}
