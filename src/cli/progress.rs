//! The progress line, which says how many games are done. It goes to standard error, if that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::text::grouped;

const UPDATE_EVERY: Duration = Duration::from_millis(100);

/// The line that shows the progress. It is rewritten in place, and wiped at the end.
pub(super) struct ProgressLine {
    games: u64,
    updated: Instant,
}

impl ProgressLine {
    pub(super) fn new(games: u64) -> Self {
        Self { games, updated: Instant::now() }
    }

    /// Shows how many games are done, which may include part of one.
    pub(super) fn update(&mut self, done: f64) {
        if self.updated.elapsed() < UPDATE_EVERY {
            return;
        }
        self.updated = Instant::now();
        let share = 100.0 * done / self.games as f64;
        show(&format!("{} of {} ({share:.0}%)", grouped(done as u128), count_games(self.games)));
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        wipe();
    }
}

/// A number of games in words: `1 game`, `1,000 games`.
pub(super) fn count_games(games: u64) -> String {
    format!("{} {}", grouped(games.into()), if games == 1 { "game" } else { "games" })
}

/// Writes a permanent line to standard error, in the place of any progress line.
pub(super) fn print_message(line: &str) {
    let mut errors = io::stderr().lock();
    wipe();
    let _ = errors.write_all(format!("{line}\n").as_bytes());
}

fn wipe() {
    show(&format!("{:60}\r", ""));
}

fn show(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{text}");
    }
}
