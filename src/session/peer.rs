//! Sessions against a friend on another machine: starting them, rematches, and which results count.

use std::time::Duration;

use super::{GameMeta, Moment, Seats, Session};
use crate::engine::{BySide, Game, Round, RoundEnd, Setup, Side};
use crate::fair_play::{Fairness, MessageLog, Secrets};
use crate::text::slug;

/// A friend on another machine, and the messages exchanged with them in this game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Peer {
    /// Their name, which is safe to show.
    pub name: String,
    pub message_log: MessageLog,
}

/// What the game waits for from a friend's machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PeerStep {
    Place,
    Fire,
    Answer,
}

impl Peer {
    pub(crate) fn new(name: &str, message_log: MessageLog) -> Self {
        // Lines that begin with "You" are the player's own.
        let name = if slug(name) == "you" { "Friend" } else { name.trim() };
        Self { name: name.to_owned(), message_log }
    }
}

/// A new game against `peer`.
pub(crate) fn first_game(peer: Peer, setup: &Setup, now: Moment) -> Session {
    let game = peer.message_log.new_game(setup);
    let seats = Seats::Remote(Box::new(peer));
    let meta = GameMeta { seats, started_unix_ms: now.unix_ms, ..GameMeta::default() };
    let mut session = Session::restore(game, meta, Duration::ZERO);
    session.run_clock(now);
    session
}

/// The next game with the same friend, which carries the score on.
pub(crate) fn rematch(last: &Session, secrets: Secrets, now: Moment) -> Option<Session> {
    let Peer { name, message_log } = last.peer()?;
    let mut next = first_game(Peer::new(name, message_log.next(secrets)), last.game.setup(), now);
    next.meta.earlier_score = last.score();
    Some(next)
}

/// Whether a rematch is possible: the game is verified, or may yet be.
pub(crate) fn allows_rematch(session: &Session) -> bool {
    session.message_log().is_some_and(|log| *log.fairness() == Fairness::Verified || !log.is_judged())
}

pub(crate) fn is_rematch_offered_by(session: &Session, side: Side) -> bool {
    session.message_log().is_some_and(|log| log.offers_rematch(side))
}

/// The result of a game against a friend, if it has one that counts. A proven cheat forfeits it. The friend's
/// answers are only their word until their fleet is verified, so until then they cannot win or draw.
pub(super) fn result(game: &Game, fairness: &Fairness) -> Option<Round> {
    let played = game.rounds().last().copied();
    match fairness {
        Fairness::Verified => played,
        Fairness::Unverified => played.filter(|round| round.winner == Some(Side::Player)),
        Fairness::Cheating(_) => Some(Round {
            winner: Some(Side::Player),
            ending: RoundEnd::Forfeit,
            plays: BySide::from_fn(|side| game.plays(side)),
        }),
    }
}
