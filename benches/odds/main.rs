//! Times the odds on one core: beside the baseline method, over whole games, and in hard positions.

mod baseline;
mod hard;

use std::fs;
use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use battleship::engine::{Action, Answer, Cell, Chart, Game, Phase, Rules, Setup};
use battleship::odds::Odds;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;

#[derive(Clone, Copy, Debug)]
enum Shooter {
    Likeliest,
    /// It leaves many scattered open hits, which is the hard case.
    Random,
}

fn main() -> Result<()> {
    let built_in = |name| Rules::built_in(name).context("no such rules");
    println!("{:<24} {:>12} {:>12} {:>8}", "classic, misses at", "baseline ms", "odds ms", "ratio");
    for misses in ["", "B4", "B4 G2 E9", "G9 I10 I3 A6 H9 F2"] {
        race(&built_in("classic")?, misses)?;
    }
    println!(
        "\n{:<24} {:>6} {:>6} {:>9} {:>9} {:>9}",
        "games", "maps", "exact", "median ms", "mean ms", "worst ms"
    );
    let lengths = ["length = 2", "length = 3", "length = 4", "length = 5", "length = 6"];
    let largest = hard::twenty_ships("largest", lengths)?;
    for (rules, games) in [(built_in("classic")?, 100), (built_in("sea-battle")?, 5), (largest, 1)] {
        for shooter in [Shooter::Likeliest, Shooter::Random] {
            play(&rules, shooter, games)?;
        }
    }
    hard::report()?;
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("\npeak memory: {}", peak.map_or("known only on Linux", str::trim));
    Ok(())
}

/// Neither method uses symmetry or a stored answer, and the misses leave no symmetry to use.
fn race(rules: &Rules, misses: &str) -> Result<()> {
    let mut chart = Chart::new(rules, rules.sizes()[0])?;
    for cell in misses.split_whitespace() {
        chart.record(cell.parse()?, Answer::Miss)?;
    }
    let bit = |cell: Cell| cell.row() * baseline::STRIDE + cell.column();
    let water = chart.legal_targets().map(|cell| 1_u128 << bit(cell)).sum();
    let (count, odds) = (baseline::count(water), Odds::of(&chart)?);
    let agrees = |cell| odds.at(cell) == count.by_cell[bit(cell)] as f64 / count.layouts as f64;
    ensure!(
        odds.layouts() == Some(count.layouts.into()) && chart.legal_targets().all(agrees),
        "the methods disagree"
    );
    let slow = best_milliseconds(20, || baseline::count(black_box(water)));
    let fast = best_milliseconds(20, || Odds::of(black_box(&chart)));
    let label = if misses.is_empty() { "none" } else { misses };
    println!("{label:<24} {slow:>12.2} {fast:>12.2} {:>7.0}x", slow / fast);
    Ok(())
}

fn play(rules: &Rules, shooter: Shooter, games: u64) -> Result<()> {
    let (mut times, mut exact) = (Vec::new(), 0);
    for seed in 0..games {
        let mut chance = ChaCha8Rng::seed_from_u64(seed);
        let mut game = battle(rules, seed)?;
        while let Phase::Firing(side) = game.phase() {
            let chart = game.chart(side);
            let odds = Odds::of(chart)?;
            times.push(best_milliseconds(2, || Odds::of(black_box(chart))));
            exact += usize::from(odds.is_exact());
            let cell = match shooter {
                Shooter::Likeliest => odds.best(),
                Shooter::Random => chart.legal_targets().choose(&mut chance),
            };
            game.apply(Action::Fire(vec![cell.context("nowhere to fire")?]))?;
        }
    }
    let (label, maps) = (format!("{}, {shooter:?}", rules.name()).to_lowercase(), times.len());
    let mean = times.iter().sum::<f64>() / maps as f64;
    let (median, worst) = median_and_worst(times);
    println!("{label:<24} {maps:>6} {:>5}% {median:>9.3} {mean:>9.3} {worst:>9.1}", 100 * exact / maps);
    Ok(())
}

/// A game that is ready for its first shot.
fn battle(rules: &Rules, seed: u64) -> Result<Game> {
    let mut game = Game::new(Setup::new(rules, seed));
    while let Phase::Placing(_) = game.phase() {
        game.apply(Action::Scatter)?;
        game.apply(Action::Ready)?;
    }
    Ok(game)
}

fn median_and_worst(mut figures: Vec<f64>) -> (f64, f64) {
    figures.sort_by(f64::total_cmp);
    (figures[figures.len() / 2], figures[figures.len() - 1])
}

/// The best run is the one that other programs disturbed least.
fn best_milliseconds<T>(runs: usize, job: impl Fn() -> T) -> f64 {
    let run = |_| {
        let start = Instant::now();
        black_box(job());
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..runs).map(run).fold(f64::INFINITY, f64::min)
}
