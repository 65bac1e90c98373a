//! The outside world's time and entropy, which the pure layers are handed, and its standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Instant, SystemTime};

use rand::TryRng;
use rand::rngs::SysRng;

use crate::session::{Moment, Seed};

/// When the program would have started had it never been suspended.
static ORIGIN: LazyLock<Mutex<Instant>> = LazyLock::new(|| Mutex::new(Instant::now()));

fn origin() -> MutexGuard<'static, Instant> {
    ORIGIN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn now() -> Moment {
    let unix = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Moment { running: origin().elapsed(), unix_ms: unix.as_millis() as u64 }
}

pub(crate) fn entropy() -> u64 {
    // A game needs variety, not secrecy, so the time will do where the system has no randomness to give.
    SysRng.try_next_u64().unwrap_or_else(|_| now().unix_ms ^ u64::from(std::process::id()) << 20)
}

pub(crate) fn random_seed() -> Seed {
    Seed::from_entropy(entropy())
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "battleship: {message}");
}

/// Stops the process until it is continued, and leaves that time out of [`now`].
#[cfg(unix)]
pub(crate) fn suspend() {
    // Held throughout, so that no thread reads the time between waking and the correction.
    let mut origin = origin();
    let stopped = Instant::now();
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
    *origin += stopped.elapsed();
}

/// Has Ctrl-Z stop the clock too, for a front end that has nothing else to do about it.
pub(crate) fn suspend_on_request() {
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTSTP]) {
        std::thread::spawn(move || signals.forever().for_each(|_| suspend()));
    }
}
