//! What the play screen adds for a friend on another machine: the chat, and the state of the link.

use std::time::Duration;

use ratatui::text::{Line, Span};

use super::state::PlayState;
use crate::engine::{Event, Phase, Side};
use crate::fair_play::MAX_CHAT;
use crate::live::{Intent, LinkState, Notice, Snapshot, Update};
use crate::narration;
use crate::net::MAX_ADDRESS;
use crate::session::{Moment, Waiting};
use crate::tui::effect::{Effect, Effects};
use crate::tui::keys::{Binding, Command, Keymap, Typed, bind};
use crate::tui::popup::Popup;
use crate::tui::theme::Role;
use crate::tui::widgets::battle::Battle;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::text::{labelled, width};

const MOST_CHAT_LINES: usize = 2;
/// A line of chat stays until the first shot after this.
const CHAT_TIME: Duration = Duration::from_secs(10);
const WIDEST_BOX: u16 = 60;

#[derive(Default)]
pub(super) struct FriendPanel {
    /// The latest last, each with who said it and when.
    chat: Vec<(Side, String, Duration)>,
    entry: Option<(Purpose, Field)>,
    /// The last line that was sent off, which is opened again if it is refused.
    submitted: Option<(Purpose, Field)>,
}

/// What a line is being typed for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Chat,
    Address,
}

pub(super) fn bindings(shown: &Snapshot) -> Vec<Binding> {
    let mut bindings = vec![bind::CHAT];
    if shown.friend.as_ref().is_some_and(|friend| friend.link != LinkState::Connected) {
        bindings.push(bind::NEW_ADDRESS);
    }
    if shown.friend.as_ref().is_some_and(|friend| friend.check_closing(&shown.session).is_ok()) {
        bindings.push(bind::ABANDON);
    }
    bindings
}

/// What to tell a player who is on another screen when `update` comes. The last notice is the one that is shown.
pub(super) fn news(update: &Update) -> Effects {
    let session = &update.snapshot.session;
    let name = session.name_of(Side::Opponent);
    let announce = |text: String| Effects::from(Effect::Ring).and(Effect::Notify(text));
    let mut effects = Effects::none();
    for event in &update.events {
        match event {
            Event::Entered(Phase::Firing(Side::Player)) => {
                effects.push(announce(format!("It is your turn against {name}.")));
            }
            Event::Entered(Phase::Over(_)) => {
                effects.push(announce(format!("The game against {name} is over.")));
            }
            _ => {}
        }
    }
    for notice in &update.notices {
        match notice {
            Notice::NewGame => effects.push(announce(format!("The rematch against {name} has begun."))),
            Notice::Chat(Side::Opponent, _) | Notice::RematchOffered => {
                effects.push(announce(narration::notice(notice, session)));
            }
            Notice::Link(_) => effects.push(Effect::Notify(narration::notice(notice, session))),
            _ => {}
        }
    }
    effects
}

impl FriendPanel {
    pub(super) fn is_typing(&self) -> bool {
        self.entry.is_some()
    }

    /// The keys while a line is being typed.
    pub(super) fn entry_keymap(&self) -> Option<Keymap> {
        let accept = match self.entry.as_ref()? {
            (Purpose::Chat, _) => bind::SUBMIT.worded("send", "Send the line"),
            (Purpose::Address, _) => bind::SUBMIT,
        };
        Some(Keymap::new([accept, bind::ERASE, bind::CARET, bind::STOP_TYPING]).typing(Typed::Everything))
    }

    /// Adds pasted text to the line that is being typed. Gives `None` if there is none.
    pub(super) fn paste(&mut self, text: &str) -> Option<Effects> {
        let (_, field) = self.entry.as_mut()?;
        Some(field.insert(text).err().map(Effects::notify).unwrap_or_default())
    }

    /// Carries out a command for the chat or the link. Gives `None` if the command is for the game.
    pub(super) fn run(&mut self, command: Command, state: &mut PlayState, now: Moment) -> Option<Effects> {
        match (command, &mut self.entry) {
            (Command::Chat, _) => self.entry = Some((Purpose::Chat, Field::new("", MAX_CHAT))),
            (Command::NewAddress, _) => self.entry = Some((Purpose::Address, Field::new("", MAX_ADDRESS))),
            (Command::Abandon, _) => {
                let detail = "You stop waiting for your friend, and the game cannot be resumed.";
                return Some(Effect::Ask(Popup::wary_question("Close the game?", detail, command)).into());
            }
            (_, None) => return None,
            (Command::Back, _) => self.entry = None,
            (Command::Accept, Some((purpose, field))) => {
                match (*purpose, field.text().trim()) {
                    (_, "") => {}
                    (Purpose::Chat, text) => state.send(Intent::Chat(text.into()), now),
                    (Purpose::Address, text) => state.send(Intent::MoveTo(text.into()), now),
                }
                self.submitted = self.entry.take();
                // The same press must not go on to fire.
                return Some(Effect::EndStep.into());
            }
            (_, Some((_, field))) => {
                return Some(field.run(command).err().map(Effects::notify).unwrap_or_default());
            }
        }
        Some(Effects::none())
    }

