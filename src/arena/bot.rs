//! The referee's end of the protocol: another program as a contestant.

use std::{io, mem};

use anyhow::{Context, bail, ensure};

use super::DecisionTimes;
use super::process::{BotConfig, Process};
use super::protocol::{self, Instruction};
use crate::engine::{Action, Answer, CellSet, Event, Game, Move, Refusal, Rules, Side, Size};
use crate::text::{MAX_NAME, printable, quoted};

/// The error when a bot's program cannot be started.
#[derive(Debug, thiserror::Error)]
#[error("cannot start the bot {}: {cause}. A bot is a whole command, like \"python3 bot.py\" or ./bot", quoted(.program))]
pub(crate) struct StartError {
    program: String,
    cause: io::Error,
}

/// Another program, playing a match.
pub(crate) struct Bot {
    config: BotConfig,
    /// The lines that tell each new process the rules of the match.
    rule_lines: Vec<Instruction>,
    name: Option<String>,
    /// Its process. There is none before the first game, or between a forfeit and the next game.
    running: Option<Running>,
    decision_times: DecisionTimes,
}

/// A bot's process, and the state of the exchange with it.
struct Running {
    process: Process,
    /// Lines that need no answer. They are sent with the next question, so that every error belongs to a
    /// question.
    unsent: String,
    lines_read: usize,
}

impl Bot {
    pub(crate) fn new(config: BotConfig, rules: &Rules, size: Size) -> Self {
        let rule_lines = Instruction::rule_lines(rules, size);
        Self { config, rule_lines, name: None, running: None, decision_times: DecisionTimes::default() }
    }

    /// The name that the bot gave, or else its program's. It is printable, and no longer than a player's name.
    pub(crate) fn name(&self) -> String {
        let program = self.config.program.rsplit(['/', '\\']).next().unwrap_or_default();
        let name: String =
            printable(self.name.as_deref().unwrap_or(program)).chars().take(MAX_NAME).collect();
        name.trim().to_owned()
    }

    pub(crate) fn decision_times(&self) -> DecisionTimes {
        self.decision_times
    }

    /// Starts the process, unless it is running.
    pub(super) fn start(&mut self) -> Result<(), StartError> {
        if self.running.is_none() {
            let process = Process::start(&self.config)
                .map_err(|cause| StartError { program: self.config.program.clone(), cause })?;
            self.running = Some(Running { process, unsent: String::new(), lines_read: 0 });
        }
        Ok(())
    }

    /// Greets a new process, and announces a game on a board with this `land`.
    pub(super) fn begin_game(&mut self, land: CellSet) -> anyhow::Result<()> {
        if self.running.as_ref().is_some_and(|running| running.lines_read == 0) {
            self.name = Some(self.ask(&Instruction::Greeting, read_name)?);
            for line in self.rule_lines.clone() {
                self.queue(&line);
            }
        } else if let Some(running) = &self.running {
            running.process.renew_log_allowance();
        }
        self.queue(&Instruction::Game);
        // These keep a bot that does not know the `land` line from firing there.
        for cell in land.iter() {
            self.queue(&Instruction::Answer(cell, Answer::Miss.word().into()));
        }
        Ok(())
    }

    /// Asks the bot for its fleet, and places that in `game`.
    pub(super) fn place(&mut self, game: &mut Game) -> anyhow::Result<()> {
        self.ask(&Instruction::Place, |line| {
            if line.trim().eq_ignore_ascii_case("random") {
                game.apply(Action::Scatter)?;
            } else {
                let fleet = protocol::read_fleet(game.rules(), game.size(), line)?;
                let land = game.rules().land();
                if let Some(cell) = fleet.iter().find_map(|&ship| (ship & land).iter().next()) {
                    bail!(
                        "{}. A bot that does not read the land line must answer random",
                        Refusal::Land(cell)
                    );
                }
                game.apply_move(Move::Place(fleet))?;
            }
            Ok(())
        })
    }

    /// Asks the bot for a volley or a weapon, and fires that in `game`, where it plays `side`.
    pub(super) fn fire(&mut self, game: &mut Game, side: Side) -> anyhow::Result<Vec<Event>> {
        if game.rules().has_weapons() {
            self.queue(&Instruction::charges(game.rules(), &game.loadout(side)));
        }
        let question = Instruction::Fire(game.shots_due());
        let fire = |line: &str| {
            let action = match game.rules().parse_order(line, game.size()) {
                Some(order) => Action::Launch(order?),
                None => Action::Fire(game.size().parse_cells(line)?),
            };
            Ok(game.apply(action)?)
        };
        // `ask` borrows all of `self`, so a copy does the timing.
        let mut decision_times = self.decision_times;
        let events = decision_times.time(|| self.ask(&question, fire));
        self.decision_times = decision_times;
        events
    }

    /// Queues `message`, to be sent with the next question.
    pub(super) fn queue(&mut self, message: &Instruction) {
        if let Some(running) = &mut self.running {
            running.unsent += &format!("{message}\n");
        }
    }

    /// Sends `question`, and passes the line that comes back to `accept`. Any error ends the process, and its
    /// message says which line it was.
    fn ask<T>(
        &mut self,
        question: &Instruction,
        accept: impl FnOnce(&str) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.queue(question);
        let mut running = self.running.take().context("it is not running")?;
        running.lines_read += 1;
        let number = running.lines_read;
        let line = running
            .process
            .ask(mem::take(&mut running.unsent))
            .with_context(|| format!("line {number}, the answer to \"{question}\""))?;
        let accepted = accept(&line)
            .with_context(|| format!("line {number}, {}, in answer to \"{question}\"", quoted(&line)))?;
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
    let (verb, name) = protocol::first_word(line);
    ensure!(verb.eq_ignore_ascii_case("name") && !name.is_empty(), "Answer the greeting with name NAME");
    Ok(name.to_owned())
}
