//! What the program needs from the operating system: time, entropy, standard error and job control.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use chrono::{DateTime, Local, NaiveDate};
#[cfg(unix)]
use nix::{
    sys::signal::{self, Signal},
    unistd::{self, Pid},
};
use rand::TryRng;
use rand::rngs::SysRng;
#[cfg(unix)]
use signal_hook::consts::{SIGSTOP, SIGTSTP, SIGXFSZ};

use crate::session::{Moment, Seed};

/// The instant that running time is measured from: the program's start, moved on by each suspension.
static ORIGIN: LazyLock<Mutex<Instant>> = LazyLock::new(|| Mutex::new(Instant::now()));

fn origin() -> MutexGuard<'static, Instant> {
    lock(&ORIGIN)
}

/// The present moment, on the running clock and on the calendar.
pub(crate) fn now() -> Moment {
    let unix = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Moment { running: origin().elapsed(), unix_ms: unix.as_millis() as u64 }
}

/// The date on the player's own calendar.
pub(crate) fn local_date(moment: Moment) -> NaiveDate {
    let utc = moment.unix_ms.try_into().ok().and_then(DateTime::from_timestamp_millis);
    utc.unwrap_or_default().with_timezone(&Local).date_naive()
}

/// How long until the day after `date` begins, by the local clock. `None` if it has begun.
pub(crate) fn time_until_day_after(date: NaiveDate, now: Moment) -> Option<Duration> {
    let next = date.succ_opt()?;
    // Where summer time skips midnight, the day begins an hour later.
    let start =
        (0..24).find_map(|hour| next.and_hms_opt(hour, 0, 0)?.and_local_timezone(Local).earliest())?;
    let left = u64::try_from(start.timestamp_millis()).ok()?.checked_sub(now.unix_ms)?;
    (left > 0).then(|| Duration::from_millis(left))
}

/// Returns a number that differs from run to run. It is not fit for secrets.
pub(crate) fn entropy() -> u64 {
    // A game needs variety, not secrecy, so the time will do where the system has no randomness to give.
    SysRng.try_next_u64().unwrap_or_else(|_| now().unix_ms ^ (u64::from(std::process::id()) << 20))
}

/// Returns bytes that nobody can guess. Unlike [`entropy`], this never falls back on the time.
pub(crate) fn secret_bytes<const N: usize>() -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    match SysRng.try_fill_bytes(&mut bytes) {
        Ok(()) => Ok(bytes),
        Err(error) => Err(io::Error::other(format!("the system gives no random numbers: {error}"))),
    }
}

/// Locks `mutex`, even if a thread panicked while it held the lock.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn random_seed() -> Seed {
    Seed::from_entropy(entropy())
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "battleship: {message}");
}

/// Makes a write past `ulimit -f` return an error. By default it would kill the process.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
}

/// Whether a shell could continue the process after a stop. Such a shell gives each job a process group of
/// its own, whereas `ssh -t` and `xterm -e` leave it in the group that leads the session.
/// In a container that hides both leaders the two ids are 0, and the game takes the safe side: it never stops.
#[cfg(unix)]
pub(crate) fn has_job_control() -> bool {
    unistd::getsid(None).is_ok_and(|session| session != unistd::getpgrp())
}

/// Stops the whole process group until `fg`. If a script started the game, the shell waits for it to stop too.
#[cfg(unix)]
pub(crate) fn suspend_job() {
    const OWN_GROUP: Pid = Pid::from_raw(0);
    with_clock_paused(|| {
        let _ = signal::kill(OWN_GROUP, Signal::SIGSTOP);
        if unistd::tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != unistd::getpgrp()) {
            // `kill %1` continues a job too, and its signal needs a moment on whichever thread took it.
            std::thread::sleep(Duration::from_millis(500));
            // In the background, this stops the job again.
            let _ = nix::sys::termios::tcdrain(io::stdin());
        }
    });
}

/// Makes Ctrl-Z pause the clock while the process is stopped. It is for a front end that leaves the terminal to
/// turn that key into a signal.
pub(crate) fn suspend_on_request() {
    #[cfg(unix)]
    if has_job_control()
        && let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTSTP])
    {
        std::thread::spawn(move || {
            for _ in signals.forever() {
                with_clock_paused(|| {
                    let _ = signal_hook::low_level::raise(SIGSTOP);
                });
            }
        });
    }
}

/// Runs `wait`, and leaves the time that it takes out of the running time in [`now`].
#[cfg(unix)]
fn with_clock_paused(wait: impl FnOnce()) {
    // Held throughout, so that no thread reads the time between waking and the correction.
    let mut origin = origin();
    let stopped = Instant::now();
    wait();
    *origin += stopped.elapsed();
}
