//! The referee's end of the protocol: another program as a contestant.

use std::{io, mem};

use anyhow::{Context, anyhow, bail};

use super::Thinking;
use super::process::{Launch, Process};
use super::protocol::{self, Instruction};
use crate::engine::{Action, Event, Game, Move, Refusal, Rules, Size};
use crate::text::{MAX_NAME, printable, quoted};

/// A bot's program could not be run.
#[derive(Debug, thiserror::Error)]
#[error("cannot start the bot {}: {cause}. A bot is a whole command, like \"python3 bot.py\" or ./bot", quoted(.program))]
pub(crate) struct CannotStart {
    program: String,
    cause: io::Error,
}

/// Another program, playing a match.
pub(crate) struct Bot {
    launch: Launch,
    /// The rules of the match, as each new process is told them.
    terms: Vec<Instruction>,
    name: Option<String>,
    /// Its process. There is none before the first game, or between a fault and the next game.
    running: Option<Running>,
    thinking: Thinking,
}

struct Running {
    process: Process,
    /// Lines that need no answer. They go with the next question, so a fault always falls on a question.
    unsent: String,
    lines_read: usize,
}

impl Bot {
    pub(crate) fn new(launch: Launch, rules: &Rules, size: Size) -> Self {
        let terms = Instruction::terms(rules, size);
        Self { launch, terms, name: None, running: None, thinking: Thinking::default() }
    }

    /// What it calls itself, or else its program: printable, and no longer than any other name.
    pub(crate) fn name(&self) -> String {
        let program = self.launch.program.rsplit(['/', '\\']).next().unwrap_or_default();
        let name: String =
            printable(self.name.as_deref().unwrap_or(program)).chars().take(MAX_NAME).collect();
        name.trim().to_owned()
    }

    pub(crate) fn thinking(&self) -> Thinking {
        self.thinking
    }

    /// Starts the process, unless it is running.
    pub(super) fn start(&mut self) -> Result<(), CannotStart> {
        if self.running.is_none() {
            let process = Process::start(&self.launch)
                .map_err(|cause| CannotStart { program: self.launch.program.clone(), cause })?;
            self.running = Some(Running { process, unsent: String::new(), lines_read: 0 });
        }
        Ok(())
    }

    /// Greets a new process, and announces a game.
    pub(super) fn begin_game(&mut self) -> anyhow::Result<()> {
        if self.running.as_ref().is_some_and(|running| running.lines_read == 0) {
            self.name = Some(self.ask(&Instruction::Greeting, read_name)?);
            for term in self.terms.clone() {
                self.tell(&term);
            }
        } else if let Some(running) = &self.running {
            running.process.renew_log_allowance();
        }
        self.tell(&Instruction::Game);
        Ok(())
    }

    pub(super) fn place(&mut self, game: &mut Game) -> anyhow::Result<()> {
        self.ask(&Instruction::Place, |line| {
            let placed = if line.trim().eq_ignore_ascii_case("random") {
                game.apply(Action::Scatter).map(drop)
            } else {
                game.apply_move(Move::Place(protocol::read_fleet(game.rules(), game.size(), line)?))
            };
            placed.map_err(anyhow::Error::from)
        })
    }

    pub(super) fn fire(&mut self, game: &mut Game) -> anyhow::Result<Vec<Event>> {
        let question = Instruction::Fire(game.shots_due());
        let mut fire =
            |line: &str| -> Result<_, Refusal> { game.apply(Action::Fire(game.size().parse_cells(line)?)) };
        let mut thinking = self.thinking;
        let fired = thinking.time(|| self.ask(&question, |line| fire(line).map_err(anyhow::Error::from)));
        self.thinking = thinking;
        fired
    }

    pub(super) fn tell(&mut self, message: &Instruction) {
        if let Some(running) = &mut self.running {
            running.unsent += &format!("{message}\n");
        }
    }

    /// Asks, and has `accept` read the answer. Any fault ends the process, and says which line and why.
    fn ask<T>(
        &mut self,
        question: &Instruction,
        accept: impl FnOnce(&str) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.tell(question);
        let mut running = self.running.take().context("it is not running")?;
        running.lines_read += 1;
        let number = running.lines_read;
        let accepted = match running.process.ask(mem::take(&mut running.unsent)) {
            Ok(line) => accept(&line)
                .with_context(|| format!("line {number}, {}, in answer to \"{question}\"", quoted(&line)))?,
            Err(cause) => bail!("line {number}, the answer to \"{question}\": {cause}"),
        };
        self.running = Some(running);
        Ok(accepted)
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if let Some(Running { process, unsent, .. }) = self.running.take() {
            process.close(unsent);
        }
    }
}

fn read_name(line: &str) -> anyhow::Result<String> {
    match protocol::first_word(line) {
        (verb, name) if verb.eq_ignore_ascii_case("name") && !name.is_empty() => Ok(name.to_owned()),
        _ => Err(anyhow!("Answer the greeting with name NAME")),
    }
}
