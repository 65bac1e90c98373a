//! Weapons and land in plain mode, in the commands, and with bots.

use serde_json::{Value, json};

use crate::player::{PROGRAM, Player, assert_in_order};

/// The land leaves the boat one place, from A1 to A3.
const COVE: &str = r####"
sizes = ["3x4"]
land = ["...#", "###.", "..#."]
fleet = [{ name = "Boat", length = 3 }]
weapons = [{ name = "Depth charge", cost = 1, shape = ["@##"] }]
"####;

const ISLAND: &str = r####"
sizes = ["5x5"]
land = [".....", ".##..", ".....", ".....", "....."]
fleet = [{ name = "Boat", length = 3 }, { name = "Raft", length = 2 }]
weapons = [{ name = "Depth charge", ship = "Raft", cost = 1, shape = ["@##"] }]
"####;

fn player() -> Player {
    Player::new()
        .with_file("cove.toml", format!("play = \"hunt\"{COVE}"))
        .with_file("siege.toml", format!("play = \"defend\"{COVE}"))
        .with_file("island.toml", ISLAND)
}

#[test]
fn a_hunt_with_weapons_is_played_replayed_and_reviewed() {
    let player = player();
    let typed = "help\nlook b\nb1\ndepth charge a1 right\nc1\ny\ndepth charge\ndepth charge a3 right\nweapons\n\
                 Depth charge A1 right.\ny\n";
    let shots = "Depth charge A1 right\nA1 hit\nA2 hit\nA3 hit, sunk Boat\n";
    let out = player.output("play cove.toml --seed 1", typed);
    assert_in_order(
        &out,
        &[
            "B ^ ^ ^ .",
            "Charges: 0.\n",
            "^ land",
            "Depth charge (1 charge) fires at 3 cells in a line",
            "like depth charge B2 right",
            "Row B: B1 land",
            "B1 is land",
            "costs 1 charge, and you have 0",
            "C1 miss",
            "Charges: 1. Ready: Depth charge.",
            "takes a cell and then",
            "past the edge",
            "Your weapons, 1 charge: Depth charge ready.",
            shots,
            "Plays: 2\n",
            "Accuracy: 75%",
        ],
    );
    assert_in_order(&player.output("replay", ""), &[shots]);
    assert_eq!(player.json("review", "")["shots"], 2);
    assert_in_order(&player.output("review", ""), &["weapons are not judged", "Turns     2"]);
}

#[test]
fn a_duel_tells_of_the_weapons_of_both_sides() {
    let out = player().output("play arsenal --level cadet --seed 1 --brief", "random\nstatus\n");
    let own = "Your weapons, 0 charges: Air strike needs 2 more; Torpedo needs 3 more; Barrage needs 4 more.";
    assert_in_order(&out, &["Charges: 0.", "Your fleet, 5 of 5", "Enemy weapons, ", own]);
}

#[test]
fn the_cells_of_weapons_share_one_guess_in_a_defence() {
    let player = player();
    let games = (1..=8)
        .map(|seed| player.output(&format!("play siege.toml --level cadet --seed {seed}"), "random\n"));
    let games: Vec<String> = games.filter(|out| out.contains(": Depth charge ")).collect();
    assert!(!games.is_empty());
    for out in games {
        let mut guesses: Vec<usize> = out
            .lines()
            .filter_map(|line| line.strip_prefix("Guess ")?.split_once(':')?.0.parse().ok())
            .collect();
        guesses.dedup();
        assert_eq!(guesses, Vec::from_iter(1..=guesses.len()));
        assert!(out.contains(&format!("Plays: {}\n", guesses.len())), "{out}");
    }
}

#[test]
fn analyze_and_assist_take_single_shots_with_weapons_and_land() {
    let player = player();
    assert_in_order(&player.output("analyze cove.toml", "C1 miss\n"), &["B    ^", "one layout is left"]);
    assert!(player.run("analyze cove.toml", "B1 miss\n").err.contains("B1 is land"));
    assert!(player.output("assist cove.toml", "hit\nhit\nsunk\n").contains("Sunk in 3 shots"));
}

#[test]
fn our_bot_learns_weapons_and_land_from_the_referee_and_fires_as_the_computer_does() {
    let player = player();
    let series = "simulate island.toml --games 20 --seed 7";
    let direct = player.json(&format!("{series} --level cadet"), "");
    let bot = format!("'{PROGRAM}' bot classic --level cadet --seed 7");
    let run = player.run_with(&format!("{series} --json --bot"), &[&bot]);
    let piped: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((&piped["histogram"], &piped["forfeits"]), (&direct["histogram"], &json!(0)), "{}", run.err);

    let run = player.run_with("arena island.toml --games 10 --seed 7 --json captain", &[&bot]);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
}

#[cfg(unix)]
#[test]
fn a_bot_that_knows_no_weapons_or_land_hears_of_them_in_lines_that_it_can_take() {
    let script = "while read -r verb rest; do echo \"$verb $rest\" >> heard; case $verb in \
                  battleship) echo name Old;; place) echo 'B1 B2 B3, E1 E2';; esac; done";
    let player = player().with_file("old.sh", script);
    let run = player.run_with("arena island.toml --games 1 cadet", &["sh old.sh"]);
    assert!(
        run.err.contains("B2 is land. A bot that does not read the land line must answer random"),
        "{run:?}"
    );
    let heard = std::fs::read_to_string(player.home.path().join("heard")).unwrap();
    assert!(!heard.contains("\"land\"") && !heard.contains("\"weapons\""), "{heard}");
    assert_in_order(&heard, &["land B2 B3\nweapons [", "game", "answer B2 miss\nanswer B3 miss\nplace"]);
}
