//! Slow work, kept off the event loop. Dropping a [`Task`] drops its result, and its work if not yet begun.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::inbox::LoopEvent;

type Job = Box<dyn FnOnce() + Send>;

/// A kind of work. Each lane has its own thread, so that no kind of work holds up another.
#[derive(Clone, Copy, Debug)]
pub(super) enum WorkQueue {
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
    inbox: Sender<LoopEvent>,
    /// Each lane's queue. Its thread starts when it is first used.
    queues: [Option<Sender<Job>>; WorkQueue::WholeGames as usize + 1],
}

impl Workers {
    pub(super) fn new(inbox: Sender<LoopEvent>) -> Self {
        Self { inbox, queues: Default::default() }
    }

    pub(super) fn inbox(&self) -> Sender<LoopEvent> {
        self.inbox.clone()
    }

    pub(super) fn spawn<T: Send + 'static>(
        &mut self,
        queue: WorkQueue,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let task = Task(Arc::default());
        let (wanted, inbox) = (Arc::downgrade(&task.0), self.inbox());
        let job = move || {
            let result = (wanted.strong_count() > 0).then(work);
            if let Some(Ok(mut slot)) = wanted.upgrade().as_deref().map(Mutex::lock) {
                *slot = result;
                let _ = inbox.send(LoopEvent::TaskDone);
            }
        };
        let _ = self.queue(queue).send(Box::new(job));
        task
    }

    fn queue(&mut self, queue: WorkQueue) -> &Sender<Job> {
        self.queues[queue as usize].get_or_insert_with(|| {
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
    pub(super) fn stall(&mut self, queue: WorkQueue) -> Sender<()> {
        let (release, released) = mpsc::channel();
        self.queue(queue).send(Box::new(move || assert!(released.recv().is_err()))).unwrap();
        release
    }

    /// Returns once all the work given so far is done.
    #[cfg(test)]
    pub(super) fn wait(&self) {
        for queue in self.queues.iter().flatten() {
            let (done, reached) = mpsc::channel();
            queue.send(Box::new(move || done.send(()).unwrap())).unwrap();
            reached.recv().unwrap();
        }
    }
}
