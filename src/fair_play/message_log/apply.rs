//! What each message does to a game, and when it may be sent.

use anyhow::anyhow;

use super::{Fairness, MessageLog};
use crate::engine::{Action, Answer, Game, Move, Phase, Refusal, Side};
use crate::fair_play::hashes::{fleet_commitment, toss_commitment};
use crate::fair_play::message::{Commitment, Reveal};
use crate::fair_play::{Bytes32, Message, PeerRole, Violation, audit};
use crate::text::quoted;

impl MessageLog {
    fn role_of(&self, side: Side) -> PeerRole {
        if side == Side::Player { self.role } else { self.role.other() }
    }

    fn side_of(&self, role: PeerRole) -> Side {
        if role == self.role { Side::Player } else { Side::Opponent }
    }

    /// Checks a message, logs it and plays it into `game`. After an error, neither the log nor the game is fit for
    /// use.
    pub(crate) fn apply(&mut self, game: &mut Game, author: Side, message: Message) -> Result<(), Violation> {
        let progress = &self.progress[author];
        let has_left_battle = progress.resigned || progress.revealed;
        let has_battle_begun = !matches!(game.phase(), Phase::Placing(_));
        match &message {
            Message::Commit(commitment) => self.apply_commit(game, author, *commitment)?,
            Message::Toss(share) => self.apply_toss(game, author, *share)?,
            Message::Fire(_) | Message::Launch(_) | Message::Answer(_) | Message::Resign
                if has_battle_begun && !has_left_battle =>
            {
                self.apply_battle_move(game, author, &message)?;
            }
            Message::Reveal(reveal) if game.is_over() && !progress.revealed => {
                self.apply_reveal(game, author, reveal)
            }
            Message::Audited if progress.revealed && !progress.audited => {
                self.progress[author].audited = true
            }
            Message::Rematch if progress.revealed && !progress.offers_rematch => {
                self.progress[author].offers_rematch = true;
            }
            _ => return Err(out_of_turn(&message)),
        }
        self.journal.push((author, message));
        Ok(())
    }

    fn apply_commit(&mut self, game: &Game, author: Side, commitment: Commitment) -> Result<(), Violation> {
        if self.has_committed(author) {
            return Err(Violation::Cheat("tried to commit to a second fleet".into()));
        }
        let is_own_and_true =
            || game.phase() == Phase::Placing(Side::Opponent) && commitment == self.own_commitment(game);
        if author == Side::Player && !is_own_and_true() {
            return Err(Violation::Invalid("the commitment is not to this fleet".into()));
        }
        let is_copy = |first: Commitment| first.fleet == commitment.fleet || first.toss == commitment.toss;
        if self.progress[author.other()].commitment.is_some_and(is_copy) {
            return Err(Violation::Cheat("sent your own commitment back as theirs".into()));
        }
        self.progress[author].commitment = Some(commitment);
        Ok(())
    }

    /// Checks a share of the toss against its commitment. The second share decides who fires first.
    fn apply_toss(&mut self, game: &mut Game, author: Side, share: Bytes32) -> Result<(), Violation> {
        let progress = &self.progress[author];
        let other = &self.progress[author.other()];
        let (Some(commitment), Some(_)) = (progress.commitment, other.commitment) else {
            return Err(out_of_turn(&Message::Toss(share)));
        };
        if progress.toss_share.is_some() {
            return Err(Violation::Cheat("tried to toss a second time".into()));
        }
        if commitment.toss != toss_commitment(self.id, self.role_of(author), share) {
            return Err(Violation::Cheat("changed their toss after committing to it".into()));
        }
        if let Some(other_share) = other.toss_share {
            let is_host_first = (share.0[0] ^ other_share.0[0]) & 1 == 0;
            let first = if is_host_first { PeerRole::Host } else { PeerRole::Guest };
            game.apply_move(Move::Seal(self.side_of(first))).map_err(invalid)?;
        }
        self.progress[author].toss_share = Some(share);
        Ok(())
    }

    /// Applies a shot, a weapon, an answer or a resignation.
    ///
    /// A resignation may cross any of those on the wire. So that both sides end on the same game, it counts after
    /// them, and of two resignations the host's counts.
    fn apply_battle_move(
        &mut self,
        game: &mut Game,
        author: Side,
        message: &Message,
    ) -> Result<(), Violation> {
        game.retract_resignation();
        match (message, game.phase(), self.unanswered.clone()) {
            (Message::Resign, ..) => self.progress[author].resigned = true,
            (Message::Fire(cells), Phase::Firing(shooter), None) if shooter == author => {
                game.check_volley(cells).map_err(invalid)?;
                self.unanswered = Some(Action::Fire(cells.clone()));
            }
            (&Message::Launch(order), Phase::Firing(shooter), None) if shooter == author => {
                game.check_order(order).map_err(invalid)?;
                self.unanswered = Some(Action::Launch(order));
            }
            (Message::Answer(answers), Phase::Firing(shooter), Some(fired)) if shooter != author => {
                apply_answers(game, shooter, fired, answers)?;
                self.unanswered = None;
            }
            _ => return Err(out_of_turn(message)),
        }
        let sides = [PeerRole::Host, PeerRole::Guest].map(|role| self.side_of(role));
        let loser = sides.into_iter().find(|&side| self.progress[side].resigned);
        if let Some(loser) = loser.filter(|_| !game.is_over()) {
            game.apply_move(Move::Resign(loser)).map_err(invalid)?;
        }
        Ok(())
    }

    /// Notes a reveal, and audits it if it is the other side's.
    fn apply_reveal(&mut self, game: &mut Game, author: Side, Reveal { salt, ships }: &Reveal) {
        self.progress[author].revealed = true;
        if author == Side::Player {
            return;
        }
        let shown = fleet_commitment(self.id, self.role_of(author), game.setup(), ships, *salt);
        let audited = match self.progress[author].commitment {
            Some(commitment) if commitment.fleet == shown => audit::replay_with(game, ships),
            _ => Err(anyhow!("showed another fleet than the one that they committed to")),
        };
        self.fairness = match audited {
            Ok(open) => {
                *game = open;
                Fairness::Verified
            }
            Err(error) => Fairness::Cheating(format!("{error:#}")),
        };
    }
}

/// Plays an answered volley or weapon into `game`. Answers about this side's own fleet must be the true ones.
fn apply_answers(game: &mut Game, shooter: Side, fired: Action, answers: &[Answer]) -> Result<(), Violation> {
    let step = match fired {
        Action::Launch(order) => Move::Launch(order, answers.to_vec()),
        Action::Fire(cells) if cells.len() == answers.len() && shooter == Side::Player => {
            Move::Report(cells.into_iter().zip(answers.iter().copied()).collect())
        }
        Action::Fire(cells) if game.answers(&cells).is_ok_and(|truth| truth == answers) => Move::Fire(cells),
        _ => return Err(Violation::Invalid("the answer does not fit the shot".into())),
    };
    game.apply_move(step).map_err(|refusal| match shooter {
        Side::Player => Violation::Cheat(format!("gave an impossible answer. {refusal}")),
        Side::Opponent => invalid(refusal),
    })
}

fn invalid(refusal: Refusal) -> Violation {
    Violation::Invalid(refusal.to_string())
}

fn out_of_turn(message: &Message) -> Violation {
    Violation::Invalid(format!("{} is out of turn", quoted(&message.to_string())))
}
