//! The one channel that the event loop sleeps on, and the threads that feed it from outside.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use super::input::Input;
use crate::storage::FileError;

#[derive(Debug)]
pub(super) enum Message {
    Input(Input),
    /// A background task has its result.
    TaskDone,
    /// Saving began to fail, or works again.
    Saving(Option<FileError>),
    /// The process was continued after a stop.
    #[cfg(unix)]
    Continued,
}

/// Reads the terminal on a thread of its own: crossterm may never return from a closed terminal or an
/// unfinished escape sequence, and timers and signals must not depend on it.
pub(super) fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(event) = crossterm::event::read() {
            if Input::from_event(event).is_some_and(|input| sender.send(Message::Input(input)).is_err()) {
                return;
            }
        }
        let _ = sender.send(Message::Input(Input::Interrupt));
    });
}

#[cfg(unix)]
pub(super) struct Signals(signal_hook::iterator::Signals);

#[cfg(unix)]
impl Signals {
    /// From here on signals wait to be forwarded, and none ends the process with the terminal still raw.
    pub(super) fn catch() -> io::Result<Self> {
        use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
        signal_hook::iterator::Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP]).map(Self)
    }

    pub(super) fn forward(mut self, sender: Sender<Message>) {
        use signal_hook::consts::{SIGCONT, SIGTSTP};
        let on_hang_up = sender.clone();
        thread::spawn(move || wait_for_hang_up().then(|| on_hang_up.send(Message::Input(Input::Interrupt))));
        thread::spawn(move || {
            self.0.forever().try_for_each(|signal| {
                sender.send(match signal {
                    SIGCONT => Message::Continued,
                    SIGTSTP => Message::Input(Input::Suspend),
                    _ => Message::Input(Input::Interrupt),
                })
            })
        });
    }
}

/// A closed terminal sends SIGHUP only to its session's leader, and not every leader passes it on.
/// False where the system cannot watch a terminal this way.
#[cfg(unix)]
fn wait_for_hang_up() -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    let terminal = io::stdin();
    let mut watched = [PollFd::new(&terminal, PollFlags::empty())];
    while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
    watched[0].revents().contains(PollFlags::HUP)
}

#[cfg(not(unix))]
pub(super) struct Signals;

#[cfg(not(unix))]
impl Signals {
    pub(super) fn catch() -> io::Result<Self> {
        Ok(Self)
    }

    pub(super) fn forward(self, _: Sender<Message>) {}
}
