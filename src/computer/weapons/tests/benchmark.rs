//! The figures for Arsenal in `docs/computer.md`. Only a test can keep a weapon from one side.

use super::duel::{Contestant, play};
use crate::engine::{BySide, Phase, Rules, Setup, Side, Skill};

const MATCHES: u64 = 40;
const GAMES_IN_MATCH: u64 = 50;
/// The seeds from here on were not used in tuning.
const FIRST_SEED: u64 = 1_000_000;

/// Plays the matches, prints a row of figures, and returns the percentage of games that the first contestant won.
fn measure(title: &str, rules: &Rules, pairing: [Contestant; 2]) -> f64 {
    let mut percentages = Vec::new();
    let mut opener_wins = 0;
    let mut winner_turns = 0;
    for number in 0..MATCHES {
        let mut contestants = BySide(pairing.clone());
        let mut wins = 0;
        for game_number in 0..GAMES_IN_MATCH {
            let setup = Setup::new(rules, FIRST_SEED + number * GAMES_IN_MATCH + game_number);
            let game = play(setup, &mut contestants);
            let Phase::Over(Some(winner)) = game.phase() else { panic!("nobody won") };
            wins += u32::from(winner == Side::BOTH[0]);
            opener_wins += u32::from(winner == game.setup().first);
            winner_turns += game.plays(winner);
        }
        percentages.push(100.0 * f64::from(wins) / GAMES_IN_MATCH as f64);
    }
    let matches = MATCHES as f64;
    let games = matches * GAMES_IN_MATCH as f64;
    let mean = percentages.iter().sum::<f64>() / matches;
    let variance = percentages.iter().map(|each| (each - mean).powi(2)).sum::<f64>() / (matches - 1.0);
    println!(
        "{title}: wins {mean:.1} ± {:.1} %, the first player wins {:.1} %, the winner takes {:.1} turns",
        (variance / matches).sqrt(),
        100.0 * f64::from(opener_wins) / games,
        winner_turns as f64 / games,
    );
    mean
}

fn armed(skill: Skill, rules: &Rules) -> Contestant {
    Contestant::new(skill, rules.weapons().iter().map(|weapon| weapon.kind))
}

#[test]
#[ignore = "a benchmark, which takes minutes"]
fn each_level_beats_the_one_below() {
    let rules = &Rules::built_in("arsenal").unwrap();
    for pair in Skill::ALL.windows(2) {
        let title = format!("{} against {}", pair[1].title(), pair[0].title());
        assert!(measure(&title, rules, [armed(pair[1], rules), armed(pair[0], rules)]) > 50.0);
    }
}

#[test]
#[ignore = "a benchmark, which takes minutes"]
fn neither_seat_is_better() {
    let rules = &Rules::built_in("arsenal").unwrap();
    let admiral = armed(Skill::Admiral, rules);
    assert!((46.0..54.0).contains(&measure("Admiral against Admiral", rules, [admiral.clone(), admiral])));
}

#[test]
#[ignore = "a benchmark, which takes minutes"]
fn weapons_beat_single_shots() {
    let rules = &Rules::built_in("arsenal").unwrap();
    let unarmed = || Contestant::new(Skill::Admiral, []);
    assert!(measure("All weapons against none", rules, [armed(Skill::Admiral, rules), unarmed()]) >= 80.0);
    for weapon in rules.weapons() {
        let pairing = [Contestant::new(Skill::Admiral, [weapon.kind]), unarmed()];
        assert!(measure(&format!("{} against none", weapon.name), rules, pairing) > 50.0);
    }
}
