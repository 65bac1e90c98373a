//! What the play screen adds for a friend on another machine: the chat, and the state of the link.

use std::time::Duration;

use ratatui::text::Span;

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
use crate::tui::widgets::battle::BattleView;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::text::{labelled, width};

const MAX_CHAT_LINES: usize = 2;
/// How long a line of chat is shown at least. The first move after that removes it.
const CHAT_TIME: Duration = Duration::from_secs(10);
const MAX_BOX_WIDTH: u16 = 60;

/// The recent chat, and the line of chat or the address that is being typed.
#[derive(Default)]
pub(super) struct FriendPanel {
    /// The lines on view, the latest last.
    chat: Vec<ChatLine>,
    /// The form, of one field, that is being typed into.
    entry: Option<Form<Purpose>>,
    /// The last form that was submitted, which is opened again if its line is refused.
    submitted: Option<Form<Purpose>>,
}

struct ChatLine {
    speaker: Side,
    text: String,
    shown_at: Duration,
}

/// What a line is being typed for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Chat,
    Address,
}

/// Returns the keys for the chat and the link that work now.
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

/// Returns the bells and notices for a player who is on another screen when `update` comes. Only the last
/// notice stays on view.
pub(super) fn notifications(update: &Update) -> Effects {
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

    /// Returns the keys that work while a line is being typed.
    pub(super) fn entry_keymap(&self) -> Option<Keymap> {
        let accept = match self.entry.as_ref()?.rows.selected()? {
            Purpose::Chat => bind::SUBMIT.worded("send", "Send the line"),
            Purpose::Address => bind::SUBMIT,
        };
        Some(Keymap::new([accept, bind::ERASE, bind::CARET, bind::STOP_TYPING]).typing(Typed::Everything))
    }

    /// Adds pasted text to the line that is being typed. Returns `None` if there is none.
    pub(super) fn paste(&mut self, text: &str) -> Option<Effects> {
        let form = self.entry.as_mut()?;
        form.paste(text);
        Some(form.take_error().map(Effect::Notify).into())
    }

    /// Carries out a command for the chat or the link. Returns `None` if the command is for the game.
    pub(super) fn run(&mut self, command: Command, state: &mut PlayState, now: Moment) -> Option<Effects> {
        match (command, &mut self.entry) {
            (Command::Chat, _) => self.open_entry(Purpose::Chat, MAX_CHAT),
            (Command::NewAddress, _) => self.open_entry(Purpose::Address, MAX_ADDRESS),
            (Command::Abandon, _) => {
                let detail = "You stop waiting for your friend, and the game cannot be resumed.";
                return Some(
                    Effect::Ask(Popup::question_defaulting_to_no("Close the game?", detail, command)).into(),
                );
            }
            (_, None) => return None,
            (Command::Back, _) => self.entry = None,
            (Command::Accept, Some(form)) => {
                let purpose = *form.rows.selected()?;
                match (purpose, form[purpose].text().trim()) {
                    (_, "") => {}
                    (Purpose::Chat, text) => state.send(Intent::Chat(text.into()), now),
                    (Purpose::Address, text) => state.send(Intent::MoveTo(text.into()), now),
                }
                self.submitted = self.entry.take();
                // The same press must not go on to fire.
                return Some(Effect::EndStep.into());
            }
            (_, Some(form)) => {
                form.edit(command);
                return Some(form.take_error().map(Effect::Notify).into());
            }
        }
        Some(Effects::none())
    }

    fn open_entry(&mut self, purpose: Purpose, max_chars: usize) {
        self.entry = Some(Form::of_fields([(purpose, Field::new("", max_chars))]));
    }

    /// Handles an update that has come on view: shows its chat, and reopens a line that it refuses.
    pub(super) fn handle_update(&mut self, update: &Update, now: Duration) -> Effects {
        if !update.events.is_empty() {
            self.chat.retain(|line| now < line.shown_at + CHAT_TIME);
        }
        let mut effects = Effects::none();
        // This comes last, so that no `ClearNotice` removes it.
        let mut error_notice = None;
        for notice in &update.notices {
            match notice {
                Notice::Chat(speaker, text) => {
                    self.push_chat(*speaker, text, now);
                    effects.push((*speaker == Side::Opponent).then_some(Effect::Ring));
                }
                Notice::NotSent(_) | Notice::BadAddress(_) | Notice::NotMoved(_) => {
                    self.entry = self.entry.take().or(self.submitted.take());
                    error_notice = Some(Effect::Notify(narration::notice(notice, &update.snapshot.session)));
                }
                // An old notice would cover the link's new state.
                Notice::Link(_) if update.snapshot.is_saved => effects.push(Effect::ClearNotice),
                _ => {}
            }
        }
        effects.and(error_notice)
    }

    /// Adds a line. Earlier ones are dropped until all together are no longer than one line may be.
    fn push_chat(&mut self, speaker: Side, text: &str, now: Duration) {
        self.chat.push(ChatLine { speaker, text: text.to_owned(), shown_at: now });
        while self.chat.len() > MAX_CHAT_LINES
            || self.chat.iter().map(|line| line.text.chars().count()).sum::<usize>() > MAX_CHAT
        {
            self.chat.remove(0);
        }
    }

    /// Adds the link's state to the figures, and any problem with it, the chat and the entry to the message.
    pub(super) fn add_to(&self, battle: &mut BattleView<'_>, shown: &Snapshot, columns: u16) {
        let Some(friend) = &shown.friend else { return };
        let session = &shown.session;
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
            let mut problem = narration::friend::link(&friend.link, session);
            let is_listening = !matches!(friend.link, LinkState::CannotListen(_) | LinkState::Withdrew);
            if is_listening && !friend.addresses.is_empty() && !session.game().is_over() {
                let first_two = &friend.addresses[..friend.addresses.len().min(2)];
                problem += &format!(" {}", narration::friend::listening(first_two));
            }
            // Once the friend is waited for, nothing else is worth the room.
            let is_in_battle = matches!(session.game().phase(), Phase::Firing(_));
            if (is_in_battle && matches!(session.waiting_on(), Waiting::Peer(_)))
                || friend.link == LinkState::Withdrew
            {
                message.clear();
                battle.caret = None;
            }
            message.push(Span::styled(problem, Role::Bad).into());
        } else if friend.is_overdue {
            message.push(Span::styled(narration::friend::overdue(session), Role::Muted).into());
        }
        // The chat is hidden while the link is down, but stays once the friend has left.
        if friend.link == LinkState::Connected || friend.link.has_friend_left() {
            for ChatLine { speaker, text, .. } in &self.chat {
                let lead = Span::styled(narration::friend::speaker(session, *speaker), Role::Accent.bold());
                message.push(vec![lead, Span::raw(text.clone())].into());
            }
        }
        if let Some(form) = &self.entry
            && let Some(&purpose) = form.rows.selected()
        {
            let label = if purpose == Purpose::Chat { "Say: " } else { "New address: " };
            let room = columns.saturating_sub(width(label)).min(MAX_BOX_WIDTH);
            let caret = form.input_box(purpose, room).prefixed(label).append_to(message);
            battle.caret = battle.caret.or(caret);
        }
    }
}
