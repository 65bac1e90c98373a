//! Waiting for a typed line and for news from the network at once.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use super::{Console, Stop};

/// A line, or why there is none.
pub(super) type InputLine = Result<String, Stop>;

enum Arrival {
    Line(InputLine),
    News,
}

pub(super) struct Inbox {
    arrivals: Receiver<Arrival>,
    sender: Sender<Arrival>,
    /// Each has the reading thread read one line.
    requests: Sender<()>,
    is_reading: bool,
    is_terminal: bool,
    /// Lines that have been read and not used, oldest first.
    lines: VecDeque<InputLine>,
}

impl Inbox {
    /// Takes standard input over from `console`.
    pub(super) fn new(console: &mut Console<'_>) -> Self {
        console.release_input();
        let ((sender, arrivals), (requests, wanted)) = (mpsc::channel(), mpsc::channel());
        let lines = sender.clone();
        thread::spawn(move || {
            let mut console = Console::input_only();
            for () in wanted {
                let _ = lines.send(Arrival::Line(console.read_line()));
            }
        });
        Self {
            arrivals,
            sender,
            requests,
            is_reading: false,
            is_terminal: console.is_terminal(),
            lines: VecDeque::new(),
        }
    }

    /// What ends a [`Self::wait`] from another thread.
    pub(super) fn waker(&self) -> Box<dyn Fn() + Send> {
        let sender = self.sender.clone();
        Box::new(move || drop(sender.send(Arrival::News)))
    }

    pub(super) fn has_input_ended(&self) -> bool {
        matches!(self.lines.front(), Some(Err(Stop::EndOfInput)))
    }

    /// The answer to a prompt, if it has come. If not, a [`Self::wait`] ends when it does.
    pub(super) fn take_answer(&mut self) -> Option<InputLine> {
        if self.lines.is_empty() {
            self.read_on();
        }
        self.lines.pop_front()
    }

    /// While no prompt is open: `quit`, or a line that `is_command`. Any other is kept for its prompt.
    ///
    /// A script's lines are taken in order. A person's command goes ahead of what they typed too early.
    pub(super) fn take_command(&mut self, is_command: impl Fn(&str) -> bool) -> Option<InputLine> {
        let position = self.lines.iter().position(|line| match line {
            Ok(text) => is_command(text),
            // At a terminal, the end of input is Ctrl-D.
            Err(stop) => matches!(stop, Stop::Quit) || self.is_terminal,
        });
        if position.is_none() && (self.lines.is_empty() || self.is_terminal) {
            self.read_on();
        }
        self.lines.remove(position?)
    }

    /// Has one more line read, unless one is being read or there can be no more.
    fn read_on(&mut self) {
        if !self.is_reading && !matches!(self.lines.back(), Some(Err(_))) {
            self.is_reading = self.requests.send(()).is_ok();
        }
    }

    /// Sleeps until a line has been read, there is news, or the `deadline` passes.
    pub(super) fn wait(&mut self, deadline: Option<Instant>) {
        let arrival = match deadline {
            Some(deadline) => {
                self.arrivals.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.arrivals.recv().ok(),
        };
        if let Some(Arrival::Line(line)) = arrival {
            self.is_reading = false;
            self.lines.push_back(line);
        }
    }
}
