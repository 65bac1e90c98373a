//! Calling the shots against a fleet that someone else holds.

use std::io;

use super::{Console, Stop, board};
use crate::computer::Shooter;
use crate::engine::{Cell, Chart, Side, Skill};
use crate::odds::Odds;
use crate::session::{Seed, reports};
use crate::system;
use crate::text::counted;

const HELP: &str =
    "Answer each shot with miss, hit or sunk NAME. undo takes an answer back, and quit leaves.";

/// One game. The next shot follows from these two alone, so an undo calls the same shot again.
#[derive(Clone)]
struct Hunt {
    chart: Chart,
    seed: u64,
}

impl Hunt {
    fn next_shot(&self, skill: Skill) -> Option<Cell> {
        let shooter = Shooter::new(skill, Side::Opponent, self.seed);
        shooter.choose(&self.chart, 1, self.chart.shots().len() as u64).pop()
    }

    fn undone(&self) -> Option<Self> {
        let earlier_shots = self.chart.shots().len().checked_sub(1)?;
        Some(Self { chart: self.chart.after(earlier_shots), seed: self.seed })
    }
}

/// Plays game after game until the input ends. `shows_board` adds the board and its odds to each shot.
pub(crate) fn assist(
    console: &mut Console<'_>,
    blank: &Chart,
    skill: Skill,
    seed: u64,
    shows_board: bool,
) -> io::Result<()> {
    let mut hunt = Hunt { chart: blank.clone(), seed };
    let mut last_game: Option<Hunt> = None;
    let mut call_shots = || {
        if shows_board {
            console.say(HELP)?;
        }
        while let Some(cell) = hunt.next_shot(skill) {
            if shows_board && let Ok(odds) = Odds::of(&hunt.chart) {
                console.say(format!("\n{}", board::odds(&hunt.chart, &odds)))?;
            }
            hunt = call_shot(console, &hunt, cell, &mut last_game)?;
            if hunt.chart.is_fleet_sunk() {
                console.say(format!("Sunk in {}", counted(hunt.chart.shots().len(), "shot")))?;
                let next = Hunt { chart: blank.clone(), seed: Seed::following(hunt.seed) };
                last_game = Some(std::mem::replace(&mut hunt, next));
            }
        }
        Ok(())
    };
    Stop::settle(call_shots())
}

/// Calls `cell` until there is an answer that can be true, or an undo.
fn call_shot(
    console: &mut Console<'_>,
    hunt: &Hunt,
    cell: Cell,
    last_game: &mut Option<Hunt>,
) -> Result<Hunt, Stop> {
    loop {
        console.say(format!("Fire at {cell}"))?;
        let answer = console.read_line()?;
        let outcome = match answer.to_lowercase().as_str() {
            "help" => {
                console.say(HELP)?;
                continue;
            }
            "undo" => hunt
                .undone()
                .or_else(|| last_game.take()?.undone())
                .ok_or("There is no answer to take back".into()),
            _ => reports::with_answer(&hunt.chart, cell, &answer).map(|chart| Hunt { chart, ..*hunt }),
        };
        match outcome {
            Ok(next) => return Ok(next),
            Err(cause) => system::warn(cause),
        }
    }
}
