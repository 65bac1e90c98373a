//! The log of one game's messages, which is all that a side stores.
//!
//! Both sides' messages pass through [`MessageLog::apply`], so a stored game is rebuilt by applying them again.

mod apply;

use serde::{Deserialize, Serialize};

use super::hashes::{fleet_commitment, hash, toss_commitment};
use super::message::{Checksum, Commitment, Reveal};
use super::{Bytes32, GameId, Message, PeerRole, Violation};
use crate::engine::{Action, BySide, Game, Move, Phase, Refusal, Setup, Side};
use crate::odds;

/// The random values that a side draws for each game, and sends only after both sides have committed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Secrets {
    pub salt: Bytes32,
    pub toss_share: Bytes32,
}

/// Whether the other side played fair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fairness {
    Verified,
    /// Their fleet has not been shown. A crash looks the same as a refusal.
    Unverified,
    /// They cheated. The text says how, worded to follow their name.
    Cheating(String),
}

/// Why a game was stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Void {
    /// The other side cheated. The text is as in [`Fairness::Cheating`].
    Caught(String),
    /// The other side's program voided it.
    ByFriend,
    /// The two sides remember the game differently. A restored backup does that too, so it proves nothing.
    RecordsDiffer,
    /// This side's player gave up waiting for the other.
    Closed,
}

/// Which of the once-only messages a side has sent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Progress {
    commitment: Option<Commitment>,
    toss_share: Option<Bytes32>,
    resigned: bool,
    revealed: bool,
    audited: bool,
    offers_rematch: bool,
}

/// Both sides' messages in one game, and the state of the protocol that follows from them.
///
/// [`Side::Player`] is this machine, and [`Side::Opponent`] the other, whichever of them hosts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MessageLog {
    id: GameId,
    role: PeerRole,
    secrets: Secrets,
    /// Every message and its author, in the order that this side sent or received them.
    journal: Vec<(Side, Message)>,
    progress: BySide<Progress>,
    /// The volley or the weapon of the side on turn, from its firing to its answer.
    unanswered: Option<Action>,
    fairness: Fairness,
    void: Option<Void>,
}

impl MessageLog {
    pub(crate) fn new(id: GameId, role: PeerRole, secrets: Secrets) -> Self {
        Self {
            id,
            role,
            secrets,
            journal: Vec::new(),
            progress: BySide::default(),
            unanswered: None,
            fairness: Fairness::Unverified,
            void: None,
        }
    }

    /// An empty log for the rematch.
    pub(crate) fn next(&self, secrets: Secrets) -> Self {
        Self::new(GameId { number: self.id.number.wrapping_add(1), ..self.id }, self.role, secrets)
    }

    /// A new game for this log. Its random placing is keyed by the salt, because a seed could be searched for.
    pub(crate) fn new_game(&self, setup: &Setup) -> Game {
        let placing_key = Some(hash("placing", [self.secrets.salt]).0);
        Game::new(Setup { placing_key, seed: 0, first: Side::Player, ..setup.clone() })
    }

    pub(crate) fn id(&self) -> GameId {
        self.id
    }

    pub(crate) fn role(&self) -> PeerRole {
        self.role
    }

    pub(crate) fn secrets(&self) -> Secrets {
        self.secrets
    }

    pub(crate) fn journal(&self) -> &[(Side, Message)] {
        &self.journal
    }

    /// A number that grows with every change.
    pub(crate) fn revision(&self) -> usize {
        self.journal.len() + usize::from(self.void.is_some())
    }

    /// The result of the audit, which is [`Fairness::Unverified`] until the end.
    pub(crate) fn fairness(&self) -> &Fairness {
        &self.fairness
    }

    pub(crate) fn void(&self) -> Option<&Void> {
        self.void.as_ref()
    }

    /// The volley or the weapon that has been fired and not yet answered.
    pub(crate) fn unanswered(&self) -> Option<&Action> {
        self.unanswered.as_ref()
    }

    pub(crate) fn has_committed(&self, side: Side) -> bool {
        self.progress[side].commitment.is_some()
    }

    pub(crate) fn offers_rematch(&self, side: Side) -> bool {
        self.progress[side].offers_rematch
    }

    pub(crate) fn is_rematch_agreed(&self) -> bool {
        Side::BOTH.into_iter().all(|side| self.offers_rematch(side))
    }

    /// Whether nothing that the other side may yet send can change the verdict.
    pub(crate) fn is_judged(&self) -> bool {
        self.void.is_some() || self.progress[Side::Opponent].revealed
    }

    /// Whether the other side too has all that it needs for its verdict.
    pub(crate) fn is_settled(&self) -> bool {
        self.void.is_some() || self.progress[Side::Opponent].audited
    }

    pub(super) fn messages_of(&self, author: Side) -> impl Iterator<Item = &Message> {
        self.journal.iter().filter(move |(side, _)| *side == author).map(|(_, message)| message)
    }

