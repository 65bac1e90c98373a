//! Ends the program after a signal if the terminal has stopped reading, as it does behind a dropped ssh link.
//!
//! A write to such a terminal blocks for ever, so the event loop cannot answer. Every move is already saved.

use std::ffi::c_int;
use std::os::fd::AsFd;
use std::time::Duration;
use std::{io, thread};

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use signal_hook::iterator::Signals;

/// The time between two checks of the terminal.
const CHECK_INTERVAL: Duration = Duration::from_millis(100);
/// How many checks in a row must find the terminal full.
const FULL_CHECKS: u32 = 20;
/// What a shell adds to a signal's number to make an exit status.
const SIGNALLED: c_int = 128;

/// Starts a thread that sleeps until one of `signals` comes, and then watches the terminal.
pub(super) fn start(signals: &[c_int]) -> io::Result<()> {
    let mut signals = Signals::new(signals)?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            wait_until_stalled();
            // The other modes are undone by writing, which would block.
            let _ = crossterm::terminal::disable_raw_mode();
            // `process::exit` would flush standard output.
            signal_hook::low_level::exit(SIGNALLED + signal);
        }
    });
    Ok(())
}

/// Returns only if the terminal stays full. While it reads, the orderly exit may take as long as the disk needs.
fn wait_until_stalled() {
    let mut full_checks = 0;
    while full_checks < FULL_CHECKS {
        thread::sleep(CHECK_INTERVAL);
        full_checks = if is_terminal_full() { full_checks + 1 } else { 0 };
    }
}

fn is_terminal_full() -> bool {
    let terminal = io::stdout();
    poll(&mut [PollFd::new(terminal.as_fd(), PollFlags::POLLOUT)], PollTimeout::ZERO) == Ok(0)
}
