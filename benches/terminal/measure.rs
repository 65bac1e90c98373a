//! The measurements. Programs that are compared take turns, so that a busy machine slows each alike.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::pty::Pty;

const PEER: &str = "/usr/libexec/ncurses-examples/bs";
pub const PYTHON: &str = "play python --size 10x10 --seed 1";
const DUEL: &str = "play classic --level cadet --seed 1";
/// Places the fleet at random, and starts the battle.
const SCATTER: &str = "s\r";

/// A frame is whole once the program has been silent for this long.
const QUIET: Duration = Duration::from_millis(15);
const IDLE: Duration = Duration::from_secs(13);

/// The program to measure: this build, or the one that `PROGRAM` names, such as a release archive's.
pub fn program() -> String {
    std::env::var("PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_battleship").into())
}

/// Takes the measurements whose names are among the arguments, or all of them.
pub fn all() {
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let home = TempDir::new().unwrap();
    let peer = Path::new(PEER).exists().then_some(PEER);
    if peer.is_none() {
        println!("There is no {PEER} to compare with: install ncurses-examples.");
    }
    let measurements: [(&str, &dyn Fn()); 8] = [
        ("start", &|| first_frames(home.path(), peer)),
        ("moves", &|| cursor_moves(home.path(), peer)),
        ("bytes", &|| cursor_bytes(home.path())),
        ("shots", &|| shots(home.path())),
        ("kills", &crate::kills::measure),
        ("auto-fire", &|| crate::auto_fire::measure(home.path())),
        ("idle", &|| idling(home.path())),
        ("refusal", &|| refusal(home.path())),
    ];
    for (name, measure) in measurements {
        if named.is_empty() || named.iter().any(|wanted| wanted == name) {
            measure();
        }
    }
}

/// Prints the times, and gives their median in milliseconds.
pub fn report(label: &str, mut times: Vec<Duration>) -> f64 {
    times.sort();
    let at = |share: usize| times[(times.len() - 1) * share / 100].as_secs_f64() * 1e3;
    println!("{label:<44} median {:7.2} ms, 95th percentile {:7.2} ms", at(50), at(95));
    at(50)
}

/// Reports each of `ours`, as a multiple of `peer` too if that was measured.
fn compare(ours: Vec<(&str, Vec<Duration>)>, peer_label: &str, peer: Vec<Duration>) {
    let peer_median = if peer.is_empty() { None } else { Some(report(peer_label, peer)) };
    for (label, times) in ours {
        let median = report(label, times);
        if let Some(peer_median) = peer_median {
            println!("{:<44} {:.2} times bs", "", median / peer_median);
        }
    }
}

/// When the last byte of the next frame came.
fn frame_end(pty: &mut Pty) -> Instant {
    let first = pty.read(Duration::from_secs(10)).unwrap();
    std::iter::from_fn(|| pty.read(QUIET)).last().unwrap_or(first)
}

fn answer_time(pty: &mut Pty, keys: &str) -> Duration {
    let sent = Instant::now();
    frame_end(pty.send(keys)).saturating_duration_since(sent)
}

fn first_frames(home: &Path, peer: Option<&str>) {
    let start_time = |program: &str, arguments| {
        let mut pty = Pty::start(program, arguments, home, &[]);
        frame_end(&mut pty) - pty.started
    };
    let mut ours =
        [("First frame: the menu", "", vec![]), ("First frame: Python mode's board", PYTHON, vec![])];
    let mut their_times = vec![];
    for _ in 0..100 {
        for (_, arguments, times) in &mut ours {
            times.push(start_time(&program(), arguments));
        }
        if let Some(peer) = peer {
            their_times.push(start_time(peer, ""));
        }
    }
    compare(ours.map(|(label, _, times)| (label, times)).into(), "First frame: bs", their_times);
}

/// A game in which `keys` have been pressed, and nothing moves any more.
fn settled(arguments: &str, keys: &str, home: &Path) -> Pty {
    let mut pty = Pty::start(&program(), arguments, home, &[]);
    frame_end(&mut pty);
    pty.send(keys);
    while pty.read(Duration::from_millis(500)).is_some() {}
    pty
}

fn cursor_moves(home: &Path, peer: Option<&str>) {
    let mut ours = [
        ("Key to screen: aiming in Python mode", settled(PYTHON, "", home), vec![]),
        ("Key to screen: aiming in a duel", settled(DUEL, SCATTER, home), vec![]),
    ];
    let mut theirs = peer.map(|peer| Pty::start(peer, "", home, &[]));
    if let Some(pty) = &mut theirs {
        frame_end(pty.wait_for("pick a ship").send("l"));
    }
    let mut their_times = vec![];
    for (arrow, letter) in [("\x1b[C", "l"), ("\x1b[B", "j")].into_iter().cycle().take(300) {
        for (_, pty, times) in &mut ours {
            times.push(answer_time(pty, arrow));
        }
        if let Some(pty) = &mut theirs {
            their_times.push(answer_time(pty, letter));
        }
    }
    compare(ours.map(|(label, _, times)| (label, times)).into(), "Key to screen: bs", their_times);
}

