//! The measurements. Each runs the whole program, from its start.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::pty::Pty;

const PROGRAM: &str = env!("CARGO_BIN_EXE_battleship");
const STORED_GAMES: usize = 100_000;

pub fn all() {
    let (empty, full) = (TempDir::new().unwrap(), home_with_games());
    let home = full.path();
    // A file is not indexed in its first two seconds.
    std::thread::sleep(Duration::from_secs(3));
    println!("With {STORED_GAMES} games stored, and their files in the system's cache:");
    report("stats, with no index yet", 3, || {
        let _ = fs::remove_file(home.join("finished.index"));
        run("stats", "", home, "Games")
    });
    report("stats", 9, || run("stats", "", home, "Games"));
    report("replay", 9, || run("replay", "", home, "Replay of"));
    let java_game = sweep(|cell| format!("1\n{cell}\n"));
    report("A whole game of Java mode, with its win", 9, || run("play java", &java_game, home, "Plays"));
    let mut memory = String::new();
    report("The Replays list, from the click", 9, || open_replays(home, &mut memory));
    println!("{:<44} {memory}", "  Peak resident memory");
    println!("{:<44} {} kB", "  The index", fs::metadata(home.join("finished.index")).unwrap().len() >> 10);
    report("The menu", 51, || open_menu(home).started.elapsed());
    report("The menu, with no games stored", 51, || open_menu(empty.path()).started.elapsed());
    meet_nemesis(home, empty.path());
}

/// Nemesis recalls the player's games between their last ship and their first shot.
fn meet_nemesis(full: &Path, empty: &Path) {
    let start = |home: &Path| {
        let mut pty = Pty::start(PROGRAM, "--plain play classic --level nemesis", home, &[]);
        pty.wait_for("or random:");
        pty
    };
    let mut memory = String::new();
    let mut first_shot = |home: &Path| {
        let mut pty = start(home);
        let placed = Instant::now();
        pty.send("random\n").wait_for("Your shot");
        let time = placed.elapsed();
        memory = peak_memory(&pty);
        time
    };
    report("Against Nemesis: the first prompt", 21, || start(full).started.elapsed());
    report("  With no games stored", 21, || start(empty).started.elapsed());
    report("From the fleet to the first shot", 21, || first_shot(full));
    report("  With no games stored", 21, || first_shot(empty));
    report("  With no shortlist yet", 3, || {
        let _ = fs::remove_file(full.join("nemesis-shortlist"));
        first_shot(full)
    });
    println!("{:<44} {memory}", "  Peak resident memory, with no shortlist");
}

fn peak_memory(pty: &Pty) -> String {
    let status = fs::read_to_string(format!("/proc/{}/status", pty.child.process_id().unwrap())).unwrap();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim().to_owned()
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
    pty.wait_for("Replays");
    pty
}

fn open_replays(home: &Path, memory: &mut String) -> Duration {
    let mut pty = open_menu(home);
    let place = |(text, row): (String, usize)| Some((text.split_once("Replays")?.0.chars().count() + 1, row));
    let (column, row) = pty.parser.screen().rows(0, 80).zip(1..).find_map(place).unwrap();
    let start = Instant::now();
    pty.send(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")).wait_for("just now");
    let time = start.elapsed();
    *memory = peak_memory(&pty);
    time
}

/// A line of input for each cell of a 10x10 board.
fn sweep(form: fn(String) -> String) -> String {
    ('A'..='J').flat_map(|row| (1..=10).map(move |column| form(format!("{row}{column}")))).collect()
}

/// Plays ten games each of the three modes and Classic, and copies them until there are enough.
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
        let name = format!("{number:06}-{}", path.file_name().unwrap().display());
        fs::copy(path, folder.join(name)).unwrap();
    }
    home
}
