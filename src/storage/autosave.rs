//! Saving on a thread of its own, so that no frame waits for the disk to sync.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{FileError, Slot};
use crate::session::{Moment, Session};

#[derive(Debug)]
struct Snapshot {
    session: Session,
    now: Moment,
    /// Dropped once the draft is written or has failed, which wakes whoever waits for that.
    pending: Sender<()>,
}

/// What the thread hands back at its end.
#[derive(Debug)]
struct Closed {
    slot: Slot,
    last_fault: Option<FileError>,
}

#[derive(Debug)]
pub(crate) struct Autosave {
    file_name: String,
    /// For the last snapshot, until it has been waited for.
    drafting: Option<Receiver<()>>,
    worker: Option<(Sender<Snapshot>, JoinHandle<Closed>)>,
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
                let Snapshot { session, now, pending } = snapshots.try_iter().last().unwrap_or(oldest);
                let outcome = slot.save_and_notify(&session, now, || drop(pending)).err();
                if reported.as_ref() != Some(&outcome) {
                    report(outcome.clone());
                    reported = Some(outcome);
                }
            }
            Closed { slot, last_fault: reported.flatten() }
        });
        Self { file_name, drafting: None, worker: Some((sender, worker)) }
    }

    pub(crate) fn file_name(&self) -> &str {
        &self.file_name
    }

    pub(crate) fn save(&mut self, session: &Session, now: Moment) {
        let (pending, drafting) = mpsc::channel();
        self.drafting = Some(drafting);
        if let Some((sender, _)) = &self.worker {
            let _ = sender.send(Snapshot { session: session.clone(), now, pending });
        }
    }

    /// Waits until the system holds the last save, after which no kill can lose it.
    pub(crate) fn await_draft(&mut self, patience: Duration) {
        if let Some(drafting) = self.drafting.take() {
            let _ = drafting.recv_timeout(patience);
        }
    }

    /// Waits for the last save, frees the game for other copies, and gives that save's fault.
    pub(crate) fn finish(&mut self) -> Option<FileError> {
        self.close()?.last_fault
    }

    /// Deletes the game's file, unless the game has ended, and saves no more.
    pub(crate) fn discard(&mut self) -> Result<(), FileError> {
        match self.close() {
            Some(Closed { slot, .. }) => slot.discard(),
            None => Ok(()),
        }
    }

    fn close(&mut self) -> Option<Closed> {
        let (sender, worker) = self.worker.take()?;
        drop(sender);
        worker.join().ok()
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.finish();
    }
}
