//! Fixed salvos and unannounced sinkings, through each command.

use crate::player::{PROGRAM, Player, assert_in_order};

const FOG: &str = "sizes = ['2x3']\nsalvo = 2\nannounce_sinkings = false\n\
                   fleet = [{ name = 'Ark', length = 2 }, { name = 'Brig', length = 3 }]";

fn player() -> Player {
    Player::new().with_file("fog.toml", FOG)
}

#[test]
fn plain_mode_never_tells_of_a_sinking() {
    let player = Player::new().with_file("fog.toml", format!("play = 'hunt'\n{FOG}"));
    let output = player.output("play fog.toml --seed 1", "help\nA1 A2\nA3 B1\nB2 B3\n");
    assert_in_order(&output, &["A turn is 2 shots", "Only hit or miss", "A2 hit", "You sank every ship"]);
    assert!(!output.contains(", sunk"), "{output}");
}

#[test]
fn analyze_lets_a_ship_be_wholly_hit() {
    assert_eq!(player().json("analyze fog.toml", "A1 hit\nA2 hit")["layouts"], 3);
    let whole_fleet = "A1 hit\nA2 hit\nB1 hit\nB2 hit\nB3 hit";
    assert_in_order(&player().output("analyze fog.toml", whole_fleet), &["The whole fleet is sunk"]);
}

#[test]
fn assist_refuses_a_sinking_and_counts_the_hits() {
    let run = player().run("assist fog.toml --seed 1", "sunk Ark\nhit\nhit\nhit\nhit\nhit\n");
    assert_in_order(&run.err, &["no ship's name or sinking: write miss or hit"]);
    assert_in_order(&run.out, &["Sunk in 5 shots"]);
}

#[test]
fn a_bot_plays_a_whole_match_by_both_rules() {
    let bot = format!("'{PROGRAM}' bot classic --level admiral");
    let run = player().run_with("arena fog.toml --games 4 --json", &[&bot, "cadet"]);
    let report: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(report["forfeits"], serde_json::json!([0, 0]));
}
