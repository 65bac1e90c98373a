//! Usage, exit statuses, records, rule files, and the files of earlier versions.

use std::fs;
use std::io::Write;

use serde_json::json;

use crate::player::{Player, assert_in_order};

const JAVA: &str = include_str!("../fixtures/v1/java.json");
const MATLAB: &str = include_str!("../fixtures/v1/matlab.json");
const SALVO: &str = include_str!("../fixtures/v1/salvo-unfinished.json");
const DUEL: &str = include_str!("../fixtures/v1/sea-battle.json");
const TWO_PLAYERS: &str = include_str!("../fixtures/v1/two-players.json");
const RULES: &str = include_str!("../fixtures/v1/rules.toml");

#[test]
fn wrong_usage_exits_2_and_names_the_alternatives() {
    for (arguments, told) in [
        ("play chess", "python, java, matlab"),
        ("play matlab --level admiral", "easy-as-pie, medium-sauce or watery-death"),
        ("assist classic --level general", "cadet, captain, admiral or nemesis"),
        ("play python --size 9x9", "10x10"),
        ("play classic --two-players", "a transcript cannot hide a fleet"),
        ("play java --two-players", "needs a duel"),
        ("simulate classic --games 0", "--games"),
        ("play \x1b[2J", "\\u{1b}"),
        ("sail", "Usage"),
    ] {
        let run = Player::new().run(arguments, "");
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(told), "{arguments}: {run:?}");
    }
}

#[test]
fn a_bad_file_exits_1_is_named_with_its_cause_and_is_left_alone() {
    for (arguments, text, told) in [
        ("replay file", &JAVA[..200], "cut short"),
        ("replay file", &JAVA.replace("\"format\": 1", "\"format\": 4"), "newer"),
        ("replay file", &JAVA.replace("A2 miss", "A1 miss"), "A1 was already played"),
        ("replay file", &" ".repeat(2 << 20), "1 MiB"),
        ("play file", "sizes = ['5x5']\ncolour = 1", "line 2: unknown key"),
        ("analyze java file", "A1 hit\nB2 miss", "line 2"),
    ] {
        let player = Player::new().with_file("file", text);
        let run = player.run(arguments, "");
        assert!(run.status == 1 && run.err.contains("file: ") && run.err.contains(told), "{run:?}");
        assert_eq!(fs::read_to_string(player.home.path().join("file")).unwrap(), text);
    }
}

#[test]
fn version_1_games_open_whole() {
    let player = Player::new()
        .with_file("finished/a.json", JAVA)
        .with_file("finished/b.json", MATLAB)
        .with_file("unfinished/c.json", SALVO);
    let replays = ["finished/a.json", "finished/b.json", "unfinished/c.json"]
        .map(|path| player.output(&format!("replay {path}"), ""));
    insta::assert_snapshot!(replays.join("\n") + "\n" + &player.output("stats", ""));
    let before = player.moves("unfinished");
    assert_in_order(&player.output("resume", ""), &["Resuming Salvo", "Your salvo"]);
    assert_eq!(player.moves("unfinished"), before);
}

#[test]
fn version_1_duels_open_whole() {
    let player = Player::new().with_file("finished/a.json", DUEL).with_file("finished/b.json", TWO_PLAYERS);
    let outputs =
        ["replay finished/a.json", "replay finished/b.json", "stats"].map(|run| player.output(run, ""));
    insta::assert_snapshot!(outputs.join("\n"));
}

#[test]
fn a_version_1_rule_file_opens_whole_by_path_and_by_name() {
    let player = Player::new().with_file("rules/kept.toml", RULES);
    let printed: toml::Table = player.output("rules KEPT", "").parse().unwrap();
    assert_eq!(printed, RULES.parse().unwrap());
    assert_in_order(&player.output("rules", ""), &["python", "java", "matlab", "kept"]);
    assert!(player.output("play rules/kept.toml", "").contains("help"));
}

#[test]
fn one_bad_file_hides_no_record() {
    let player = Player::new().with_file("finished/a.json", JAVA).with_file("finished/bad.json", "{");
    let run = player.run("stats --json", "");
    assert!(run.status == 0 && run.err.contains("bad.json"), "{run:?}");
    let report: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    let record = json!({
        "rules": "java", "house_rules": false, "size": "5x5", "level": null, "two_players": false, "assisted": false,
        "network": false, "practice": false, "games": 1, "wins": 1, "losses": 0, "streak": 1, "best_streak": 1,
        "best_plays": null, "mean_plays": 6.0, "best_seconds": null, "histogram": { "6": 1 },
    });
    assert_eq!(report["records"], json!([record]));
    assert_eq!(report["unreadable"].as_array().unwrap().len(), 1);
}

#[test]
fn a_closed_output_pipe_ends_the_program_quietly() {
    let player = Player::new();
    for arguments in ["play java", "analyze java"] {
        let mut child = player.command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(b"# then the end of input\n").ok();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
    }
}

#[test]
fn it_describes_itself() {
    let player = Player::new();
    assert_in_order(&player.output("--help", ""), &["play", "simulate", "Examples:"]);
    assert!(player.output("--version", "").contains(env!("CARGO_PKG_VERSION")));
    assert_in_order(&player.output("manpage", ""), &[".TH", ".SS play", ".SH EXAMPLES"]);
}

#[test]
fn completions_offer_each_level_once_and_rule_sets_by_name_and_by_file() {
    let script = |shell| Player::new().output(&format!("completions {shell}"), "");
    assert_in_order(
        &script("zsh"),
        &[
            "(admiral cadet captain easy-as-pie medium-sauce ",
            "_alternative",
            "(python java",
            "_files -g \\*.toml",
        ],
    );
    assert!(script("fish").lines().last().unwrap().contains("-a \"python java"));
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_names_and_rule_files_together() {
    let script = Player::new().output("completions bash", "");
    let player =
        Player::new().with_file("script", script).with_file("sail.toml", "").with_file("sad.txt", "");
    for (line, offers) in [
        ("play sa", "salvo sail.toml"),
        ("play --plain sa", "salvo sail.toml"),
        ("play classic --level ca", "cadet captain"),
        ("sta", "stats"),
    ] {
        let probe = format!(
            "source ./script; COMP_WORDS=(battleship {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _battleship_with_files battleship ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"
        );
        let output = std::process::Command::new("bash")
            .args(["-c", &probe])
            .current_dir(&player.home)
            .output()
            .unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap().trim(), offers, "{line}");
    }
}

#[test]
fn the_manuals_example_files_work() {
    let example = |page: &'static str| page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let player = Player::new().with_file("pond.toml", example(include_str!("../../docs/house-rules.md")));
    assert!(player.output("play pond.toml --size 8x8", "").contains("Missiles left: 25"));
}
