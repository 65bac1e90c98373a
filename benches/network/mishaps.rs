//! Games of Classic in plain mode, with a SIGKILL or a cut at a random moment after each shot that is shown.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use crate::PROGRAM;
use crate::piped::{PATIENCE, Piped};
use crate::proxy::Proxy;

const MISHAPS: usize = 500;
/// A few moves long, so that a mishap can fall anywhere in one.
const LONGEST_DELAY: Duration = Duration::from_millis(20);
const POLL: Duration = Duration::from_micros(200);

#[derive(Default)]
struct Tally {
    kills: usize,
    cuts: usize,
    games: usize,
    shown: usize,
    lost: usize,
}

struct Player {
    home: TempDir,
    program: Piped,
    /// The lines that told of a shot.
    shown: Vec<String>,
    is_verified: bool,
}

fn is_shot(line: &str) -> bool {
    ["You: ", "Ada: ", "Bo: "].iter().any(|name| line.starts_with(name))
}

impl Player {
    fn start(arguments: &str) -> Self {
        let home = TempDir::new().unwrap();
        Self {
            program: Piped::start(PROGRAM, arguments, home.path()),
            home,
            shown: Vec::new(),
            is_verified: false,
        }
    }

    /// Answers the next line, if one has come, and says whether it told of a shot.
    fn play(&mut self, chance: &mut ChaCha8Rng, proxy: &Proxy) -> bool {
        let Some(line) = self.program.read(POLL) else { return false };
        if line.ends_with("or random:") {
            self.program.send("random");
        } else if line.starts_with("Your shot") {
            // A cell that was played is refused and asked for again.
            let (row, column) = (char::from(chance.random_range(b'A'..=b'J')), chance.random_range(1..=10));
            self.program.send(&format!("{row}{column}"));
        } else if let Some(address) = line.strip_prefix("Listening at ") {
            proxy.lead_to(address.trim_end_matches('.').parse().ok());
        }
        self.note(line)
    }

    fn note(&mut self, line: String) -> bool {
        assert!(!line.starts_with("Cheating"), "{}", self.program.transcript);
        self.is_verified |= line.starts_with("Verified");
        let tells_of_shot = is_shot(&line);
        if tells_of_shot {
            self.shown.push(line);
        }
        tells_of_shot
    }

    /// Gives how many of the shots that were shown its file lacks.
    fn kill(&mut self) -> usize {
        self.program.kill();
        while let Some(line) = self.program.read(PATIENCE) {
            self.note(line);
        }
        let stored = self.stored_shots();
        self.shown.iter().filter(|shot| !stored.contains(shot)).count()
    }

    fn resume(&mut self) {
        self.program = Piped::start(PROGRAM, "resume", self.home.path());
    }

    fn stored_shots(&self) -> Vec<String> {
        let mut files =
            fs::read_dir(self.home.path().join("unfinished")).unwrap().map(|file| file.unwrap().path());
        let game = files.find(|path| path.extension().is_some_and(|extension| extension == "json")).unwrap();
        let replay =
            Command::new(PROGRAM).arg("replay").arg(game).env("BATTLESHIP_HOME", self.home.path()).output();
        String::from_utf8(replay.unwrap().stdout)
            .unwrap()
            .lines()
            .filter(|line| is_shot(line))
            .map(String::from)
            .collect()
    }
}

pub fn run() {
    let (proxy, mut chance, mut tally) = (Proxy::start(), ChaCha8Rng::seed_from_u64(1), Tally::default());
    while tally.kills + tally.cuts < MISHAPS {
        play_game(&proxy, &mut chance, &mut tally);
    }
    let Tally { kills, cuts, games, shown, lost } = tally;
    println!(
        "{kills} SIGKILLs and {cuts} cuts in {games} games, all verified: {lost} of {shown} shown shots lost"
    );
    assert_eq!(lost, 0);
}

fn play_game(proxy: &Proxy, chance: &mut ChaCha8Rng, tally: &mut Tally) {
    let mut host = Player::start("host classic --name Ada --bind 127.0.0.1 --port 0");
    let code = host.program.after("Code: ");
    proxy.lead_to(host.program.after("battleship join ").parse().ok());
    let mut guest = Player::start(&format!("join {} --name Bo", proxy.address));
    guest.program.send(&code).after("Joined");
    host.program.after("has joined");

    let (mut due, mut last_shot) =
        (Some(Instant::now() + LONGEST_DELAY.mul_f64(chance.random())), Instant::now());
    while !(host.is_verified && guest.is_verified) {
        if host.play(chance, proxy) | guest.play(chance, proxy) {
            last_shot = Instant::now();
            due.get_or_insert(last_shot + LONGEST_DELAY.mul_f64(chance.random()));
        }
        assert!(
            last_shot.elapsed() < PATIENCE,
            "stuck:\n{}\n{}",
            host.program.transcript,
            guest.program.transcript
        );
        if due.take_if(|due| *due <= Instant::now()).is_some() && tally.kills + tally.cuts < MISHAPS {
            match chance.random_range(0..3) {
                0 => {
                    proxy.lead_to(None);
                    tally.lost += host.kill();
                    tally.kills += 1;
                    host.resume();
                }
                1 => {
                    tally.lost += guest.kill();
                    tally.kills += 1;
                    guest.resume();
                }
                _ => {
                    proxy.cut();
                    tally.cuts += 1;
                }
            }
        }
    }
    proxy.lead_to(None);
    tally.lost += host.kill() + guest.kill();
    let as_guest_sees_it = |shot: &String| shot.replace("You:", "Ada:").replace("Bo:", "You:");
    assert!(host.stored_shots().iter().map(as_guest_sees_it).eq(guest.stored_shots()));
    tally.shown += host.shown.len() + guest.shown.len();
    tally.games += 1;
}
