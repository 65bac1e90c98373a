//! Saving on a thread of its own, so that no frame waits for the disk.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::{FileError, Slot};
use crate::session::{Moment, Session};

#[derive(Debug)]
struct Snapshot {
    session: Session,
    now: Moment,
    /// Dropped once the save has been tried, which wakes whoever waits for that.
    _pending: Option<Sender<()>>,
}

#[derive(Debug)]
pub(crate) struct Autosave {
    file_name: String,
    worker: Option<(Sender<Snapshot>, JoinHandle<Option<FileError>>)>,
}

impl Autosave {
    /// `report` hears how the first save went, and of every change after that.
    pub(crate) fn start(mut slot: Slot, report: impl Fn(Option<FileError>) + Send + 'static) -> Self {
        let file_name = slot.file_name().to_owned();
        let (sender, snapshots) = mpsc::channel::<Snapshot>();
        let worker = thread::spawn(move || {
            let mut reported = None;
            while let Ok(oldest) = snapshots.recv() {
                // Each snapshot holds the whole game, so only the newest matters.
                let newest = snapshots.try_iter().last().unwrap_or(oldest);
                let outcome = slot.save(&newest.session, newest.now).err();
                if reported.as_ref() != Some(&outcome) {
                    report(outcome.clone());
                    reported = Some(outcome);
                }
            }
            reported.flatten()
        });
        Self { file_name, worker: Some((sender, worker)) }
    }

    pub(crate) fn file_name(&self) -> &str {
        &self.file_name
    }

    pub(crate) fn save(&self, session: &Session, now: Moment) {
        self.send(Snapshot { session: session.clone(), now, _pending: None });
    }

    pub(crate) fn save_and_wait(&self, session: &Session, now: Moment) {
        let (pending, done) = mpsc::channel();
        self.send(Snapshot { session: session.clone(), now, _pending: Some(pending) });
        let _ = done.recv();
    }

    fn send(&self, snapshot: Snapshot) {
        if let Some((sender, _)) = &self.worker {
            let _ = sender.send(snapshot);
        }
    }

    /// Waits for the last save, frees the game for other copies, and gives that save's fault.
    pub(crate) fn finish(&mut self) -> Option<FileError> {
        let (sender, worker) = self.worker.take()?;
        drop(sender);
        worker.join().ok().flatten()
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.finish();
    }
}