    /// Takes up an update that has come on view.
    pub(super) fn follow(&mut self, update: &Update, now: Duration) -> Effects {
        if !update.events.is_empty() {
            self.chat.retain(|(_, _, said)| now < *said + CHAT_TIME);
        }
        let (mut effects, mut complaint) = (Effects::none(), None);
        for notice in &update.notices {
            match notice {
                Notice::Chat(speaker, text) => {
                    self.note_chat(*speaker, text, now);
                    effects.push((*speaker == Side::Opponent).then_some(Effect::Ring));
                }
                Notice::NotSent(_) | Notice::BadAddress(_) | Notice::NotMoved(_) => {
                    self.entry = self.entry.take().or(self.submitted.take());
                    complaint = Some(Effect::Notify(narration::notice(notice, &update.snapshot.session)));
                }
                // An old notice would cover this.
                Notice::Link(_) if update.snapshot.is_saved => effects.push(Effect::ClearNotice),
                _ => {}
            }
        }
        effects.and(complaint)
    }

    /// Adds a line. Earlier ones give way, so that all that is shown is no longer than one line may be.
    fn note_chat(&mut self, speaker: Side, text: &str, now: Duration) {
        self.chat.push((speaker, text.to_owned(), now));
        while self.chat.len() > MOST_CHAT_LINES
            || self.chat.iter().map(|(_, text, _)| text.chars().count()).sum::<usize>() > MAX_CHAT
        {
            self.chat.remove(0);
        }
    }

    /// Adds the link's state to the figures, and its trouble and the chat to the message.
    pub(super) fn add_to(&self, battle: &mut Battle<'_>, shown: &Snapshot, columns: u16) {
        let (session, Some(friend)) = (&shown.session, &shown.friend) else { return };
        let state = match friend.link {
            LinkState::Connected => Span::styled("up", Role::Good.bold()),
            LinkState::Left | LinkState::Withdrew => Span::styled("closed", Role::Bad.bold()),
            _ => Span::styled("down", Role::Bad.bold()),
        };
        // Placing has a status panel, and a duel a row of figures.
        battle.figures.push(match session.game().phase() {
            Phase::Placing(Side::Player) => labelled("Link", [state]),
            _ => vec![Span::styled("Link ", Role::Muted), state].into(),
        });

        let message = &mut battle.message;
        if friend.link != LinkState::Connected {
            let mut trouble = narration::friend::link(&friend.link, session);
            let is_expected = !matches!(friend.link, LinkState::CannotListen(_) | LinkState::Withdrew);
            if is_expected && !friend.addresses.is_empty() && !session.game().is_over() {
                trouble += &format!(
                    " {}",
                    narration::friend::listening(&friend.addresses[..friend.addresses.len().min(2)])
                );
            }
            // Once the friend is waited for, nothing else is worth the room.
            let is_in_battle = matches!(session.game().phase(), Phase::Firing(_));
            if (is_in_battle && matches!(session.waiting_on(), Waiting::Peer(_)))
                || friend.link == LinkState::Withdrew
            {
                message.clear();
            }
            message.push(Span::styled(trouble, Role::Bad).into());
        } else if friend.is_overdue {
            message.push(Span::styled(narration::friend::overdue(session), Role::Muted).into());
        }
        // Parting words stay.
        if friend.link == LinkState::Connected || friend.link.has_friend_left() {
            for (speaker, text, _) in &self.chat {
                let lead = Span::styled(narration::friend::speaker(session, *speaker), Role::Accent.bold());
                message.push(vec![lead, Span::raw(text.clone())].into());
            }
        }
        if let Some((purpose, field)) = &self.entry {
            let label = if *purpose == Purpose::Chat { "Say: " } else { "New address: " };
            let room = columns.saturating_sub(width(label)).min(WIDEST_BOX);
            message.push(Line::from([vec![label.into()], field.spans(room, true)].concat()));
        }
    }
}
