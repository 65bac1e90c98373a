//! Saving on a thread of its own, so that no frame waits for the disk to sync.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{FileError, SaveFile};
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
    save_file: SaveFile,
    last_fault: Option<FileError>,
}

type Report = Box<dyn Fn(Option<FileError>) + Send>;

enum Saver {
    /// The thread starts with the first save, so that the first frame does not wait for it.
    Unstarted(SaveFile, Report),
    Running(Sender<Snapshot>, JoinHandle<Closed>),
}

pub(crate) struct Autosave {
    file_name: String,
    /// For the last snapshot, until it has been waited for.
    drafting: Option<Receiver<()>>,
    /// `None` once it is closed.
    saver: Option<Saver>,
}

fn keep_saving(mut save_file: SaveFile, snapshots: &Receiver<Snapshot>, report: &Report) -> Closed {
    let mut reported = None;
    while let Ok(oldest) = snapshots.recv() {
        // Each snapshot holds the whole game, so only the newest matters.
        let Snapshot { session, now, pending } = snapshots.try_iter().last().unwrap_or(oldest);
        let outcome = save_file.save_and_notify(&session, now, || drop(pending)).err();
        if reported.as_ref() != Some(&outcome) {
            report(outcome.clone());
            reported = Some(outcome);
        }
    }
    Closed { save_file, last_fault: reported.flatten() }
}

impl Autosave {
    /// `report` hears how the first save went, and of every change after that.
    pub(crate) fn new(save_file: SaveFile, report: impl Fn(Option<FileError>) + Send + 'static) -> Self {
        let file_name = save_file.file_name().to_owned();
        Self { file_name, drafting: None, saver: Some(Saver::Unstarted(save_file, Box::new(report))) }
    }

    pub(crate) fn file_name(&self) -> &str {
        &self.file_name
    }

    pub(crate) fn save(&mut self, session: &Session, now: Moment) {
        let (pending, drafting) = mpsc::channel();
        self.drafting = Some(drafting);
        let (sender, thread) = match self.saver.take() {
            None => return,
            Some(Saver::Running(sender, thread)) => (sender, thread),
            Some(Saver::Unstarted(save_file, report)) => {
                let (sender, snapshots) = mpsc::channel();
                (sender, thread::spawn(move || keep_saving(save_file, &snapshots, &report)))
            }
        };
        let _ = sender.send(Snapshot { session: session.clone(), now, pending });
        self.saver = Some(Saver::Running(sender, thread));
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
            Some(Closed { save_file, .. }) => save_file.discard(),
            None => Ok(()),
        }
    }

    fn close(&mut self) -> Option<Closed> {
        match self.saver.take()? {
            Saver::Unstarted(save_file, _) => Some(Closed { save_file, last_fault: None }),
            Saver::Running(sender, thread) => {
                drop(sender);
                thread.join().ok()
            }
        }
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.finish();
    }
}
