//! Stepping both ways through a stored game.

use crate::engine::Move;
use crate::session::Session;

/// A stored game and a position in it, which counts the moves since the fleets were placed.
#[derive(Clone, Debug)]
pub(crate) struct Replay {
    whole: Session,
    shown: Session,
    /// The number of moves that place the fleets. Position 0 comes after them.
    opening: usize,
}

impl Replay {
    pub(crate) fn new(whole: Session) -> Self {
        let moves = whole.game().moves();
        let opening = moves
            .iter()
            .take_while(|step| matches!(step, Move::Place(_) | Move::Ready | Move::Seal(_)))
            .count();
        let mut replay = Self { shown: whole.clone(), whole, opening };
        replay.go_to(0);
        replay
    }

    /// The game with all its moves.
    pub(crate) fn whole(&self) -> &Session {
        &self.whole
    }

    /// Whether the replay shows the hidden ships. A game that can still be played does so only if its use of the
    /// key is on record.
    pub(crate) fn shows_ships(&self) -> bool {
        self.whole.game().is_over() || self.whole.game().is_key_granted()
    }

    /// The game as it stood at this position.
    pub(crate) fn shown(&self) -> &Session {
        &self.shown
    }

    pub(crate) fn position(&self) -> usize {
        self.position_of(&self.shown)
    }

    /// The position of `state`, which is this game at some moment of its battle.
    pub(crate) fn position_of(&self, state: &Session) -> usize {
        state.game().moves().len() - self.opening
    }

    pub(crate) fn last_position(&self) -> usize {
        self.position_of(&self.whole)
    }

    /// Moves to `position`, or to the last one if that is past the end.
    pub(crate) fn go_to(&mut self, position: usize) {
        let whole = self.whole.game();
        let mut game = whole.after(self.opening + position.min(self.last_position()));
        if self.shows_ships() {
            game.grant_key();
        }
        self.shown = self.whole.showing(game);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::{at, choices, finish};

    #[test]
    fn a_replay_goes_both_ways() {
        let session = finish(choices("salvo", 1).start(at(0)), at(1));
        let mut replay = Replay::new(session.clone());
        assert!(replay.shown().game().log().is_empty());
        replay.go_to(usize::MAX);
        assert_eq!(replay.shown().game().log(), session.game().log());
        replay.go_to(1);
        assert_eq!((replay.position(), replay.shown().game().log()), (1, &session.game().log()[..5]));
    }
}