fn cursor_bytes(home: &Path) {
    for (label, arguments, keys) in [
        ("Python mode", PYTHON, "b2\ry"),
        ("with the heat map", PYTHON, "b2\rym"),
        ("aiming in a duel", DUEL, SCATTER),
        ("placing the Carrier", DUEL, "r"),
        ("placing in Matlab mode", "play matlab --level easy-as-pie", "\x1b[A"),
    ] {
        let mut pty = settled(arguments, keys, home);
        let bytes = |arrow: &str| {
            let before = pty.written.len();
            answer_time(&mut pty, arrow);
            pty.written.len() - before
        };
        let tour = (0..110).map(|step| if step % 11 == 10 { "\x1b[B" } else { "\x1b[C" });
        let mut sizes: Vec<usize> = tour.map(bytes).collect();
        sizes.sort_unstable();
        println!("Bytes for a cursor move, {label:<22} median {}, most {}", sizes[55], sizes[109]);
    }
}

/// Plays whole games by following tips, with effects on and every move saved. A shot's time includes its flight.
fn shots(home: &Path) {
    for (label, arguments, is_duel) in [
        ("Python mode", PYTHON, false),
        ("Java mode", "play java --seed 1", false),
        ("Classic, Admiral, heat map", "play classic --level admiral --seed 1", true),
        ("Sea Battle, Admiral, heat map", "play sea-battle --level admiral --seed 1", true),
    ] {
        let mut pty = Pty::start(&program(), arguments, home, &[]);
        pty.wait_for("Plays");
        if is_duel {
            pty.send("s\r").wait_for("Your turn").send("m").wait_for("heat map?").send("y").wait_for("Aided");
        }
        let mut times = Vec::new();
        let is_over = |screen: &vt100::Screen| screen.contents().contains("V review");
        let plays = |screen: &vt100::Screen| {
            screen.contents().split_once("Plays")?.1.split_whitespace().next()?.parse::<usize>().ok()
        };
        while !is_over(
            pty.send("t")
                .wait_until("tip", |screen| is_over(screen) || screen.contents().contains("Tip:"))
                .parser
                .screen(),
        ) {
            pty.send("\r").wait_for("Fire at");
            let (sent, before) = (Instant::now(), plays(pty.parser.screen()));
            pty.send("y").wait_until("shot", |screen| {
                is_over(screen) || plays(screen).is_some_and(|now| Some(now) != before)
            });
            times.push(sent.elapsed());
        }
        report(&format!("A shot: {label}"), times);

        println!("{:<44} {:.1} MiB", "  Peak resident memory", peak_memory(&pty));
    }
}

fn idling(home: &Path) {
    let mut ptys = [("the menu", ""), ("a game", PYTHON)]
        .map(|(label, arguments)| (label, Pty::start(&program(), arguments, home, &[])));
    std::thread::sleep(Duration::from_secs(1));
    let before = ptys.each_ref().map(|(_, pty)| wakings(pty));
    std::thread::sleep(IDLE);
    for ((label, pty), before) in ptys.iter_mut().zip(before) {
        println!("Wakings in {} idle seconds, in {label:<11} {}", IDLE.as_secs(), wakings(pty) - before);
    }
}

/// How often any thread has gone to sleep.
fn wakings(pty: &Pty) -> u64 {
    let threads = fs::read_dir(format!("/proc/{}/task", pty.child.process_id().unwrap())).unwrap();
    threads.map(|thread| status_figure(&thread.unwrap().path(), "voluntary_ctxt_switches:")).sum()
}

/// In MiB.
pub fn peak_memory(pty: &Pty) -> f64 {
    status_figure(format!("/proc/{}", pty.child.process_id().unwrap()).as_ref(), "VmHWM:") as f64 / 1024.0
}

fn status_figure(process: &Path, label: &str) -> u64 {
    let status = fs::read_to_string(process.join("status")).unwrap();
    status.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok()).unwrap()
}

fn refusal(home: &Path) {
    let ships: String =
        (0..5).map(|n| format!("[[fleet]]\nname = 'Ship {n}'\ncount = 4\nlength = {}\n", 22 - n)).collect();
    fs::write(home.join("crowded.toml"), format!("sizes = ['26x26']\ntouching = false\n{ships}")).unwrap();
    let refuse = |_| {
        let mut command = Command::new(program());
        command.args(["rules", "crowded.toml"]).env("BATTLESHIP_HOME", home).current_dir(home);
        let start = Instant::now();
        assert!(!command.output().unwrap().status.success());
        start.elapsed()
    };
    report("Refusing a crowded 26x26 rule file", (0..5).map(refuse).collect());
}
