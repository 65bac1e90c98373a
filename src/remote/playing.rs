//! A game under way. Every change is saved, then sent, and only then shown.

use std::io;

use super::news::explain_in_game;
use super::rate_limiter::{RateLimiter, WINDOW};
use super::wire::{Wire, WireEvent};
use super::{LeaveOutcome, LinkState, News};
use crate::engine::{Refusal, Side};
use crate::fair_play::{Bytes32, Line, MessageLog, Secrets, SyncState, check_chat};
use crate::net::{Address, Credential, ListenAt, Port};
use crate::session::{Moment, Session, peer};
use crate::storage::{Contact, FileError, Route, SaveFile};
use crate::system;

/// In each [`WINDOW`]: the lines of chat that may be sent, and the lines that may arrive without being a move.
const CHAT_LINES: usize = 10;
pub(super) const IDLE_LINES: usize = 60;

pub(super) struct Playing {
    session: Session,
    save_file: SaveFile,
    contact: Contact,
    sync_state: SyncState,
    link: LinkState,
    /// How the last save went.
    saving: Result<(), FileError>,
    /// Whether the game was over when it was resumed. It is not kept for a further try.
    is_last_try: bool,
    wants_rematch: bool,
    chat_lines: RateLimiter,
    idle_lines: RateLimiter,
}

pub(super) fn draw_secrets() -> io::Result<Secrets> {
    Ok(Secrets { salt: Bytes32(system::secret_bytes()?), toss_share: Bytes32(system::secret_bytes()?) })
}

impl Playing {
    /// Stores a new game. Nothing is sent yet.
    pub(super) fn begin(wire: &Wire, session: Session, contact: Contact) -> Result<Self, FileError> {
        let mut save_file = wire.storage().new_save_file(&session);
        save_file.save_contact(&contact)?;
        save_file.save(&session, wire.now())?;
        Ok(Self::open(wire, session, save_file, contact, LinkState::Connected))
    }

    pub(super) fn resume(
        wire: &mut Wire,
        mut session: Session,
        save_file: SaveFile,
    ) -> Result<Self, FileError> {
        let contact = save_file.load_contact()?;
        session.run_clock(wire.now());
        let mut playing = Self::open(wire, session, save_file, contact, LinkState::Connecting);
        // What was read may be a draft that was never synced.
        playing.save(wire);
        playing.connect_as_stored(wire);
        Ok(playing)
    }

    fn open(wire: &Wire, session: Session, save_file: SaveFile, contact: Contact, link: LinkState) -> Self {
        wire.tell(News::Began(Box::new(session.clone()), save_file.file_name().to_owned()));
        wire.tell(News::Link(link.clone()));
        Self {
            is_last_try: session.game().is_over(),
            session,
            save_file,
            contact,
            sync_state: SyncState::default(),
            link,
            saving: Ok(()),
            wants_rematch: false,
            chat_lines: RateLimiter::of(CHAT_LINES),
            idle_lines: RateLimiter::of(IDLE_LINES),
        }
    }

    pub(super) fn handle(&mut self, wire: &mut Wire, event: WireEvent) {
        match event {
            WireEvent::Connected => {
                self.sync_state = SyncState::default();
                self.set_link(wire, LinkState::Connected);
                self.publish(wire);
            }
            WireEvent::Text(text) => {
                if let Err(cause) = self.hear(wire, &text) {
                    wire.hang_up();
                    self.set_link(
                        wire,
                        LinkState::Lost(format!("What your friend sent was refused: {cause}")),
                    );
                }
            }
            // A stranger at the host's door is no news, and nor is a friend who is known to have gone.
            WireEvent::Failed(_) if matches!(self.contact.route, Route::Listen { .. }) => {}
            WireEvent::Lost(_) | WireEvent::Failed(_) if self.link.has_friend_left() => {}
            WireEvent::Lost(cause) | WireEvent::Failed(cause) => {
                self.set_link(wire, LinkState::Lost(explain_in_game(&cause)))
            }
            WireEvent::NewCode(_) => {}
        }
    }

