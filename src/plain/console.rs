//! Printing lines and prompts, and reading the answers.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::time::Instant;

use super::line_reader::LineReader;
use crate::narration;

/// Why a dialogue ends before its game does.
#[derive(Debug)]
pub(crate) enum Stop {
    Quit,
    EndOfInput,
    /// A friend's move, or a resignation, has made the open prompt pointless.
    PromptObsolete,
    #[cfg(unix)]
    Signal(i32),
    Failed(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

impl Stop {
    /// Wraps an error that ends the program with its message.
    pub(super) fn failed(error: impl Display) -> Self {
        Self::Failed(io::Error::other(format!("{error:#}")))
    }

    /// Turns a dialogue's outcome into the program's. Quitting and running out of input are both ordinary ends, and a
    /// signal that was caught now kills the program.
    pub(crate) fn into_io_result(outcome: Result<(), Self>) -> io::Result<()> {
        match outcome {
            Err(Self::Failed(error)) => Err(error),
            #[cfg(unix)]
            Err(Self::Signal(signal)) => signal_hook::low_level::emulate_default_handler(signal),
            _ => Ok(()),
        }
    }
}

/// The input and output of plain mode. It keeps track of whether a prompt is open.
pub(crate) struct Console {
    reader: LineReader,
    output: Box<dyn Write>,
    /// Whether a terminal shows what is typed, and so ends the prompt's line.
    is_terminal: bool,
    /// Whether the last thing written is a prompt that has not been answered.
    is_prompting: bool,
}

impl Console {
    /// Uses standard input and standard output.
    pub(crate) fn standard() -> Self {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self { is_terminal, ..Self::new(BufReader::new(io::stdin()), io::stdout()) }
    }

    pub(crate) fn new(reader: impl BufRead + Send + 'static, output: impl Write + 'static) -> Self {
        Self {
            reader: LineReader::new(reader),
            output: Box::new(output),
            is_terminal: false,
            is_prompting: false,
        }
    }

    /// Returns a function that ends a [`Self::wait`] from another thread.
    pub(crate) fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        self.reader.waker()
    }

    pub(super) fn catch_signals(&self) {
        self.reader.catch_signals();
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Prints a line.
    pub(crate) fn say(&mut self, line: impl Display) -> Result<(), Stop> {
        self.end_prompt_line()?;
        Ok(writeln!(self.output, "{line}")?)
    }

    /// Prints why an answer is invalid.
    pub(super) fn refuse(&mut self, error: impl Display) -> Result<(), Stop> {
        self.say(narration::invalid(format!("{error:#}.")))
    }

    /// Shows `prompt`, and waits for its answer, trimmed. `quit` ends the dialogue.
    pub(super) fn ask(&mut self, prompt: &str) -> Result<String, Stop> {
        loop {
            if let Some(answer) = self.poll(prompt)? {
                return Ok(answer);
            }
            self.wait(None)?;
        }
    }

    /// Shows `prompt`, unless it is open already, and gives its answer if that has come.
    pub(super) fn poll(&mut self, prompt: &str) -> Result<Option<String>, Stop> {
        if !self.is_prompting {
            self.is_prompting = true;
            let separator = if self.is_terminal { ' ' } else { '\n' };
            write!(self.output, "{prompt}{separator}")?;
        }
        let Some(line) = self.reader.take_line() else { return Ok(None) };
        if matches!(line, Err(Stop::EndOfInput)) {
            self.end_prompt_line()?;
        }
        self.is_prompting = false;
        line.map(Some)
    }

    /// Closes the open prompt without an answer.
    pub(super) fn cancel_prompt(&mut self) -> Result<(), Stop> {
        self.end_prompt_line()?;
        self.is_prompting = false;
        Ok(())
    }

    /// On a terminal, ends the line of an open prompt, which is then given again.
    fn end_prompt_line(&mut self) -> io::Result<()> {
        if self.is_terminal && self.is_prompting {
            self.is_prompting = false;
            writeln!(self.output)?;
        }
        Ok(())
    }

    /// Waits for the next line, with no prompt.
    pub(super) fn read_line(&mut self) -> Result<String, Stop> {
        loop {
            if let Some(line) = self.reader.take_line() {
                return line;
            }
            self.wait(None)?;
        }
    }

    /// Takes a line that `is_command`, or `quit`, while no prompt is open. Any other line is kept for its prompt.
    ///
    /// A script's lines are taken in order, and its end is no command, unless it `is_stuck` on a prompt that may
    /// never come. A person's command always goes ahead of what they typed too early.
    pub(super) fn take_command(
        &mut self,
        is_stuck: bool,
        is_command: impl Fn(&str) -> bool,
    ) -> Result<Option<String>, Stop> {
        let looks_ahead = self.is_terminal || is_stuck;
        let is_wanted = |line: &Result<String, Stop>| match line {
            Ok(text) => is_command(text),
            Err(Stop::EndOfInput) => looks_ahead,
            Err(_) => true,
        };
        self.reader.take_if(looks_ahead, is_wanted).transpose()
    }

    /// Sleeps until a line has been read, the [`Self::waker`] is called, or the `deadline` passes.
    pub(super) fn wait(&mut self, deadline: Option<Instant>) -> Result<(), Stop> {
        self.output.flush()?;
        self.reader.wait(deadline)
    }
}
