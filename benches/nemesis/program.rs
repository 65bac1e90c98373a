//! The real program, as a bot and as a referee.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::board::{Cells, Fleet, SHIPS, covered, name, read_cell};

const PROGRAM: &str = env!("CARGO_BIN_EXE_battleship");

/// Runs a command that prints JSON. `last` is one more argument, which may hold spaces.
pub fn json(arguments: &str, last: &str) -> Result<Value> {
    let output = Command::new(PROGRAM).args(arguments.split(' ')).arg(last).arg("--json").output()?;
    ensure!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// `battleship bot classic`.
pub struct Bot {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Bot {
    pub fn start(level: &str, seed: u64) -> Result<Self> {
        let mut command = Command::new(PROGRAM);
        command.args(["bot", "classic", "--level", level, "--seed", &seed.to_string()]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().context("the bot has no output")?);
        Ok(Self { child, answers })
    }

    pub fn tell(&mut self, line: &str) -> Result<()> {
        let input = self.child.stdin.as_mut().context("the bot has no input")?;
        Ok(input.write_all(format!("{line}\n").as_bytes())?)
    }

    pub fn fire(&mut self) -> Result<usize> {
        self.tell("fire 1")?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        read_cell(line.trim())
    }

    /// Its shots in a new game, until `fleet` is sunk. The fleet is not revealed, so it learns nothing of it.
    pub fn sink(&mut self, fleet: &Fleet) -> Result<Vec<usize>> {
        self.tell("game")?;
        let mut shots = Vec::new();
        let mut unhit: Cells = covered(fleet);
        while unhit != 0 {
            let cell = self.fire()?;
            unhit &= !(1 << cell);
            let answer = match fleet.iter().position(|ship| ship >> cell & 1 == 1) {
                None => "miss".into(),
                Some(ship) if fleet[ship] & unhit == 0 => format!("sunk {}", SHIPS[ship]),
                Some(_) => "hit".into(),
            };
            self.tell(&format!("answer {} {answer}", name(cell)))?;
            shots.push(cell);
        }
        Ok(shots)
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        // Waiting closes its input, at which it ends.
        let _ = self.child.wait();
    }
}
