//! Bots that misbehave, as shell scripts.

use std::{fs, thread};

use serde_json::{Value, json};

use crate::player::{PROGRAM, Player, assert_in_order};
use crate::pty::Pty;

/// A player with `bot.sh`, which notes each line that it hears, and runs `on_place` and `on_fire` when asked.
fn with_bot(on_place: &str, on_fire: &str) -> Player {
    let script = format!(
        "while read -r line; do
           echo \"$line\" >> heard
           case $line in
             battleship*) echo 'name Rogue' ;;
             place) {on_place} ;;
             fire*) {on_fire} ;;
           esac
         done"
    );
    Player::new().with_file("bot.sh", script)
}

/// The report and the standard error of two games of the Cadet against `bot.sh`.
#[track_caller]
fn two_games(player: &Player, flags: &str) -> (Value, String) {
    let run =
        player.run_with(&format!("arena classic --games 2 --seed 1 --json {flags}"), &["cadet", "sh bot.sh"]);
    assert_eq!(run.status, 0, "{run:?}");
    (serde_json::from_str(&run.out).unwrap(), run.err)
}

fn read(player: &Player, file: &str) -> String {
    fs::read_to_string(player.home.path().join(file)).unwrap_or_default()
}

#[test]
fn each_fault_forfeits_the_game_says_why_and_starts_the_bot_afresh() {
    let faults = [
        ("echo A1 A2", ":"),
        ("echo A1 A2 A3 A4, B1 B2 B3 B4, C1 C2 C3, D1 D2 D3, E1 E2", ":"),
        ("echo A1 A2 A3 A4 A5, B1 B2 B3 B4, C1 C2 C3, D1 D2 D3, E1 E2 E2", ":"),
        ("echo A1 A2 A3 A4 A5, A1 B1 C1 D1, C2 C3 C4, D2 D3 D4, E1 E2", ":"),
        ("echo random", "echo A1"),
        ("echo random", "echo K1"),
        ("echo random", "echo A1 A2"),
        ("echo random", "echo"),
        ("echo random", "printf '\\033[2J\\377\\n'"),
        ("echo random", "while :; do echo A1; done"),
        ("echo random", "while :; do printf %01000d 0; done"),
        ("echo random", "exit 3"),
        ("echo random", "sleep 600 & exit 4"),
        ("echo random", "exec >&-"),
        ("exec <&-; echo random; sleep 600", ":"),
    ];
    let first_forfeit = |(on_place, on_fire)| {
        let player = with_bot(on_place, on_fire);
        let (report, errors) = two_games(&player, "--timeout 60");
        assert_eq!((&report["wins"], &report["forfeits"]), (&json!([2, 0]), &json!([0, 2])), "{errors}");
        assert_eq!(read(&player, "heard").matches("battleship 1\n").count(), 2);
        errors.lines().next().unwrap().to_owned()
    };
    let causes = thread::scope(|scope| {
        faults.map(|fault| scope.spawn(move || first_forfeit(fault))).map(|run| run.join().unwrap())
    });
    insta::assert_snapshot!(causes.join("\n"));
}

#[test]
fn a_forfeited_game_is_kept_and_replays_as_one() {
    for on_place in ["echo nonsense", "echo random"] {
        let player = with_bot(on_place, "echo A1");
        two_games(&player, "--keep kept");
        let replay = player.run_with("replay", &[player.game_files("kept")[0].to_str().unwrap()]);
        assert_in_order(&replay.out, &["Cadet Won!", "Rogue forfeited."]);
    }
}

#[test]
fn a_silent_bot_forfeits_when_its_time_is_up() {
    let (report, errors) = two_games(&Player::new().with_file("bot.sh", "sleep 600"), "--timeout 0.3");
    assert_eq!(report["forfeits"], json!([0, 2]));
    assert_in_order(&errors, &["B (sh) forfeits game 1: line 1", "\"battleship 1\"", "none came in 0.3 s"]);
}

#[test]
fn a_bot_that_answers_without_reading_forfeits_once_its_pipe_is_full() {
    let raft = "sizes = ['2x2']\n[[fleet]]\nname = 'Raft'\nshape = ['##', '##']";
    let script = "echo name Deaf; while :; do printf 'A1\\nA2\\nB1\\nB2\\n'; done";
    let player = Player::new().with_file("raft.toml", raft).with_file("bot.sh", script);
    let run = player.run_with("simulate raft.toml --games 700 --timeout 1 --bot", &["sh bot.sh"]);
    assert!(run.status == 0 && run.err.contains("it stopped reading"), "{run:?}");
}

