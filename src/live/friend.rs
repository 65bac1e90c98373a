//! What a running game adds for a friend on another machine: the link, its state, chat and the rematch.

use std::time::Duration;
use std::{io, mem};

use anyhow::{bail, ensure};

use super::link::{Incoming, Link};
use super::rate_limiter::{RateLimiter, WINDOW};
use super::{Dependencies, FriendStatus, LinkState, Notice};
use crate::engine::{Phase, Side};
use crate::fair_play::{Bytes32, Line, MessageLog, PeerRole, Secrets, SyncState, check_chat};
use crate::net::{Address, Credential, LinkError, LinkEvent};
use crate::session::{Moment, Session, Waiting, peer};
use crate::storage::{Contact, ContactRoute, FileError, SaveFile};
use crate::system;

/// The most lines of chat that may be sent in a [`WINDOW`].
const CHAT_LINES: usize = 10;
/// The most lines that may arrive in a [`WINDOW`] without being a move.
pub(super) const IDLE_LINES: usize = 60;
/// How long a connected friend may keep the player waiting before the game can be closed.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// Draws this side's secrets for one game: the salt of its commitment, and its share of the toss.
pub(super) fn draw_secrets() -> io::Result<Secrets> {
    Ok(Secrets { salt: Bytes32(system::secret_bytes()?), toss_share: Bytes32(system::secret_bytes()?) })
}

/// The friend in a running game: the link to them, and what has been sent over it.
pub(super) struct Friend {
    link: Link,
    role: PeerRole,
    contact: Contact,
    sync_state: SyncState,
    status: FriendStatus,
    /// The running time of the last move by either side, or of the link's return if that is later.
    waiting_since: Duration,
    /// Whether the game was over when it was resumed. It is not kept for a further try.
    is_last_try: bool,
    chat_lines: RateLimiter,
    idle_lines: RateLimiter,
    /// The notices for the next update.
    notices: Vec<Notice>,
}

impl Friend {
    /// Makes the friend who has just connected on `link`.
    pub(super) fn new(link: Link, role: PeerRole, contact: Contact) -> Self {
        Self {
            link,
            role,
            contact,
            sync_state: SyncState::default(),
            status: FriendStatus {
                link: LinkState::Connected,
                addresses: Vec::new(),
                wants_rematch: false,
                is_overdue: false,
            },
            waiting_since: Duration::ZERO,
            is_last_try: false,
            chat_lines: RateLimiter::new(CHAT_LINES),
            idle_lines: RateLimiter::new(IDLE_LINES),
            notices: Vec::new(),
        }
    }

    /// Makes the friend of the game in `file`, and listens or dials for them as before.
    pub(super) fn reconnect(
        link: Link,
        role: PeerRole,
        file: &SaveFile,
        is_over: bool,
    ) -> Result<Self, FileError> {
        let mut friend = Self { is_last_try: is_over, ..Self::new(link, role, file.load_contact()?) };
        friend.connect_as_stored(file);
        Ok(friend)
    }

    pub(super) fn status(&self) -> &FriendStatus {
        &self.status
    }

    pub(super) fn take_notices(&mut self) -> Vec<Notice> {
        mem::take(&mut self.notices)
    }

    /// Stores a new game against this friend, with the way to reach them. A rematch names the file that it `follows`.
    pub(super) fn store_game(
        &mut self,
        dependencies: &Dependencies,
        session: &Session,
        follows: Option<&str>,
    ) -> Result<SaveFile, FileError> {
        let contact = Contact { follows: follows.map(String::from), ..self.contact.clone() };
        let mut file = dependencies.storage.games().new_save_file(session);
        file.save_contact(&contact)?;
        (dependencies.save)(&mut file, session, (dependencies.clock)())?;
        self.link.reconnect_with(contact.secret.0);
        self.contact = contact;
        self.status.wants_rematch = false;
        self.is_last_try = false;
        Ok(file)
    }

