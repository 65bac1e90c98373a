//! The calls to the console, through crossterm.

use std::io::{self, Write};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::queue;

use super::{bursts, events};
use crate::tui::inbox::Message;
use crate::tui::terminal::Input;

/// A long paste reaches the console in pieces.
const PASTE_GAP: Duration = Duration::from_millis(20);

/// Windows has none: Ctrl-C and a new size come as input.
pub(in crate::tui) struct Signals;

impl Signals {
    pub(in crate::tui) fn catch() -> io::Result<Self> {
        Ok(Self)
    }

    pub(in crate::tui::terminal) fn forward(self, _: Sender<Message>) {}
}

pub(in crate::tui::terminal) fn set_mouse_capture(output: &mut impl Write, on: bool) -> io::Result<()> {
    if on { queue!(output, EnableMouseCapture) } else { queue!(output, DisableMouseCapture) }
}

/// The console does not mark pastes, so [`bursts`] finds them.
pub(in crate::tui::terminal) fn set_bracketed_paste(_: &mut impl Write, _: bool) -> io::Result<()> {
    Ok(())
}

pub(in crate::tui::terminal) fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        // Keys typed while the program started come together too, and are no paste.
        let mut next = read_waiting();
        while let Ok(inputs) = next {
            for input in inputs {
                let _ = sender.send(Message::Input(input));
            }
            next = read_burst().map(bursts::find_pastes);
        }
        let _ = sender.send(Message::Input(Input::Interrupt));
    });
}

fn read_waiting() -> io::Result<Vec<Input>> {
    let mut inputs = Vec::new();
    while event::poll(Duration::ZERO)? {
        inputs.extend(events::to_input(event::read()?));
    }
    Ok(inputs)
}

/// Sleeps until there is input, and takes all that comes with it. A lone key is not held back.
fn read_burst() -> io::Result<Vec<Input>> {
    let mut burst = Vec::from_iter(events::to_input(event::read()?));
    burst.extend(read_waiting()?);
    while bursts::may_go_on(&burst) && event::poll(PASTE_GAP)? {
        burst.extend(read_waiting()?);
    }
    Ok(burst)
}
