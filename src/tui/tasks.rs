//! Slow work, kept off the event loop. Dropping a [`Task`] drops its result, and its work if not yet begun.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::inbox::LoopEvent;

type Job = Box<dyn FnOnce() + Send>;

/// A queue for one kind of work. Each has its own thread, so that no kind of work delays another.
#[derive(Clone, Copy, Debug)]
pub(super) enum WorkQueue {
    Shots,
    Odds,
    Files,
    WholeGames,
}

/// A handle to work on another thread, which yields its result once it is done.
#[derive(Debug)]
pub(super) struct Task<T>(Arc<Mutex<Option<T>>>);

impl<T> Task<T> {
    /// Takes the result, if the work is done. It is returned only once.
    pub(super) fn result(&self) -> Option<T> {
        self.0.lock().ok()?.take()
    }
}

/// Takes the result of the task in `slot`, if it is done, and then empties the slot.
pub(super) fn finished<T>(slot: &mut Option<Task<T>>) -> Option<T> {
    let result = slot.as_ref()?.result()?;
    *slot = None;
    Some(result)
}

/// The threads that do the work.
#[derive(Debug)]
pub(super) struct Workers {
    inbox: Sender<LoopEvent>,
    /// The sender for each [`WorkQueue`], whose thread starts when it is first used.
    queues: [Option<Sender<Job>>; WorkQueue::WholeGames as usize + 1],
}

impl Workers {
    pub(super) fn new(inbox: Sender<LoopEvent>) -> Self {
        Self { inbox, queues: Default::default() }
    }

    /// A sender that wakes the event loop.
    pub(super) fn inbox(&self) -> Sender<LoopEvent> {
        self.inbox.clone()
    }

    /// Adds `work` to a queue. The event loop is woken when it is done.
    pub(super) fn spawn<T: Send + 'static>(
        &mut self,
        queue: WorkQueue,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let task = Task(Arc::default());
        let slot = Arc::downgrade(&task.0);
        let inbox = self.inbox();
        let job = move || {
            // The task may be dropped before the work begins, or while it runs.
            if slot.strong_count() == 0 {
                return;
            }
            let result = work();
            if let Some(slot) = slot.upgrade()
                && let Ok(mut slot) = slot.lock()
            {
                *slot = Some(result);
                let _ = inbox.send(LoopEvent::TaskDone);
            }
        };
        let _ = self.queue(queue).send(Box::new(job));
        task
    }

    fn queue(&mut self, queue: WorkQueue) -> &Sender<Job> {
        self.queues[queue as usize].get_or_insert_with(|| {
            let (sender, jobs) = mpsc::channel::<Job>();
            thread::spawn(move || {
                for job in jobs {
                    job();
                }
            });
            sender
        })
    }

    /// Blocks a queue until the returned sender is dropped.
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
