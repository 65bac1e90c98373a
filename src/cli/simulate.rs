//! `simulate`: the computer, or a bot, against many random fleets.

use std::collections::BTreeMap;
use std::num::{NonZero, NonZeroUsize};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};
use serde::Serialize;

use super::args::SimulateArguments;
use super::progress::{ProgressLine, count_games};
use super::{bots, histogram, print, print_json};
use crate::analysis::trial::{self, TrialResult};
use crate::arena::{self, Contestant, DecisionTimes};
use crate::engine::{BySide, Level, Rules, Setup, Side, Skill};
use crate::text::{grouped, joined};

/// The results so far. They are all whole numbers, so the order in which games finish cannot change them.
#[derive(Default)]
struct Totals {
    /// The games that were played to the end.
    finished: usize,
    games_by_shots: BTreeMap<usize, usize>,
    first_round_wins: usize,
    decision_times: DecisionTimes,
    bot: Option<BotReport>,
}

/// The fields that a [`Report`] has only for a bot.
#[derive(Serialize)]
struct BotReport {
    #[serde(rename = "bot")]
    name: String,
    forfeits: usize,
}

/// The fields that a [`Report`] has only with `--timing`.
#[derive(Serialize)]
struct Timing {
    mean_decision_ms: f64,
    longest_decision_ms: f64,
}

/// The results, as `--json` prints them.
#[derive(Serialize)]
struct Report<'a> {
    rules: &'a str,
    level: Option<String>,
    seed: u64,
    games: usize,
    /// The mean number of shots. It and the next two are NaN, printed as null, if a bot forfeited every game.
    mean: f64,
    standard_error: f64,
    median: f64,
    computer_win_rate: Option<f64>,
    histogram: &'a BTreeMap<usize, usize>,
    #[serde(flatten)]
    bot: Option<&'a BotReport>,
    /// The time taken. It is given only on request, as it differs from run to run.
    #[serde(flatten)]
    timing: Option<Timing>,
}

/// The level that plays if none is named: the last of a rule set's own levels, or else the Admiral, which is the
/// best against random fleets.
pub(super) fn default_level(trial: &Rules) -> Option<Level> {
    trial.levels().iter().rfind(|level| trial.has_own_levels() || level.skill == Skill::Admiral).cloned()
}

/// Plays the games and reports on them. `setup` has the rules as they are played, and one of
/// the levels of `Rules::for_trial`.
pub(super) fn run(setup: &Setup, arguments: &SimulateArguments) -> Result<()> {
    let series = Setup { rules: setup.rules.for_trial(), ..setup.clone() };
    let games = arguments.games.get();
    let totals = match &arguments.bot {
        Some(command) => {
            let bot = bots::contestant(command, "bot", arguments.timeout.seconds, setup)?;
            play_bot(&series, games, bot)?
        }
        None => play_computer(&series, games, arguments.threads)?,
    };
    let report = totals.report(&series, arguments.timing);
    if arguments.json { print_json(&report) } else { print(&describe(&report, &series.rules)) }
}

/// Has the computer play the games, shared among `threads`.
fn play_computer(series: &Setup, games: u64, threads: Option<NonZeroUsize>) -> Result<Totals> {
    // More threads than cores would only take memory.
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let threads = threads.map_or(cores, NonZero::get).min(cores);
    let next_game = AtomicU64::new(0);
    let mut totals = Totals::default();
    let mut progress = ProgressLine::new(games);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..threads {
            let sender = sender.clone();
            let next_game = &next_game;
            let work = move || {
                loop {
                    let number = next_game.fetch_add(1, Ordering::Relaxed);
                    if number >= games {
                        return;
                    }
                    let mut decision_times = DecisionTimes::default();
                    let result = trial::against_random_fleet(series, number, |next| {
                        decision_times.time(|| next.decide())
                    });
                    if sender.send((result, decision_times)).is_err() {
                        return;
                    }
                }
            };
            thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread")?;
        }
        drop(sender);
        for (result, decision_times) in results {
            totals.add(result?);
            totals.decision_times.add(decision_times);
            progress.update(totals.finished as f64);
        }
        Ok(totals)
    })
}

