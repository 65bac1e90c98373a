//! Keeping the play screen's copy of a friend's game up to date.

use std::time::Duration;

use super::FriendState;
use crate::engine::{Phase, Side};
use crate::remote::News;
use crate::session::{PeerStep, Session, Waiting};
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::route::FriendGame;
use crate::tui::screens::play::{Keeper, PlayScreen};

/// A line of chat stays until the first shot after this.
const CHAT_TIME: Duration = Duration::from_secs(10);
/// A fleet is shown within moments of the end, so until this has passed its absence is no verdict.
const CHECKING_TIME: Duration = Duration::from_secs(3);

impl PlayScreen {
    pub(in crate::tui::screens) fn with_friend(game: FriendGame, context: &Context) -> Self {
        let keeper = Keeper::Friend(Box::new(FriendState::new(game.remote, game.file_name)));
        Self { owes_rules: game.shows_rules, ..Self::kept_by(keeper, game.session, context) }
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

    pub(in crate::tui::screens::play) fn take_news(&mut self, context: &mut Context) -> Effects {
        let mut effects = Effects::none();
        while let Keeper::Friend(friend) = &mut self.keeper
            && let Some(news) = friend.remote.next_news()
        {
            match news {
                News::Began(session, file_name) => {
                    (friend.file_name, friend.wants_rematch) = (file_name, false);
                    self.begin_friends_game(*session);
                    effects.push(Effect::EndStep);
                }
                News::Changed(session) => effects.push(self.take_change(*session, context)),
                News::Link(link) => {
                    friend.link = link;
                    // An old notice would cover this.
                    effects.push((!context.cannot_save).then_some(Effect::ClearNotice));
                }
                News::Listening(addresses) => friend.addresses = addresses,
                News::Chat(text) => {
                    friend.note_chat(Side::Opponent, text, context.now.running);
                    effects.push(Effect::Ring);
                }
                News::Saving(outcome) => {
                    context.cannot_save = outcome.is_err();
                    effects.push(match outcome {
                        Ok(()) => Effect::ClearNotice,
                        Err(fault) => Effect::Notify(format!("Cannot save, so no move is sent. {fault}")),
                    });
                }
                News::Code(_) | News::TurnedAway(_) | News::Failed(_) => {}
            }
        }
        effects
    }

    fn begin_friends_game(&mut self, session: Session) {
        self.session = session;
        (self.cursors, self.boards, self.typing) = Default::default();
        (self.remark, self.honours, self.checking_records) = Default::default();
        self.targets.clear();
        self.seat(Side::Player);
    }

    fn take_change(&mut self, session: Session, context: &mut Context) -> Effects {
        let now = context.now.running;
        let earlier = std::mem::replace(&mut self.session, session);
        let events = self.session.game().events_since(earlier.game());
        if self.session.game().phase() != Phase::Placing(Side::Player) {
            self.editor = None;
        }
        if events.is_empty() && self.session.unanswered() == earlier.unanswered() {
            return Effects::none();
        }
        if let Keeper::Friend(friend) = &mut self.keeper {
            friend.chat.retain(|(_, _, said)| now < *said + CHAT_TIME);
            friend.checking_until = Some(now + CHECKING_TIME).filter(|_| self.session.game().is_over());
        }
        self.after_move(events, context)
    }
}
