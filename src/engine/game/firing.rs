//! Shots, missiles, turns and rounds.

use std::cmp::Ordering;

use super::{Custody, Game};
use crate::engine::{
    Answer, BySide, Cell, Chart, Move, Phase, Play, Refusal, Rematch, Round, RoundEnd, SeededRng, Shot, Side,
    Stream, Turn,
};

impl Game {
    /// How many cells the next [`Action::Fire`](crate::engine::Action::Fire) must name: 1, or a salvo's size.
    pub fn shots_due(&self) -> usize {
        let Phase::Firing(shooter) = self.phase else { return 0 };
        if self.rules().turn() != Turn::Salvo {
            return 1;
        }
        // A shooter without a fleet has an empty board of its own, where every ship counts as afloat.
        let guns = self.rules().salvo().unwrap_or(self.boards[shooter].chart.ships_afloat());
        guns.min(self.chart(shooter).targets().len()).min(self.missiles_left(shooter).unwrap_or(usize::MAX))
    }

    /// The missiles that `shooter` has left in this round, if they are limited.
    pub fn missiles_left(&self, shooter: Side) -> Option<usize> {
        Some(self.setup.missiles()?.saturating_sub(self.shots_this_round(shooter)))
    }

    /// Whether the referee picks the next shot, with [`Action::CertainHit`](crate::engine::Action::CertainHit).
    pub fn is_certain_hit_due(&self) -> bool {
        matches!(self.phase, Phase::Firing(shooter) if self.certain_hit_in(shooter) == Some(1))
    }

    /// Which of the shooter's coming shots is certain to hit, from 1 for the next, if the missiles last.
    pub(crate) fn certain_hit_in(&self, shooter: Side) -> Option<usize> {
        let every = self.setup.certain_hit_every()?;
        let wait = every - self.shots_this_round(shooter) % every;
        (wait <= self.missiles_left(shooter).unwrap_or(usize::MAX)).then_some(wait)
    }

    pub(crate) fn shots_this_round(&self, shooter: Side) -> usize {
        self.plays(shooter) - self.boards[shooter.other()].earlier_shots
    }

    /// The shots that `shooter` has on the board.
    pub(crate) fn plays(&self, shooter: Side) -> usize {
        self.chart(shooter).shots().len()
    }

    /// A number that differs for each shot of `shooter`, wiped rounds included, to draw its chance by.
    pub(crate) fn shot_number(&self, shooter: Side) -> u64 {
        self.log.iter().filter(|(side, _)| *side == shooter).count() as u64
    }

    pub(super) fn opening_shooter(&self) -> Side {
        match self.rules().play() {
            Play::Hunt => Side::Player,
            Play::Defend => Side::Opponent,
            Play::Duel => self.setup.first,
        }
    }

    pub(super) fn referees_pick(&self) -> Result<Cell, Refusal> {
        let shooter = self.shooter()?;
        let board = &self.boards[shooter.other()];
        let unhit: Vec<Cell> = (board.fleet.cells() - board.chart.hits()).iter().collect();
        let mut chance = SeededRng::new(self.setup.seed, Stream::Referee, self.log.len() as u64);
        let pick = chance.pick(&unhit).copied().filter(|_| self.is_certain_hit_due());
        pick.ok_or(Refusal::NotNow("No guaranteed hit is due"))
    }

    /// Refuses a volley that the side on turn may not fire.
    pub(crate) fn check_volley(&self, cells: &[Cell]) -> Result<(), Refusal> {
        let chart = self.chart(self.shooter()?);
        for (index, &cell) in cells.iter().enumerate() {
            chart.check_target(cell)?;
            if cells[..index].contains(&cell) {
                return Err(Refusal::RepeatedTarget(cell));
            }
        }
        let due = self.shots_due();
        if cells.len() == due { Ok(()) } else { Err(Refusal::WrongShotCount(due)) }
    }