/// Has a bot play every game in turn. It runs as one process, so that it can learn.
fn play_bot(series: &Setup, games: u64, shooter: Contestant) -> Result<Totals> {
    let random_hider = Contestant::computer(Skill::Cadet);
    let mut contestants = BySide([random_hider, shooter]);
    let mut totals = Totals::default();
    let mut forfeits = 0;
    let mut progress = ProgressLine::new(games);
    for number in 0..games {
        let played = arena::play(trial::game_of(series, number), &mut contestants)?;
        if let Some(forfeit) = &played.forfeit {
            bots::report_forfeit(forfeit, number, &contestants[forfeit.side].name());
            forfeits += 1;
        } else {
            totals.add(TrialResult::of(&played.game));
        }
        progress.update((number + 1) as f64);
    }
    if let Contestant::Bot(bot) = &contestants[Side::Opponent] {
        totals.decision_times = bot.decision_times();
        totals.bot = Some(BotReport { name: bot.name(), forfeits });
    }
    Ok(totals)
}

impl Totals {
    fn add(&mut self, result: TrialResult) {
        self.finished += 1;
        *self.games_by_shots.entry(result.shots).or_default() += 1;
        self.first_round_wins += usize::from(result.won_first_round);
    }

    fn report<'a>(&'a self, series: &'a Setup, timing: bool) -> Report<'a> {
        let games = self.finished + self.bot.as_ref().map_or(0, |bot| bot.forfeits);
        let finished = self.finished as f64;
        let mean = self.sum_over_games(|shots| shots) / finished;
        let squared_deviations = self.sum_over_games(|shots| (shots - mean) * (shots - mean));
        let variance = squared_deviations / (finished - 1.0).max(1.0);
        // To a bot, a level gives only the missiles and guaranteed hits of a rule set's own.
        let level = series.level.as_ref().filter(|_| self.bot.is_none() || series.rules.has_own_levels());
        Report {
            rules: series.rules.name(),
            level: level.map(|level| level.name()),
            seed: series.seed,
            games,
            mean,
            standard_error: (variance / finished).sqrt(),
            median: self.median(),
            computer_win_rate: series.missiles().map(|_| self.first_round_wins as f64 / games as f64),
            histogram: &self.games_by_shots,
            bot: self.bot.as_ref(),
            timing: timing.then(|| Timing {
                mean_decision_ms: self.decision_times.mean_ms(),
                longest_decision_ms: self.decision_times.longest_ms(),
            }),
        }
    }

    /// Sums `term` of each finished game's number of shots.
    fn sum_over_games(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.games_by_shots.iter().map(|(&shots, &count)| term(shots as f64) * count as f64).sum()
    }

    fn median(&self) -> f64 {
        let lower = self.shots_at_rank(self.finished.saturating_sub(1) / 2);
        let upper = self.shots_at_rank(self.finished / 2);
        (lower + upper) / 2.0
    }

    /// The shots in the game that comes at `rank`, from 0, when the games are sorted by length.
    fn shots_at_rank(&self, rank: usize) -> f64 {
        let mut passed = 0;
        for (&shots, count) in &self.games_by_shots {
            passed += count;
            if passed > rank {
                return shots as f64;
            }
        }
        f64::NAN
    }
}

fn describe(report: &Report<'_>, played_by: &Rules) -> String {
    let unit = if played_by.has_weapons() { "Turns" } else { "Shots" };
    let Report { rules, seed, mean, standard_error, median, .. } = report;
    let bot_name = report.bot.map(|bot| bot.name.as_str());
    let title = joined([Some(*rules), report.level.as_deref(), bot_name].into_iter().flatten(), ", ");
    let mut text = format!("{title}: {} from seed {seed}\n", count_games(report.games as u64));
    if let Some(bot) = report.bot
        && bot.forfeits > 0
    {
        text += &format!("Forfeited, and left out of the shots: {}\n", grouped(bot.forfeits as u128));
    }
    if report.histogram.is_empty() {
        return text;
    }
    text += &format!(
        "{unit} to sink the fleet: mean {mean:.2} (standard error {standard_error:.2}), median {median}\n"
    );
    if let Some(rate) = report.computer_win_rate {
        let shooter = bot_name.unwrap_or("The computer");
        text += &format!("{shooter} wins the first round: {:.2}%\n", 100.0 * rate);
    }
    if let Some(Timing { mean_decision_ms, longest_decision_ms }) = report.timing {
        text +=
            &format!("Time to decide: mean {mean_decision_ms:.2} ms, longest {longest_decision_ms:.1} ms\n");
    }
    text + &format!("\n    {unit}  Games\n") + &histogram::draw(report.histogram, 20)
}
