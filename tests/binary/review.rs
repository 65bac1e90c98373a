//! `battleship review`.

use serde_json::{Value, json};

use crate::player::{Player, assert_in_order, hidden_cells};

const POND: &str = "sizes = ['5x5']\n[[fleet]]\nname = 'Tug'\nlength = 3";

#[test]
fn the_last_finished_game_is_reviewed_as_text_and_as_json() {
    let player = Player::new();
    let square = hidden_cells("play java --seed 3", "1\nA1\n");
    player
        .output("play java --seed 3", &square.iter().map(|cell| format!("1\n{cell}\n")).collect::<String>());

    let review = player.json("review", "");
    assert_eq!([&review["shots"], &review["fleet_sunk"]], [&json!(4), &json!(true)]);
    assert_eq!((&review["admiral_games"], review.get("opponent")), (&json!(50), Some(&Value::Null)));
    assert_eq!([&review["estimated_shots"], &review["unjudged_shots"]], [&json!([]); 2]);
    let figure = |name: &str| review[name].as_f64().unwrap();
    assert!((0.5..=1.0).contains(&figure("skill")) && figure("luck") >= 0.75, "{review}");
    assert!((4.0..10.0).contains(&figure("admiral_mean")), "{review}");

    let path = player.game_files("finished").remove(0);
    let text = player.run_with("review", &[path.to_str().unwrap()]).out;
    let skill = format!("{:.0}%", 100.0 * figure("skill"));
    let (luck, mean) = (format!("{:+.1}", figure("luck")), format!("{:.1}", figure("admiral_mean")));
    assert_in_order(&text, &["Java mode", review["verdict"].as_str().unwrap(), &skill, &luck, &mean]);
}

#[test]
fn a_duel_has_both_sides() {
    let player = Player::new().with_file("pond.toml", POND);
    player.output("arena pond.toml cadet admiral --games 1 --seed 1 --keep finished", "");
    let review = player.json("review", "");
    assert_eq!([&review["shooter"], &review["opponent"]["shooter"]], ["Cadet", "Admiral"]);
    assert!(review["skill"].as_f64() < review["opponent"]["skill"].as_f64(), "{review}");
}

#[test]
fn matlab_mode_has_luck_alone() {
    let player = Player::new();
    player.output("play matlab --level easy-as-pie --seed 3", "random\nn\n");
    let review = player.json("review", "");
    assert_eq!([&review["skill"], &review["admiral_mean"]], [&Value::Null; 2]);
    assert!(review["luck"].is_f64());
}

#[test]
fn an_unfinished_game_is_refused() {
    let player = Player::new();
    player.output("play java --seed 3", "1\nA1\n");
    let last = player.run("review", "");
    assert!(last.status == 1 && last.err.contains("no finished game"), "{last:?}");
    let path = player.game_files("unfinished").remove(0);
    let named = player.run_with("review --json", &[path.to_str().unwrap()]);
    assert!(named.status == 1 && named.out.is_empty() && named.err.contains("not finished"), "{named:?}");
}
