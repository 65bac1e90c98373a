//! `arena`: a match between two levels or bots.

use anyhow::{Result, anyhow};
use serde::Serialize;

use super::args::MatchArguments;
use super::progress::{ProgressLine, count_games};
use super::{bots, find_skill, print, print_json, skill_names, wrong_usage};
use crate::analysis::trial;
use crate::arena::{self, Contestant, PlayedGame};
use crate::engine::{BySide, Game, Play, Setup, Side};
use crate::session::{GameMeta, Moment, Names, Seats, Session};
use crate::storage::MatchFolder;
use crate::system;
use crate::text::{grouped, padded};

const LABELS: BySide<&str> = BySide(["A", "B"]);

/// The match's score so far.
#[derive(Default)]
struct Standings {
    wins: BySide<u64>,
    forfeits: BySide<u64>,
    draws: u64,
}

/// The match's result, as `--json` prints it. Each pair has A first, and the win rate is A's.
#[derive(Serialize)]
struct Report<'a> {
    rules: &'a str,
    seed: u64,
    games: u64,
    names: [String; 2],
    wins: [u64; 2],
    forfeits: [u64; 2],
    draws: u64,
    win_rate: f64,
    standard_error: f64,
}

/// Plays the match, in which the sides take turns to start, and prints its result.
pub(super) fn run(series: &Setup, arguments: &MatchArguments) -> Result<()> {
    if series.rules.play() != Play::Duel {
        let name = series.rules.name();
        return Err(wrong_usage(format!("a match needs a duel, and {name} is not one; try simulate --bot")));
    }
    let contestant = |wanted: &str, side: Side| match find_skill(&series.rules, wanted) {
        Ok(skill) => Ok(Contestant::computer(skill)),
        Err(_) => bots::contestant(wanted, LABELS[side], arguments.timeout.seconds, series),
    };
    let mut contestants =
        BySide([contestant(&arguments.a, Side::Player)?, contestant(&arguments.b, Side::Opponent)?]);
    let games = arguments.games.get();
    let folder = arguments.keep.as_deref().map(|path| MatchFolder::create(path, games)).transpose()?;
    let mut standings = Standings::default();
    let mut progress = ProgressLine::new(games);
    for number in 0..games {
        let first = if number % 2 == 0 { Side::Player } else { Side::Opponent };
        let started = system::now();
        let setup = Setup { first, ..trial::game_of(series, number) };
        let played = arena::play(setup, &mut contestants)
            .map_err(|error| anyhow!("{error}, and a level is {}", skill_names()))?;
        if let Some(forfeit) = &played.forfeit {
            let loser = format!("{} ({})", LABELS[forfeit.side], contestants[forfeit.side].name());
            bots::report_forfeit(forfeit, number, &loser);
        }
        standings.add(&played);
        if let Some(folder) = &folder {
            let session = session_of(played.into_finished()?, &contestants, started)?;
            folder.save(number + 1, &session)?;
        }
        progress.update((number + 1) as f64);
    }
    drop(progress);
    let report = standings.report(series, games, contestants.0.map(|contestant| contestant.name()));
    if arguments.json { print_json(&report) } else { print(&describe(&report)) }
}

/// Wraps a game that has just ended in a session, so that it can be saved.
fn session_of(game: Game, contestants: &BySide<Contestant>, started: Moment) -> Result<Session> {
    let [a, b] = contestants.0.each_ref().map(Contestant::name);
    // Two contestants may have the same name, which `Names` refuses.
    let with_labels = |_| Names::new(&format!("{a:.20} (A)"), &format!("{b:.20} (B)"));
    let names = Names::new(&a, &b).or_else(with_labels)?;
    let ended = system::now();
    let meta = GameMeta {
        seats: Seats::Bots(names),
        started_unix_ms: started.unix_ms,
        ended_unix_ms: Some(ended.unix_ms),
        ..GameMeta::default()
    };
    Ok(Session::restore(game, meta, ended.running.saturating_sub(started.running)))
}

impl Standings {
    fn add(&mut self, played: &PlayedGame) {
        match played.winner() {
            Some(winner) => self.wins[winner] += 1,
            None => self.draws += 1,
        }
        if let Some(forfeit) = &played.forfeit {
            self.forfeits[forfeit.side] += 1;
        }
    }

    fn report<'a>(&self, series: &'a Setup, games: u64, names: [String; 2]) -> Report<'a> {
        let win_rate = self.wins[Side::Player] as f64 / games as f64;
        Report {
            rules: series.rules.name(),
            seed: series.seed,
            games,
            names,
            wins: self.wins.0,
            forfeits: self.forfeits.0,
            draws: self.draws,
            win_rate,
            standard_error: (win_rate * (1.0 - win_rate) / games as f64).sqrt(),
        }
    }
}

fn describe(report: &Report<'_>) -> String {
    let Report { rules, seed, .. } = report;
    let mut text = format!("{rules}: {} from seed {seed}\n\n", count_games(report.games));
    text += &format!("{:27} {:>9} {:>9}\n", "", "Wins", "Forfeits");
    for (index, name) in report.names.iter().enumerate() {
        let wins = grouped(report.wins[index].into());
        let forfeits = grouped(report.forfeits[index].into());
        text += &format!("{}  {} {wins:>9} {forfeits:>9}\n", LABELS.0[index], padded(name, 24));
    }
    if report.draws > 0 {
        text += &format!("{:27} {:>9}\n", "   Drawn", grouped(report.draws.into()));
    }
    let rate = 100.0 * report.win_rate;
    let error = 100.0 * report.standard_error;
    text + &format!("\nA wins {rate:.1}% (standard error {error:.1})\n")
}
