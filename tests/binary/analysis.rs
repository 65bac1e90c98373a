//! `analyze`, `assist` and `simulate`.

use std::io::{BufRead, BufReader, Write};

use crate::player::{Player, assert_in_order};

#[test]
fn analyze_gives_the_published_odds() {
    let report = Player::new().json("analyze python", "");
    assert_eq!((&report["exact"], &report["layouts"]), (&true.into(), &545_168.into()));
    for (row, column, layouts) in [(0, 0, 21_956.0), (0, 1, 32_361.0), (4, 4, 59_318.0)] {
        assert!((report["odds"][row][column].as_f64().unwrap() - layouts / 545_168.0).abs() < 1e-12);
    }
    assert_eq!(Player::new().json("analyze classic", "")["layouts"], 30_093_975_536_u64);
}

#[test]
fn analyze_reads_a_windows_file_as_it_reads_its_input() {
    let player = Player::new().with_file("shots.txt", "\u{feff}# notes\r\n\r\nb 2  MISS\r\nC4 Hit\r\n");
    let report = player.json("analyze java shots.txt", "");
    assert_eq!(report, player.json("analyze java", "B2 miss\nC4 hit"));
    assert_eq!(
        (&report["layouts"], &report["odds"][2][3], &report["odds"][1][1]),
        (&4.into(), &1.0.into(), &0.0.into())
    );
    assert_in_order(
        &player.output("analyze java shots.txt", ""),
        &["50%", "over 4 layouts", "Likeliest cell: B4"],
    );
}

#[test]
fn an_estimate_is_labelled_with_its_margin() {
    let report = Player::new().json("analyze sea-battle", "");
    assert!(report["exact"] == false && report["layouts"].is_null());
    assert!((0.001..0.02).contains(&report["margin"].as_f64().unwrap()), "{}", report["margin"]);
    assert_in_order(
        &Player::new().output("analyze sea-battle", ""),
        &["An estimate", "Margin: 2% either way."],
    );
    assert_eq!(Player::new().json("analyze java", "")["margin"], 0.0);
}

#[test]
fn assist_sinks_a_held_fleet_and_starts_again() {
    let player = Player::new();
    let mut child = player.command("assist java --seed 1").spawn().unwrap();
    let (mut answers, calls) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let mut calls = calls.lines().map(Result::unwrap);
    let (mut ship, mut shots) = (vec!["D1", "D2", "E1", "E2"], 0);
    while !ship.is_empty() {
        let (call, before) = (calls.next().unwrap(), ship.len());
        ship.retain(|cell| call != format!("Fire at {cell}"));
        let answer = if ship.len() == before {
            "miss"
        } else if ship.is_empty() {
            "sunk ship"
        } else {
            "hit"
        };
        writeln!(answers, "{answer}").unwrap();
        shots += 1;
    }
    assert!(shots <= 9);
    assert_eq!(calls.next().unwrap(), format!("Sunk in {shots} shots"));
    assert!(calls.next().unwrap().starts_with("Fire at "));
    drop(answers);
    assert!(child.wait().unwrap().success());
}

#[test]
fn assist_asks_again_after_an_impossible_answer_and_undoes() {
    let run = Player::new().run("assist classic --seed 1", "undo\nsunk Carrier\nboom\nmiss\nundo\n");
    let calls: Vec<&str> = run.out.lines().collect();
    assert_eq!(
        calls.iter().map(|call| *call == calls[0]).collect::<Vec<_>>(),
        [true, true, true, true, false, true]
    );
    assert_in_order(&run.err, &["no answer to take back", "No Carrier fits", "not an answer"]);
    assert_eq!(run.status, 0);
}

#[test]
fn simulate_does_not_depend_on_its_threads_and_agrees_with_the_exact_figures() {
    let player = Player::new();
    let report = |threads| {
        player.json(
            &format!("simulate matlab --level medium-sauce --games 2000 --seed 1 --threads {threads}"),
            "",
        )
    };
    let one = report(1);
    assert_eq!(one, report(3));
    let figure = |name: &str| one[name].as_f64().unwrap();
    assert!((figure("mean") - 44.521).abs() < 4.0 * figure("standard_error"));
    assert!((figure("computer_win_rate") - 0.2676).abs() < 0.04);
    assert_in_order(
        &player.output("simulate classic --level cadet --games 50", ""),
        &["50 games", "mean", "#"],
    );
}

#[test]
fn simulate_reports_its_timing_only_on_request() {
    let player = Player::new();
    let mut timed = player.json("simulate java --games 20 --seed 1 --timing", "");
    let [mean, longest] = ["mean_decision_ms", "longest_decision_ms"]
        .map(|name| timed.as_object_mut().unwrap().remove(name).unwrap().as_f64().unwrap());
    assert!(mean <= longest);
    assert_eq!(timed, player.json("simulate java --games 20 --seed 1", ""));
}

/// A seed must mean the same game on every platform, whatever its vector instructions and rounding.
#[test]
fn each_level_plays_a_seed_as_it_does_everywhere() {
    let player = Player::new();
    let mut played = String::new();
    for rules in ["classic", "salvo", "sea-battle"] {
        for level in ["cadet", "captain", "admiral"] {
            let report = player.json(&format!("simulate {rules} --level {level} --games 4 --seed 1"), "");
            played += &format!("{rules} {level} {}\n", report["histogram"]);
        }
    }
    insta::assert_snapshot!(played);
}
