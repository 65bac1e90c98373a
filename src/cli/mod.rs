//! The command line: its arguments, and the wiring for each command.

mod analyze;
mod arena;
mod args;
mod bots;
mod campaign;
mod friend;
mod games;
mod histogram;
mod manual;
mod nemesis;
mod progress;
mod review;
mod simulate;
mod stats;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use serde::Serialize;

use self::args::{Arguments, BoardArguments, CliCommand, ShooterArguments};
use crate::analysis::Assistant;
use crate::engine::{Chart, Refusal, Rules, Setup, Skill};
use crate::session::{Choices, Seed};
use crate::storage::{ListedRules, RulesLookupError, Storage};
use crate::system;
use crate::text::{alternatives, padded, printable, quoted, slug};

/// The error for arguments that make no sense together. It gives exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongUsage(String);

fn wrong_usage(cause: impl ToString) -> anyhow::Error {
    WrongUsage(cause.to_string()).into()
}

/// Runs the `battleship` command on the arguments of this process.
pub fn run() -> ExitCode {
    system::survive_file_size_limit();
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return explain_usage(&error),
    };
    match dispatch(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            system::warn(printable(&format!("{error:#}")));
            ExitCode::from(if error.is::<WrongUsage>() { 2 } else { 1 })
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints help, the version or a usage error. The last repeats the argument, which may hold control codes.
fn explain_usage(error: &clap::Error) -> ExitCode {
    let text: String = error.to_string().lines().map(|line| printable(line) + "\n").collect();
    if error.use_stderr() {
        let _ = io::stderr().write_all(text.as_bytes());
        ExitCode::from(2)
    } else {
        let _ = print(&text);
        ExitCode::SUCCESS
    }
}

fn dispatch(Arguments { plain, brief, command }: Arguments) -> Result<()> {
    let storage = Storage::locate();
    let front_end = games::FrontEnd::pick(plain, brief, &storage);
    match command {
        None => games::menu(storage, front_end),
        Some(CliCommand::Play { board, shooter, seats }) => {
            let choices = with_shooter(choices_for(&storage, &board)?, &shooter)?;
            games::play(storage, front_end, Choices { seats: seats.seats(), ..choices })
        }
        Some(CliCommand::Campaign(arguments)) => campaign::run(storage, front_end, &arguments),
        Some(CliCommand::Daily { date }) => games::daily(storage, front_end, date),
        Some(CliCommand::Host(arguments)) => friend::host(storage, front_end, arguments),
        Some(CliCommand::Join(arguments)) => friend::join(storage, front_end, arguments),
        Some(CliCommand::Resume) => games::resume(storage, front_end),
        Some(CliCommand::Replay { file }) => games::replay(storage, front_end, file),
        Some(CliCommand::Review { file, json }) => review::run(&storage, file, json),
        Some(CliCommand::Stats { json }) => stats::run(&storage, json),
        Some(CliCommand::Nemesis { forget: false }) => nemesis::show(&storage),
        Some(CliCommand::Nemesis { forget: true }) => nemesis::forget(&storage),
        Some(CliCommand::Rules { rules: None }) => print(&list_rules(&storage)),
        Some(CliCommand::Rules { rules: Some(wanted) }) => print(&find_rules(&storage, &wanted)?.to_toml()),
        Some(CliCommand::Analyze { board, file, json }) => {
            let choices = choices_for(&storage, &board)?;
            analyze::run(blank_chart(&choices), file.as_deref(), json)
        }
        Some(CliCommand::Assist { board, shooter }) => {
            let assistant = assistant(&choices_for(&storage, &board)?, &shooter)?;
            games::assist(storage, front_end, assistant)
        }
        Some(CliCommand::Simulate(arguments)) => {
            let choices = choices_for(&storage, &arguments.board)?;
            let rules = choices.rules.for_trial();
            let level = simulate::default_level(&rules);
            let trial = with_shooter(Choices { rules, level, ..choices.clone() }, &arguments.shooter)?;
            simulate::run(&Setup { rules: choices.rules, ..trial.setup() }, &arguments)
        }
        Some(CliCommand::Arena(arguments)) => {
            let choices = choices_for(&storage, &arguments.board)?;
            arena::run(&seeded_setup(&choices, arguments.seed), &arguments)
        }
        Some(CliCommand::Bot { board, shooter }) => {
            let choices = choices_for(&storage, &board)?;
            bots::serve(seeded_setup(&choices, shooter.seed), skill_of(&choices.rules, &shooter)?)
        }
        Some(CliCommand::Completions { shell }) => print(&manual::completions(shell)),
        Some(CliCommand::Manpage) => print(&manual::man_page()?),
    }
}

/// Writes `text` to standard output. Unlike `print!`, it does not panic on a closed pipe.
fn print(text: &str) -> Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes())?;
    Ok(output.flush()?)
}

