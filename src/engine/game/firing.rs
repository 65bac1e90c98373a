//! Shots, missiles, turns and rounds.

use std::cmp::Ordering;

use super::{Board, Game, Tally};
use crate::engine::{
    Answer, BySide, Cell, Chart, MAX_CHARGES, Move, Order, Phase, Play, Refusal, Rematch, Round, RoundEnd,
    SeededRng, Shot, Side, Stream, Turn,
};

impl Game {
    /// How many cells the next [`Action::Fire`](crate::engine::Action::Fire) must name: 1, or a salvo's size.
    pub fn shots_due(&self) -> usize {
        let Phase::Firing(shooter) = self.phase else { return 0 };
        if self.rules().turn() != Turn::Salvo {
            return 1;
        }
        // A shooter without a fleet has an empty board of its own, where every ship counts as afloat.
        let salvo = self.rules().salvo().unwrap_or(self.boards[shooter].chart.ships_afloat());
        let targets = self.chart(shooter).targets().len();
        let missiles = self.missiles_left(shooter).unwrap_or(usize::MAX);
        salvo.min(targets).min(missiles)
    }

    /// The missiles that `shooter` has left in this round, if they are limited.
    pub fn missiles_left(&self, shooter: Side) -> Option<usize> {
        Some(self.setup.missiles()?.saturating_sub(self.plays_this_round(shooter)))
    }

    /// Whether the referee picks the next shot, with [`Action::CertainHit`](crate::engine::Action::CertainHit).
    pub fn is_certain_hit_due(&self) -> bool {
        matches!(self.phase, Phase::Firing(shooter) if self.certain_hit_in(shooter) == Some(1))
    }

    /// How many shots away the shooter's next guaranteed hit is, from 1 for the next shot. `None` if the level has
    /// none, or the missiles run out first.
    pub(crate) fn certain_hit_in(&self, shooter: Side) -> Option<usize> {
        let every = self.setup.certain_hit_every()?;
        let wait = every - self.plays_this_round(shooter) % every;
        (wait <= self.missiles_left(shooter).unwrap_or(usize::MAX)).then_some(wait)
    }

    pub(crate) fn plays_this_round(&self, shooter: Side) -> usize {
        self.plays(shooter) - self.boards[shooter.other()].tally.earlier_plays
    }

    /// How many plays `shooter` has on the board. A shot is one, and so is a whole weapon.
    pub(crate) fn plays(&self, shooter: Side) -> usize {
        self.boards[shooter.other()].tally.plays
    }

    /// How many shots `shooter` has fired, wiped rounds included. It is the move number for a shooter's generator.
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

    /// Picks an unhit ship cell at random, if a guaranteed hit is due.
    pub(super) fn pick_certain_hit(&self) -> Result<Cell, Refusal> {
        let shooter = self.shooter()?;
        let board = &self.boards[shooter.other()];
        let unhit: Vec<Cell> = (board.fleet.cells() - board.chart.hits()).iter().collect();
        let mut rng = SeededRng::new(self.setup.seed, Stream::Referee, self.log.len() as u64);
        let pick = rng.pick(&unhit).copied().filter(|_| self.is_certain_hit_due());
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
        let board = self.known_board_under_fire()?;
        let mut hits = board.chart.hits();
        let answer = |&cell: &Cell| {
            hits.insert(cell);
            board.fleet.answer(cell, hits)
        };
        Ok(cells.iter().map(answer).collect())
    }

    /// The board that the side on turn fires at, unless its fleet is sealed.
    pub(super) fn known_board_under_fire(&self) -> Result<&Board, Refusal> {
        let board = &self.boards[self.shooter()?.other()];
        if board.is_sealed {
            return Err(Refusal::NotNow("Only its owner can answer for a sealed fleet"));
        }
        Ok(board)
    }

    pub(super) fn fire(&mut self, cells: &[Cell]) -> Result<(), Refusal> {
        self.check_volley(cells)?;
        let answers = self.answers(cells)?;
        if self.is_certain_hit_due() && answers.contains(&Answer::Miss) {
            return Err(Refusal::CertainHitDue);
        }
        self.record_volley(None, cells.iter().copied().zip(answers))
    }

    /// Records a volley that has been checked and answered, and passes the turn. `order` is the weapon that fired
    /// it, if one did.
    pub(super) fn record_volley(
        &mut self,
        order: Option<Order>,
        volley: impl Iterator<Item = (Cell, Answer)>,
    ) -> Result<(), Refusal> {
        let shooter = self.shooter()?;
        let certain = self.is_certain_hit_due();
        let board = &mut self.boards[shooter.other()];
        let earlier_shots = self.log.len();
        let mut has_hit = false;
        for (cell, answer) in volley {
            let shot = Shot { cell, answer, certain, order };
            board.chart.record_shot(shot)?;
            has_hit |= shot.answer.is_hit();
            self.log.push((shooter, shot));
        }
        let rules = &self.setup.rules;
        let tally = &mut board.tally;
        if let Some(order) = order {
            tally.plays += 1;
            tally.charges -= rules.weapon(order.weapon).cost;
        } else {
            tally.plays += self.log.len() - earlier_shots;
            if !has_hit && rules.has_weapons() {
                tally.charges = MAX_CHARGES.min(tally.charges + 1);
            }
        }
        self.pass_turn(shooter, has_hit);
        Ok(())
    }

    /// Ends the break between rounds. `choice` is [`Move::PlayOn`], [`Move::StartOver`] or [`Move::Leave`].
    pub(super) fn end_break(&mut self, choice: &Move) -> Result<(), Refusal> {
        if self.phase != Phase::BetweenRounds {
            return Err(self.wrong_phase());
        }
        let shooter = self.opening_shooter();
        if *choice == Move::Leave {
            self.phase = Phase::Over(Some(shooter.other()));
            return Ok(());
        }
        let board = &mut self.boards[shooter.other()];
        if *choice == Move::StartOver {
            board.chart = Chart::blank(&self.setup.rules, self.setup.size);
            board.tally = Tally::default();
        }
        board.tally.earlier_plays = board.tally.plays;
        self.phase = Phase::Firing(shooter);
        Ok(())
    }

    pub(super) fn resign(&mut self, loser: Side) -> Result<(), Refusal> {
        self.shooter()?;
        self.phase = Phase::Over(Some(loser.other()));
        self.record_round(Some(loser.other()), RoundEnd::Resigned);
        Ok(())
    }

    /// The side on turn to fire, or a refusal in any other phase.
    pub(super) fn shooter(&self) -> Result<Side, Refusal> {
        match self.phase {
            Phase::Firing(side) => Ok(side),
            _ => Err(self.wrong_phase()),
        }
    }

    /// Gives the turn to whoever fires next, or ends the round.
    fn pass_turn(&mut self, shooter: Side, has_hit: bool) {
        if self.chart(shooter).is_fleet_sunk() {
            self.phase = Phase::Over(Some(shooter));
            self.record_round(Some(shooter), RoundEnd::FleetSunk);
            return;
        }
        let preferred =
            if has_hit && self.rules().turn() == Turn::HitAgain { shooter } else { shooter.other() };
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

    /// The winner once the missiles have run out: the fleet's owner against a lone shooter, and in a duel whoever
    /// hit more.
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
