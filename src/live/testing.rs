//! A disk that a test can stall or break.

use std::sync::{Arc, Condvar, Mutex};

use super::Dependencies;
use crate::storage::FileError;
use crate::system::lock;

/// How long a save stalls at most, so that a test that fails meanwhile still ends.
const LONGEST_STALL: std::time::Duration = std::time::Duration::from_secs(60);

/// How a [`Disk`] treats a save.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum DiskState {
    #[default]
    Working,
    /// A save does not return until the state changes.
    Stalled,
    Full,
}

/// A disk whose saves a test can count, stall or fail.
#[derive(Default)]
pub(crate) struct Disk {
    /// The state, and the number of saves that have been begun.
    state: Mutex<(DiskState, usize)>,
    changed: Condvar,
}

impl Disk {
    /// Has every save of `dependencies` go through this disk.
    pub(crate) fn attach(self: &Arc<Self>, dependencies: &mut Dependencies) {
        let disk = self.clone();
        dependencies.save = Arc::new(move |file, session, now| {
            let mut guard = lock(&disk.state);
            guard.1 += 1;
            disk.changed.notify_all();
            let is_stalled = |(state, _): &mut (DiskState, usize)| *state == DiskState::Stalled;
            let (guard, _) = disk.changed.wait_timeout_while(guard, LONGEST_STALL, is_stalled).unwrap();
            let (state, _) = *guard;
            drop(guard);
            if state == DiskState::Full {
                return Err(FileError::new(file.file_name().as_ref(), "the disk is full"));
            }
            file.save(session, now)
        });
    }

    pub(crate) fn set(&self, state: DiskState) {
        lock(&self.state).0 = state;
        self.changed.notify_all();
    }

    pub(crate) fn is_stalled(&self) -> bool {
        lock(&self.state).0 == DiskState::Stalled
    }

    pub(crate) fn saves(&self) -> usize {
        lock(&self.state).1
    }

    /// Waits until this many saves have been begun.
    pub(crate) fn await_saves(&self, count: usize) {
        drop(self.changed.wait_while(lock(&self.state), |(_, saves)| *saves < count).unwrap());
    }
}
