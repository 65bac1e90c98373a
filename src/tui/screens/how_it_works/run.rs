//! One action tried on the real engine, and the lines of a beginner's program that would do the same.

use std::time::Duration;

use crate::engine::{Action, Answer, CellSet, Game, Refusal, ShipKind, Shot};

pub(super) const MAIN_LOOP: &[&str] = &[
    "hidden = zeros(5, 5)",
    "board = dots(5, 5)",
    "place_ships()",
    "",
    "while ships_left():",
    "  r, c = ask()",
    "  fire(r, c)",
    "  draw(board)",
];
const PLACE: &[&str] = &[
    "for r, c in cells:",
    "  if outside(r, c):",
    "    return False",
    "  if hidden[r][c]:",
    "    return False",
    "for r, c in cells:",
    "  hidden[r][c] = n",
    "return True",
];
pub(super) const FIRE: &[&str] = &[
    "n = hidden[r][c]",
    "if n == 0:",
    "  board[r][c] = \"O\"",
    "else:",
    "  left[n] -= 1",
    "  board[r][c] = \"X\"",
    "  if left[n] == 0:",
    "    print(\"Sunk!\")",
];
const REFEREE: &[&str] = &[
    "shots += 1",
    "if shots % 4 == 0:",
    "  cells = unhit()",
    "  r, c = pick(cells)",
    "else:",
    "  r, c = guess()",
    "fire(r, c)",
];

/// What the engine made of an action.
pub(super) enum RunResult {
    /// A ship was tried on these cells.
    Ship {
        kind: ShipKind,
        cells: CellSet,
        refusal: Option<Refusal>,
    },
    Shot(Shot),
}

/// One action, shown as a short program whose lines light up in turn.
pub(super) struct Run {
    pub before: Game,
    pub result: RunResult,
    /// The running time at which the first line is lit.
    pub start: Duration,
    /// How long each line is lit.
    pub line_time: Duration,
}

impl Run {
    /// Applies `action` to `game`. A ship that is refused is an outcome to show; any other refusal is an error.
    pub(super) fn new(
        game: &mut Game,
        action: Action,
        start: Duration,
        line_time: Duration,
    ) -> Result<Option<Self>, Refusal> {
        let before = game.clone();
        let result = if let (&Action::Place(cell, heading), Some(kind)) = (&action, game.next_ship()) {
            let cells = game.rules().ship(kind).shape.laid(cell, heading, game.size());
            Some(RunResult::Ship { kind, cells, refusal: game.apply(action).err() })
        } else {
            game.apply(action)?;
            game.log().last().map(|&(_, shot)| RunResult::Shot(shot))
        };
        Ok(result.map(|result| Self { before, result, start, line_time }))
    }

    /// The program, and the numbers of the lines that run, in order.
    pub(super) fn program(&self) -> (&'static [&'static str], &'static [usize]) {
        match &self.result {
            RunResult::Ship { refusal: None, .. } => (PLACE, &[0, 1, 3, 5, 6, 7]),
            RunResult::Ship { .. } => (PLACE, &[0, 1, 3, 4]),
            RunResult::Shot(shot) if shot.certain => (REFEREE, &[0, 1, 2, 3, 6]),
            RunResult::Shot(shot) => match shot.answer {
                Answer::Miss => (FIRE, &[0, 1, 2]),
                Answer::Hit(_) => (FIRE, &[0, 1, 3, 4, 5]),
                Answer::Sunk(_) => (FIRE, &[0, 1, 3, 4, 5, 6, 7]),
            },
        }
    }

    /// The running time at which each line is lit.
    pub(super) fn times(&self) -> impl Iterator<Item = Duration> {
        (0..self.program().1.len() as u32).map(|line| self.start + self.line_time * line)
    }

    /// When the last line is lit, and the boards change.
    pub(super) fn end(&self) -> Duration {
        self.times().last().unwrap_or(self.start)
    }

    /// The numbers of the lines that have run by `now`.
    pub(super) fn lines_run(&self, now: Duration) -> &'static [usize] {
        &self.program().1[..self.times().filter(|&time| time <= now).count()]
    }
}
