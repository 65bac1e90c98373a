//! Input from a Unix terminal: bytes, and signals.

mod decoder;
mod sequences;
mod signals;

use std::io::{self, Write};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use self::decoder::InputDecoder;
pub(in crate::tui) use self::signals::Signals;
pub(super) use self::signals::while_suspended;
use super::Input;
use crate::tui::inbox::Message;

/// Asks for buttons, drags and all movement, each in the form that has no limit on columns.
pub(super) fn set_mouse_capture(output: &mut impl Write, on: bool) -> io::Result<()> {
    for mode in [1000, 1002, 1003, 1006] {
        set_mode(output, mode, on)?;
    }
    Ok(())
}

pub(super) fn set_bracketed_paste(output: &mut impl Write, on: bool) -> io::Result<()> {
    set_mode(output, 2004, on)
}

fn set_mode(output: &mut impl Write, mode: u16, on: bool) -> io::Result<()> {
    write!(output, "\x1b[?{mode}{}", if on { 'h' } else { 'l' })
}

/// Reads on a thread of its own. The end of input ends the program: a closed terminal sends SIGHUP only to
/// its session's leader, and not every leader passes it on.
pub(super) fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        let mut decoder = InputDecoder::default();
        while let Some(inputs) = read_inputs(&mut decoder) {
            for input in inputs {
                let _ = sender.send(Message::Input(input));
            }
        }
        let _ = sender.send(Message::Input(Input::Interrupt));
    });
}

/// `None` once the terminal is gone.
fn read_inputs(decoder: &mut InputDecoder) -> Option<Vec<Input>> {
    let mut bytes = [0; 4096];
    let count = match is_readable_within(decoder.patience()) {
        Ok(false) => return Some(decoder.time_out()),
        Ok(true) => rustix::io::read(io::stdin(), &mut bytes),
        Err(error) => Err(error),
    };
    match count {
        Ok(count @ 1..) => Some(decoder.feed(&bytes[..count])),
        Err(Errno::INTR | Errno::AGAIN) => Some(Vec::new()),
        Ok(0) | Err(_) => None,
    }
}

fn is_readable_within(limit: Option<Duration>) -> Result<bool, Errno> {
    let limit = limit.and_then(|limit| Timespec::try_from(limit).ok());
    let terminal = io::stdin();
    Ok(poll(&mut [PollFd::new(&terminal, PollFlags::IN)], limit.as_ref())? > 0)
}

#[cfg(test)]
mod tests;