    /// The checksum of the first `most` messages of `author`, or of all if there are fewer.
    pub(super) fn checksum(&self, author: Side, most: usize) -> Checksum {
        let messages = || self.messages_of(author).take(most);
        Checksum { count: messages().count(), hash: hash("messages", messages()) }
    }

    /// Does what this side's player has chosen. A refusal changes nothing.
    pub(crate) fn act(&mut self, game: &mut Game, action: Action) -> Result<(), Refusal> {
        let is_in_battle = matches!(game.phase(), Phase::Firing(_));
        let may_fire = game.phase() == Phase::Firing(Side::Player) && self.unanswered.is_none();
        let message = match action {
            Action::Resign(Side::Player) if is_in_battle => Message::Resign,
            Action::Fire(cells) if may_fire => {
                game.check_volley(&cells)?;
                Message::Fire(cells)
            }
            Action::Launch(order) if may_fire => {
                game.check_order(order)?;
                Message::Launch(order)
            }
            Action::Resign(Side::Player) if !game.is_over() => {
                return Err(Refusal::NotNow("You can resign once the battle has begun"));
            }
            _ if is_in_battle || game.phase() == Phase::Placing(Side::Opponent) => {
                return Err(Refusal::NotNow("The game waits for your friend"));
            }
            placing => {
                game.apply(placing)?;
                self.add_automatic(game);
                return Ok(());
            }
        };
        self.add_own(game, message);
        Ok(())
    }

    /// Offers a rematch if the game is verified, and says whether that is a new offer.
    pub(crate) fn offer_rematch(&mut self, game: &mut Game) -> bool {
        let is_new = self.fairness == Fairness::Verified && !self.offers_rematch(Side::Player);
        if is_new {
            self.add_own(game, Message::Rematch);
        }
        is_new
    }

    /// Applies the other side's next message, and logs any automatic replies.
    pub(super) fn receive(&mut self, game: &mut Game, message: Message) -> Result<(), Violation> {
        // Tried on copies, so that what is refused changes nothing, and half a salvo is never applied.
        let mut new_log = self.clone();
        let mut new_game = game.clone();
        let is_answer = matches!(message, Message::Answer(_));
        new_log.apply(&mut new_game, Side::Opponent, message)?;
        if is_answer && !odds::is_possible(new_game.chart(Side::Player)) {
            return Err(Violation::Cheat("gave answers that no fleet could give".into()));
        }
        new_log.add_automatic(&mut new_game);
        *self = new_log;
        *game = new_game;
        Ok(())
    }

    /// Stops the game, unless its verdict is in. A result that was reached stands.
    pub(crate) fn declare_void(&mut self, game: &mut Game, void: Void) {
        if self.is_judged() {
            return;
        }
        if let Void::Caught(accusation) = &void {
            self.fairness = Fairness::Cheating(accusation.clone());
        }
        self.void = Some(void);
        self.unanswered = None;
        // Refused only if the game is over.
        let _ = game.apply_move(Move::Void);
    }

    /// Logs a message of this side's, and any automatic ones that follow it. [`super::SyncState`] sends them.
    fn add_own(&mut self, game: &mut Game, message: Message) {
        let accepted = self.apply(game, Side::Player, message);
        debug_assert_eq!(accepted, Ok(()), "this side keeps the rules");
        if accepted.is_ok() {
            self.add_automatic(game);
        }
    }

    /// Logs the automatic messages that are due.
    fn add_automatic(&mut self, game: &mut Game) {
        if let Some(message) = self.next_automatic(game) {
            self.add_own(game, message);
        }
    }

    /// The message that this side must send next, if it needs no choice by the player.
    fn next_automatic(&self, game: &Game) -> Option<Message> {
        let ours = &self.progress[Side::Player];
        let theirs = &self.progress[Side::Opponent];
        match game.phase() {
            _ if self.void.is_some() => None,
            Phase::Placing(Side::Opponent) if ours.commitment.is_none() => {
                Some(Message::Commit(self.own_commitment(game)))
            }
            Phase::Placing(Side::Opponent) if ours.toss_share.is_none() && theirs.commitment.is_some() => {
                Some(Message::Toss(self.secrets.toss_share))
            }
            Phase::Firing(Side::Opponent) => match self.unanswered.as_ref()? {
                Action::Fire(cells) => game.answers(cells).ok().map(Message::Answer),
                Action::Launch(order) => game.answers_to_order(*order).ok().map(Message::Answer),
                _ => None,
            },
            Phase::Over(_) if !ours.revealed => Some(Message::Reveal(self.own_reveal(game))),
            Phase::Over(_) if theirs.revealed && !ours.audited => Some(Message::Audited),
            _ => None,
        }
    }

    fn own_reveal(&self, game: &Game) -> Reveal {
        Reveal { salt: self.secrets.salt, ships: game.fleet_of(Side::Player) }
    }

    fn own_commitment(&self, game: &Game) -> Commitment {
        let Reveal { salt, ships } = self.own_reveal(game);
        Commitment {
            fleet: fleet_commitment(self.id, self.role, game.setup(), &ships, salt),
            toss: toss_commitment(self.id, self.role, self.secrets.toss_share),
        }
    }
}
