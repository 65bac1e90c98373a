//! Waiting at once for a typed line, for news of the game, and for a signal.

use std::collections::VecDeque;
use std::io::{BufRead, Read};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use super::Stop;
use crate::system;
use crate::text::tidy;

/// Longer than any answer. Such a line is refused unread, so that no input can fill the memory.
const MAX_LINE: u64 = 4096;
/// The most lines that are read ahead of their prompts, in search of a command.
const MAX_AHEAD: usize = 1000;

/// A trimmed line, or why there is none.
type Line = Result<String, Stop>;

enum Arrival {
    Line(Line),
    News,
    #[cfg(unix)]
    Signal(i32),
}

pub(super) struct Input {
    arrivals: Receiver<Arrival>,
    sender: Sender<Arrival>,
    /// Each has the reading thread read one line.
    requests: Sender<()>,
    is_reading: bool,
    /// Lines that have been read and not used, oldest first.
    lines: VecDeque<Line>,
}

impl Input {
    pub(super) fn new(mut source: impl BufRead + Send + 'static) -> Self {
        let ((sender, arrivals), (requests, wanted)) = (mpsc::channel(), mpsc::channel());
        let lines = sender.clone();
        thread::spawn(move || {
            for () in wanted {
                let _ = lines.send(Arrival::Line(read_line(&mut source)));
            }
        });
        Self { arrivals, sender, requests, is_reading: false, lines: VecDeque::new() }
    }

    /// What ends a [`Self::wait`] from another thread.
    pub(super) fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let sender = self.sender.clone();
        move || drop(sender.send(Arrival::News))
    }

    /// Has the first signal that would kill the program end a wait instead, so that it can say goodbye.
    pub(super) fn catch_signals(&self) {
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
            let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM]) else {
                return;
            };
            let sender = self.sender.clone();
            thread::spawn(move || {
                if let Some(signal) = signals.forever().next() {
                    let _ = sender.send(Arrival::Signal(signal));
                    // The dialogue may be stuck on a full pipe, and must end all the same.
                    thread::sleep(std::time::Duration::from_secs(3));
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            });
        }
    }

    /// The next line, if it has come. If not, a [`Self::wait`] ends when it does.
    pub(super) fn take_line(&mut self) -> Option<Line> {
        if self.lines.is_empty() {
            self.read_on();
        }
        self.lines.pop_front()
    }

    /// The next line if it `is_wanted`, or with `jumps_queue` the first such. The others are kept for their prompts.
    pub(super) fn take_if(&mut self, jumps_queue: bool, is_wanted: impl Fn(&Line) -> bool) -> Option<Line> {
        let position = self.lines.iter().take(if jumps_queue { MAX_AHEAD } else { 1 }).position(is_wanted);
        if position.is_none() && (self.lines.is_empty() || jumps_queue) {
            self.read_on();
        }
        self.lines.remove(position?)
    }

    /// Has one more line read, unless one is being read or there can be no more.
    fn read_on(&mut self) {
        if !self.is_reading && self.lines.len() < MAX_AHEAD && !matches!(self.lines.back(), Some(Err(_))) {
            self.is_reading = self.requests.send(()).is_ok();
        }
    }

    /// Sleeps until a line has been read, there is news, or the `deadline` passes.
    pub(super) fn wait(&mut self, deadline: Option<Instant>) -> Result<(), Stop> {
        let arrival = match deadline {
            Some(deadline) => {
                self.arrivals.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.arrivals.recv().ok(),
        };
        match arrival {
            Some(Arrival::Line(line)) => {
                self.is_reading = false;
                self.lines.push_back(line);
            }
            #[cfg(unix)]
            Some(Arrival::Signal(signal)) => return Err(Stop::Signal(signal)),
            Some(Arrival::News) | None => {}
        }
        Ok(())
    }
}

fn read_line(source: &mut impl BufRead) -> Line {
    loop {
        let mut line = Vec::new();
        if source.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? == 0 {
            return Err(Stop::EndOfInput);
        }
        if line.len() as u64 == MAX_LINE && line.last() != Some(&b'\n') {
            source.skip_until(b'\n')?;
            // Its start alone could read as another answer.
            system::warn(format_args!("A line passed the limit of {MAX_LINE} bytes, and was not used."));
            continue;
        }
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        return if tidy(line) == "quit" { Err(Stop::Quit) } else { Ok(line.to_owned()) };
    }
}