    /// Takes an event from the link, and says whether it changed the game.
    pub(super) fn handle_link_event(&mut self, event: LinkEvent, session: &mut Session, now: Moment) -> bool {
        let revision = session.message_log().map(MessageLog::revision);
        match self.link.filter_event(event) {
            Some(Incoming::Connected) => {
                self.sync_state = SyncState::default();
                if self.status.link != LinkState::Connected {
                    self.restart_wait(now);
                }
                self.set_state(LinkState::Connected);
            }
            Some(Incoming::Text(text)) => {
                if let Err(error) = self.receive_line(&text, session, now) {
                    self.link.hang_up();
                    self.set_state(LinkState::HungUp(format!("{error:#}")));
                }
            }
            // A stranger who fails to connect to a host is not reported, and nor is a friend known to have left.
            Some(Incoming::Failed(_)) if matches!(self.contact.route, ContactRoute::Listen { .. }) => {}
            Some(_) if self.status.link.has_friend_left() => {}
            Some(Incoming::Lost(error) | Incoming::Failed(error)) => self.set_state(LinkState::Lost(error)),
            Some(Incoming::Waiting) => self.set_state(LinkState::Connecting),
            Some(Incoming::NewCode(_)) | None => {}
        }
        let has_changed = session.message_log().map(MessageLog::revision) != revision;
        if has_changed {
            self.restart_wait(now);
        }
        has_changed
    }

    /// Gives the friend the whole of [`LONGEST_WAIT`] again.
    pub(super) fn restart_wait(&mut self, now: Moment) {
        self.waiting_since = now.running;
        self.status.is_overdue = false;
    }

    /// Notes whether the friend is overdue. It needs no timer, as a live link brings a ping every few seconds.
    pub(super) fn check_wait(&mut self, session: &Session, now: Moment) {
        let is_awaited = match session.game().phase() {
            Phase::Firing(_) => matches!(session.waiting_on(), Waiting::Peer(_)),
            Phase::Over(_) => !session.message_log().is_some_and(MessageLog::is_judged),
            Phase::Placing(_) | Phase::BetweenRounds => false,
        };
        let is_overdue = is_awaited
            && self.status.link == LinkState::Connected
            && now.running.saturating_sub(self.waiting_since) >= LONGEST_WAIT;
        if is_overdue && !self.status.is_overdue {
            self.status.is_overdue = true;
            self.notices.push(Notice::Overdue);
        }
    }

