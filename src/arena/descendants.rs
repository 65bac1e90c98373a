//! Ending all that a bot has started, when the bot ends or the referee is interrupted.
//!
//! Each bot leads a process group, which is killed whole. On Linux the referee also adopts orphans, and so finds
//! those that left the group.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::{fs, io, thread};

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getpgid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::system::lock;

struct Family {
    bots: Vec<Pid>,
    /// Children from before the first bot, such as the reader that a shell starts for `> >(tee log)`.
    inherited: Vec<Pid>,
}

static FAMILY: LazyLock<Mutex<Family>> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    end_bots_on_signal();
    Mutex::new(Family { bots: Vec::new(), inherited: children() })
});

fn family() -> MutexGuard<'static, Family> {
    lock(&FAMILY)
}

pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut family = family();
    let bot = command.process_group(0).spawn()?;
    family.bots.push(pid_of(&bot));
    Ok(bot)
}

pub(super) fn end(bot: &Child) {
    family().end(pid_of(bot));
}

fn pid_of(child: &Child) -> Pid {
    Pid::from_raw(child.id().cast_signed())
}

impl Family {
    fn end(&mut self, bot: Pid) {
        self.bots.retain(|&other| other != bot);
        // An orphan that is here already may be the other bot's, so it lives as long as any bot does.
        let mut spared = if self.bots.is_empty() { self.inherited.clone() } else { children() };
        spared.retain(|&child| child != bot && getpgid(Some(child)) != Ok(bot));

        let _ = killpg(bot, Signal::SIGKILL);
        // Each generation is adopted as the one before it dies.
        let mut generation = vec![bot];
        while !generation.is_empty() {
            for child in generation {
                if !kill_and_reap(child) {
                    spared.push(child);
                }
            }
            generation = children();
            generation.retain(|child| !spared.contains(child));
        }
    }
}

/// False for a process that is no child of ours any more, or that we may not kill.
fn kill_and_reap(child: Pid) -> bool {
    match waitpid(child, Some(WaitPidFlag::WNOHANG)) {
        Ok(WaitStatus::StillAlive) => kill(child, Signal::SIGKILL).is_ok() && waitpid(child, None).is_ok(),
        Ok(_) => true,
        Err(_) => false,
    }
}

/// The terminal's signals do not reach the bots' groups.
fn end_bots_on_signal() {
    let heeded = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = Signals::new(heeded) else { return };
    thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        // Held to the last, so that no bot is started afresh.
        let mut family = family();
        while let Some(&bot) = family.bots.last() {
            family.end(bot);
        }
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    });
}

/// Waits for a signal's clean-up that is under way, after which the program ends. A bot that it killed is not
/// at fault.
pub(super) fn yield_to_signal() {
    drop(family());
}

/// Whether the program was started with `signal` turned off, as by `nohup`.
fn is_ignored(signal: i32) -> bool {
    let mask = status_field("self", "SigIgn:").and_then(|mask| u64::from_str_radix(&mask, 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// None, where there is no `/proc`.
fn children() -> Vec<Pid> {
    let Ok(entries) = fs::read_dir("/proc") else { return Vec::new() };
    let own = std::process::id().to_string();
    let child = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let pid = Pid::from_raw(name.parse().ok()?);
        (status_field(&name, "PPid:")? == own).then_some(pid)
    };
    entries.flatten().filter_map(child).collect()
}

fn status_field(process: &str, label: &str) -> Option<String> {
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    String::from_utf8_lossy(&status)
        .lines()
        .find_map(|line| Some(line.strip_prefix(label)?.trim().to_owned()))
}
