//! Signals and the closing of the terminal, as events for the loop.

use std::ffi::c_int;
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{io, thread};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

use super::{Input, watchdog};
use crate::tui::inbox::LoopEvent;

/// The signals that ask the program to end.
const ENDING: [c_int; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

/// Whether the game is suspended, in which case a signal ends the process at once.
static IS_SUSPENDED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The signals that the full screen answers.
pub(in crate::tui) struct Signals(signal_hook::iterator::Signals);

impl Signals {
    /// Starts to catch them. They wait to be forwarded, so none ends the process with the terminal still raw.
    pub(in crate::tui) fn catch() -> io::Result<Self> {
        for signal in ENDING {
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&IS_SUSPENDED))?;
        }
        // Started now, because even the first frame can block.
        watchdog::start(&ENDING)?;
        signal_hook::iterator::Signals::new(ENDING.into_iter().chain([SIGCONT, SIGTSTP])).map(Self)
    }

    /// Sends an event for each signal, and when the terminal closes, from new threads.
    pub(super) fn forward(mut self, sender: Sender<LoopEvent>) {
        forward_hang_up(sender.clone());
        thread::spawn(move || {
            for signal in self.0.forever() {
                let _ = sender.send(match signal {
                    SIGCONT => LoopEvent::Continued,
                    SIGTSTP => LoopEvent::Input(Input::Suspend),
                    _ => LoopEvent::Input(Input::Interrupt),
                });
            }
        });
    }
}

/// Sends [`Input::Interrupt`] when the terminal closes. Only a session's leader is sure to get SIGHUP, and
/// crossterm's reader spins on a closed terminal instead of failing.
fn forward_hang_up(sender: Sender<LoopEvent>) {
    thread::spawn(move || {
        let terminal = io::stdin();
        let mut watched = [PollFd::new(terminal.as_fd(), PollFlags::POLLHUP)];
        // On macOS input uses the watch up, whether or not `poll` returns, so there it is renewed each second.
        let timeout = if cfg!(target_os = "macos") { PollTimeout::from(1000_u16) } else { PollTimeout::NONE };
        while let Ok(0) | Err(Errno::EINTR) = poll(&mut watched, timeout) {
            // Input that is still unread would end the next watch at once.
            thread::sleep(Duration::from_millis(100));
        }
        if watched[0].revents().is_some_and(|events| events.contains(PollFlags::POLLHUP)) {
            let _ = sender.send(LoopEvent::Input(Input::Interrupt));
        }
    });
}

/// Lets signals end the process at once during `wait`. The event loop could not answer `kill %1` then: it
/// is waiting to have the terminal back.
pub(super) fn while_suspended(wait: impl FnOnce()) {
    IS_SUSPENDED.store(true, Ordering::SeqCst);
    wait();
    IS_SUSPENDED.store(false, Ordering::SeqCst);
}
