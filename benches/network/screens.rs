//! What is measured on the full screen, in ptys.

use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use crate::PROGRAM;
use crate::pty::Pty;

const GAMES: usize = 3;
/// Long enough for the last shot to have been drawn.
const BETWEEN_SHOTS: Duration = Duration::from_millis(30);

fn report(label: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, high, most] =
        [50, 95, 100].map(|share| times[(times.len() - 1) * share / 100].as_secs_f64() * 1e3);
    let count = times.len();
    println!(
        "{label:<42} median {median:6.2} ms, 95th percentile {high:6.2} ms, most {most:6.2} ms, of {count}"
    );
}

pub fn local_game() {
    let home = TempDir::new().unwrap();
    let mut game = Pty::start(PROGRAM, "play python --size 10x10", home.path(), &[]);
    game.wait_for("? help").send("/a1\ry").wait_for("A1 ");
    let sockets = network_sockets(&game);
    println!("Network sockets that a local game has open: {sockets}");
    assert_eq!(sockets, 0);
}

/// Signals are passed on through Unix sockets, which are left out.
fn network_sockets(program: &Pty) -> usize {
    let process = format!("/proc/{}", program.child.process_id().unwrap());
    let unix = fs::read_to_string(format!("{process}/net/unix")).unwrap();
    let is_unix = |inode: &str| unix.lines().any(|line| line.split_whitespace().nth(6) == Some(inode));
    let files = fs::read_dir(format!("{process}/fd")).unwrap().flat_map(|file| fs::read_link(file?.path()));
    let inodes = files.filter_map(|file| Some(file.to_str()?.strip_prefix("socket:[")?.replace(']', "")));
    inodes.filter(|inode| !is_unix(inode)).count()
}

/// From the key that fires to the answer on the screen, with the three saves and their syncs between.
pub fn answers() {
    for rules in ["classic", "sea-battle"] {
        report(
            &format!("Key to a shot's answer: {rules}"),
            (0..GAMES).flat_map(|_| time_game(rules)).collect(),
        );
    }
}

fn time_game(rules: &str) -> Vec<Duration> {
    let homes = [(); 2].map(|()| TempDir::new().unwrap());
    // The missile's flight is not part of the answer's time.
    homes.iter().for_each(|home| fs::write(home.path().join("settings.toml"), "motion = false").unwrap());
    let arguments = format!("host {rules} --name Ada --bind 127.0.0.1 --port 0");
    let mut host = Pty::start(PROGRAM, &arguments, homes[0].path(), &[]);
    let invitation = host.wait_for("Join with").wait_for("cancel").parser.screen().contents();
    let after = |label: &str| invitation.split_once(label).unwrap().1.split_whitespace().next().unwrap();
    let mut guest =
        Pty::start(PROGRAM, &format!("join {} --name Bo", after("battleship join")), homes[1].path(), &[]);
    guest.wait_for("Code").send(&format!("{}\r", after("Code:"))).wait_for("Each side hides").send("\r");
    let cells = || ('A'..='J').flat_map(|row| (1..=10).map(move |column| format!("{row}{column}")));
    let mut players = [(host, cells()), (guest, cells())];
    for (screen, _) in &mut players {
        screen.wait_for("placed").send("s").wait_for("start the battle").send(" ");
    }
    let mut times = Vec::new();
    loop {
        for (screen, cells) in &mut players {
            thread::sleep(BETWEEN_SHOTS);
            while screen.read(Duration::ZERO).is_some() {}
            let text = screen.parser.screen().contents();
            if text.contains("Verified") {
                return times;
            }
            if text.contains("Your turn")
                && let Some(time) = time_shot(screen, &cells.next().unwrap())
            {
                times.push(time);
            }
        }
    }
}

/// `None` for a cell that may not be fired at.
fn time_shot(screen: &mut Pty, cell: &str) -> Option<Duration> {
    let (question, refusal) = (format!("Fire at {cell}?"), format!("{cell} is known water"));
    screen.send(&format!("/{cell}\r")).wait_until("question", |screen| {
        screen.contents().contains(&question) || screen.contents().contains(&refusal)
    });
    if !screen.parser.screen().contents().contains(&question) {
        return None;
    }
    let plays = |screen: &vt100::Screen| {
        Some(screen.contents().split_once("Plays")?.1.split_whitespace().next()?.to_owned())
    };
    let (before, sent) = (plays(screen.parser.screen()), Instant::now());
    screen.send("y").wait_until("answer", |screen| plays(screen) != before);
    Some(sent.elapsed())
}
