//! A program in a real 80x24 pty, with an emulated screen. The terminal benchmark uses it too.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a broken program makes anyone wait this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    pub started: Instant,
    pub parser: vt100::Parser,
    /// All that the program has written.
    pub written: Vec<u8>,
    /// The terminal's end, until it is closed.
    pub line: Option<Line>,
}

pub struct Line {
    pub master: Box<dyn MasterPty + Send>,
    pub keyboard: Box<dyn Write + Send>,
    /// Each piece of output, with the time that it came.
    pub output: Receiver<(Instant, Vec<u8>)>,
    pub reader: JoinHandle<()>,
}

impl Pty {
    pub fn start(program: &str, arguments: &str, home: &Path, environment: &[(&str, &str)]) -> Self {
        let words: Vec<&str> = [program].into_iter().chain(arguments.split_whitespace()).collect();
        Self::start_words(&words, home, environment)
    }

    /// `words` are the program and then its arguments.
    pub fn start_words(words: &[&str], home: &Path, environment: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(words[0]);
        command.args(&words[1..]);
        command.env_clear();
        command.cwd(home);
        command.env("BATTLESHIP_HOME", home);
        let usual = [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LANG", "C.UTF-8")];
        for (name, value) in usual.iter().chain(environment) {
            command.env(name, value);
        }

        let (sender, output) = mpsc::channel();
        let mut source = pair.master.try_clone_reader().unwrap();
        let reader = thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            let mut read = |buffer: &mut [u8]| source.read(buffer).ok().filter(|&count| count > 0);
            // On a busy machine, a pty can report its end just before a program's last words come through.
            while let Some(count) = read(&mut buffer).or_else(|| {
                thread::sleep(Duration::from_millis(50));
                read(&mut buffer)
            }) {
                if sender.send((Instant::now(), buffer[..count].to_vec())).is_err() {
                    return;
                }
            }
        });
        let line = Line { keyboard: pair.master.take_writer().unwrap(), master: pair.master, output, reader };
        let started = Instant::now();
        let child = pair.slave.spawn_command(command).unwrap();
        Self { child, started, parser: vt100::Parser::default(), written: Vec::new(), line: Some(line) }
    }

    /// Leaves the keyboard alone for long enough that an ending or a hand-over takes a key.
    pub fn let_go(&mut self) -> &mut Self {
        std::thread::sleep(Duration::from_secs(1));
        self
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.line.as_mut().unwrap().keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Takes the next piece of output onto the screen, and gives the time that it came.
    pub fn read(&mut self, timeout: Duration) -> Option<Instant> {
        let (came, bytes) = self.line.as_ref()?.output.recv_timeout(timeout).ok()?;
        self.parser.process(&bytes);
        self.written.extend(bytes);
        Some(came)
    }

    #[track_caller]
    pub fn wait_until(&mut self, wanted: &str, is_met: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let end = Instant::now() + PATIENCE;
        while !is_met(self.parser.screen()) {
            let came = self.read(end.saturating_duration_since(Instant::now()));
            assert!(came.is_some(), "no {wanted} on:\n{}", self.parser.screen().contents());
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |screen| screen.contents().contains(text))
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
            self.child.wait().ok();
        }
    }
}
