//! A bot's process. Other threads read and write its pipes, so that nothing it does can block the referee.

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

/// A bot's command, with its time limit and where its standard error goes.
#[derive(Clone)]
pub(crate) struct BotConfig {
    pub program: String,
    pub arguments: Vec<String>,
    /// The time allowed for each answer.
    pub timeout: Duration,
    /// The text that goes before each line of its standard error.
    pub label: &'static str,
    /// The function that shows such a line.
    pub log: fn(&str),
}

/// The error when a bot gives no line in answer.
#[derive(Debug, thiserror::Error)]
pub(super) enum AnswerError {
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

/// A job for the thread that writes to the bot and reads from it.
enum Request {
    /// Write these lines, and read one back.
    Ask(String),
    /// Write these lines, and close the bot's input.
    Close(String),
}

/// That thread's report on a [`Request`].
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
    /// Waits for the bot's standard error when it is dropped. It must follow `tree`, so that the bot is dead by
    /// then.
    _log: PendingLog,
}

/// A channel that disconnects once all of a bot's standard error has been passed on.
struct PendingLog(Receiver<()>);

impl Drop for PendingLog {
    fn drop(&mut self) {
        // The bot's last output, such as a traceback, must be shown before the referee's message.
        let _ = self.0.recv_timeout(CHECK_EVERY);
    }
}

impl Process {
    pub(super) fn start(config: &BotConfig) -> io::Result<Self> {
        let mut command = Command::new(&config.program);
        command.args(&config.arguments);
        let tree = ProcessTree::spawn(command)?;
        let (input, output, errors) = tree.take_pipes().ok_or_else(|| io::Error::other("it has no pipes"))?;

        let (requests, request_receiver) = mpsc::channel();
        let (event_sender, events) = mpsc::channel();
        let (log_sender, log_receiver) = mpsc::channel();
        let logged_bytes = Arc::new(AtomicUsize::new(0));
        let process = Self {
            tree,
            timeout: config.timeout,
            requests,
            events,
            logged_bytes: Arc::clone(&logged_bytes),
            _log: PendingLog(log_receiver),
        };
        thread::Builder::new()
            .spawn(move || exchange_lines(input, output, &request_receiver, &event_sender))?;
        let config = config.clone();
        thread::Builder::new().spawn(move || {
            forward_stderr(errors, &config, &logged_bytes);
            drop(log_sender);
        })?;
        Ok(process)
    }

    /// Sends `lines`, and waits for one line back.
    pub(super) fn ask(&mut self, lines: String) -> Result<String, AnswerError> {
        // This clock leaves out the time that the referee is suspended.
        let deadline = system::now().running.saturating_add(self.timeout);
        let _ = self.requests.send(Request::Ask(lines));
        let mut timeout_error = AnswerError::NotReading;
        let mut exit = None;
        loop {
            let left = deadline.saturating_sub(system::now().running);
            match self.events.recv_timeout(left.min(CHECK_EVERY)) {
                Ok(PipeEvent::Written) => timeout_error = AnswerError::TimedOut(self.timeout),
                Ok(PipeEvent::Read(Received::Line(line))) => return Ok(line),
                Ok(PipeEvent::Read(Received::TooLong)) => return Err(AnswerError::TooLong),
                Ok(PipeEvent::Read(Received::End)) => return Err(self.exited_or(AnswerError::OutputClosed)),
                Ok(PipeEvent::WriteFailed) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.exited_or(AnswerError::NotReading));
                }
                Err(RecvTimeoutError::Timeout) if left.is_zero() || exit.is_some() => {
                    return Err(exit.map_or(timeout_error, AnswerError::Exited));
                }
                // One more wait follows, for an answer that it wrote just before it exited.
                Err(RecvTimeoutError::Timeout) => exit = self.wait_for_exit(Duration::ZERO),
            }
        }
    }

    /// Lets the bot write another [`LOG_ALLOWANCE`] of standard error.
    pub(super) fn renew_log_allowance(&self) {
        self.logged_bytes.store(0, Ordering::Relaxed);
    }

    /// Sends `lines` and the end of input, and lets the bot end by itself.
    pub(super) fn close(self, lines: String) {
        let _ = self.requests.send(Request::Close(lines));
        self.wait_for_exit(self.timeout.max(EXIT_GRACE));
    }

    /// The error for a broken pipe: the bot's exit if that comes soon, or else `otherwise`.
    fn exited_or(&self, otherwise: AnswerError) -> AnswerError {
        self.wait_for_exit(EXIT_GRACE.min(self.timeout)).map_or(otherwise, AnswerError::Exited)
    }

    /// Waits up to `timeout` for the bot to exit, and returns its status if it does.
    fn wait_for_exit(&self, timeout: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            let status = self.tree.try_wait().ok()?;
            if status.is_some() || start.elapsed() >= timeout {
                return status;
            }
            thread::sleep(Duration::from_millis(2));
        }
    }
}

/// Writes each request and reads its answer. It reads only when an answer is due, so a flood fills the pipe
/// and not the memory.
fn exchange_lines(
    mut input: ChildStdin,
    output: ChildStdout,
    requests: &Receiver<Request>,
    events: &Sender<PipeEvent>,
) {
    let mut output = BufReader::new(output);
    for request in requests {
        let (Request::Ask(lines) | Request::Close(lines)) = &request;
        if input.write_all(lines.as_bytes()).is_err() {
            let _ = events.send(PipeEvent::WriteFailed);
            return;
        }
        if let Request::Close(_) = request {
            break;
        }
        let _ = events.send(PipeEvent::Written);
        let _ = events.send(PipeEvent::Read(protocol::read_line(&mut output).unwrap_or(Received::End)));
    }
    drop(input);
    // Drain the output, so that a bot that prints as it exits gets no broken pipe.
    let _ = io::copy(&mut output.take(MAX_LINE as u64), &mut io::sink());
}

/// Passes the bot's standard error on as text, a line at a time.
fn forward_stderr(errors: ChildStderr, config: &BotConfig, logged_bytes: &AtomicUsize) {
    const LONGEST_PIECE: u64 = 4 << 10;
    let mut errors = BufReader::new(errors);
    let mut bytes = Vec::new();
    while let Ok(count @ 1..) = errors.by_ref().take(LONGEST_PIECE).read_until(b'\n', &mut bytes) {
        let earlier = logged_bytes.fetch_add(count, Ordering::Relaxed);
        if earlier + count <= LOG_ALLOWANCE {
            let line = String::from_utf8_lossy(&bytes).replace('\t', "    ");
            (config.log)(&format!("{}: {}", config.label, printable(line.trim_end())));
        } else if earlier <= LOG_ALLOWANCE {
            (config.log)(&format!("{}: (no more is shown of this game's standard error)", config.label));
        }
        bytes.clear();
    }
}
