//! Lines in and lines out.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use crate::system;

/// Longer than any answer. Such a line is refused unread, so that no input can fill the memory.
const MAX_LINE: u64 = 4096;

/// Why a dialogue ends before its game does.
#[derive(Debug)]
pub(crate) enum Stop {
    Quit,
    EndOfInput,
    /// A friend's move, or a resignation, has made the open prompt pointless.
    Overtaken,
    Failed(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

impl Stop {
    /// Quitting and running out of input are both ordinary ends.
    pub(crate) fn settle(outcome: Result<(), Self>) -> io::Result<()> {
        match outcome {
            Err(Self::Failed(error)) => Err(error),
            _ => Ok(()),
        }
    }
}

pub(crate) struct Console<'a> {
    input: Box<dyn BufRead + 'a>,
    output: Box<dyn Write + 'a>,
    /// Whether a terminal shows what is typed, and so ends the prompt's line.
    echoes: bool,
    /// Whether the last thing written is a prompt that has not been answered.
    is_prompting: bool,
}

impl Console<'_> {
    pub(crate) fn standard() -> Self {
        let echoes = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self {
            input: Box::new(io::stdin().lock()),
            output: Box::new(io::stdout().lock()),
            echoes,
            is_prompting: false,
        }
    }

    /// For a thread that only reads.
    pub(super) fn input_only() -> Self {
        Self {
            input: Box::new(io::stdin().lock()),
            output: Box::new(io::sink()),
            echoes: false,
            is_prompting: false,
        }
    }

    /// Lets another thread read standard input.
    pub(super) fn release_input(&mut self) {
        self.input = Box::new(io::empty());
    }

    pub(super) fn is_terminal(&self) -> bool {
        self.echoes
    }

    pub(super) fn flush(&mut self) -> Result<(), Stop> {
        Ok(self.output.flush()?)
    }

    pub(super) fn prompt(&mut self, prompt: &str) -> Result<(), Stop> {
        write!(self.output, "{prompt}{}", if self.echoes { ' ' } else { '\n' })?;
        self.is_prompting = true;
        self.flush()
    }

    pub(super) fn is_prompting(&self) -> bool {
        self.is_prompting
    }

    /// Passes on what was read at a prompt.
    pub(super) fn end_prompt(&mut self, answer: Result<String, Stop>) -> Result<String, Stop> {
        let was_prompting = std::mem::take(&mut self.is_prompting);
        if self.echoes && was_prompting && matches!(answer, Err(Stop::EndOfInput | Stop::Overtaken)) {
            self.say("")?;
        }
        answer
    }

    pub(crate) fn say(&mut self, line: impl Display) -> Result<(), Stop> {
        // On a terminal, news from a friend breaks into the prompt's line, and the prompt is given again.
        if self.echoes && std::mem::take(&mut self.is_prompting) {
            writeln!(self.output)?;
        }
        Ok(writeln!(self.output, "{line}")?)
    }

    pub(super) fn refuse(&mut self, cause: impl Display) -> Result<(), Stop> {
        self.say(format_args!("Invalid input. {cause}."))
    }

    /// The answer to `prompt`, trimmed. `quit` ends the dialogue.
    pub(super) fn ask(&mut self, prompt: &str) -> Result<String, Stop> {
        self.prompt(prompt)?;
        let answer = self.read_line();
        self.end_prompt(answer)
    }

    /// The next line, trimmed. `quit` ends the dialogue.
    pub(crate) fn read_line(&mut self) -> Result<String, Stop> {
        loop {
            match self.read_bounded_line()? {
                Some(word) if word.eq_ignore_ascii_case("quit") => return Err(Stop::Quit),
                Some(answer) => return Ok(answer),
                None => {}
            }
        }
    }

    /// `None` for a line that is too long.
    fn read_bounded_line(&mut self) -> Result<Option<String>, Stop> {
        self.output.flush()?;
        let mut line = Vec::new();
        if self.input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? == 0 {
            return Err(Stop::EndOfInput);
        }
        if line.len() as u64 == MAX_LINE && line.last() != Some(&b'\n') {
            self.input.skip_until(b'\n')?;
            // Its start alone could read as another answer.
            system::warn(format_args!("A line passed the limit of {MAX_LINE} bytes, and was not used."));
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line);
        Ok(Some(line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_owned()))
    }
}
