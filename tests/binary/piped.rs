//! A program that is talked to through pipes while it runs. The network benchmark uses it too.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// Only a broken program makes anyone wait this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Piped {
    pub child: Child,
    lines: Receiver<String>,
    /// All the lines that have been read.
    pub transcript: String,
}

impl Piped {
    pub fn start(program: &str, arguments: &str, home: &Path) -> Self {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).env("BATTLESHIP_HOME", home).current_dir(home);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines, transcript: String::new() }
    }

    pub fn send(&mut self, lines: &str) -> &mut Self {
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}").unwrap();
        self
    }

    pub fn read(&mut self, timeout: Duration) -> Option<String> {
        let line = self.lines.recv_timeout(timeout).ok()?;
        self.transcript += &format!("{line}\n");
        Some(line)
    }

    /// What follows `text` on the next line that holds it.
    #[track_caller]
    pub fn after(&mut self, text: &str) -> String {
        loop {
            let Some(line) = self.read(PATIENCE) else { panic!("no {text:?} in:\n{}", self.transcript) };
            if let Some((_, rest)) = line.split_once(text) {
                return rest.to_owned();
            }
        }
    }

    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Drop for Piped {
    fn drop(&mut self) {
        self.kill();
    }
}