    /// Applies a line from the friend. An error changes nothing, and is a reason to hang up.
    fn receive_line(&mut self, text: &str, session: &mut Session, now: Moment) -> anyhow::Result<()> {
        let line: Line = text.parse()?;
        let revision = session.message_log().map(MessageLog::revision);
        let had_offered_rematch = peer::is_rematch_offered_by(session, Side::Opponent);
        session.receive_line(&mut self.sync_state, line.clone(), now)?;
        let Some(log) = session.message_log() else { return Ok(()) };
        if Some(log.revision()) == revision && !self.idle_lines.try_acquire(now.running) {
            bail!("more than {IDLE_LINES} lines in {} seconds were no move", WINDOW.as_secs());
        }
        match line {
            Line::Chat(text) => self.notices.push(Notice::Chat(Side::Opponent, text)),
            Line::Bye if self.is_unknown_to_friend(log) => self.set_state(LinkState::Withdrew),
            Line::Bye => self.set_state(LinkState::Left),
            _ if !had_offered_rematch && log.offers_rematch(Side::Opponent) && !self.status.wants_rematch => {
                self.notices.push(Notice::RematchOffered);
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether this is a rematch that the friend never began: they would have said so before anything else.
    fn is_unknown_to_friend(&self, log: &MessageLog) -> bool {
        log.id().number > 1 && !log.has_committed(Side::Opponent) && !self.sync_state.is_in_step(log)
    }

    /// Sends the messages that the friend lacks. `log` must be on the disk first.
    pub(super) fn send_unsent_messages(&mut self, log: &MessageLog) {
        for line in self.sync_state.outgoing(log) {
            self.link.send(line);
        }
    }

    /// Sends a line of the lobby's exchange, which comes before any line of a game.
    pub(super) fn send_greeting(&self, line: String) {
        self.link.send(line);
    }

    pub(super) fn ask_for_rematch(&mut self) {
        self.status.wants_rematch = true;
    }

    /// Whether a rematch is wanted and the link is up. With no link, an offer could begin a game that the friend
    /// never learns of.
    pub(super) fn can_offer_rematch(&self) -> bool {
        self.status.wants_rematch && self.link.is_connected()
    }

    /// Sends a line of chat, or adds a notice that says why not.
    pub(super) fn chat(&mut self, text: String, now: Moment) {
        let notice = if let Err(error) = check_chat(&text) {
            Notice::NotSent(format!("{error:#}"))
        } else if self.status.link != LinkState::Connected {
            Notice::NotSent("your friend is not connected".into())
        } else if !self.chat_lines.try_acquire(now.running) {
            Notice::NotSent(format!("the limit is {CHAT_LINES} lines in {} seconds", WINDOW.as_secs()))
        } else {
            self.link.send(Line::Chat(text.clone()));
            Notice::Chat(Side::Player, text)
        };
        self.notices.push(notice);
    }

    /// Has a guest dial `address` from now on, a host listen there, or either take it for their relay.
    pub(super) fn move_to(&mut self, address: &str, file: &SaveFile) {
        let route = match self.route_to(address) {
            Ok(route) => route,
            Err(error) => {
                self.notices.push(Notice::NotMoved(format!("{error:#}")));
                return;
            }
        };
        if let Err(error) = self.connect(route, file) {
            self.notices.push(Notice::BadAddress(error));
            // A mistyped address must not leave a host listening nowhere.
            self.connect_as_stored(file);
        }
    }

    /// Reads `address` as a route of the same kind as the present one.
    fn route_to(&self, address: &str) -> anyhow::Result<ContactRoute> {
        ensure!(self.status.link != LinkState::Connected, "Your friend is connected, so the address stays");
        match self.contact.route {
            ContactRoute::Dial(_) => Ok(ContactRoute::Dial(vec![address.parse()?])),
            ContactRoute::Relay(_) => Ok(ContactRoute::Relay(address.parse()?)),
            ContactRoute::Listen { .. } => {
                let Address::Numeric(at) = address.parse()? else {
                    bail!("Give one of this machine's numeric addresses, or 0.0.0.0 for all of them");
                };
                let ip = Some(at.ip()).filter(|ip| !ip.is_unspecified());
                Ok(ContactRoute::Listen { ip, port: at.port(), is_port_chosen: true })
            }
        }
    }

    fn connect_as_stored(&mut self, file: &SaveFile) {
        if let Err(error) = self.connect(self.contact.route.clone(), file) {
            self.set_state(LinkState::CannotListen(error));
        }
    }

    /// Listens or dials by `route`, and if that works, stores it.
    fn connect(&mut self, mut route: ContactRoute, file: &SaveFile) -> Result<(), LinkError> {
        self.link.open(&mut route, self.role, Credential::Secret(self.contact.secret.0))?;
        self.status.addresses = self.link.addresses(&route);
        if !self.status.addresses.is_empty() {
            self.notices.push(Notice::Listening(self.status.addresses.clone()));
        }
        self.set_state(LinkState::Connecting);
        if self.contact.route != route {
            self.contact.route = route;
            // If this fails, the next run only begins from the old address.
            let _ = file.save_contact(&self.contact);
        }
        Ok(())
    }

    fn set_state(&mut self, state: LinkState) {
        if self.status.link != state {
            self.notices.push(Notice::Link(state.clone()));
            self.status.link = state;
        }
    }

    /// Whether the game is over, and the last of its messages are on their way.
    pub(super) fn awaits_last_messages(&self, session: &Session) -> bool {
        session.game().is_over() && !is_settled(session) && self.link.is_connected()
    }

    /// Says goodbye and closes the link. Returns whether a finished game should be kept for one more try at checking
    /// the fleets.
    pub(super) fn disconnect(mut self, session: &Session) -> bool {
        self.link.send(Line::Bye);
        if let Some(connection) = self.link.close() {
            connection.close();
        }
        !is_settled(session) && !self.is_last_try
    }
}

/// Whether both sides have all the messages of the game.
fn is_settled(session: &Session) -> bool {
    session.message_log().is_some_and(MessageLog::is_settled)
}
