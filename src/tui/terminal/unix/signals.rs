//! Signals, as messages.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, LazyLock};
use std::{io, thread};

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

use crate::tui::inbox::Message;
use crate::tui::terminal::Input;

const ENDING: [c_int; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

static IS_SUSPENDED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(in crate::tui) struct Signals(signal_hook::iterator::Signals);

impl Signals {
    /// From here on signals wait to be forwarded, and none ends the process with the terminal still raw.
    pub(in crate::tui) fn catch() -> io::Result<Self> {
        for signal in ENDING {
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&IS_SUSPENDED))?;
        }
        signal_hook::iterator::Signals::new(ENDING.into_iter().chain([SIGCONT, SIGTSTP, SIGWINCH])).map(Self)
    }

    pub(in crate::tui::terminal) fn forward(mut self, sender: Sender<Message>) {
        thread::spawn(move || {
            for signal in self.0.forever() {
                let _ = sender.send(match signal {
                    SIGCONT => Message::Continued,
                    SIGTSTP => Message::Input(Input::Suspend),
                    SIGWINCH => Message::Input(Input::Repaint),
                    _ => Message::Input(Input::Interrupt),
                });
            }
        });
    }
}

/// Lets signals end the process at once during `wait`. The event loop could not answer `kill %1` then: it
/// is waiting to have the terminal back.
pub(in crate::tui::terminal) fn while_suspended(wait: impl FnOnce()) {
    IS_SUSPENDED.store(true, Ordering::SeqCst);
    wait();
    IS_SUSPENDED.store(false, Ordering::SeqCst);
}
