//! The fourth level, through each command.

use serde_json::{Value, json};

use crate::player::{PROGRAM, Player, assert_in_order};

const UNFINISHED: &str = include_str!("../fixtures/v2/nemesis-unfinished.json");
const POND: &str = "sizes = ['5x5']\nrematch = 'new-board'\n[[fleet]]\nname = 'Tug'\nlength = 3";

/// The Tug in the bottom right corner, and then a shot at every cell. Each line that comes too late is refused.
fn pond_game() -> String {
    let cells = "ABCDE".chars().flat_map(|row| (1..=5).map(move |column| format!("{row}{column}\n")));
    format!("E3 right\n{}", cells.collect::<String>())
}

fn game_file(player: &Player, folder: &str) -> Value {
    let [path] = &player.game_files(folder)[..] else { panic!("{folder} does not hold one game") };
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn it_is_the_fourth_level_and_never_the_default() {
    let player = Player::new();
    let dialogue = player.output("play salvo", "4\nrandom\n");
    assert_in_order(&dialogue, &["1. Cadet", "2. Captain", "3. Admiral", "4. Nemesis", "Your salvo"]);
    let file = game_file(&player, "unfinished");
    assert_eq!([&file["format"], &file["level"]], [&json!(3), &json!("nemesis")]);
    assert_eq!(player.json("simulate java --games 1", "")["level"], "admiral");
    assert_eq!(player.json("simulate java --games 1 --level nemesis", "")["level"], "nemesis");
    assert_eq!(player.output("bot classic", "battleship 1\n"), "name Admiral\n");
    assert!(player.output("assist classic --level nemesis", "miss\n").starts_with("Fire at "));
}

#[test]
fn a_rematch_knows_the_game_just_finished_until_it_is_made_to_forget() {
    let player = Player::new().with_file("pond.toml", POND);
    player.output("play pond.toml --level nemesis", &(pond_game() + "A1 right\n"));
    assert_ne!(game_file(&player, "unfinished")["dossier"]["hunches"], json!([]));
    assert_eq!(game_file(&player, "finished")["dossier"], json!(null));
    let maps = [
        "You hide most at the bottom",
        "pond, 5x5: your last game",
        "Where you hide",
        "E   .   . 100 100 100",
        "Where you fire early",
    ];
    assert_in_order(&player.output("nemesis", ""), &maps);

    let records = player.output("stats", "");
    player.output("nemesis --forget", "");
    assert!(player.output("nemesis", "").contains("knows nothing"));
    assert_eq!(player.output("stats", ""), records);
}

#[test]
fn a_chosen_seed_repeats_whatever_it_has_learnt() {
    let player = Player::new().with_file("pond.toml", POND);
    let play = || {
        let dialogue = player.output("play pond.toml --level nemesis --seed 5", &pond_game());
        dialogue.split_once("Time: ").unwrap().0.to_owned()
    };
    assert_eq!(play(), play());
}

#[test]
fn a_rule_file_may_have_it_fire_in_a_defence() {
    let level = "\n[[levels]]\nname = 'Grim'\ncomputer = 'nemesis'\ncertain_hit_every = 2";
    let player = Player::new().with_file("pond.toml", format!("play = 'defend'\n{POND}{level}"));
    assert_in_order(&player.output("play pond.toml", "E3 right\n"), &["Guess 1", "It solved the board"]);
    assert_eq!(game_file(&player, "finished")["format"], 3);
    let learnt = player.output("nemesis", "");
    assert!(learnt.contains("Where you hide") && !learnt.contains("fire early"), "{learnt}");
}

#[test]
fn a_version_2_game_goes_on_by_its_dossier() {
    let player = Player::new().with_file("unfinished/game.json", UNFINISHED);
    let dialogue = player.output("resume", "B2\nB4\nB6\nB8\nD2\n");
    let shots = dialogue.lines().filter(|line| line.starts_with("Computer: "));
    assert_eq!(shots.map(|shot| shot.contains(" hit")).collect::<Vec<_>>(), [true; 5], "{dialogue}");
}

#[test]
fn a_dossier_that_does_not_fit_its_game_is_refused() {
    let mut too_short: Value = serde_json::from_str(UNFINISHED).unwrap();
    too_short["dossier"]["hunches"][0]["style"] = json!("abc");
    for (text, told) in [
        (too_short.to_string(), "dossier: a style of hiding"),
        (UNFINISHED.replace("\"nemesis\"", "\"admiral\""), "dossier: only a game against Nemesis"),
    ] {
        let run = Player::new().with_file("game.json", text).run("replay game.json", "");
        assert!(run.status == 1 && run.err.contains(told), "{run:?}");
    }
}

#[test]
fn as_a_bot_it_learns_from_its_match_and_from_nothing_else() {
    let player = Player::new().with_file("pond.toml", POND);
    let said = "game\nreveal E3 E4 E5\nend lost\n".repeat(3) + "game\nfire 3\n";
    let volley = player.output("bot pond.toml --level nemesis --seed 1", &said);
    let mut cells: Vec<&str> = volley.split_whitespace().collect();
    cells.sort_unstable();
    assert_eq!(cells, ["E3", "E4", "E5"]);

    let bot = format!("'{PROGRAM}' bot pond.toml --level nemesis");
    let run = player.run_with("arena pond.toml --games 4 --json nemesis", &[&bot]);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    assert_eq!(player.home.path().read_dir().unwrap().count(), 1);
}

#[test]
fn as_a_bot_it_hides_and_fires_exactly_as_the_built_in_level_does() {
    let apart = "touching = false\nsizes = ['6x6']\n[[fleet]]\nname = 'Tug'\nlength = 2\ncount = 2";
    for rules in ["classic", "salvo", "apart.toml"] {
        let moves = |nemesis: &str| {
            let player = Player::new().with_file("apart.toml", apart);
            let run =
                player.run_with(&format!("arena {rules} --games 4 --seed 9 --keep kept captain"), &[nemesis]);
            assert_eq!((run.status, run.err.as_str()), (0, ""));
            let mut files = player.game_files("kept");
            files.sort();
            let read = |path| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
            files.into_iter().map(|path| read(path)["moves"].as_array().unwrap().clone()).collect::<Vec<_>>()
        };
        let built_in = moves("nemesis");
        assert_eq!(built_in.len(), 4);
        assert_eq!(moves(&format!("'{PROGRAM}' bot classic --level nemesis --seed 9")), built_in, "{rules}");
    }
}
