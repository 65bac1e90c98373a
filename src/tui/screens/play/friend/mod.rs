//! What the play screen adds for a friend on another machine: chat, the state of the link, and the rematch.

mod news;

use std::net::SocketAddr;
use std::time::Duration;

use ratatui::text::{Line, Span};

use crate::engine::Side;
use crate::fair_play::{MAX_CHAT, MessageLog};
use crate::net::MAX_ADDRESS;
use crate::remote::{LinkState, Remote};
use crate::session::{Session, Waiting, peer};
use crate::text::alternatives;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::keys::{Binding, Command, Keymap, Typed, bind};
use crate::tui::theme::Role;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::text::width;

const MOST_CHAT_LINES: usize = 2;
const WIDEST_BOX: u16 = 60;

pub(super) struct FriendState {
    pub remote: Remote,
    pub file_name: String,
    link: LinkState,
    /// Where a host that has resumed can be reached.
    addresses: Vec<SocketAddr>,
    /// The latest last, each with who said it and when.
    chat: Vec<(Side, String, Duration)>,
    entry: Option<(FriendEntry, Field)>,
    wants_rematch: bool,
    checking_until: Option<Duration>,
}

/// What a line is being typed for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FriendEntry {
    Chat,
    Address,
}

impl FriendState {
    fn new(remote: Remote, file_name: String) -> Self {
        Self {
            remote,
            file_name,
            link: LinkState::Connected,
            addresses: Vec::new(),
            chat: Vec::new(),
            entry: None,
            wants_rematch: false,
            checking_until: None,
        }
    }

    /// The keys while a line is being typed.
    pub(super) fn entry_keymap(&self) -> Option<Keymap> {
        let accept = match self.entry.as_ref()? {
            (FriendEntry::Chat, _) => bind::SUBMIT.worded("send", "Send the line"),
            (FriendEntry::Address, _) => bind::SUBMIT,
        };
        Some(Keymap::new([accept, bind::ERASE, bind::CARET, bind::STOP_TYPING]).typing(Typed::Everything))
    }

    pub(super) fn bindings(&self) -> Vec<Binding> {
        if self.link == LinkState::Connected { vec![bind::CHAT] } else { vec![bind::CHAT, bind::NEW_ADDRESS] }
    }

    /// Adds pasted text to the line that is being typed. Gives `None` if there is none.
    pub(super) fn paste(&mut self, text: &str) -> Option<Effects> {
        let (_, field) = self.entry.as_mut()?;
        Some(field.insert(text).err().map(Effects::notify).unwrap_or_default())
    }

    /// Carries out a command for the chat or the address. Gives `None` if the command is for the game.
    pub(super) fn run(&mut self, command: Command, context: &mut Context) -> Option<Effects> {
        let mut effects = Effects::none();
        match (command, &mut self.entry) {
            (Command::Chat, _) => self.entry = Some((FriendEntry::Chat, Field::new("", MAX_CHAT))),
            (Command::NewAddress, _) => {
                self.entry = Some((FriendEntry::Address, Field::new("", MAX_ADDRESS)))
            }
            (_, None) => return None,
            (Command::Back, _) => self.entry = None,
            (Command::Accept, Some((entry, field))) => {
                let (entry, text) = (*entry, field.text().trim().to_owned());
                // The same press must not go on to fire.
                effects.push(Effect::EndStep);
                match self.submit(entry, text, context.now.running) {
                    Ok(()) => self.entry = None,
                    Err(cause) => effects.push(Effect::Notify(format!("{cause}."))),
                }
            }
            (_, Some((_, field))) => {
                effects.push(field.run(command).err().map(Effects::notify).unwrap_or_default())
            }
        }
        Some(effects)
    }

