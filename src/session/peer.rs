//! The seat of a friend on another machine.

use std::time::Duration;

use super::{Facts, Moment, Seats, Session};
use crate::engine::{Action, Cell, Event, Game, Refusal, Round, Setup, Side};
use crate::protocol::{Conversation, Exchange, Fairness, Line, Secrets, Void};
use crate::text::slug;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Peer {
    /// Safe to show.
    pub name: String,
    pub exchange: Exchange,
}

/// What a friend's machine has to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PeerStep {
    Place,
    Fire,
    Answer,
}

impl Peer {
    pub(crate) fn new(name: &str, exchange: Exchange) -> Self {
        // Lines that begin with "You" are the player's own.
        let name = if slug(name) == "you" { "Friend" } else { name.trim() };
        Self { name: name.to_owned(), exchange }
    }

    pub(super) fn act(&mut self, game: &mut Game, action: Action) -> Result<Vec<Event>, Refusal> {
        let earlier = game.clone();
        self.exchange.act(game, action)?;
        Ok(game.events_since(&earlier))
    }
}

impl Session {
    pub(crate) fn against(peer: Peer, setup: &Setup, now: Moment) -> Self {
        let game = peer.exchange.new_game(setup);
        let facts =
            Facts { seats: Seats::Remote(Box::new(peer)), started_unix_ms: now.unix_ms, ..Facts::default() };
        let mut session = Self::restore(game, facts, Duration::ZERO);
        session.run_clock(now);
        session
    }

    pub(crate) fn peer(&self) -> Option<&Peer> {
        match self.seats() {
            Seats::Remote(peer) => Some(peer),
            _ => None,
        }
    }

    pub(crate) fn exchange(&self) -> Option<&Exchange> {
        self.peer().map(|peer| &peer.exchange)
    }

    /// The cells that were fired at, while their answer is on its way.
    pub(crate) fn unanswered(&self) -> Option<&[Cell]> {
        self.exchange()?.unanswered()
    }

    /// Takes a line from the friend. An error changes nothing, and is a reason to hang up.
    pub(crate) fn hear(
        &mut self,
        conversation: &mut Conversation,
        line: Line,
        now: Moment,
    ) -> Result<(), String> {
        if let Seats::Remote(peer) = &mut self.facts.seats {
            conversation.receive(&mut peer.exchange, &mut self.game, line)?;
        }
        self.note_any_end(now);
        Ok(())
    }

    /// Whether the game is verified, or may yet be.
    pub(crate) fn allows_rematch(&self) -> bool {
        self.exchange()
            .is_some_and(|exchange| *exchange.fairness() == Fairness::Verified || !exchange.is_judged())
    }

    pub(crate) fn is_rematch_offered_by(&self, side: Side) -> bool {
        self.exchange().is_some_and(|exchange| exchange.offers_rematch(side))
    }

    /// Does nothing unless the game is verified.
    pub(crate) fn offer_rematch(&mut self) {
        if let Seats::Remote(peer) = &mut self.facts.seats {
            peer.exchange.offer_rematch(&mut self.game);
        }
    }

    /// The next game with the same friend, which carries the score on.
    pub(crate) fn peer_rematch(&self, secrets: Secrets, now: Moment) -> Option<Self> {
        let Peer { name, exchange } = self.peer()?;
        let mut next = Self::against(Peer::new(name, exchange.next(secrets)), self.game.setup(), now);
        next.facts.earlier_score = self.score();
        Some(next)
    }

    /// Whether the friend played fair, once the game is over. It starts `Verified`, `Unverified` or `Cheating`.
    pub(crate) fn fairness_line(&self) -> Option<String> {
        let Peer { name, exchange } = self.peer().filter(|_| self.game.is_over())?;
        Some(match exchange.fairness() {
            Fairness::Verified => format!("Verified: {name} played fair."),
            Fairness::Unverified if exchange.void() == Some(&Void::ByFriend) => {
                format!("Unverified: {name}'s program voided the game.")
            }
            Fairness::Unverified => format!("Unverified: {name}'s fleet has not been shown."),
            Fairness::Cheating(deed) => format!("Cheating: {name} {deed}."),
        })
    }

    /// The rounds that go in the records. A cheat can lose a game, but not win or draw one.
    pub(super) fn counted_rounds(&self) -> Vec<Round> {
        let mut rounds = self.game.rounds().to_vec();
        if let Some(Fairness::Cheating(_)) = self.exchange().map(Exchange::fairness) {
            rounds.retain(|round| round.winner == Some(Side::Player));
        }
        rounds
    }
}