    fn hear(&mut self, wire: &mut Wire, text: &str) -> Result<(), String> {
        let (line, now): (Line, _) = (text.parse()?, wire.now());
        let before = self.session.message_log().map(MessageLog::revision);
        self.session.hear(&mut self.sync_state, line.clone(), now)?;
        if self.session.message_log().map(MessageLog::revision) != before {
            self.publish(wire);
            return Ok(());
        }
        if !self.idle_lines.take(now.running) {
            return Err(format!("more than {IDLE_LINES} lines in {} seconds were no move", WINDOW.as_secs()));
        }
        match line {
            Line::Chat(text) => wire.tell(News::Chat(text)),
            Line::Bye if self.is_rematch_unknown_to_friend() => self.set_link(wire, LinkState::Withdrew),
            Line::Bye => self.set_link(wire, LinkState::Left),
            _ if self.saving.is_err() => self.publish(wire),
            _ => self.send_what_is_due(wire),
        }
        Ok(())
    }

    /// A friend who had begun it too would have said so before anything else.
    fn is_rematch_unknown_to_friend(&self) -> bool {
        self.session.message_log().is_some_and(|message_log| {
            message_log.id().number > 1
                && !message_log.has_committed(Side::Opponent)
                && !self.sync_state.is_in_step(message_log)
        })
    }

    /// Makes one of the player's own changes.
    pub(super) fn change(
        &mut self,
        wire: &mut Wire,
        change: impl FnOnce(&mut Session, Moment) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        change(&mut self.session, wire.now())?;
        self.publish(wire);
        Ok(())
    }

    pub(super) fn ask_for_rematch(&mut self, wire: &mut Wire) {
        self.wants_rematch = true;
        self.publish(wire);
    }

    fn publish(&mut self, wire: &mut Wire) {
        // With no link, accepting would begin a game that the friend might never hear of.
        if self.wants_rematch && wire.is_connected() {
            self.session.offer_rematch();
        }
        if self.session.message_log().is_some_and(MessageLog::is_rematch_agreed) {
            // The last game is not saved again: one that is stored must never have a rematch to begin.
            if let Err(failure) = self.begin_rematch(wire) {
                self.set_saving(wire, Err(failure));
            }
            return;
        }
        self.save(wire);
        self.send_what_is_due(wire);
        wire.tell(News::Changed(Box::new(self.session.clone())));
    }

    fn begin_rematch(&mut self, wire: &mut Wire) -> Result<(), FileError> {
        let secrets =
            draw_secrets().map_err(|error| FileError::new(self.save_file.file_name().as_ref(), error))?;
        let Some(session) = peer::rematch(&self.session, secrets, wire.now()) else { return Ok(()) };
        let contact =
            Contact { follows: Some(self.save_file.file_name().to_owned()), ..self.contact.clone() };
        let mut next = Self::begin(wire, session, contact)?;
        self.set_saving(wire, Ok(()));
        self.save_file.close_contact();
        next.sync_state = std::mem::take(&mut self.sync_state);
        next.set_link(wire, self.link.clone());
        *self = next;
        self.send_what_is_due(wire);
        Ok(())
    }

    fn save(&mut self, wire: &Wire) {
        let outcome = self.save_file.save(&self.session, wire.now());
        self.set_saving(wire, outcome);
    }

    pub(super) fn send_what_is_due(&mut self, wire: &Wire) {
        if let (Ok(()), Some(message_log)) = (&self.saving, self.session.message_log()) {
            for line in self.sync_state.outgoing(message_log) {
                wire.send(line);
            }
        }
    }

    fn set_saving(&mut self, wire: &Wire, outcome: Result<(), FileError>) {
        if self.saving != outcome {
            wire.tell(News::Saving(outcome.clone()));
            self.saving = outcome;
        }
    }

