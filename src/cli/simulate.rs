//! `simulate`: the computer against many random fleets.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::num::{NonZero, NonZeroU64, NonZeroUsize};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Serialize;

use super::{histogram, print};
use crate::engine::{Action, Setup};
use crate::session::{AutomaticMove, practice};
use crate::text::grouped;

const MAX_THREADS: usize = 256;
const PROGRESS_EVERY: Duration = Duration::from_millis(100);

/// It holds no fractions, so the order in which games finish cannot change a result.
#[derive(Default)]
struct Tally {
    games: usize,
    games_by_shots: BTreeMap<usize, usize>,
    first_round_wins: usize,
    thinking: Thinking,
}

/// The time taken to choose volleys.
#[derive(Default)]
struct Thinking {
    decisions: u64,
    total: Duration,
    longest: Duration,
}

#[derive(Serialize)]
struct Timing {
    mean_decision_ms: f64,
    longest_decision_ms: f64,
}

/// What to print.
#[derive(Clone, Copy)]
pub(super) struct Output {
    pub json: bool,
    /// Only on request, as it differs from run to run.
    pub timing: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    rules: &'a str,
    level: Option<String>,
    seed: u64,
    games: usize,
    mean: f64,
    standard_error: f64,
    median: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    computer_win_rate: Option<f64>,
    histogram: &'a BTreeMap<usize, usize>,
    #[serde(flatten)]
    timing: Option<Timing>,
}

pub(super) fn run(
    series: &Setup,
    games: NonZeroU64,
    threads: Option<NonZeroUsize>,
    output: Output,
) -> Result<()> {
    let threads = threads.or(thread::available_parallelism().ok()).map_or(1, NonZero::get).min(MAX_THREADS);
    let tally = play(series, games.get(), threads)?;
    let report = tally.report(series, output.timing);
    Ok(print(&if output.json { serde_json::to_string(&report)? + "\n" } else { describe(&report) })?)
}

fn play(series: &Setup, games: u64, threads: usize) -> Result<Tally> {
    let next_game = AtomicU64::new(0);
    let mut tally = Tally::default();
    let mut progress = Progress { shown: io::stderr().is_terminal(), last: Instant::now() };
    thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        for _ in 0..threads {
            let (sender, next_game) = (sender.clone(), &next_game);
            let work = move || {
                let numbers = std::iter::repeat_with(|| next_game.fetch_add(1, Ordering::Relaxed));
                let mut numbers = numbers.take_while(|&number| number < games);
                numbers.try_for_each(|number| {
                    let mut thinking = Thinking::default();
                    let outcome = practice::against_random_fleet(series, number, |next| thinking.time(next));
                    sender.send((outcome, thinking))
                })
            };
            thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread")?;
        }
        drop(sender);
        for (outcome, thinking) in outcomes {
            let outcome = outcome?;
            tally.thinking.add(&thinking);
            tally.games += 1;
            *tally.games_by_shots.entry(outcome.shots).or_default() += 1;
            tally.first_round_wins += usize::from(outcome.won_first_round);
            progress.update(tally.games as u64, games);
        }
        Ok(tally)
    })
}

/// One line on standard error, rewritten in place and wiped at the end.
struct Progress {
    shown: bool,
    last: Instant,
}

impl Progress {
    fn update(&mut self, done: u64, games: u64) {
        if self.shown && self.last.elapsed() >= PROGRESS_EVERY {
            self.last = Instant::now();
            let share = 100.0 * done as f64 / games as f64;
            let _ = write!(
                io::stderr(),
                "\r{} of {} games ({share:.0}%)",
                grouped(done.into()),
                grouped(games.into())
            );
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown {
            let _ = write!(io::stderr(), "\r{:60}\r", "");
        }
    }
}

impl Thinking {
    fn time(&mut self, next: AutomaticMove) -> Action {
        let start = Instant::now();
        let action = next.decide();
        let taken = start.elapsed();
        self.add(&Self { decisions: 1, total: taken, longest: taken });
        action
    }

    fn add(&mut self, other: &Self) {
        self.decisions += other.decisions;
        self.total += other.total;
        self.longest = self.longest.max(other.longest);
    }

    fn timing(&self) -> Timing {
        Timing {
            mean_decision_ms: 1e3 * self.total.as_secs_f64() / self.decisions as f64,
            longest_decision_ms: 1e3 * self.longest.as_secs_f64(),
        }
    }
}

impl Tally {
    fn report<'a>(&'a self, series: &'a Setup, timing: bool) -> Report<'a> {
        let games = self.games as f64;
        let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
            self.games_by_shots.iter().map(|(&shots, &count)| term(shots as f64) * count as f64).sum()
        };
        let mean = sum(&|shots| shots) / games;
        let variance = sum(&|shots| (shots - mean) * (shots - mean)) / (games - 1.0).max(1.0);
        Report {
            rules: series.rules.name(),
            level: series.level.as_ref().map(|level| level.name()),
            seed: series.seed,
            games: self.games,
            mean,
            standard_error: (variance / games).sqrt(),
            median: (self.ranked((self.games - 1) / 2) + self.ranked(self.games / 2)) as f64 / 2.0,
            computer_win_rate: series.missiles().map(|_| self.first_round_wins as f64 / games),
            histogram: &self.games_by_shots,
            timing: timing.then(|| self.thinking.timing()),
        }
    }

    /// The shots in the game that comes at `rank`, from 0, when the games are sorted by length.
    fn ranked(&self, rank: usize) -> usize {
        let mut passed = 0;
        let found = self.games_by_shots.iter().find(|(_, count)| {
            passed += **count;
            passed > rank
        });
        found.map_or(0, |(&shots, _)| shots)
    }
}

fn describe(report: &Report<'_>) -> String {
    let Report { rules, seed, mean, standard_error, median, .. } = report;
    let (level, games) = (report.level.as_deref().unwrap_or_default(), grouped(report.games as u128));
    let wins = report
        .computer_win_rate
        .map(|rate| format!("The computer wins the first round: {:.2}%\n", 100.0 * rate));
    let timing = report.timing.as_ref().map(|Timing { mean_decision_ms, longest_decision_ms }| {
        format!("Time to decide: mean {mean_decision_ms:.2} ms, longest {longest_decision_ms:.1} ms\n")
    });
    format!(
        "{rules}, {level}: {games} games from seed {seed}\n\
         Shots to sink the fleet: mean {mean:.2} (standard error {standard_error:.2}), median {median}\n\
         {}{}\n    Shots  Games\n{}",
        wins.unwrap_or_default(),
        timing.unwrap_or_default(),
        histogram::draw(report.histogram, 20)
    )
}
