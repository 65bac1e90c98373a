//! Lines in and lines out.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::mem;
use std::time::Instant;

use super::input::Input;
use crate::narration;

/// Why a dialogue ends before its game does.
#[derive(Debug)]
pub(crate) enum Stop {
    Quit,
    EndOfInput,
    /// A friend's move, or a resignation, has made the open prompt pointless.
    Overtaken,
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
    pub(super) fn failed(cause: impl ToString) -> Self {
        Self::Failed(io::Error::other(cause.to_string()))
    }

    /// How the program ends. Quitting and running out of input are both ordinary ends.
    pub(crate) fn settle(outcome: Result<(), Self>) -> io::Result<()> {
        match outcome {
            Err(Self::Failed(error)) => Err(error),
            #[cfg(unix)]
            Err(Self::Signal(signal)) => signal_hook::low_level::emulate_default_handler(signal),
            _ => Ok(()),
        }
    }
}

pub(crate) struct Console {
    input: Input,
    output: Box<dyn Write>,
    /// Whether a terminal shows what is typed, and so ends the prompt's line.
    is_terminal: bool,
    /// Whether the last thing written is a prompt that has not been answered.
    is_prompting: bool,
}

impl Console {
    pub(crate) fn standard() -> Self {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self { is_terminal, ..Self::new(BufReader::new(io::stdin()), io::stdout()) }
    }

    pub(crate) fn new(input: impl BufRead + Send + 'static, output: impl Write + 'static) -> Self {
        Self { input: Input::new(input), output: Box::new(output), is_terminal: false, is_prompting: false }
    }

    /// What ends a [`Self::wait`] from another thread.
    pub(crate) fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        self.input.waker()
    }

    pub(super) fn catch_signals(&self) {
        self.input.catch_signals();
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub(crate) fn say(&mut self, line: impl Display) -> Result<(), Stop> {
        self.break_prompt()?;
        Ok(writeln!(self.output, "{line}")?)
    }

    pub(super) fn refuse(&mut self, cause: impl Display) -> Result<(), Stop> {
        self.say(narration::invalid(format!("{cause}.")))
    }

    /// The answer to `prompt`, trimmed. `quit` ends the dialogue.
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
        if !mem::replace(&mut self.is_prompting, true) {
            write!(self.output, "{prompt}{}", if self.is_terminal { ' ' } else { '\n' })?;
        }
        let Some(line) = self.input.take_line() else { return Ok(None) };
        if matches!(line, Err(Stop::EndOfInput)) {
            self.break_prompt()?;
        }
        self.is_prompting = false;
        line.map(Some)
    }

    /// Gives the open prompt up.
    pub(super) fn withdraw_prompt(&mut self) -> Result<(), Stop> {
        self.break_prompt()?;
        self.is_prompting = false;
        Ok(())
    }

    /// On a terminal, ends the line of an open prompt, which is then given again.
    fn break_prompt(&mut self) -> io::Result<()> {
        if self.is_terminal && mem::take(&mut self.is_prompting) { writeln!(self.output) } else { Ok(()) }
    }

    /// The next line, with no prompt.
    pub(super) fn read_line(&mut self) -> Result<String, Stop> {
        loop {
            if let Some(line) = self.input.take_line() {
                return line;
            }
            self.wait(None)?;
        }
    }

    /// While no prompt is open: a line that `is_command`, or `quit`. Any other line is kept for its prompt.
    ///
    /// A script's lines are taken in order, and its end is no command, unless it `is_stuck` on a prompt that may
    /// never come. A person's command always goes ahead of what they typed too early.
    pub(super) fn take_command(
        &mut self,
        is_stuck: bool,
        is_command: impl Fn(&str) -> bool,
    ) -> Result<Option<String>, Stop> {
        let jumps_queue = self.is_terminal || is_stuck;
        let is_wanted = |line: &Result<String, Stop>| match line {
            Ok(text) => is_command(text),
            Err(Stop::EndOfInput) => jumps_queue,
            Err(_) => true,
        };
        self.input.take_if(jumps_queue, is_wanted).transpose()
    }

    /// Sleeps until a line has been read, there is news, or the `deadline` passes.
    pub(super) fn wait(&mut self, deadline: Option<Instant>) -> Result<(), Stop> {
        self.output.flush()?;
        self.input.wait(deadline)
    }
}
