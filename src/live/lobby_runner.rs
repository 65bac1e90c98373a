//! The lobby's thread: the host's offer and the guest's acceptance, up to the first game.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::friend::{Friend, draw_secrets};
use super::intent::{Receipt, Request};
use super::link::{Incoming, Link};
use super::runner::Runner;
use super::{Dependencies, JoinAttempt, LiveGame, LobbyError, LobbyEvent};
use crate::engine::Setup;
use crate::fair_play::{Acceptance, Bytes32, MessageLog, Offer, PeerRole, SeriesKeys};
use crate::net::{Advert, Code};
use crate::session::{Peer, peer};
use crate::storage::{Contact, ContactRoute};
use crate::system;

/// How often a waiting host checks whether its addresses have changed.
const ADDRESS_CHECK_INTERVAL: Duration = Duration::from_secs(2);

pub(super) fn draw_nonce() -> io::Result<Bytes32> {
    system::secret_bytes().map(Bytes32)
}

/// A game that was offered and accepted.
pub(super) struct Agreement {
    setup: Setup,
    offer: Offer,
    acceptance: Acceptance,
}

/// A host or a guest whose link is open, and who has no game yet. It runs on the lobby's thread, behind a
/// [`Lobby`](super::Lobby).
pub(super) struct LobbyRunner {
    pub dependencies: Dependencies,
    pub role: PeerRole,
    pub route: ContactRoute,
    pub link: Link,
    pub requests: Sender<Request>,
    pub inbox: Receiver<Request>,
    /// The receipt for the link event that is being handled.
    pub receipt: Option<Receipt>,
    pub news_sender: Sender<LobbyEvent>,
}

/// Why the thread woke.
enum Wakeup {
    Link(Incoming),
    Idle,
    Closed,
}

impl LobbyRunner {
    /// Runs `greet`, which is the host's or the guest's part, begins the game that it agrees on, and tells the front
    /// end.
    pub(super) fn run(mut self, greet: impl FnOnce(&mut Self) -> Result<Option<Agreement>, LobbyError>) {
        let outcome = greet(&mut self);
        let news_sender = self.news_sender.clone();
        let wake = self.dependencies.wake.clone();
        let receipt = self.receipt.take();
        let news = match outcome {
            Ok(Some(agreement)) => self.begin(&agreement).map_or_else(LobbyEvent::Failed, LobbyEvent::Began),
            Ok(None) => {
                drop(self);
                return;
            }
            Err(failure) => {
                // The port is free before the front end learns of it.
                drop(self);
                LobbyEvent::Failed(failure)
            }
        };
        let _ = news_sender.send(news);
        wake();
        drop(receipt);
    }

    /// Offers the game to each guest who connects, until one accepts. Returns `None` if the lobby is closed first.
    pub(super) fn await_guest(
        &mut self,
        code: Code,
        mut offer: Offer,
        setup: Setup,
    ) -> Result<Option<Agreement>, LobbyError> {
        let advert = Advert { host: offer.name.clone(), rules: setup.rules.title().to_owned() };
        // At a relay, the code is shown only once the relay has taken the request.
        let mut unshown_code = Some(code);
        let _announcement = match self.route {
            ContactRoute::Listen { ip, port, .. } => {
                self.send_news(LobbyEvent::Code(code));
                unshown_code = None;
                self.dependencies.network.announce(&advert, ip, port)
            }
            ContactRoute::Dial(_) | ContactRoute::Relay(_) => None,
        };
        let mut shown_addresses = Vec::new();
        let mut last_attempt = None;
        loop {
            let addresses = self.link.addresses(&self.route);
            if addresses != shown_addresses {
                shown_addresses.clone_from(&addresses);
                self.send_news(LobbyEvent::Listening(addresses));
            }
            let incoming = match self.wait() {
                Wakeup::Link(incoming) => incoming,
                Wakeup::Idle => continue,
                Wakeup::Closed => return Ok(None),
            };
            let was_relay_down =
                matches!(&last_attempt, Some(JoinAttempt::Failed(error)) if error.is_about_relay());
            let attempt = match incoming {
                Incoming::Failed(error) if unshown_code.is_some() => return Err(error.into()),
                Incoming::Failed(error) => JoinAttempt::Failed(error),
                Incoming::Lost(_) => JoinAttempt::Left,
                Incoming::Waiting if was_relay_down => JoinAttempt::BackAtRelay,
                Incoming::Waiting => {
                    if let Some(code) = unshown_code.take() {
                        self.send_news(LobbyEvent::Code(code));
                    }
                    continue;
                }
                Incoming::NewCode(code) => {
                    self.send_news(LobbyEvent::NewCode(code));
                    continue;
                }
                Incoming::Connected => {
                    // A guest who came and went must not know the next one's secret.
                    offer.nonce = draw_nonce()?;
                    self.link.send(offer.to_text());
                    continue;
                }
                Incoming::Text(ping) if ping.is_empty() => continue,
                Incoming::Text(text) => match Acceptance::from_text(&text) {
                    Ok(acceptance) => return Ok(Some(Agreement { setup, offer, acceptance })),
                    Err(error) => {
                        self.link.hang_up();
                        JoinAttempt::Refused(format!("{error:#}"))
                    }
                },
            };
            // Reported once, however often a stranger repeats it.
            if last_attempt.as_ref() != Some(&attempt) {
                last_attempt = Some(attempt.clone());
                self.send_news(LobbyEvent::JoinAttempt(attempt));
            }
        }
    }

