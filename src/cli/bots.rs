//! Bots on the command line: running another program as one, and `bot`, which makes our computer one.

use std::io;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{progress, wrong_usage};
use crate::arena::{self, Bot, BotConfig, Computer, Contestant, Forfeit};
use crate::engine::{Setup, Skill};
use crate::system;
use crate::text::quoted;

/// Runs `bot`: our computer speaks the protocol on standard input and output.
pub(super) fn serve(series: Setup, skill: Skill) -> Result<()> {
    arena::serve(Computer::new(skill), series, io::stdin().lock(), io::stdout().lock())
}

/// Makes a contestant that runs `command` as a bot, under the rules of `setup`. `label` goes before each line of
/// its standard error.
pub(super) fn contestant(
    command: &str,
    label: &'static str,
    timeout: Duration,
    setup: &Setup,
) -> Result<Contestant> {
    let mut arguments = split_command(command, cfg!(windows))
        .map_err(|error| wrong_usage(format!("the command {} has a {error}", quoted(command))))?;
    if arguments.is_empty() {
        return Err(wrong_usage("the bot's command is empty"));
    }
    let program = arguments.remove(0);
    let config = BotConfig { program, arguments, timeout, label, log: progress::print_message };
    system::suspend_on_request();
    Ok(Contestant::Bot(Box::new(Bot::new(config, &setup.rules, setup.size))))
}

/// Splits a command into words as a shell would. On Windows a backslash is part of a path, and escapes nothing.
fn split_command(command: &str, is_windows: bool) -> Result<Vec<String>, shell_words::ParseError> {
    if !is_windows {
        return shell_words::split(command);
    }
    // No argument can hold a NUL, so one can stand in for each backslash.
    let words = shell_words::split(&command.replace('\\', "\0"))?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// Says on standard error that `loser` forfeits game `number`, which counts from 0.
pub(super) fn report_forfeit(forfeit: &Forfeit, number: u64, loser: &str) {
    progress::print_message(&format!("battleship: {loser} forfeits game {}: {}", number + 1, forfeit.cause));
}

/// Reads `--timeout`.
pub(super) fn parse_timeout(text: &str) -> Result<Duration> {
    let timeout = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    timeout.filter(|timeout| !timeout.is_zero()).context("give a number of seconds above 0")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_is_kept_on_windows_and_escapes_elsewhere() {
        let command = r#"C:\bots\mine.exe "C:\My Bots\" '\\server\share'"#;
        assert_eq!(
            split_command(command, true).unwrap(),
            [r"C:\bots\mine.exe", r"C:\My Bots\", r"\\server\share"]
        );
        assert_eq!(split_command(r"python3 my\ bot.py", false).unwrap(), ["python3", "my bot.py"]);
    }
}
