//! A process and all that it starts, which end together: a process group on Unix, and a job on Windows.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, Weak};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::system::lock;

/// The first process of a tree, through which the whole tree is killed.
type Leader = Mutex<Box<dyn ChildWrapper>>;

/// The trees that are running, to be killed if the referee is interrupted.
static RUNNING: Mutex<Vec<Weak<Leader>>> = Mutex::new(Vec::new());

/// A process with its descendants. Dropping it kills them all.
pub(super) struct ProcessTree(Arc<Leader>);

impl ProcessTree {
    /// Starts `command`, with a pipe for each of its standard streams.
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        {
            interruption::watch();
            command.wrap(process_wrap::std::ProcessGroup::leader());
        }
        // With `KillOnDrop`, Windows kills the job however the referee ends. The job comes last, so that the
        // wrapper inside it stands for the first process alone.
        #[cfg(windows)]
        command.wrap(process_wrap::std::KillOnDrop).wrap(process_wrap::std::JobObject);

        let mut running = lock(&RUNNING);
        let leader = Arc::new(Mutex::new(command.spawn()?));
        running.retain(|tree| tree.strong_count() > 0);
        running.push(Arc::downgrade(&leader));
        Ok(Self(leader))
    }

    /// Takes the first process's standard input, output and error.
    pub(super) fn take_pipes(&self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        let mut leader = lock(&self.0);
        Some((leader.stdin().take()?, leader.stdout().take()?, leader.stderr().take()?))
    }

    /// The status of the first process, if it has exited. Its descendants may still be running.
    pub(super) fn try_wait(&self) -> io::Result<Option<ExitStatus>> {
        // An interruption holds this lock until the program ends, so a bot that it kills is never blamed.
        let _running = lock(&RUNNING);
        lock(&self.0).inner_mut().try_wait()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        kill(&self.0);
    }
}

/// Kills a tree, and waits for its first process. Errors are ignored, as the processes may be gone already.
fn kill(leader: &Leader) {
    let mut leader = lock(leader);
    let _ = leader.start_kill();
    let _ = leader.inner_mut().kill();
}

/// The killing of every tree when a signal ends the program. The terminal's signals do not reach another process
/// group, so the referee has to act on them.
#[cfg(unix)]
mod interruption {
    use std::sync::{Once, Weak};
    use std::{fs, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    use super::{RUNNING, kill};
    use crate::system::lock;

    /// Starts the thread that waits for such a signal, unless it is running.
    pub(super) fn watch() {
        static STARTED: Once = Once::new();
        STARTED.call_once(|| {
            let handled =
                [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
            let Ok(mut signals) = Signals::new(handled) else { return };
            thread::spawn(move || {
                let Some(signal) = signals.forever().next() else { return };
                let running = lock(&RUNNING);
                for leader in running.iter().filter_map(Weak::upgrade) {
                    kill(&leader);
                }
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            });
        });
    }

    /// Whether the program was started with `signal` turned off, as by `nohup`. Only Linux tells.
    fn is_ignored(signal: i32) -> bool {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
        mask.is_some_and(|mask| mask & (1 << (signal - 1)) != 0)
    }
}