/// Prints `report` as one line of JSON.
fn print_json(report: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string(report)?;
    print(&format!("{json}\n"))
}

/// Loads a rule set by its name or its path. An unknown name is wrong usage.
fn find_rules(storage: &Storage, wanted: &Path) -> Result<Rules> {
    storage.rule_files().find(wanted).map_err(|error| match error {
        RulesLookupError::Unknown { .. } => wrong_usage(error),
        RulesLookupError::File(error) => error.into(),
    })
}

/// The choices for a game with the rules and size in `board`, and a random seed.
fn choices_for(storage: &Storage, board: &BoardArguments) -> Result<Choices> {
    let rules = find_rules(storage, &board.rules)?;
    let size = match board.size {
        Some(size) => Some(rules.check_size(size.rows(), size.columns()).map_err(wrong_usage)?),
        None => None,
    };
    Ok(Choices { size, ..Choices::new(rules, system::random_seed()) })
}

/// Applies `--seed` and `--level` to `choices`.
fn with_shooter(mut choices: Choices, shooter: &ShooterArguments) -> Result<Choices> {
    if let Some(value) = shooter.seed {
        choices.seed = Seed { value, chosen: true };
    }
    if let Some(name) = &shooter.level {
        let level = choices.rules.level(name).map_err(|refusal| unknown_level(name, refusal))?;
        choices.level = Some(level.clone());
    }
    Ok(choices)
}

fn unknown_level(name: &str, refusal: Refusal) -> anyhow::Error {
    wrong_usage(format!("there is no level {}. {refusal}", quoted(name)))
}

fn blank_chart(choices: &Choices) -> Chart {
    Chart::blank(&choices.rules, choices.setup().size)
}

/// The setup for `choices`, with `seed` in place of their own if it is given.
fn seeded_setup(choices: &Choices, seed: Option<u64>) -> Setup {
    choices.setup().with_seed(seed.unwrap_or(choices.seed.value))
}

/// The skill of the level called `name`, or else the skill of that name. It serves commands that need no missile
/// limit or guaranteed hits from a level, so they may name a skill that the rules do not offer.
fn find_skill(rules: &Rules, name: &str) -> Result<Skill, Refusal> {
    if let Ok(level) = rules.level(name) {
        return Ok(level.skill);
    }
    let skill = Skill::ALL.into_iter().find(|skill| slug(skill.title()) == slug(name));
    skill.ok_or_else(|| Refusal::BadLevel(skill_names()))
}

fn skill_names() -> String {
    alternatives(Skill::ALL.map(|skill| slug(skill.title())))
}

/// The skill that `--level` names, or else the Admiral's.
fn skill_of(rules: &Rules, shooter: &ShooterArguments) -> Result<Skill> {
    match &shooter.level {
        None => Ok(Skill::Admiral),
        Some(name) => find_skill(rules, name).map_err(|refusal| unknown_level(name, refusal)),
    }
}

fn assistant(choices: &Choices, shooter: &ShooterArguments) -> Result<Assistant> {
    let skill = skill_of(&choices.rules, shooter)?;
    Ok(Assistant::new(blank_chart(choices), skill, shooter.seed.unwrap_or(choices.seed.value)))
}

fn list_rules(storage: &Storage) -> String {
    let line = |listed: &ListedRules| format!("{} {}", padded(&listed.name, 12), listed.summary);
    storage.rule_files().list().iter().map(|listed| line(listed).trim_end().to_owned() + "\n").collect()
}
