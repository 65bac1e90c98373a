//! Measures Nemesis through `battleship bot` and `battleship arena`: the figures of docs/computer.md.
//!
//! `cargo bench --bench nemesis -- [PART ...]` runs the parts that are named, or else all of them.

mod board;
mod hider;
mod partner;
mod program;
mod shooter;

use std::env;

use anyhow::{Context, Result, ensure};

use self::board::{Dice, Fleet, Past, write_fleet};
use self::hider::Hider;
use self::partner::PARTNERS;
use self::program::Bot;

/// The first seed of every measurement. It was not used in tuning.
const SEED: u64 = 2027;

type Part = fn() -> Result<()>;

const PARTS: [(&str, Part); 6] = [
    ("stranger", stranger),
    ("hardest", hardest),
    ("repeat", repeat),
    ("admiral", admiral),
    ("partners", partners),
    ("time", time),
];

fn main() -> Result<()> {
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [verb, partner] = &words[..]
        && verb == "play"
    {
        return partner::play(partner, SEED);
    }
    for word in &words {
        ensure!(PARTS.iter().any(|(name, _)| name == word), "there is no part called {word}");
    }
    for (name, part) in PARTS {
        if words.is_empty() || words.iter().any(|word| word == name) {
            part()?;
        }
    }
    Ok(())
}

fn stranger() -> Result<()> {
    let (mut bot, mut dice) = (Bot::start("nemesis", SEED)?, Dice::new(SEED));
    for (hider, games) in [(Hider::Uniform, 4000), (Hider::People, 5000), (Hider::Edges, 300)] {
        let shots = (0..games).map(|_| shots_to_sink(&mut bot, &hider.hide(&[], &mut dice)));
        report(&format!("Shots with no memory, {hider:?}"), &shots.collect::<Result<Vec<_>>>()?, "games");
    }
    Ok(())
}

/// Races 200 fleets, dropping the easier two thirds after each heat, and measures the winner afresh.
fn hardest() -> Result<()> {
    let (mut bot, mut dice) = (Bot::start("nemesis", SEED + 1)?, Dice::new(SEED + 1));
    let mut watched = Vec::new();
    for _ in 0..200 {
        let their_shots = bot.sink(&Hider::People.hide(&[], &mut dice))?;
        watched.push(Past { their_shots, ..Past::default() });
    }
    let hiders = [
        Hider::Uniform,
        Hider::People,
        Hider::Late { tries: 100, keep: 1.0 },
        Hider::Unvisited { tries: 100, keep: 1.0 },
    ];
    let mut field: Vec<(Fleet, f64)> =
        hiders.iter().cycle().take(200).map(|hider| (hider.hide(&watched, &mut dice), 0.0)).collect();
    let mut games = 8;
    while field.len() > 1 {
        for (fleet, total) in &mut field {
            for _ in 0..games {
                *total += shots_to_sink(&mut bot, fleet)?;
            }
        }
        field.sort_by(|a, b| b.1.total_cmp(&a.1));
        field.truncate(field.len().div_ceil(3));
        games = (2 * games).min(64);
    }
    let (winner, _) = field[0];
    let shots: Result<Vec<_>> = (0..500).map(|_| shots_to_sink(&mut bot, &winner)).collect();
    report(&format!("Shots with no memory, {}", write_fleet(&winner)), &shots?, "games");
    Ok(())
}

fn repeat() -> Result<()> {
    let mut dice = Dice::new(SEED);
    let mut shots = [const { Vec::new() }; 3];
    for seed in SEED..SEED + 100 {
        let (mut bot, fleet) = (Bot::start("nemesis", seed)?, Hider::People.hide(&[], &mut dice));
        for shots in &mut shots {
            shots.push(shots_to_sink(&mut bot, &fleet)?);
            bot.tell(&format!("reveal {}\nend won", write_fleet(&fleet)))?;
        }
    }
    report("Shots at the same fleet, the second time", &shots[1], "games");
    report("Shots at the same fleet, the third time", &shots[2], "games");
    Ok(())
}

/// Nemesis learns during a match, so its games are not independent. The error is taken over whole matches.
fn admiral() -> Result<()> {
    const MATCHES: u64 = 40;
    for rules in ["classic", "salvo"] {
        let matches = (SEED..SEED + MATCHES).map(|seed| percent_won(rules, "admiral", 50, seed));
        let what = format!("Percent won against the Admiral in {rules}, in matches of 50");
        report(&what, &matches.collect::<Result<Vec<_>>>()?, "matches");
    }
    Ok(())
}

/// Plays one long match against each partner. A single match gives no error.
fn partners() -> Result<()> {
    for (name, ..) in PARTNERS {
        let command = format!("'{}' play {name}", env::current_exe()?.display());
        let won = percent_won("classic", &command, 400, SEED)?;
        println!("Percent won against {name}, in one match of 400: {won:.0}");
    }
    Ok(())
}

fn time() -> Result<()> {
    for rules in ["classic", "salvo", "sea-battle"] {
        let arguments = format!("simulate {rules} --games 100 --seed {SEED} --threads 1 --timing --level");
        println!("Time to decide in {rules}: {}", program::json(&arguments, "nemesis")?["timing"]);
    }
    Ok(())
}

fn shots_to_sink(bot: &mut Bot, fleet: &Fleet) -> Result<f64> {
    Ok(bot.sink(fleet)?.len() as f64)
}

/// Plays one match, and gives the percentage of its games that Nemesis won.
fn percent_won(rules: &str, opponent: &str, games: u64, seed: u64) -> Result<f64> {
    let result = program::json(&format!("arena {rules} --games {games} --seed {seed} nemesis"), opponent)?;
    ensure!(result["forfeits"] == serde_json::json!([0, 0]), "{opponent} forfeited a game");
    let wins = result["wins"][0].as_u64().context("the arena gave no wins")?;
    Ok(100.0 * wins as f64 / games as f64)
}

/// Prints the mean of independent `samples` with its standard error. `unit` says what the samples are.
fn report(what: &str, samples: &[f64], unit: &str) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
    println!("{what}: {mean:.2} ± {:.2} over {count} {unit}", (variance / count).sqrt());
}
