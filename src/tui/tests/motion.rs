//! The pace of missiles and their answers.

use super::driver::{Driver, Sandbox, at_level};
use crate::session::{Choices, Seed};
use crate::tui::Opening;

fn auto_fire(level: &str, seed: u64) -> Driver {
    let choices = Choices { seed: Seed { value: seed, chosen: true }, ..at_level("matlab", level) };
    Sandbox::new().open(Opening::Play(choices)).after("s pause enter")
}

/// Each guess of the first round as it is told, with the milliseconds since the one before.
fn guesses(screen: &mut Driver) -> Vec<(String, u64)> {
    let (mut guesses, mut last) = (Vec::<(String, u64)>::new(), screen.now.running);
    while let Some(next) =
        screen.app.deadline().filter(|_| screen.find("Enter play").or(screen.find("play on")).is_none())
    {
        screen.wait((next - screen.now.running).as_millis() as u64 + 1);
        let told =
            screen.lines().into_iter().find(|line| line.contains(&format!("Guess {}:", guesses.len() + 1)));
        if let Some(told) = told {
            guesses.push((
                told,
                (screen.now.running - std::mem::replace(&mut last, screen.now.running)).as_millis() as u64,
            ));
        }
    }
    guesses
}

#[test]
fn misses_are_quick_hits_hold_and_a_whole_round_stays_under_forty_seconds() {
    let guesses = guesses(&mut auto_fire("watery-death", 1));
    assert!(guesses.len() > 30 && guesses.iter().map(|(_, time)| time).sum::<u64>() < 40_000);
    for pair in guesses[..25].windows(2).filter(|pair| !pair[1].0.contains("guaranteed")) {
        let expected = match &pair[0].0 {
            told if told.contains("miss") => 440..470,
            told if told.contains("sank") => 1500..1700,
            _ => 800..850,
        };
        assert!(expected.contains(&pair[1].1), "{pair:?}");
    }
}

#[test]
fn the_pace_slows_for_the_last_missiles_only_if_they_can_decide_the_round() {
    let last_gap = |level, seed| guesses(&mut auto_fire(level, seed)).last().unwrap().1;
    assert!(last_gap("medium-sauce", 2) > 1500);
    assert!(last_gap("easy-as-pie", 1) < 900);
}

#[test]
fn a_cell_changes_only_when_its_missile_lands_and_a_key_that_needs_the_answer_skips_to_it() {
    let mut screen = Sandbox::new().play("java").after("b2 enter y");
    screen.reads("Plays", 0).wait(100).reads("Plays", 0).wait(100).reads("Plays", 1);
    screen.press("c3 enter y d4").reads("Plays", 1).press("enter").reads("Plays", 2).shows("Fire at D4?");
}

#[test]
fn the_chance_to_sink_is_shown_only_on_request() {
    auto_fire("easy-as-pie", 1)
        .lacks("Chance to sink")
        .press("m")
        .shows("Chance to sink")
        .press("m")
        .lacks("Chance to sink");
}

#[test]
fn skipping_to_the_end_holds_for_that_round_alone() {
    let mut screen = auto_fire("easy-as-pie", 1).after("pause end");
    screen.shows("Let it play on?").reads("Plays", 29).press("pause y").wait(100).reads("Missiles left", 29);
    screen.wait(1000).lacks("Let it play on?").lacks("play again");
}
