//! A running game, alone or with a friend on another machine.
//!
//! A [`LiveGame`] owns the session, its file and any link, on a thread of its own:
//!
//! ```text
//! front end --Intent--> apply, save and sync, send to the friend --Update--> front end
//! ```
//!
//! An update leaves only after its save is synced, so whatever a player has seen survives a kill or a power cut.
//! If the save fails, the update says so, and nothing is sent to the friend.

mod friend;
mod intent;
mod link;
mod lobby;
mod lobby_runner;
mod rate_limiter;
mod report;
mod runner;
mod update;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use self::friend::Friend;
pub(crate) use self::intent::Intent;
use self::intent::Request;
use self::link::Link;
pub(crate) use self::lobby::{HostAt, JoinAt, JoinAttempt, Lobby, LobbyError, LobbyEvent};
pub(crate) use self::report::GameReport;
use self::runner::Runner;
pub(crate) use self::update::{FriendStatus, LeaveOutcome, LinkState, Notice, Snapshot, Update};
use crate::net::{Network, Sockets};
use crate::session::{ExitReason, Moment, Seed, Session};
use crate::storage::{FileError, SaveFile, Storage};
use crate::system;

/// A function that writes a game to its file.
type Save = dyn Fn(&mut SaveFile, &Session, Moment) -> Result<(), FileError> + Send + Sync;

/// The outside world, as a running game reaches it.
#[derive(Clone)]
pub(crate) struct Dependencies {
    pub storage: Storage,
    pub network: Arc<dyn Network>,
    /// Writes a game, and returns once it is synced.
    pub save: Arc<Save>,
    /// Gives the time of what a friend does. An intent brings its own time.
    pub clock: fn() -> Moment,
    pub draw_seed: fn() -> Seed,
    /// Called on any thread, whenever there is something for the front end to take.
    pub wake: Arc<dyn Fn() + Send + Sync>,
}

impl Dependencies {
    /// Uses the real disk, network, clock and entropy.
    pub(crate) fn new(storage: Storage, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            storage,
            network: Arc::new(Sockets),
            save: Arc::new(SaveFile::save),
            clock: system::now,
            draw_seed: system::random_seed,
            wake: Arc::new(wake),
        }
    }
}

/// A front end's handle on a game and its rematches. Dropping it leaves the game.
pub(crate) struct LiveGame {
    requests: Sender<Request>,
    updates: Receiver<Update>,
    latest: Arc<Snapshot>,
    /// How many intents no update has answered yet.
    pending: usize,
    clock: fn() -> Moment,
}

impl LiveGame {
    /// Runs a new game on this machine. It gets a file with its first move.
    pub(crate) fn start(dependencies: Dependencies, session: Session) -> Self {
        let file = dependencies.storage.games().new_save_file(&session);
        Self::spawn(Runner::new(dependencies, session, file, None), mpsc::channel())
    }

    /// Runs a stored game. With a friend, it starts to connect again.
    pub(crate) fn resume(
        dependencies: Dependencies,
        session: Session,
        file: SaveFile,
    ) -> Result<Self, FileError> {
        let (requests, inbox) = mpsc::channel();
        let friend = match session.message_log() {
            Some(log) => {
                let link = Link::new(dependencies.network.clone(), requests.clone());
                Some(Friend::reconnect(link, log.role(), &file, session.game().is_over())?)
            }
            None => None,
        };
        Ok(Self::spawn(Runner::new(dependencies, session, file, friend), (requests, inbox)))
    }

    /// Starts the game's thread, which reads its requests from `inbox`.
    fn spawn(runner: Runner, (requests, inbox): (Sender<Request>, Receiver<Request>)) -> Self {
        let (sender, updates) = mpsc::channel();
        let game = Self { requests, updates, latest: runner.shown(), pending: 0, clock: runner.clock() };
        thread::spawn(move || runner.run(inbox, &sender));
        game
    }

    /// Returns the game as of the last update that was taken.
    pub(crate) fn latest(&self) -> &Arc<Snapshot> {
        &self.latest
    }

    /// Sends an intent, and never waits. An update answers it.
    pub(crate) fn send(&mut self, intent: Intent, now: Moment) {
        if self.requests.send(Request::Intent(intent, now)).is_ok() {
            self.pending += 1;
        }
    }

    /// Takes the oldest update that has not been taken.
    pub(crate) fn next_update(&mut self) -> Option<Update> {
        let update = self.updates.try_recv().ok()?;
        self.pending -= update.intents_answered;
        self.latest = update.snapshot.clone();
        Some(update)
    }

    /// Whether an intent has been sent whose update has not been taken.
    pub(crate) fn is_busy(&self) -> bool {
        self.pending > 0
    }

    /// Waits until all that was sent has been saved, and its updates can be taken.
    pub(crate) fn wait(&self) {
        Request::send_and_wait(&self.requests, Request::Flush);
    }

    /// Saves the game, tells any friend, and frees the file and the port. It waits for all of that.
    pub(crate) fn leave(&self, reason: ExitReason, now: Moment) -> LeaveOutcome {
        let (reply, outcome) = mpsc::channel();
        let _ = self.requests.send(Request::Leave(reason, now, reply));
        outcome.recv().unwrap_or(LeaveOutcome::Nothing)
    }
}

impl Drop for LiveGame {
    fn drop(&mut self) {
        self.leave(ExitReason::Interrupted, (self.clock)());
    }
}

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
