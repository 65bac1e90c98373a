//! A bot's process. Its pipes are worked on other threads, so that nothing it does can hold the referee up.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::process_tree::ProcessTree;
use super::protocol::{self, MAX_LINE, Received};
use crate::system;
use crate::text::printable;

/// How often a silent bot is checked for having exited: a child of its own may hold its pipes open.
const CHECK_EVERY: Duration = Duration::from_millis(200);
/// How long a bot that has closed a pipe, or has been sent the end of its input, gets to exit by itself.
const EXIT_GRACE: Duration = Duration::from_secs(1);
/// The bytes of a bot's standard error that are passed on in one game.
const LOG_ALLOWANCE: usize = 64 << 10;

/// How to run a bot.
#[derive(Clone)]
pub(crate) struct Launch {
    pub program: String,
    pub arguments: Vec<String>,
    /// The time allowed for each answer.
    pub timeout: Duration,
    /// The text that goes before each line of its standard error.
    pub label: &'static str,
    /// The function that shows such a line.
    pub log: fn(&str),
}

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
pub(super) enum NoAnswer {
    #[error("it exited ({0})")]
    Exited(ExitStatus),
    #[error("it stopped reading")]
    NotReading,
    #[error("it closed its output")]
    OutputClosed,
    #[error("its line is over {} KiB", MAX_LINE >> 10)]
    TooLong,
    #[error("none came in {} s; is its output flushed?", .0.as_secs_f64())]
    TimedOut(Duration),
}

enum Request {
    Ask(String),
    /// The last lines, and then the end of input.
    Close(String),
}

enum PipeEvent {
    Written,
    WriteFailed,
    Read(Received),
}

/// A running bot. Dropping it kills the bot.
pub(super) struct Process {
    tree: ProcessTree,
    timeout: Duration,
    requests: Sender<Request>,
    events: Receiver<PipeEvent>,
    logged_bytes: Arc<AtomicUsize>,
    /// It comes after `tree`, so that it is dropped once the bot is dead.
    _log: PendingLog,
}

/// A channel that disconnects once all of a bot's standard error has been passed on.
struct PendingLog(Receiver<()>);

impl Drop for PendingLog {
    fn drop(&mut self) {
        // The bot's last words, such as a traceback, come before the referee's.
        let _ = self.0.recv_timeout(CHECK_EVERY);
    }
}

impl Process {
    pub(super) fn start(launch: &Launch) -> io::Result<Self> {
        let mut command = Command::new(&launch.program);
        command.args(&launch.arguments);
        let tree = ProcessTree::spawn(command)?;
        let (input, output, errors) = tree.take_pipes().ok_or_else(|| io::Error::other("it has no pipes"))?;

        let (requests, requested) = mpsc::channel();
        let (report, events) = mpsc::channel();
        let (logging, log) = mpsc::channel();
        let (timeout, logged_bytes) = (launch.timeout, Arc::default());
        let process = Self { tree, timeout, requests, events, logged_bytes, _log: PendingLog(log) };
        thread::Builder::new().spawn(move || converse(input, output, &requested, &report))?;
        let (launch, logged_bytes) = (launch.clone(), Arc::clone(&process.logged_bytes));
        thread::Builder::new().spawn(move || {
            relay(errors, &launch, &logged_bytes);
            drop(logging);
        })?;
        Ok(process)
    }

    /// Sends `lines`, and waits for one line back.
    pub(super) fn ask(&mut self, lines: String) -> Result<String, NoAnswer> {
        // This clock leaves out the time that the referee is suspended.
        let deadline = system::now().running.saturating_add(self.timeout);
        let _ = self.requests.send(Request::Ask(lines));
        let mut if_late = NoAnswer::NotReading;
        let mut exit = None;
        loop {
            let left = deadline.saturating_sub(system::now().running);
            match self.events.recv_timeout(left.min(CHECK_EVERY)) {
                Ok(PipeEvent::Written) => if_late = NoAnswer::TimedOut(self.timeout),
                Ok(PipeEvent::Read(Received::Line(line))) => return Ok(line),
                Ok(PipeEvent::Read(Received::TooLong)) => return Err(NoAnswer::TooLong),
                Ok(PipeEvent::Read(Received::End)) => return Err(self.exited_or(NoAnswer::OutputClosed)),
                Ok(PipeEvent::WriteFailed) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.exited_or(NoAnswer::NotReading));
                }
                Err(RecvTimeoutError::Timeout) if left.is_zero() || exit.is_some() => {
                    return Err(exit.map_or(if_late, NoAnswer::Exited));
                }
                // One more wait follows, for an answer that it wrote just before it exited.
                Err(RecvTimeoutError::Timeout) => exit = self.await_exit(Duration::ZERO),
            }
        }
    }

    pub(super) fn renew_log_allowance(&self) {
        self.logged_bytes.store(0, Ordering::Relaxed);
    }

    /// Sends `lines` and the end of input, and lets the bot end by itself.
    pub(super) fn close(self, lines: String) {
        let _ = self.requests.send(Request::Close(lines));
        self.await_exit(self.timeout.max(EXIT_GRACE));
    }

    fn exited_or(&self, otherwise: NoAnswer) -> NoAnswer {
        self.await_exit(EXIT_GRACE.min(self.timeout)).map_or(otherwise, NoAnswer::Exited)
    }

    fn await_exit(&self, patience: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            let status = self.tree.try_wait().ok()?;
            if status.is_some() || start.elapsed() >= patience {
                return status;
            }
            thread::sleep(Duration::from_millis(2));
        }
    }
}

/// Writes each request and reads its answer. It reads only when an answer is due, so a flood fills the pipe
/// and not the memory.
fn converse(
    mut input: ChildStdin,
    output: ChildStdout,
    requests: &Receiver<Request>,
    report: &Sender<PipeEvent>,
) {
    let mut output = BufReader::new(output);
    for request in requests {
        let (Request::Ask(lines) | Request::Close(lines)) = &request;
        if input.write_all(lines.as_bytes()).is_err() {
            let _ = report.send(PipeEvent::WriteFailed);
            return;
        }
        if let Request::Close(_) = request {
            break;
        }
        let _ = report.send(PipeEvent::Written);
        let _ = report.send(PipeEvent::Read(protocol::read_line(&mut output).unwrap_or(Received::End)));
    }
    drop(input);
    // A parting word must not break the bot's pipe.
    let _ = io::copy(&mut output.take(MAX_LINE as u64), &mut io::sink());
}

/// Passes the bot's standard error on as text, a line at a time.
fn relay(errors: ChildStderr, launch: &Launch, logged_bytes: &AtomicUsize) {
    const LONGEST_PIECE: u64 = 4 << 10;
    let mut errors = BufReader::new(errors);
    let mut bytes = Vec::new();
    while let Ok(count @ 1..) = errors.by_ref().take(LONGEST_PIECE).read_until(b'\n', &mut bytes) {
        let earlier = logged_bytes.fetch_add(count, Ordering::Relaxed);
        if earlier + count <= LOG_ALLOWANCE {
            let line = String::from_utf8_lossy(&bytes).replace('\t', "    ");
            (launch.log)(&format!("{}: {}", launch.label, printable(line.trim_end())));
        } else if earlier <= LOG_ALLOWANCE {
            (launch.log)(&format!("{}: (no more is shown of this game's standard error)", launch.label));
        }
        bytes.clear();
    }
}
