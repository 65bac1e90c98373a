//! The campaign through pipes, and its progress in the files.

use std::fs;

use serde_json::{Value, json};

use crate::player::{Player, assert_in_order};

/// Begins the first mission, reads its fleet from the saved game, and sinks that. Returns the transcript's end.
fn win_first_mission(player: &Player, arguments: &str) -> String {
    player.output(arguments, "");
    let moves = player.moves("unfinished");
    let cells = moves[0].strip_prefix("opponent: place ").unwrap().replace(',', "");
    player.output("resume", &(cells.replace(' ', "\ny\n") + "\ny\n"))
}

fn stars(json: &Value) -> Vec<u64> {
    json["missions"].as_array().unwrap().iter().map(|mission| mission["stars"].as_u64().unwrap()).collect()
}

#[test]
fn a_win_earns_stars_and_opens_another_mission() {
    let player = Player::new();
    let closed = player.run("campaign 3", "");
    assert_eq!((closed.status, closed.err.contains("Mission 3 opens after 1 more win")), (1, true));
    let ending = win_first_mission(&player, "campaign 1");
    assert_in_order(&ending, &["You Won!", "Cadet: ", "3 stars for 8 plays.", "Try this mission again?"]);
    let missions = &player.json("campaign", "")["missions"];
    assert_eq!(missions[0], json!({"number": 1, "title": "First Patrol", "stars": 3, "open": true}));
    assert_eq!([&missions[2]["open"], &missions[3]["open"]], [true, false]);
    assert_eq!(player.output("stats", ""), "Campaign: 3 of 36 stars\n");
}

#[test]
fn the_list_is_words_alone_and_takes_a_number_or_a_title() {
    let text = Player::new().output("--brief campaign", "13\n5\nsafe harbour.\nquit\n");
    assert_in_order(
        &text,
        &[
            "0 of 36 stars",
            "1. First Patrol: open",
            "2. Safe Harbour: open\nMission",
            "Type a number",
            "Mission 5 opens after 3 more wins.",
            "Safe Harbour, mission 2",
            "at most 6 hits taken",
            "Land: A5, A6,",
        ],
    );
    assert!(Player::new().output("campaign", "").contains("12. Nemesis: not open yet"));
    assert_eq!(Player::new().run("campaign 13", "").status, 2);
}

#[test]
fn choosing_a_mission_continues_its_unfinished_attempt_unless_a_seed_is_given() {
    let player = Player::new();
    player.output("campaign 1", "a1\ny\n");
    assert_in_order(&player.output("campaign 1", "b1\ny\n"), &["Resuming First Patrol", "Missiles left: 33"]);
    let text = player.output("campaign", "\n");
    assert_in_order(&text, &["First Patrol: open, with an unfinished attempt", "Missiles left: 32"]);
    assert_eq!(player.game_files("unfinished").len(), 1);
    assert!(player.output("campaign 1 --seed 4", "").contains("Missiles left: 34"));
}

#[test]
fn an_aid_is_asked_about_and_a_chosen_seed_earns_nothing() {
    let text = Player::new().output("campaign 1", "tip\nn\nkey\ny\ntip\n");
    assert_in_order(&text, &["earn no star", "earn no star", "Key:", "Tip:"]);
    assert_eq!((text.matches("earn no star").count(), text.matches("Tip:").count()), (2, 1));
    let player = Player::new();
    assert!(win_first_mission(&player, "campaign 1 --seed 4").contains("No star: you chose the seed."));
    assert_eq!(stars(&player.json("campaign", "")), [0; 12]);
}

#[test]
fn stars_survive_a_copied_folder_a_restored_backup_and_a_damaged_file() {
    let player = Player::new();
    player.output("campaign 1", "");
    let unfinished = player.game_files("unfinished").remove(0);
    let backup = fs::read(&unfinished).unwrap();
    player.output("resume", "resign\n");
    win_first_mission(&player, "campaign 1");
    let expected = player.json("campaign", "");
    assert_eq!(stars(&expected)[0], 3);

    fs::write(unfinished, backup).unwrap();
    assert_eq!(player.json("campaign", ""), expected);

    let mut copy = Player::new().with_file("finished/damaged.json", "{\"format\": 3, \"rul");
    for (number, path) in player.game_files("finished").iter().enumerate() {
        copy = copy.with_file(&format!("finished/copy {number}.json"), fs::read(path).unwrap());
    }
    let run = copy.run("campaign --json", "");
    assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap(), expected);
    assert!(run.err.contains("damaged.json"), "{}", run.err);
}

#[test]
fn a_game_keeps_the_stars_of_the_targets_that_it_was_played_to() {
    let mut game: Value = serde_json::from_str(include_str!("../fixtures/v3/mission.json")).unwrap();
    let stars_of = |game: &Value| {
        stars(&Player::new().with_file("finished/old.json", game.to_string()).json("campaign", ""))[0]
    };
    assert_eq!(stars_of(&game), 2);
    game["mission"]["three_stars"] = 20.into();
    assert_eq!(stars_of(&game), 3);
}
