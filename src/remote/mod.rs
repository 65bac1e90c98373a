//! Playing a friend on another machine: the session, its file and the link, run together below both front ends.
//!
//! The friend is answered on the link's own threads, so nothing that a front end is busy with holds them up.
//! A front end sends its player's choices in, and is told [`News`], with a copy of the session to show.

mod lobby;
mod news;
mod playing;
mod rate_limiter;
mod wire;

use std::env;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use self::lobby::{Hosting, Joining};
pub(crate) use self::news::{Failure, LeaveOutcome, LinkState, News};
use self::playing::Playing;
use self::wire::Wire;
use crate::engine::{Action, Draft, Refusal, Setup};
use crate::net::{Address, Code, LinkEvent, ListenAt, Network};
use crate::session::{Moment, Session};
use crate::storage::{FileError, SaveFile, Storage};
use crate::system::lock;
use crate::text::check_name;

/// How long leaving a finished game waits to hear that the friend has all that they need.
const LAST_WORDS: Duration = Duration::from_secs(1);
const NO_GAME: &str = "No game is open";

/// What a front end gives a [`Remote`] to work with.
pub(crate) struct Dependencies {
    pub storage: Storage,
    pub network: Arc<dyn Network>,
    pub clock: fn() -> Moment,
    /// Called on any thread, whenever there is [`News`].
    pub wake: Box<dyn Fn() + Send>,
}

enum Stage {
    Hosting(Box<Hosting>),
    Joining(Joining),
    Playing(Box<Playing>),
    Closed,
}

struct State {
    stage: Stage,
    wire: Wire,
}

/// A game with a friend, from the lobby through its rematches. Dropping it leaves the game.
pub(crate) struct Remote {
    state: Arc<Mutex<State>>,
    news: Receiver<News>,
}

/// The name to play under, where none is given.
pub(crate) fn default_name() -> String {
    let mut logins = ["USER", "USERNAME"].into_iter().filter_map(|variable| env::var(variable).ok());
    logins.find(|name| check_name(name).is_ok()).unwrap_or_else(|| "Friend".into())
}

impl Remote {
    pub(crate) fn host(
        dependencies: Dependencies,
        name: &str,
        setup: Setup,
        listen_at: ListenAt,
    ) -> Result<Self, Failure> {
        Self::start(dependencies, |wire| {
            Ok(Stage::Hosting(Box::new(Hosting::open(wire, name, setup, listen_at)?)))
        })
    }

    pub(crate) fn join(
        dependencies: Dependencies,
        name: &str,
        addresses: Vec<Address>,
        code: Code,
    ) -> Result<Self, Failure> {
        Self::start(dependencies, |wire| Joining::dial(wire, name, addresses, code).map(Stage::Joining))
    }

    pub(crate) fn resume(
        dependencies: Dependencies,
        session: Session,
        save_file: SaveFile,
    ) -> Result<Self, FileError> {
        Self::start(dependencies, |wire| {
            Ok(Stage::Playing(Box::new(Playing::resume(wire, session, save_file)?)))
        })
    }

    fn start<E>(
        dependencies: Dependencies,
        begin: impl FnOnce(&mut Wire) -> Result<Stage, E>,
    ) -> Result<Self, E> {
        let (teller, news) = mpsc::channel();
        let state = Arc::new_cyclic(|state: &Weak<Mutex<State>>| {
            let state = state.clone();
            let handler = Arc::new(move |event| {
                if let Some(state) = state.upgrade() {
                    lock(&state).handle(event);
                }
            });
            Mutex::new(State { stage: Stage::Closed, wire: Wire::new(dependencies, handler, teller) })
        });
        {
            let mut state = lock(&state);
            state.stage = begin(&mut state.wire)?;
        }
        Ok(Self { state, news })
    }

    /// The oldest news that has not been taken. The news of a choice is here as soon as it has been made.
    pub(crate) fn next_news(&self) -> Option<News> {
        self.news.try_recv().ok()
    }

    pub(crate) fn act(&self, action: Action) -> Result<(), Refusal> {
        self.change(|session, now| session.act(action, now).map(drop))
    }

    pub(crate) fn arrange(&self, draft: &Draft) -> Result<(), Refusal> {
        self.change(|session, _| session.arrange(draft))
    }

    /// The offer goes out as soon as the game is verified.
    pub(crate) fn ask_for_rematch(&self) {
        self.in_game(Playing::ask_for_rematch);
    }

    /// Sends a line of chat, or says why not.
    pub(crate) fn chat(&self, text: &str) -> Result<(), String> {
        self.in_game(|playing, wire| playing.chat(wire, text)).unwrap_or_else(|| Err(NO_GAME.into()))
    }

    /// Has a guest dial `address` from now on, or a host listen there.
    pub(crate) fn move_to(&self, address: Address) -> Result<(), String> {
        self.in_game(|playing, wire| playing.move_to(wire, address)).unwrap_or_else(|| Err(NO_GAME.into()))
    }

    /// Saves the game, tells the friend, and frees the port.
    pub(crate) fn leave(&self) -> LeaveOutcome {
        let deadline = Instant::now() + LAST_WORDS;
        while self.in_game(|playing, wire| playing.is_settling(wire)) == Some(true)
            && self.news.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok()
        {}
        let mut state = lock(&self.state);
        let outcome = match std::mem::replace(&mut state.stage, Stage::Closed) {
            Stage::Playing(playing) => playing.close(&mut state.wire),
            _ => LeaveOutcome::Nothing,
        };
        let connection = state.wire.shut();
        // The reader needs the lock to get to the end of the connection.
        drop(state);
        if let Some(connection) = connection {
            connection.close();
        }
        outcome
    }

    fn change(
        &self,
        change: impl FnOnce(&mut Session, Moment) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.in_game(|playing, wire| playing.change(wire, change)).unwrap_or(Err(Refusal::NotNow(NO_GAME)))
    }

    fn in_game<T>(&self, work: impl FnOnce(&mut Playing, &mut Wire) -> T) -> Option<T> {
        match &mut *lock(&self.state) {
            State { stage: Stage::Playing(playing), wire } => Some(work(playing, wire)),
            _ => None,
        }
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        self.leave();
    }
}

impl State {
    fn handle(&mut self, event: LinkEvent) {
        let Self { stage, wire } = self;
        let Some(event) = wire.sift(event) else { return };
        let outcome = match stage {
            Stage::Hosting(hosting) => hosting.handle(wire, event),
            Stage::Joining(joining) => joining.handle(wire, event),
            Stage::Playing(playing) => return playing.handle(wire, event),
            Stage::Closed => return,
        };
        match outcome {
            Ok(None) => {}
            Ok(Some(playing)) => *stage = Stage::Playing(Box::new(playing)),
            Err(failure) => {
                *stage = Stage::Closed;
                wire.shut();
                wire.tell(News::Failed(failure));
            }
        }
    }
}

#[cfg(test)]
mod tests;
