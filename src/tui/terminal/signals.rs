//! Signals and hang-up, as messages.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use super::Input;
use crate::tui::inbox::Message;

#[cfg(unix)]
pub(in crate::tui) struct Signals(signal_hook::iterator::Signals);

#[cfg(unix)]
impl Signals {
    /// From here on signals wait to be forwarded, and none ends the process with the terminal still raw.
    pub(in crate::tui) fn catch() -> io::Result<Self> {
        use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
        signal_hook::iterator::Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP]).map(Self)
    }

    pub(in crate::tui) fn forward(mut self, sender: Sender<Message>) {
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
pub(in crate::tui) struct Signals;

#[cfg(not(unix))]
impl Signals {
    pub(in crate::tui) fn catch() -> io::Result<Self> {
        Ok(Self)
    }

    pub(in crate::tui) fn forward(self, _: Sender<Message>) {}
}
