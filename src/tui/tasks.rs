//! Slow work, kept off the event loop. Dropping a [`Task`] drops its result, and its work if not yet begun.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::inbox::Message;

type Job = Box<dyn FnOnce() + Send>;

/// A kind of work. Each lane has its own thread, so that no kind of work holds up another.
#[derive(Clone, Copy, Debug)]
pub(super) enum Lane {
    Shots,
    Odds,
    Files,
    WholeGames,
}

/// The result of some work, once it is done.
#[derive(Debug)]
pub(super) struct Task<T>(Arc<Mutex<Option<T>>>);

impl<T> Task<T> {
    /// The result, if it is in. It is given only once.
    pub(super) fn result(&self) -> Option<T> {
        self.0.lock().ok()?.take()
    }
}

/// The result of the task in `slot`, if it is in. The slot is then empty.
pub(super) fn finished<T>(slot: &mut Option<Task<T>>) -> Option<T> {
    let result = slot.as_ref()?.result()?;
    *slot = None;
    Some(result)
}

/// The threads that do the work.
#[derive(Debug)]
pub(super) struct Workers {
    inbox: Sender<Message>,
    /// Each lane's queue. Its thread starts when it is first used.
    lanes: [Option<Sender<Job>>; Lane::WholeGames as usize + 1],
}

impl Workers {
    pub(super) fn new(inbox: Sender<Message>) -> Self {
        Self { inbox, lanes: Default::default() }
    }

    pub(super) fn inbox(&self) -> Sender<Message> {
        self.inbox.clone()
    }

    pub(super) fn spawn<T: Send + 'static>(
        &mut self,
        lane: Lane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let task = Task(Arc::default());
        let (wanted, inbox) = (Arc::downgrade(&task.0), self.inbox());
        let job = move || {
            let result = (wanted.strong_count() > 0).then(work);
            if let Some(Ok(mut slot)) = wanted.upgrade().as_deref().map(Mutex::lock) {
                *slot = result;
                let _ = inbox.send(Message::TaskDone);
            }
        };
        let _ = self.queue(lane).send(Box::new(job));
        task
    }

    fn queue(&mut self, lane: Lane) -> &Sender<Job> {
        self.lanes[lane as usize].get_or_insert_with(|| {
            let (queue, jobs) = mpsc::channel::<Job>();
            thread::spawn(move || {
                for job in jobs {
                    job();
                }
            });
            queue
        })
    }

    /// Holds a lane up until what it returns is dropped.
    #[cfg(test)]
    pub(super) fn stall(&mut self, lane: Lane) -> Sender<()> {
        let (release, released) = mpsc::channel();
        self.queue(lane).send(Box::new(move || assert!(released.recv().is_err()))).unwrap();
        release
    }

    /// Returns once all the work given so far is done.
    #[cfg(test)]
    pub(super) fn wait(&self) {
        for queue in self.lanes.iter().flatten() {
            let (done, reached) = mpsc::channel();
            queue.send(Box::new(move || done.send(()).unwrap())).unwrap();
            reached.recv().unwrap();
        }
    }
}
