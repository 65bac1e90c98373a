//! `bot`, `arena` and `simulate --bot` when every bot behaves.

use serde_json::{Value, json};

use crate::player::{PROGRAM, Player, assert_in_order};

fn our_bot(arguments: &str) -> String {
    format!("'{PROGRAM}' bot {arguments}")
}

#[track_caller]
fn report(player: &Player, arguments: &str, more: &[&str]) -> Value {
    let run = player.run_with(&format!("{arguments} --json"), more);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    serde_json::from_str(&run.out).unwrap()
}

#[test]
fn the_bot_answers_only_questions_and_leaves_no_file() {
    let player = Player::new();
    let said = "battleship 1\nweather fine\n\nboard 10 10\ngame\nplace\nincoming A1 miss\nfire 3\nend lost\n";
    let answers = player.output("bot classic --level captain --seed 1", said);
    let [name, fleet, volley] = answers.lines().collect::<Vec<_>>()[..] else { panic!("{answers}") };
    assert_eq!(name, "name Captain");
    assert_eq!(fleet.split(", ").map(|ship| ship.split(' ').count()).collect::<Vec<_>>(), [5, 4, 3, 3, 2]);
    assert_eq!(volley.split(' ').count(), 3);
    assert_eq!(player.home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_bot_plays_the_board_and_the_ships_that_it_is_told() {
    let said = "board 2 2\nship 2 Oar\ntouching no\ngame\nanswer A1 hit\nanswer A2 miss\nfire 1\n";
    assert_eq!(Player::new().output("bot classic", said), "B1\n");
}

#[test]
fn the_bot_names_a_line_that_cannot_be_true() {
    let run = Player::new().run("bot classic", "game\nanswer A1 sunk Carrier\n");
    assert_eq!(run.status, 1);
    assert_in_order(&run.err, &["line 2", "No Carrier fits"]);
}

#[test]
fn our_bot_fires_exactly_as_the_computer_does() {
    let player = Player::new();
    for (rules, level) in [("java", "admiral"), ("python", "captain"), ("salvo", "captain")] {
        let series = format!("simulate {rules} --games 3 --seed 7");
        let direct = report(&player, &series, &["--level", level]);
        let piped =
            report(&player, &series, &["--bot", &our_bot(&format!("classic --level {level} --seed 7"))]);
        assert_eq!((&piped["histogram"], &piped["forfeits"]), (&direct["histogram"], &json!(0)), "{rules}");
    }
}

#[test]
fn a_bot_is_told_of_guaranteed_hits_and_plays_on_after_a_lost_round() {
    let player = Player::new();
    let series = "simulate matlab --level medium-sauce --games 4 --seed 7";
    let direct = report(&player, series, &[]);
    let piped = report(&player, series, &["--bot", &our_bot("classic --level cadet --seed 7")]);
    for field in ["histogram", "computer_win_rate", "level"] {
        assert_eq!(piped[field], direct[field], "{field}");
    }
}

#[test]
fn a_match_adds_up_and_its_seed_repeats() {
    let player = Player::new();
    for rules in ["classic", "salvo", "sea-battle", "odd-fleet"] {
        let bot = our_bot("classic --level cadet --seed 2");
        let play = || report(&player, &format!("arena {rules} --games 6 --seed 1"), &["cadet", &bot]);
        let result = play();
        assert_eq!(result, play());
        let [won, lost] = [0, 1].map(|side| result["wins"][side].as_f64().unwrap());
        assert_eq!((won + lost, &result["forfeits"]), (6.0, &json!([0, 0])), "{rules}");
        assert_eq!(result["win_rate"], won / 6.0);
        assert!((result["standard_error"].as_f64().unwrap() - (won * lost / 216.0).sqrt()).abs() < 1e-9);
    }
}

#[test]
fn the_first_move_alternates() {
    let raft = "sizes = ['2x2']\n[[fleet]]\nname = 'Raft'\nshape = ['##', '##']";
    let player = Player::new().with_file("raft.toml", raft);
    assert_eq!(report(&player, "arena raft.toml cadet cadet --games 5", &[])["wins"], json!([3, 2]));
}

#[test]
fn kept_games_replay_with_both_names_and_count_in_no_record() {
    let player = Player::new();
    let result = report(&player, "arena classic cadet cadet --games 2 --seed 1 --keep finished", &[]);
    let mut files = player.game_files("finished");
    files.sort();
    let replays: Vec<String> =
        files.iter().map(|file| player.run_with("replay", &[file.to_str().unwrap()]).out).collect();
    assert_in_order(&replays.concat(), &["arena.\nCadet (A): ", "Won!", "arena.\nCadet (B): ", "Won!"]);
    assert_eq!(result["wins"][0], replays.concat().matches("Cadet (A) Won!").count());
    assert_eq!(player.json("stats", ""), json!({ "records": [], "unreadable": [] }));
}

#[test]
fn a_match_is_told_in_words() {
    insta::assert_snapshot!(Player::new().output("arena classic Captain cadet --games 3 --seed 1", ""));
}

#[test]
fn a_match_that_cannot_be_played_is_refused() {
    for (arguments, more, status, told) in [
        ("arena classic cadet --games 1", "./no-such-bot", 1, "cannot start the bot \"./no-such-bot\""),
        ("simulate java --games 1 --bot", "./no-such-bot", 1, "cannot start the bot"),
        ("arena classic cadet --games 1", "'open", 2, "missing closing quote"),
        ("arena classic cadet --games 1", " ", 2, "empty"),
        ("arena classic cadet cadet --games 1 --keep", &format!("{PROGRAM}/games"), 1, "games: "),
        ("arena java cadet --games 1", "cadet", 2, "needs a duel"),
        ("arena classic cadet cadet --games 1 --timeout", "0", 2, "above 0"),
        ("arena classic cadet cadet --games 1 --timeout", "inf", 2, "above 0"),
    ] {
        let run = Player::new().run_with(arguments, &[more]);
        assert!(run.status == status && run.out.is_empty() && run.err.contains(told), "{more}: {run:?}");
    }
}

#[test]
fn one_game_is_not_called_games() {
    for command in ["simulate java", "arena classic cadet cadet"] {
        let report = Player::new().output(&format!("{command} --games 1 --seed 4"), "");
        assert!(report.contains(": 1 game from seed 4\n"), "{report}");
    }
}

#[test]
fn help_lists_playing_first_and_the_tools_after() {
    let parts =
        ["Play:\n  play ", "resume", "join", "Your games:\n", "stats", "Tools:\n", "arena", "--plain"];
    assert_in_order(&Player::new().output("--help", ""), &parts);
}

#[test]
fn the_bash_completions_use_no_pattern_that_bash_3_cannot_parse() {
    let script = Player::new().output("completions bash", "");
    assert_eq!(["@(", "?(", "*(", "+(", "!("].into_iter().find(|pattern| script.contains(pattern)), None);
}
