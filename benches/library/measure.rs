//! The measurements. Each runs the whole program, from its start.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::pty::Pty;

const PROGRAM: &str = env!("CARGO_BIN_EXE_battleship");
const STORED_GAMES: usize = 10_000;
/// Twenty ships on the largest board, where the odds are hardest.
const CROWDED: &str = "sizes = ['26x26']
fleet = [{ name = 'Liner', count = 10, length = 6 }, { name = 'Tee', count = 10, shape = ['###', '.#.', '.#.'] }]";
/// Six straight ships on a middling board, where the odds are counted, but slowly.
const MIDDLING: &str = "sizes = ['12x12']
fleet = [{ name = 'A', length = 5 }, { name = 'B', count = 2, length = 4 }, { name = 'C', count = 3, length = 3 }]";

pub fn all() {
    let (empty, full) = (TempDir::new().unwrap(), home_with_games());
    let (empty, home) = (empty.path(), full.path());
    println!("With {STORED_GAMES} games stored, and their files in the system's cache:");
    report("stats", 9, || run("stats", "", home, "Games"));
    report("The Replays list, from the click", 9, || open_replays(home));
    report("The campaign's chart, from the click", 9, || open_chart(home));
    let java_game = sweep(|cell| format!("1\n{cell}\n"));
    report("A whole game of Java mode, with its win", 9, || run("play java", &java_game, home, "Plays"));
    report("The menu", 51, || open_menu(home).started.elapsed());
    report("The menu, with no games stored", 51, || open_menu(empty).started.elapsed());
    report("Against Nemesis, from fleet to first shot", 9, || meet_nemesis(home));

    println!("The review of both sides of a duel between the Cadet and the Captain:");
    report_review("Classic", "classic", "");
    report_review("Arsenal", "arsenal", "");
    report_review("Sea Battle", "sea-battle", "");
    report_review("Odd Fleet", "odd-fleet", "");
    report_review("6 ships on 12x12", "house.toml", MIDDLING);
    report_review("20 ships on 26x26", "house.toml", CROWDED);
    report_review("  In salvos", "house.toml", &format!("turn = 'salvo'\n{CROWDED}"));
    report_review(
        "  With no sinkings announced",
        "house.toml",
        &format!("announce_sinkings = false\n{CROWDED}"),
    );
}

/// `rules` names a built-in rule set, or the file `house.toml`, which holds `house_rules`.
fn report_review(label: &str, rules: &str, house_rules: &str) {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("house.toml"), house_rules).unwrap();
    run(&format!("arena {rules} cadet captain --games 1 --seed 1 --keep finished"), "", home.path(), "Cadet");
    report(label, 3, || run("review", "", home.path(), "Luck"));
}

/// Nemesis recalls the player's games between their last ship and their first shot.
fn meet_nemesis(home: &Path) -> Duration {
    let mut pty = Pty::start(PROGRAM, "--plain play classic --level nemesis", home, &[]);
    pty.wait_for("or random:");
    let placed = Instant::now();
    pty.send("random\n").wait_for("Your shot");
    placed.elapsed()
}

fn report(label: &str, runs: usize, measure: impl FnMut() -> Duration) {
    let mut times: Vec<Duration> = std::iter::repeat_with(measure).take(runs).collect();
    times.sort();
    println!("{label:<44} median {:.1?}, slowest of {runs} {:.1?}", times[runs / 2], times[runs - 1]);
}

/// The time of a run in plain mode, which must print `expected`.
fn run(arguments: &str, input: &str, home: &Path, expected: &str) -> Duration {
    let mut command = Command::new(PROGRAM);
    command
        .args(arguments.split(' '))
        .current_dir(home)
        .env("BATTLESHIP_HOME", home)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let start = Instant::now();
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let time = start.elapsed();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains(expected),
        "{arguments}"
    );
    time
}

fn open_menu(home: &Path) -> Pty {
    let mut pty = Pty::start(PROGRAM, "", home, &[]);
    pty.wait_for("Your games");
    pty
}

fn open_replays(home: &Path) -> Duration {
    let mut pty = open_menu(home);
    click(&mut pty, "Your games").wait_for("Watch or review");
    let start = Instant::now();
    click(&mut pty, "Replays").wait_for("just now");
    start.elapsed()
}

fn open_chart(home: &Path) -> Duration {
    let mut pty = open_menu(home);
    let start = Instant::now();
    click(&mut pty, "Campaign").wait_for("First Patrol");
    start.elapsed()
}

fn click<'a>(pty: &'a mut Pty, label: &str) -> &'a mut Pty {
    let place = |(text, row): (String, usize)| Some((text.split_once(label)?.0.chars().count() + 1, row));
    let (column, row) = pty.parser.screen().rows(0, 80).zip(1..).find_map(place).unwrap();
    pty.send(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
}

/// A line of input for each cell of a 10x10 board.
fn sweep(form: fn(String) -> String) -> String {
    ('A'..='J').flat_map(|row| (1..=10).map(move |column| form(format!("{row}{column}")))).collect()
}

/// Plays ten games each of the three modes and Classic, and copies them until there are enough. Each copy
/// has its own starting time, or it would be taken for the same game.
fn home_with_games() -> TempDir {
    let home = TempDir::new().unwrap();
    let scripts = [
        ("python --size 10x10", sweep(|cell| cell + "\ny\n")),
        ("java", sweep(|cell| format!("1\n{cell}\n"))),
        ("matlab --level medium-sauce", "random\ny\ny\n".into()),
        ("classic --level captain", format!("random\n{}", sweep(|cell| cell + "\n"))),
    ];
    for ((rules, script), seed) in scripts.iter().cycle().zip(0..40) {
        run(&format!("play {rules} --seed {seed}"), script, home.path(), "Seed");
    }
    fs::remove_dir_all(home.path().join("unfinished")).unwrap();
    let folder = home.path().join("finished");
    let played: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    for (path, number) in played.iter().cycle().zip(played.len()..STORED_GAMES) {
        let mut game: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        game["started_unix_ms"] = number.into();
        let name = format!("{number}-{}-00000000.json", game["rules"]["name"].as_str().unwrap());
        fs::write(folder.join(name), format!("{game:#}")).unwrap();
    }
    home
}
