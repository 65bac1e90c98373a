//! Keeping the play screen's copy of a friend's game up to date.

use std::time::Duration;

use super::FriendState;
use crate::engine::{Phase, Side};
use crate::remote::{News, Remote};
use crate::session::{PeerStep, Session, Waiting};
use crate::tui::context::Context;
use crate::tui::screens::play::{Keeper, Mode, PlayScreen};

/// A line of chat stays until the first shot after this.
const CHAT_TIME: Duration = Duration::from_secs(10);
/// A fleet is shown within moments of the end, so until this has passed its absence is no verdict.
const CHECKING_TIME: Duration = Duration::from_secs(3);

impl PlayScreen {
    pub(in crate::tui::screens) fn with_friend(
        session: Session,
        remote: Remote,
        file_name: String,
        context: &Context,
    ) -> Self {
        Self::kept_by(Keeper::Friend(Box::new(FriendState::new(remote, file_name))), session, context)
    }

    pub(in crate::tui::screens) fn showing_rules(self) -> Self {
        Self { owes_rules: true, ..self }
    }

    pub(in crate::tui::screens::play) fn friend(&self) -> Option<&FriendState> {
        if let Keeper::Friend(friend) = &self.keeper { Some(friend) } else { None }
    }

    /// What the friend is waited for, if it is not the player's turn.
    pub(in crate::tui::screens::play) fn wait_for_friend(&self) -> Option<String> {
        let name = self.session.name_of(Side::Opponent);
        let Waiting::Peer(step) = self.session.waiting_on() else { return None };
        Some(match step {
            PeerStep::Place => format!("Waiting for {name} to place their fleet"),
            PeerStep::Fire => format!("Waiting for {name} to fire"),
            PeerStep::Answer => format!("Waiting for {name}'s answer"),
        })
    }

    pub(in crate::tui::screens::play) fn take_news(&mut self, context: &mut Context) {
        while let Keeper::Friend(friend) = &mut self.keeper
            && let Some(news) = friend.remote.next_news()
        {
            match news {
                News::Began(session, file_name) => {
                    (friend.file_name, friend.wants_rematch) = (file_name, false);
                    self.begin_friends_game(*session, context);
                }
                News::Changed(session) => self.take_change(*session, context),
                News::Link(link) => {
                    friend.link = link;
                    // An old notice would cover this.
                    context.notice.take_if(|_| !context.cannot_save);
                }
                News::Listening(addresses) => friend.addresses = addresses,
                News::Chat(text) => {
                    friend.note_chat(Side::Opponent, text, context.now.running);
                    context.bell |= context.settings.bell;
                }
                News::Saving(outcome) => {
                    context.cannot_save = outcome.is_err();
                    context.notice =
                        outcome.err().map(|fault| format!("Cannot save, so no move is sent. {fault}"));
                }
                News::Code(_) | News::TurnedAway(_) | News::Failed(_) => {}
            }
        }
    }

    fn begin_friends_game(&mut self, session: Session, context: &mut Context) {
        self.session = session;
        (self.cursors, self.boards, self.typing) = Default::default();
        (self.remark, self.honours, self.checking_records) = Default::default();
        self.targets.clear();
        self.seat(Side::Player);
        context.held_keys.end_step();
    }

    fn take_change(&mut self, session: Session, context: &mut Context) {
        let (now, was_over) = (context.now.running, self.mode() == Mode::Over);
        let earlier = std::mem::replace(&mut self.session, session);
        let events = self.session.game().events_since(earlier.game());
        if self.session.game().phase() != Phase::Placing(Side::Player) {
            self.editor = None;
        }
        if events.is_empty() && self.session.unanswered() == earlier.unanswered() {
            return;
        }
        if let Keeper::Friend(friend) = &mut self.keeper {
            friend.chat.retain(|(_, _, said)| now < *said + CHAT_TIME);
            friend.checking_until = Some(now + CHECKING_TIME).filter(|_| self.session.game().is_over());
        }
        self.after_move(events, context);
        if !was_over && self.mode() == Mode::Over {
            // Keys meant for the next shot must not ask for a rematch.
            context.held_keys.interrupt_step(now);
        }
    }
}
