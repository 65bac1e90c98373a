//! Someone with a folder of their own, who runs the program through pipes.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_battleship");

pub struct Player {
    pub home: TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Player {
    pub fn new() -> Self {
        Self { home: TempDir::new().unwrap() }
    }

    pub fn with_file(self, name: &str, text: impl AsRef<[u8]>) -> Self {
        let path = self.home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    /// Runs in the player's folder, so that files can be named as they were written.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(arguments.split_whitespace())
            .env("BATTLESHIP_HOME", self.home.path())
            .current_dir(&self.home);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str, input: &str) -> Run {
        Self::finish(&mut self.command(arguments), input)
    }

    /// Runs with no input, and with `more` arguments that may hold spaces.
    pub fn run_with(&self, arguments: &str, more: &[&str]) -> Run {
        Self::finish(self.command(arguments).args(more), "")
    }

    fn finish(command: &mut Command, input: &str) -> Run {
        let mut child = command.spawn().unwrap();
        let (mut pipe, input) = (child.stdin.take().unwrap(), input.to_owned());
        // The program may end before it has read everything.
        std::thread::spawn(move || pipe.write_all(input.as_bytes()).ok());
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!out.contains('\x1b') && !err.contains('\x1b'), "an escape code reached a pipe");
        Run { status: output.status.code().unwrap(), out, err }
    }

    /// The standard output of a run that must succeed without a warning.
    #[track_caller]
    pub fn output(&self, arguments: &str, input: &str) -> String {
        let run = self.run(arguments, input);
        assert_eq!((run.status, run.err.as_str()), (0, ""), "{}", run.out);
        run.out
    }

    #[track_caller]
    pub fn json(&self, arguments: &str, input: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{arguments} --json"), input)).unwrap()
    }

    pub fn game_files(&self, folder: &str) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.home.path().join(folder))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect()
    }

    /// The moves of the one game in `folder`.
    #[track_caller]
    pub fn moves(&self, folder: &str) -> Vec<String> {
        let [path] = &self.game_files(folder)[..] else { panic!("{folder} does not hold one game") };
        let mut file: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        serde_json::from_value(file["moves"].take()).unwrap()
    }
}

/// The cells of the ships that a seed hides, as a game saved after one move tells.
pub fn hidden_cells(arguments: &str, first_move: &str) -> Vec<String> {
    let spy = Player::new();
    spy.output(arguments, first_move);
    let moves = spy.moves("unfinished");
    let cells = moves.iter().find_map(|step| step.strip_prefix("opponent: place ")).unwrap();
    cells.replace(',', "").split(' ').map(String::from).collect()
}

/// Asserts that `text` holds each of `parts`, in this order.
#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("{part:?} does not come next in:\n{text}")
        };
        rest = after;
    }
}
