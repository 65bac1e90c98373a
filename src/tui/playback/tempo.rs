//! How long each part of a shot takes. The time before the answer never depends on the answer.

use std::time::Duration;

use crate::engine::{Answer, Cell, Shot, Side};
use crate::session::{Seat, Session};
use crate::tui::widgets::grid::Animations;

/// The flight time of a person's missile, which is just long enough to be seen.
const OWN_FLIGHT: Duration = Duration::from_millis(160);
/// The time in which a person's plane crosses a cell.
const OWN_STEP: Duration = Duration::from_millis(90);
/// How many last missiles the pace slows for, if they can decide the round.
const LAST_MISSILES: usize = 3;

/// The time from asking for a shot to its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::tui) struct ShotTiming {
    /// The time for the sight to move to the cell.
    sight: Duration,
    /// The time that the missile is in the air.
    flight: Duration,
    /// The time in which a plane crosses a cell, which is the measure of every weapon's effect.
    step: Duration,
}

impl ShotTiming {
    /// The timing of the next shot of `shooter` in a running game. `gap` is the whole time of an ordinary miss.
    pub(super) fn live(before: &Session, shooter: Side, gap: Duration) -> Self {
        match before.seats().at(shooter) {
            Seat::Person if !before.game().is_certain_hit_due() => {
                Self { sight: Duration::ZERO, flight: OWN_FLIGHT, step: OWN_STEP }
            }
            _ => Self::watched(before, shooter, gap),
        }
    }

    /// The timing of a shot that the viewer has not aimed, as in auto-fire or a replay.
    pub(super) fn watched(before: &Session, shooter: Side, gap: Duration) -> Self {
        let (sight, flight) = if is_decisive(before, shooter) {
            (1.6, 1.8)
        } else if before.game().is_certain_hit_due() {
            (0.9, 0.8)
        } else {
            (0.33, 0.4)
        };
        Self { sight: gap.mul_f32(sight), flight: gap.mul_f32(flight), step: gap / 5 }
    }

    /// Starts the sights and the missiles of `volley`, or its weapon, and returns the time until all have landed.
    pub(super) fn launch(
        self,
        volley: &[(Side, Shot)],
        before: &Session,
        animations: &mut Animations,
        now: Duration,
    ) -> Duration {
        let Some(&(shooter, first)) = volley.first() else { return Duration::ZERO };
        if let Some(order) = first.order {
            let shots: Vec<Shot> = volley.iter().map(|&(_, shot)| shot).collect();
            let chart = before.game().chart(shooter);
            return animations.launch_weapon(shooter.other(), order, &shots, chart, now, self.step);
        }
        let cells: Vec<Cell> = volley.iter().map(|(_, shot)| shot.cell).collect();
        let last_target = before.game().chart(shooter).shots().last().map(|shot| shot.cell);
        animations.launch(shooter.other(), &cells, last_target, first.certain, now, self.sight, self.flight);
        self.sight + self.flight
    }
}

/// Whether the computer, firing alone, may win or lose the round with one of its next few shots.
fn is_decisive(before: &Session, shooter: Side) -> bool {
    let game = before.game();
    let unhit = game.rules().fleet_area() - game.chart(shooter).hits().len();
    let is_running_out =
        game.missiles_left(shooter).is_some_and(|left| (unhit..=LAST_MISSILES).contains(&left));
    before.is_defence() && (is_running_out || (unhit == 1 && game.is_certain_hit_due()))
}

/// The pause after an answer, before the next automatic shot.
pub(super) fn pause_after(shot: Shot, gap: Duration) -> Duration {
    gap.mul_f32(match shot.answer {
        Answer::Miss => 0.27,
        Answer::Hit(_) => 1.1,
        Answer::Sunk(_) => 2.8,
    })
}