#[test]
fn a_bot_that_forfeits_every_hunt_has_no_mean() {
    let player = with_bot(":", "echo Z9");
    let run = player.run_with("simulate java --games 2 --json --bot", &["sh bot.sh"]);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(
        [&report["games"], &report["forfeits"], &report["mean"]],
        [&json!(2), &json!(2), &Value::Null]
    );
    assert!(!read(&player, "heard").contains("place\n"));
}

#[test]
fn a_bot_hears_the_whole_protocol_in_one_process() {
    let rules = "sizes = ['2x2']\nhits_name_ship = true\n[[fleet]]\nname = 'Big Tug'\nlength = 2";
    let fire = "echo $1; shift";
    let player = with_bot("echo a1 a2; set -- A1 A2 B1 B2", fire).with_file("tug.toml", rules);
    let run = player.run_with("arena tug.toml --games 2 --seed 3", &["sh bot.sh", "cadet"]);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    insta::assert_snapshot!(read(&player, "heard"));
}

#[test]
fn a_name_and_the_standard_error_stay_text_and_stay_short() {
    let script = "printf 'oops \\033]0;x\\007\\n' >&2; printf %0200000d 0 >&2
                  printf 'name \\033[31m%0100d\\n' 0; read -r line";
    let (report, errors) = two_games(&Player::new().with_file("bot.sh", script), "");
    assert_eq!(report["names"][1], "\\u{1b}[31m00000000000000");
    assert_in_order(&errors, &["B: oops \\u{1b}]0;x\\u{7}\n", "no more is shown", "forfeits game 1"]);
    assert!(errors.len() < 140_000);
}

#[test]
fn a_terminal_shows_the_progress() {
    let player = Player::new();
    Pty::start(PROGRAM, "arena classic cadet cadet --games 100000000", player.home.path(), &[])
        .wait_for("of 100,000,000 games");
}

#[cfg(target_os = "linux")]
#[test]
fn any_number_of_threads_may_be_asked_for_under_a_memory_limit() {
    let player = Player::new();
    let mut shell =
        player.in_script("ulimit -v 500000; exec $GAME simulate java --games 50 --threads 100000");
    assert_eq!(shell.exit_status(), 0, "{}", shell.text());
    assert!(shell.codes().contains("50 games"));
}

#[cfg(target_os = "linux")]
mod nothing_is_left_behind {
    use std::os::unix::process::ExitStatusExt;
    use std::time::{Duration, Instant};

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    use super::*;

    /// A script that notes the bot's own id, a child's and an orphan's.
    const BREED: &str = "echo $$ >> ids; sleep 600 & echo $! >> ids; (sleep 600 & echo $! >> ids)";

    #[track_caller]
    fn assert_all_gone(player: &Player, count: usize) {
        let ids = read(player, "ids");
        assert_eq!(ids.lines().count(), count);
        // A killed process takes a moment to die, and stays listed as a zombie until the system collects it.
        let is_alive =
            |id| fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "));
        let give_up = Instant::now() + Duration::from_secs(60);
        while let Some(id) = ids.lines().find(|&id| is_alive(id.to_owned())) {
            assert!(Instant::now() < give_up, "process {id} is still running");
            thread::sleep(Duration::from_millis(10));
        }
    }

    #[test]
    fn after_a_forfeit() {
        let player = with_bot(&format!("{BREED}; echo nonsense"), ":");
        two_games(&player, "");
        assert_all_gone(&player, 6);
    }

    #[test]
    fn after_a_bot_that_outstays_its_match() {
        let script = format!("{BREED}; '{PROGRAM}' bot classic --level cadet; sleep 600");
        let player = Player::new().with_file("bot.sh", script);
        two_games(&player, "--timeout 1");
        assert_all_gone(&player, 3);
    }

    #[test]
    fn after_the_referee_is_interrupted() {
        let player = with_bot(&format!("trap '' INT TERM; {BREED}; sleep 600"), ":");
        let mut referee =
            player.command("arena classic --games 2 --timeout 60 cadet").arg("sh bot.sh").spawn().unwrap();
        while read(&player, "ids").lines().count() < 3 {
            assert_eq!(referee.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(10));
        }
        kill(Pid::from_raw(referee.id().cast_signed()), Signal::SIGTERM).unwrap();
        assert_eq!(referee.wait().unwrap().signal(), Some(Signal::SIGTERM as i32));
        assert_all_gone(&player, 3);
    }
}