    /// Waits for the host's offer. Returns `None` if the lobby is closed first.
    pub(super) fn await_offer(&mut self, acceptance: Acceptance) -> Result<Option<Agreement>, LobbyError> {
        loop {
            match self.wait() {
                // A ping is refused like anything else: the offer is overdue by then.
                Wakeup::Link(Incoming::Text(text)) => {
                    let offer =
                        Offer::from_text(&text).map_err(|error| LobbyError::Offer(format!("{error:#}")))?;
                    let setup = offer.setup().map_err(|error| LobbyError::Offer(format!("{error:#}")))?;
                    return Ok(Some(Agreement { setup, offer, acceptance }));
                }
                Wakeup::Link(Incoming::Lost(error) | Incoming::Failed(error)) => return Err(error.into()),
                Wakeup::Link(Incoming::Waiting | Incoming::Connected | Incoming::NewCode(_))
                | Wakeup::Idle => {}
                Wakeup::Closed => return Ok(None),
            }
        }
    }

    /// Lets the link read on, and waits for its next event or the next check of the addresses.
    fn wait(&mut self) -> Wakeup {
        self.receipt = None;
        match self.inbox.recv_timeout(ADDRESS_CHECK_INTERVAL) {
            Ok(Request::Link(event, receipt)) => {
                self.receipt = Some(receipt);
                self.link.filter_event(event).map_or(Wakeup::Idle, Wakeup::Link)
            }
            Ok(Request::CloseLobby) | Err(RecvTimeoutError::Disconnected) => Wakeup::Closed,
            Ok(_) | Err(RecvTimeoutError::Timeout) => Wakeup::Idle,
        }
    }

    fn send_news(&self, news: LobbyEvent) {
        let _ = self.news_sender.send(news);
        (self.dependencies.wake)();
    }

    /// Stores the first game, and hands the link over to it.
    fn begin(self, Agreement { setup, offer, acceptance }: &Agreement) -> Result<LiveGame, LobbyError> {
        let Self { dependencies, role, route, link, requests, inbox, .. } = self;
        let SeriesKeys { first_game, secret } = SeriesKeys::new(offer, acceptance);
        let name = if role == PeerRole::Host { &acceptance.name } else { &offer.name };
        let peer = Peer::new(name, MessageLog::new(first_game, role, draw_secrets()?));
        let session = peer::first_game(peer, setup, (dependencies.clock)());
        let mut friend = Friend::new(link, role, Contact { secret, route, follows: None });
        let file = friend.store_game(&dependencies, &session, None)?;
        if role == PeerRole::Guest {
            // The game is saved first. Should this line be lost, the host still waits with the same code.
            friend.send_greeting(acceptance.to_text());
        }
        let game = LiveGame::spawn(Runner::new(dependencies, session, file, Some(friend)), (requests, inbox));
        // Its first line goes out before the friend's is read.
        game.wait();
        Ok(game)
    }
}
