//! Waiting at once for a typed line, for an update of the game, and for a signal.

use std::collections::VecDeque;
use std::io::{BufRead, Read};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use super::Stop;
use crate::system;
use crate::text::tidy;

/// The limit on a line, in bytes. A longer one is refused unread, so that no input can fill the memory.
const MAX_LINE: u64 = 4096;
/// The most lines that are read ahead of their prompts, in search of a command.
const MAX_LINES_AHEAD: usize = 1000;

/// A trimmed line, or why there is none.
type Line = Result<String, Stop>;

/// What ends a [`LineReader::wait`].
enum Wakeup {
    Line(Line),
    /// Another thread has called the waker.
    Woken,
    #[cfg(unix)]
    Signal(i32),
}

/// A reader of lines that reads on a thread of its own, so that something else can end the wait for one.
pub(super) struct LineReader {
    wakeups: Receiver<Wakeup>,
    sender: Sender<Wakeup>,
    /// Each message here has the reading thread read one line.
    requests: Sender<()>,
    is_reading: bool,
    /// Lines that have been read and not used, oldest first.
    lines: VecDeque<Line>,
}

impl LineReader {
    pub(super) fn new(mut source: impl BufRead + Send + 'static) -> Self {
        let (sender, wakeups) = mpsc::channel();
        let (requests, wanted) = mpsc::channel();
        let lines = sender.clone();
        thread::spawn(move || {
            for () in wanted {
                let _ = lines.send(Wakeup::Line(read_line(&mut source)));
            }
        });
        Self { wakeups, sender, requests, is_reading: false, lines: VecDeque::new() }
    }

    /// Returns a function that ends a [`Self::wait`] from another thread.
    pub(super) fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let sender = self.sender.clone();
        move || drop(sender.send(Wakeup::Woken))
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
                    let _ = sender.send(Wakeup::Signal(signal));
                    // The dialogue may be stuck on a full pipe, and must end all the same.
                    thread::sleep(std::time::Duration::from_secs(3));
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
            });
        }
    }

    /// Takes the next line, if it has come. If not, a [`Self::wait`] ends when it does.
    pub(super) fn take_line(&mut self) -> Option<Line> {
        if self.lines.is_empty() {
            self.request_line();
        }
        self.lines.pop_front()
    }

    /// Takes the next line if it `is_wanted`, or with `looks_ahead` the first that is. The others are kept for their
    /// prompts.
    pub(super) fn take_if(&mut self, looks_ahead: bool, is_wanted: impl Fn(&Line) -> bool) -> Option<Line> {
        let searched = if looks_ahead { MAX_LINES_AHEAD } else { 1 };
        let position = self.lines.iter().take(searched).position(is_wanted);
        if position.is_none() && (self.lines.is_empty() || looks_ahead) {
            self.request_line();
        }
        self.lines.remove(position?)
    }

    /// Has one more line read, unless one is being read or there can be no more.
    fn request_line(&mut self) {
        if !self.is_reading
            && self.lines.len() < MAX_LINES_AHEAD
            && !matches!(self.lines.back(), Some(Err(_)))
        {
            self.is_reading = self.requests.send(()).is_ok();
        }
    }

    /// Sleeps until a line has been read, the [`Self::waker`] is called, or the `deadline` passes.
    pub(super) fn wait(&mut self, deadline: Option<Instant>) -> Result<(), Stop> {
        let wakeup = match deadline {
            Some(deadline) => {
                self.wakeups.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.wakeups.recv().ok(),
        };
        match wakeup {
            Some(Wakeup::Line(line)) => {
                self.is_reading = false;
                self.lines.push_back(line);
            }
            #[cfg(unix)]
            Some(Wakeup::Signal(signal)) => return Err(Stop::Signal(signal)),
            Some(Wakeup::Woken) | None => {}
        }
        Ok(())
    }
}

/// Reads and trims one line. `quit` and the end of the input are errors.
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