    fn set_link(&mut self, wire: &Wire, link: LinkState) {
        if self.link != link {
            wire.tell(News::Link(link.clone()));
            self.link = link;
        }
    }

    pub(super) fn chat(&mut self, wire: &Wire, text: &str) -> Result<(), String> {
        check_chat(text).map_err(|cause| format!("Not sent: {cause}"))?;
        if self.link != LinkState::Connected {
            return Err("Not sent: your friend is not connected".into());
        }
        if !self.chat_lines.take(wire.now().running) {
            return Err(format!("Not sent: the limit is {CHAT_LINES} lines in {} seconds", WINDOW.as_secs()));
        }
        wire.send(Line::Chat(text.to_owned()));
        Ok(())
    }

    pub(super) fn move_to(&mut self, wire: &mut Wire, address: Address) -> Result<(), String> {
        let route = match (&self.contact.route, address) {
            (Route::Dial(_), address) => Route::Dial(vec![address]),
            (Route::Listen { .. }, Address::Numeric(at)) => {
                let ip = Some(at.ip()).filter(|ip| !ip.is_unspecified());
                Route::Listen { ip, port: at.port(), is_port_chosen: true }
            }
            (Route::Listen { .. }, Address::Named(..)) => {
                return Err("A host needs one of its own addresses, in numbers".into());
            }
        };
        let outcome = self.connect(wire, route);
        // A mistyped address must not leave a host deaf.
        if outcome.is_err() {
            self.connect_as_stored(wire);
        }
        outcome
    }

    fn connect_as_stored(&mut self, wire: &mut Wire) {
        if let Err(cause) = self.connect(wire, self.contact.route.clone()) {
            self.set_link(wire, LinkState::CannotListen(cause));
        }
    }

    /// Listens or dials by `route`, and if that works, stores it.
    fn connect(&mut self, wire: &mut Wire, mut route: Route) -> Result<(), String> {
        let key = Credential::Secret(self.contact.secret.0);
        match &mut route {
            Route::Dial(addresses) => wire.dial(addresses.clone(), key),
            Route::Listen { ip, port, is_port_chosen } => {
                let wanted = if *is_port_chosen { Port::Exactly(*port) } else { Port::Preferably(*port) };
                let listening = wire.listen(ListenAt { ip: *ip, port: wanted }, key);
                let (opened, addresses) = listening.map_err(|cause| explain_in_game(&cause))?;
                *port = opened;
                wire.tell(News::Listening(addresses));
            }
        }
        self.set_link(wire, LinkState::Connecting);
        self.contact.route = route;
        // If this fails, the next run only begins from the old address.
        let _ = self.save_file.save_contact(&self.contact);
        Ok(())
    }

    /// Whether the game is over, and the last of its messages are on their way.
    pub(super) fn is_settling(&self, wire: &Wire) -> bool {
        self.session.game().is_over() && !self.is_settled() && wire.is_connected()
    }

    fn is_settled(&self) -> bool {
        self.session.message_log().is_some_and(MessageLog::is_settled)
    }

    pub(super) fn close(mut self, wire: &mut Wire) -> LeaveOutcome {
        if self.link == LinkState::Withdrew {
            // If this fails, it is only an empty game among the unfinished ones.
            let _ = self.save_file.discard();
            return LeaveOutcome::Nothing;
        }
        if !self.session.message_log().is_some_and(MessageLog::is_rematch_agreed) {
            self.save(wire);
        }
        wire.send(Line::Bye);
        if self.saving.is_err() {
            LeaveOutcome::Nothing
        } else if !self.session.game().is_over() {
            LeaveOutcome::Unfinished
        } else if self.is_settled() || self.is_last_try {
            self.save_file.close_contact();
            LeaveOutcome::Nothing
        } else {
            LeaveOutcome::Unsettled
        }
    }
}
