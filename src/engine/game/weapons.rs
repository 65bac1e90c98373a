//! Charges, and firing weapons.

use super::Game;
use crate::engine::{Answer, Cell, Loadout, Order, Refusal, Side, Weapon};
use crate::text::counted;

/// Whether a side can fire one of its weapons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Readiness {
    Ready,
    /// This many more charges are needed.
    Short(usize),
    /// The ship that carried it has sunk.
    Lost,
}

impl Game {
    /// The charges that `shooter` holds. A single shot that misses earns one, where the rules have weapons.
    pub fn charges(&self, shooter: Side) -> usize {
        self.boards[shooter.other()].tally.charges
    }

    pub(crate) fn readiness(&self, shooter: Side, weapon: &Weapon) -> Readiness {
        if weapon.carrier.is_some_and(|kind| self.boards[shooter].chart.afloat(kind) == 0) {
            return Readiness::Lost;
        }
        match weapon.cost.saturating_sub(self.charges(shooter)) {
            0 => Readiness::Ready,
            missing => Readiness::Short(missing),
        }
    }

    pub(crate) fn loadout(&self, shooter: Side) -> Loadout {
        let kept =
            self.rules().weapons().iter().filter(|weapon| self.readiness(shooter, weapon) != Readiness::Lost);
        Loadout { charges: self.charges(shooter), weapons: kept.map(|weapon| weapon.kind).collect() }
    }

    /// The weapons that `shooter` can fire on their turn.
    pub(crate) fn ready_weapons(&self, shooter: Side) -> impl Iterator<Item = &Weapon> {
        self.rules()
            .weapons()
            .iter()
            .filter(move |weapon| self.readiness(shooter, weapon) == Readiness::Ready)
    }

    /// Refuses a weapon that `shooter` cannot fire, wherever it is aimed.
    pub(crate) fn check_ready(&self, shooter: Side, weapon: &Weapon) -> Result<(), Refusal> {
        match (self.readiness(shooter, weapon), weapon.carrier) {
            (Readiness::Short(_), _) => {
                let cost = counted(weapon.cost, "charge");
                Err(weapon.refusal(format!("costs {cost}, and you have {}", self.charges(shooter))))
            }
            (Readiness::Lost, Some(kind)) => {
                Err(weapon.refusal(format!("was lost with the {}", self.rules().ship(kind).name)))
            }
            _ => Ok(()),
        }
    }

    /// Refuses an order that the side on turn may not give.
    pub(crate) fn check_order(&self, order: Order) -> Result<(), Refusal> {
        let shooter = self.shooter()?;
        let weapon = self.rules().weapons().get(order.weapon.index());
        // An order that was read under other rules may name no weapon of these, or one of another pattern.
        let weapon = weapon.filter(|weapon| weapon.aimed_at(order.cell, order.heading) == order);
        self.check_ready(shooter, weapon.ok_or(Refusal::NotNow("These rules have no such weapon"))?)?;
        self.size().check(order.cell)?;
        order.targets(self.chart(shooter))?;
        Ok(())
    }

    /// What the fleet under fire would answer to each shot of an order. A sealed fleet cannot say.
    pub(crate) fn answers_to_order(&self, order: Order) -> Result<Vec<Answer>, Refusal> {
        self.check_order(order)?;
        let board = self.known_board_under_fire()?;
        let shots = order.shots(&board.chart, |cell, chart| Ok(board.fleet.answer(cell, chart.hits())))?;
        Ok(shots.into_iter().map(|(_, answer)| answer).collect())
    }

    /// Checks and records a weapon's shots. A known fleet must agree with `answers`, and a sealed one is believed.
    pub(super) fn launch(&mut self, order: Order, answers: &[Answer]) -> Result<(), Refusal> {
        self.check_order(order)?;
        let board = &self.boards[self.shooter()?.other()];
        let impossible = |cause: String| Refusal::ImpossibleAnswer(cause);
        let mut given = answers.iter().copied();
        let shots: Vec<(Cell, Answer)> = order.shots(&board.chart, |cell, chart| {
            let answer = given.next().ok_or_else(|| impossible(format!("{cell} has no answer")))?;
            self.check_naming(answer)?;
            let truth = (!board.is_sealed).then(|| board.fleet.answer(cell, chart.hits()));
            match truth {
                Some(truth) if truth != answer => {
                    Err(impossible(format!("The fleet answers {cell} with {truth}")))
                }
                _ => Ok(answer),
            }
        })?;
        if shots.len() < answers.len() {
            let fired = counted(shots.len(), "shot");
            return Err(impossible(format!("The weapon fired {fired}, and got {} answers", answers.len())));
        }
        self.record_volley(Some(order), shots.into_iter())
    }
}
