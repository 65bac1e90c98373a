//! Running games with real files, on a network in memory.

mod alone;
mod friends;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::testing::{Disk, DiskState};
use super::*;
use crate::engine::{Action, Event, Side};
use crate::net::testing::MemoryNetwork;
use crate::session::testing::at;
use crate::session::{Step, Waiting};
use crate::storage::read_game;

/// One player's files, disk and network.
struct Machine {
    folder: TempDir,
    disk: Arc<Disk>,
    network: Arc<MemoryNetwork>,
}

impl Machine {
    fn on(network: &Arc<MemoryNetwork>) -> Self {
        Self { folder: TempDir::new().unwrap(), disk: Arc::default(), network: network.clone() }
    }

    fn storage(&self) -> Storage {
        Storage::at(self.folder.path().into())
    }

    fn dependencies(&self) -> Dependencies {
        let mut dependencies =
            Dependencies { network: self.network.clone(), ..Dependencies::new(self.storage(), || {}) };
        self.disk.attach(&mut dependencies);
        dependencies
    }

    fn files(&self, folder: &str, extension: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.path().join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(|path| path.extension().unwrap() == extension).collect()
    }

    fn finished_game(&self) -> Session {
        read_game(&self.files("finished", "json")[0]).unwrap()
    }
}

/// A front end that remembers what it was told.
struct Player {
    game: LiveGame,
    machine: Machine,
    notices: Vec<Notice>,
}

impl Player {
    fn new(machine: Machine, game: LiveGame) -> Self {
        Self { machine, game, notices: Vec::new() }
    }

    fn catch_up(&mut self) -> Vec<Event> {
        self.game.wait();
        let mut events = Vec::new();
        while let Some(update) = self.game.next_update() {
            self.notices.extend(update.notices);
            events.extend(update.events);
        }
        events
    }

    fn send(&mut self, intent: Intent) -> Vec<Event> {
        self.game.send(intent, system::now());
        self.catch_up()
    }

    fn session(&self) -> &Session {
        &self.game.latest().session
    }

    /// Places at random, and fires in reading order. False if it is not this player's move.
    fn play(&mut self) -> bool {
        let game = self.session().game();
        let action = match self.session().waiting_on() {
            Waiting::Person(Step::Place) if game.next_ship().is_some() => Action::Scatter,
            Waiting::Person(Step::Place) => Action::Ready,
            Waiting::Person(..) => Action::Fire(game.chart(Side::Player).targets().iter().take(1).collect()),
            _ => return false,
        };
        self.send(Intent::Act(action));
        assert!(!matches!(self.notices.last(), Some(Notice::Refused(_))));
        true
    }

    fn leave(&self) -> LeaveOutcome {
        self.game.leave(ExitReason::Chosen, at(0))
    }
}