    /// What the fleet under fire would answer to a volley. A sealed fleet cannot say.
    pub(crate) fn answers(&self, cells: &[Cell]) -> Result<Vec<Answer>, Refusal> {
        let board = &self.boards[self.shooter()?.other()];
        if board.custody == Custody::Sealed {
            return Err(Refusal::NotNow("Only its owner can answer for a sealed fleet"));
        }
        let mut hits = board.chart.hits();
        let answer = |&cell: &Cell| {
            hits.insert(cell);
            board.fleet.answer(cell, hits)
        };
        Ok(cells.iter().map(answer).collect())
    }

    pub(super) fn fire(&mut self, cells: &[Cell]) -> Result<(), Refusal> {
        self.check_volley(cells)?;
        let answers = self.answers(cells)?;
        if self.is_certain_hit_due() && answers.contains(&Answer::Miss) {
            return Err(Refusal::CertainHitDue);
        }
        self.land(cells.iter().copied().zip(answers))
    }

    /// Marks a volley that has been checked and answered, and passes the turn.
    pub(super) fn land(&mut self, volley: impl Iterator<Item = (Cell, Answer)>) -> Result<(), Refusal> {
        let (shooter, certain) = (self.shooter()?, self.is_certain_hit_due());
        let board = &mut self.boards[shooter.other()];
        let mut struck = false;
        for (cell, answer) in volley {
            let shot = Shot { cell, answer, certain };
            board.chart.record_shot(shot)?;
            struck |= shot.answer.is_hit();
            self.log.push((shooter, shot));
        }
        self.pass_turn(shooter, struck);
        Ok(())
    }

    /// Goes on from the break after a round, as `choice` says.
    pub(super) fn end_break(&mut self, choice: &Move) -> Result<(), Refusal> {
        if self.phase != Phase::BetweenRounds {
            return Err(self.out_of_turn());
        }
        let shooter = self.opening_shooter();
        if *choice == Move::Leave {
            self.phase = Phase::Over(Some(shooter.other()));
            return Ok(());
        }
        let board = &mut self.boards[shooter.other()];
        if *choice == Move::StartOver {
            board.chart = Chart::blank(&self.setup.rules, self.setup.size);
        }
        board.earlier_shots = board.chart.shots().len();
        self.phase = Phase::Firing(shooter);
        Ok(())
    }

    pub(super) fn resign(&mut self, loser: Side) -> Result<(), Refusal> {
        self.shooter()?;
        self.phase = Phase::Over(Some(loser.other()));
        self.record_round(Some(loser.other()), RoundEnd::Resigned);
        Ok(())
    }

    pub(super) fn shooter(&self) -> Result<Side, Refusal> {
        match self.phase {
            Phase::Firing(side) => Ok(side),
            _ => Err(self.out_of_turn()),
        }
    }

    fn pass_turn(&mut self, shooter: Side, struck: bool) {
        if self.chart(shooter).is_fleet_sunk() {
            self.phase = Phase::Over(Some(shooter));
            return self.record_round(Some(shooter), RoundEnd::FleetSunk);
        }
        let preferred =
            if struck && self.rules().turn() == Turn::HitAgain { shooter } else { shooter.other() };
        let can_fire = |side: &Side| self.rules().fires(*side) && self.missiles_left(*side) != Some(0);
        if let Some(next) = [preferred, preferred.other()].into_iter().find(can_fire) {
            self.phase = Phase::Firing(next);
            return;
        }
        let winner = self.winner_without_missiles();
        let plays_on = self.rules().rematch() == Rematch::SameBoard;
        self.phase = if plays_on { Phase::BetweenRounds } else { Phase::Over(winner) };
        self.record_round(winner, RoundEnd::OutOfMissiles);
    }

    /// A fleet that outlasts a lone shooter wins. A duel goes to whoever hit more.
    fn winner_without_missiles(&self) -> Option<Side> {
        if self.rules().play() != Play::Duel {
            return Some(self.opening_shooter().other());
        }
        let hits = |side: Side| self.chart(side).hits().len();
        match hits(Side::Player).cmp(&hits(Side::Opponent)) {
            Ordering::Greater => Some(Side::Player),
            Ordering::Less => Some(Side::Opponent),
            Ordering::Equal => None,
        }
    }

    fn record_round(&mut self, winner: Option<Side>, ending: RoundEnd) {
        self.rounds.push(Round { winner, ending, plays: BySide::from_fn(|side| self.plays(side)) });
    }
}
