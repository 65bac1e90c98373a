//! The lobby's thread: the host's offer and the guest's acceptance, up to the first game.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::friend::{Friend, draw_secrets};
use super::intent::{Receipt, Request};
use super::link::{Incoming, Link};
use super::runner::Runner;
use super::{Dependencies, Failure, JoinAttempt, LiveGame, LobbyNews};
use crate::engine::Setup;
use crate::fair_play::{Acceptance, Bytes32, MessageLog, Offer, PeerRole, SeriesKeys};
use crate::net::{Advert, Code};
use crate::session::{Peer, peer};
use crate::storage::{Contact, ContactRoute};
use crate::system;

/// How often a waiting host looks whether its addresses have changed.
const ADDRESS_CHECK: Duration = Duration::from_secs(2);

pub(super) fn draw_nonce() -> io::Result<Bytes32> {
    system::secret_bytes().map(Bytes32)
}

/// A game that was offered and accepted.
pub(super) struct Agreement {
    setup: Setup,
    offer: Offer,
    acceptance: Acceptance,
}

/// One side, with its link open and no game yet.
pub(super) struct Meeting {
    pub dependencies: Dependencies,
    pub role: PeerRole,
    pub route: ContactRoute,
    pub link: Link,
    pub requests: Sender<Request>,
    pub inbox: Receiver<Request>,
    /// For the event that is being dealt with.
    pub receipt: Option<Receipt>,
    pub teller: Sender<LobbyNews>,
}

/// Why the thread woke.
enum Waking {
    Link(Incoming),
    Idle,
    Closed,
}

impl Meeting {
    /// Has `greet` come to an agreement, and tells the front end what came of it.
    pub(super) fn run(mut self, greet: impl FnOnce(&mut Self) -> Result<Option<Agreement>, Failure>) {
        let outcome = greet(&mut self);
        let (teller, wake, receipt) =
            (self.teller.clone(), self.dependencies.wake.clone(), self.receipt.take());
        let news = match outcome {
            Ok(Some(agreement)) => self.begin(&agreement).map_or_else(LobbyNews::Failed, LobbyNews::Began),
            Ok(None) => return drop(self),
            Err(failure) => {
                drop(self);
                LobbyNews::Failed(failure)
            }
        };
        let _ = teller.send(news);
        wake();
        drop(receipt);
    }

    /// The host's side. It gives nothing if the lobby is closed first.
    pub(super) fn await_guest(
        &mut self,
        code: Code,
        mut offer: Offer,
        setup: Setup,
    ) -> Result<Option<Agreement>, Failure> {
        let advert = Advert { host: offer.name.clone(), rules: setup.rules.title().to_owned() };
        // At a relay, the code is shown only once the relay has taken the request.
        let mut unshown_code = Some(code);
        let _announcement = match self.route {
            ContactRoute::Listen { ip, port, .. } => {
                self.tell(LobbyNews::Code(code));
                unshown_code = None;
                self.dependencies.network.announce(&advert, ip, port)
            }
            ContactRoute::Dial(_) | ContactRoute::Relay(_) => None,
        };
        let (mut shown_addresses, mut last_visit) = (Vec::new(), None);
        loop {
            let addresses = self.link.addresses(&self.route);
            if addresses != shown_addresses {
                shown_addresses.clone_from(&addresses);
                self.tell(LobbyNews::Listening(addresses));
            }
            let heard = match self.sleep() {
                Waking::Link(heard) => heard,
                Waking::Idle => continue,
                Waking::Closed => return Ok(None),
            };
            let visit = match heard {
                Incoming::Failed(cause) if unshown_code.is_some() => return Err(cause.into()),
                Incoming::Failed(cause) => JoinAttempt::Failed(cause),
                Incoming::Lost(_) => JoinAttempt::Left,
                Incoming::Waiting if matches!(&last_visit, Some(JoinAttempt::Failed(cause)) if cause.is_about_relay()) => {
                    JoinAttempt::BackAtRelay
                }
                Incoming::Waiting => {
                    if let Some(code) = unshown_code.take() {
                        self.tell(LobbyNews::Code(code));
                    }
                    continue;
                }
                Incoming::NewCode(code) => {
                    self.tell(LobbyNews::NewCode(code));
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
                    Err(cause) => {
                        self.link.hang_up();
                        JoinAttempt::Refused(cause.to_string())
                    }
                },
            };
            // Told once, however often a stranger repeats it.
            if last_visit.replace(visit.clone()).as_ref() != Some(&visit) {
                self.tell(LobbyNews::JoinAttempt(visit));
            }
        }
    }

    /// The guest's side. It gives nothing if the lobby is closed first.
    pub(super) fn await_offer(&mut self, acceptance: Acceptance) -> Result<Option<Agreement>, Failure> {
        loop {
            match self.sleep() {
                // A ping is refused like anything else: the offer is overdue by then.
                Waking::Link(Incoming::Text(text)) => {
                    let offer = Offer::from_text(&text).map_err(|cause| Failure::Offer(cause.to_string()))?;
                    let setup = offer.setup().map_err(|cause| Failure::Offer(cause.to_string()))?;
                    return Ok(Some(Agreement { setup, offer, acceptance }));
                }
                Waking::Link(Incoming::Lost(cause) | Incoming::Failed(cause)) => return Err(cause.into()),
                Waking::Link(Incoming::Waiting | Incoming::Connected | Incoming::NewCode(_))
                | Waking::Idle => {}
                Waking::Closed => return Ok(None),
            }
        }
    }

    fn sleep(&mut self) -> Waking {
        self.receipt = None;
        match self.inbox.recv_timeout(ADDRESS_CHECK) {
            Ok(Request::Link(event, receipt)) => {
                self.receipt = Some(receipt);
                self.link.sift(event).map_or(Waking::Idle, Waking::Link)
            }
            Ok(Request::CloseLobby) | Err(RecvTimeoutError::Disconnected) => Waking::Closed,
            Ok(_) | Err(RecvTimeoutError::Timeout) => Waking::Idle,
        }
    }

    fn tell(&self, news: LobbyNews) {
        let _ = self.teller.send(news);
        (self.dependencies.wake)();
    }

    /// Stores the first game, and hands the link over to it.
    fn begin(self, Agreement { setup, offer, acceptance }: &Agreement) -> Result<LiveGame, Failure> {
        let Self { dependencies, role, route, link, requests, inbox, .. } = self;
        let SeriesKeys { first_game, secret } = SeriesKeys::new(offer, acceptance);
        let name = if role == PeerRole::Host { &acceptance.name } else { &offer.name };
        let peer = Peer::new(name, MessageLog::new(first_game, role, draw_secrets()?));
        let session = peer::first_game(peer, setup, (dependencies.clock)());
        let mut friend = Friend::new(link, role, Contact { secret, route, follows: None });
        let file = friend.store_game(&dependencies, &session, None)?;
        if role == PeerRole::Guest {
            // Only now that it is saved. Should this be lost, the host still waits with the same code.
            friend.greet(acceptance.to_text());
        }
        let game = LiveGame::spawn(Runner::new(dependencies, session, file, Some(friend)), (requests, inbox));
        // Its first line goes out before the friend's is read.
        game.wait();
        Ok(game)
    }
}
