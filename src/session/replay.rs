//! Stepping both ways through a stored game.

use super::Session;
use crate::engine::{Game, Move};

#[derive(Clone, Debug)]
pub(crate) struct Replay {
    whole: Session,
    shown: Session,
    /// The moves that place the fleets, which a replay starts after.
    opening: usize,
}

impl Replay {
    pub(crate) fn new(whole: Session) -> Self {
        let moves = whole.game.moves();
        let opening = moves
            .iter()
            .take_while(|step| matches!(step, Move::Place(_) | Move::Ready | Move::Seal(_)))
            .count();
        let mut replay = Self { shown: whole.clone(), whole, opening };
        replay.go_to(0);
        replay
    }

    pub(crate) fn whole(&self) -> &Session {
        &self.whole
    }

    /// A game that can still be played keeps its ships hidden, unless its use of the key is on record.
    pub(crate) fn has_key(&self) -> bool {
        self.whole.game.is_over() || self.whole.game.is_key_granted()
    }

    /// The game as it stood at this position.
    pub(crate) fn shown(&self) -> &Session {
        &self.shown
    }

    pub(crate) fn position(&self) -> usize {
        self.shown.game.moves().len() - self.opening
    }

    pub(crate) fn last_position(&self) -> usize {
        self.whole.game.moves().len() - self.opening
    }

    pub(crate) fn go_to(&mut self, position: usize) {
        let wanted = self.opening + position.min(self.last_position());
        if wanted < self.shown.game.moves().len() {
            self.shown.game = Game::new(self.whole.game.setup().clone());
        }
        if self.has_key() {
            self.shown.game.grant_key();
        }
        for step in &self.whole.game.moves()[self.shown.game.moves().len()..wanted] {
            let accepted = self.shown.game.commit(step.clone());
            debug_assert!(accepted.is_ok(), "the same moves were accepted before");
        }
    }
}
