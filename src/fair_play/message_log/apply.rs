//! What each message does to a game, and when it may be sent.

use super::{Fairness, MessageLog};
use crate::engine::{Answer, Cell, Game, Move, Phase, Refusal, Side};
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

    /// Holds a message to the rules, and plays it into `game`. After an error, neither is fit for use.
    pub(crate) fn apply(&mut self, game: &mut Game, author: Side, message: Message) -> Result<(), Violation> {
        let said = &self.progress[author];
        let has_left_battle = said.resigned || said.revealed;
        let has_battle_begun = !matches!(game.phase(), Phase::Placing(_));
        match &message {
            Message::Commit(commitment) => self.commit(game, author, *commitment)?,
            Message::Toss(share) => self.toss(game, author, *share)?,
            Message::Fire(_) | Message::Answer(_) | Message::Resign
                if has_battle_begun && !has_left_battle =>
            {
                self.battle(game, author, &message)?;
            }
            Message::Reveal(reveal) if game.is_over() && !said.revealed => self.reveal(game, author, reveal),
            Message::Audited if said.revealed && !said.audited => self.progress[author].audited = true,
            Message::Rematch if said.revealed && !said.offers_rematch => {
                self.progress[author].offers_rematch = true;
            }
            _ => return Err(out_of_turn(&message)),
        }
        self.journal.push((author, message));
        Ok(())
    }

    fn commit(&mut self, game: &Game, author: Side, commitment: Commitment) -> Result<(), Violation> {
        if self.has_committed(author) {
            return Err(Violation::Cheat("tried to commit to a second fleet".into()));
        }
        let is_own_and_true =
            || game.phase() == Phase::Placing(Side::Opponent) && commitment == self.own_commitment(game);
        if author == Side::Player && !is_own_and_true() {
            return Err(Violation::Nonsense("the commitment is not to this fleet".into()));
        }
        let is_copy = |first: Commitment| first.fleet == commitment.fleet || first.toss == commitment.toss;
        if self.progress[author.other()].commitment.is_some_and(is_copy) {
            return Err(Violation::Cheat("sent your own commitment back as theirs".into()));
        }
        self.progress[author].commitment = Some(commitment);
        Ok(())
    }

    fn toss(&mut self, game: &mut Game, author: Side, share: Bytes32) -> Result<(), Violation> {
        let (said, other) = (&self.progress[author], &self.progress[author.other()]);
        let (Some(commitment), Some(_)) = (said.commitment, other.commitment) else {
            return Err(out_of_turn(&Message::Toss(share)));
        };
        if said.toss_share.is_some() {
            return Err(Violation::Cheat("tried to toss a second time".into()));
        }
        if commitment.toss != toss_commitment(self.id, self.role_of(author), share) {
            return Err(Violation::Cheat("changed their toss after committing to it".into()));
        }
        if let Some(other_share) = other.toss_share {
            let first =
                if (share.0[0] ^ other_share.0[0]) & 1 == 0 { PeerRole::Host } else { PeerRole::Guest };
            game.apply_move(Move::Seal(self.side_of(first))).map_err(nonsense)?;
        }
        self.progress[author].toss_share = Some(share);
        Ok(())
    }

    /// A resignation may cross a shot, an answer or another resignation on the wire. So that both sides end on
    /// the same game, it counts after all of those, and of two the host's counts.
    fn battle(&mut self, game: &mut Game, author: Side, message: &Message) -> Result<(), Violation> {
        game.retract_resignation();
        match (message, game.phase(), self.unanswered.clone()) {
            (Message::Resign, ..) => self.progress[author].resigned = true,
            (Message::Fire(cells), Phase::Firing(shooter), None) if shooter == author => {
                game.check_volley(cells).map_err(nonsense)?;
                self.unanswered = Some(cells.clone());
            }
            (Message::Answer(answers), Phase::Firing(shooter), Some(cells))
                if shooter != author && answers.len() == cells.len() =>
            {
                land(game, shooter, cells, answers)?;
                self.unanswered = None;
            }
            _ => return Err(out_of_turn(message)),
        }
        let sides = [PeerRole::Host, PeerRole::Guest].map(|role| self.side_of(role));
        let loser = sides.into_iter().find(|&side| self.progress[side].resigned);
        if let Some(loser) = loser.filter(|_| !game.is_over()) {
            game.apply_move(Move::Resign(loser)).map_err(nonsense)?;
        }
        Ok(())
    }

    fn reveal(&mut self, game: &mut Game, author: Side, Reveal { salt, ships }: &Reveal) {
        self.progress[author].revealed = true;
        if author == Side::Player {
            return;
        }
        let shown = fleet_commitment(self.id, self.role_of(author), game.setup(), ships, *salt);
        let audited = match self.progress[author].commitment {
            Some(commitment) if commitment.fleet == shown => audit::replay_with(game, ships),
            _ => Err(anyhow::anyhow!("showed another fleet than the one that they committed to")),
        };
        self.fairness = match audited {
            Ok(open) => {
                *game = open;
                Fairness::Verified
            }
            Err(deed) => Fairness::Cheating(deed.to_string()),
        };
    }
}

fn land(game: &mut Game, shooter: Side, cells: Vec<Cell>, answers: &[Answer]) -> Result<(), Violation> {
    if shooter == Side::Player {
        let report = Move::Report(cells.into_iter().zip(answers.iter().copied()).collect());
        game.apply_move(report)
            .map_err(|cause| Violation::Cheat(format!("gave an impossible answer. {cause}")))?;
    } else if game.answers(&cells).is_ok_and(|truth| truth == answers) {
        game.apply_move(Move::Fire(cells)).map_err(nonsense)?;
    } else {
        return Err(Violation::Nonsense("the fleet gives another answer".into()));
    }
    Ok(())
}

fn nonsense(refusal: Refusal) -> Violation {
    Violation::Nonsense(refusal.to_string())
}

fn out_of_turn(message: &Message) -> Violation {
    Violation::Nonsense(format!("{} is out of turn", quoted(&message.to_string())))
}