    fn submit(&mut self, entry: FriendEntry, text: String, now: Duration) -> Result<(), String> {
        match entry {
            _ if text.is_empty() => Ok(()),
            FriendEntry::Chat => self.remote.chat(&text).map(|()| self.note_chat(Side::Player, text, now)),
            FriendEntry::Address => self.remote.move_to(text.parse()?),
        }
    }

    /// Earlier lines give way, so that all that is shown is no longer than one line may be.
    fn note_chat(&mut self, speaker: Side, text: String, now: Duration) {
        self.chat.push((speaker, text, now));
        while self.chat.len() > MOST_CHAT_LINES
            || self.chat.iter().map(|(_, text, _)| text.chars().count()).sum::<usize>() > MAX_CHAT
        {
            self.chat.remove(0);
        }
    }

    pub(super) fn ask_for_rematch(&mut self, session: &Session) {
        if self.can_rematch(session) {
            self.wants_rematch = true;
            self.remote.ask_for_rematch();
        }
    }

    pub(super) fn can_rematch(&self, session: &Session) -> bool {
        self.link.allows_rematch(session)
    }

    /// While the friend's fleet is on its way, the time at which its absence becomes the verdict.
    pub(super) fn checking_until(&self, session: &Session, now: Duration) -> Option<Duration> {
        let is_awaited =
            self.link == LinkState::Connected && !session.message_log().is_some_and(MessageLog::is_judged);
        self.checking_until.filter(|&until| is_awaited && now < until)
    }

    pub(super) fn link_state(&self) -> Span<'static> {
        let (state, role) = match self.link {
            LinkState::Connected => ("up", Role::Good),
            LinkState::Connecting | LinkState::Lost(_) | LinkState::CannotListen(_) => ("down", Role::Bad),
            LinkState::Left | LinkState::Withdrew => ("closed", Role::Bad),
        };
        Span::styled(state, role.bold())
    }

    /// Adds the link's trouble and the chat to the game's own `message`. A line being typed comes last.
    pub(super) fn add_to_message(&self, message: &mut Vec<Line<'_>>, session: &Session, columns: u16) {
        if self.link != LinkState::Connected {
            let mut trouble = self.link.describe(session);
            let is_expected = !matches!(self.link, LinkState::CannotListen(_) | LinkState::Withdrew);
            if is_expected && !self.addresses.is_empty() && !session.game().is_over() {
                trouble += &format!(" Listening at {}.", alternatives(self.addresses.iter().take(2)));
            }
            // Once the friend is waited for, nothing else is worth the room.
            if matches!(session.waiting_on(), Waiting::Peer(_)) || self.link == LinkState::Withdrew {
                message.clear();
            }
            message.push(Span::styled(trouble, Role::Bad).into());
        }
        // Parting words stay.
        if self.link == LinkState::Connected || self.link.has_friend_left() {
            for (speaker, text, _) in &self.chat {
                let verb = if *speaker == Side::Player { "say" } else { "says" };
                let lead = format!("{} {verb}: ", session.name_of(*speaker));
                message.push(vec![Span::styled(lead, Role::Accent.bold()), Span::raw(text.clone())].into());
            }
        }
        if let Some((entry, field)) = &self.entry {
            let label = if *entry == FriendEntry::Chat { "Say: " } else { "Host's address: " };
            let room = columns.saturating_sub(width(label)).min(WIDEST_BOX);
            message.push(Line::from([vec![label.into()], field.spans(room, true)].concat()));
        }
    }

    pub(super) fn rematch_hint(&self, session: &Session) -> Option<String> {
        let name = session.name_of(Side::Opponent);
        if !self.can_rematch(session) {
            None
        } else if self.wants_rematch || peer::is_rematch_offered_by(session, Side::Player) {
            Some(format!("Waiting for {name} to agree to a rematch."))
        } else if peer::is_rematch_offered_by(session, Side::Opponent) {
            Some(format!("{name} asks for a rematch. Press Enter to agree."))
        } else {
            Some("Press Enter to ask for a rematch.".into())
        }
    }
}
