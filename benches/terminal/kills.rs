//! Kills at the moment that a move shows, on a disk whose every sync is slow.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::measure::{PYTHON, program, report};
use crate::pty::Pty;

const KILLS: usize = 100;
/// The games spend their time asleep, so several run at once.
const AT_ONCE: usize = 5;
const DELAY: Duration = Duration::from_millis(250);

/// A library that, once preloaded, has each sync wait first.
fn build_slow_disk(folder: &Path) -> PathBuf {
    let (source, library) = (folder.join("slow.c"), folder.join("slow.so"));
    let delayed = ["fsync", "fdatasync"].map(|call| {
        format!(
            "int {call}(int file) {{ usleep({}); return syscall(SYS_{call}, file); }}\n",
            DELAY.as_micros()
        )
    });
    fs::write(&source, format!("#include <sys/syscall.h>\n#include <unistd.h>\n{}", delayed.concat()))
        .unwrap();
    assert!(
        Command::new("cc")
            .args(["-shared", "-fPIC", "-o"])
            .args([&library, &source])
            .status()
            .unwrap()
            .success()
    );
    library
}

struct Trial {
    is_lost: bool,
    /// From the key that fires to the shot on the screen.
    shot: Duration,
    /// From an arrow to the screen, while that shot was being saved.
    aiming: Duration,
}

/// Fires twice, and kills the program the moment that the second shot shows.
fn trial(slow_disk: &Path) -> Trial {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("settings.toml"), "motion = false").unwrap();
    let mut pty = Pty::start(&program(), PYTHON, home.path(), &[("LD_PRELOAD", slow_disk.to_str().unwrap())]);
    pty.wait_for("Plays").send("a1\ry").wait_for("Plays          1").send("b2\r").wait_for("Fire at");
    let fired = Instant::now();
    pty.send("y").wait_until("the question's end", |screen| !screen.contents().contains("Fire at"));
    let (aimed, before) = (Instant::now(), pty.parser.screen().contents());
    pty.send("\x1b[C").wait_until("the cursor's move", |screen| screen.contents() != before);
    let aiming = aimed.elapsed();
    pty.wait_for("Plays          2");
    kill(Pid::from_raw(pty.child.process_id().unwrap().cast_signed()), Signal::SIGKILL).unwrap();
    let shot = fired.elapsed();
    pty.child.wait().unwrap();
    assert!(shot > DELAY, "the syncs were not delayed, as with a static binary, or were not waited for");
    let mut resumed = Pty::start(&program(), "resume", home.path(), &[]);
    let is_lost = !resumed.wait_for("Elapsed").parser.screen().contents().contains("Plays          2");
    Trial { is_lost, shot, aiming }
}

pub fn measure() {
    let folder = TempDir::new().unwrap();
    let slow_disk = build_slow_disk(folder.path());
    let trials: Vec<Trial> = thread::scope(|scope| {
        let series = || (0..KILLS / AT_ONCE).map(|_| trial(&slow_disk)).collect::<Vec<_>>();
        let threads: Vec<_> = (0..AT_ONCE).map(|_| scope.spawn(series)).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let lost = trials.iter().filter(|trial| trial.is_lost).count();
    println!("Moves lost in {KILLS} kills, with each sync delayed by {DELAY:?}: {lost}");
    report("  Key to screen: the shot", trials.iter().map(|trial| trial.shot).collect());
    report("  Key to screen: aiming meanwhile", trials.iter().map(|trial| trial.aiming).collect());
}
