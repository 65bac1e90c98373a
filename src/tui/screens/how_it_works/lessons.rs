//! The steps: what each says, and what it has the engine do.

use crate::engine::{Action, Cell, Game, Heading, Rules, Setup};

const RULES: &str = include_str!("../../../../assets/lesson.toml");

/// One step of "How it works".
pub(super) struct Lesson {
    pub title: &'static str,
    pub text: &'static str,
    /// How many actions of the script have been taken when it begins.
    pub taken: usize,
    pub demonstration: Demonstration,
}

/// What a lesson has the engine do.
pub(super) enum Demonstration {
    /// Nothing: the two boards are only shown.
    Boards,
    /// The next action of the script.
    NextAction,
    /// Placing a ship across another, which is refused.
    Clash,
    /// The player's own shots at a new fleet.
    OwnShots,
}

pub(super) const LESSONS: [Lesson; 8] = [
    Lesson {
        title: "Two matrices",
        text: "Keep what is true apart from what the player knows. The hidden matrix holds 0 for water, or a \
               ship's number. Only the visible board is ever drawn, so nothing can leak.",
        taken: 4,
        demonstration: Demonstration::Boards,
    },
    Lesson {
        title: "Placing a ship",
        text: "From a starting cell and a direction, list the cells that the ship would cover. If all are on \
               the board and hold 0, write the ship's number into each.",
        taken: 0,
        demonstration: Demonstration::NextAction,
    },
    Lesson {
        title: "A ship is refused",
        text: "This one would cross the first. Check every cell before you write any, and a refusal leaves no \
               half of a ship behind. Then ask again.",
        taken: 1,
        demonstration: Demonstration::Clash,
    },
    Lesson {
        title: "A miss",
        text: "A shot is one look and one write. Look the cell up in the hidden matrix. It holds 0, so write \
               a miss on the visible board.",
        taken: 4,
        demonstration: Demonstration::NextAction,
    },
    Lesson {
        title: "A hit changes colour",
        text: "This cell holds a ship's number, so write X. Nothing paints the figure: the whole board is \
               drawn again, and each mark has its own colour.",
        taken: 5,
        demonstration: Demonstration::NextAction,
    },
    Lesson {
        title: "A sinking",
        text: "Count the cells that each ship has left. The number in the hidden matrix says whose count goes \
               down. At 0 that ship is sunk, and when all are, the game is over.",
        taken: 6,
        demonstration: Demonstration::NextAction,
    },
    Lesson {
        title: "The guaranteed hit",
        text: "Matlab mode promises a hit every few shots: here, every 4th. The shooter cannot see the ships, \
               so a referee picks one of the ship cells that are not yet hit.",
        taken: 7,
        demonstration: Demonstration::NextAction,
    },
    Lesson {
        title: "Your turn",
        text: "Here is a new fleet. Aim with the arrows or the mouse, fire, and watch which lines run. For once \
               you may peek.",
        taken: 0,
        demonstration: Demonstration::OwnShots,
    },
];

/// The game that the lessons go through, from the first ship to the guaranteed hit.
fn script() -> [Action; 8] {
    [
        Action::Place(Cell::at(0, 1), Heading::Right),
        Action::Place(Cell::at(2, 0), Heading::Down),
        Action::Place(Cell::at(3, 2), Heading::Right),
        Action::Ready,
        Action::Fire(vec![Cell::at(1, 3)]),
        Action::Fire(vec![Cell::at(3, 2)]),
        Action::Fire(vec![Cell::at(3, 3)]),
        Action::CertainHit,
    ]
}

impl Lesson {
    /// The game as this lesson finds it. Only the player's own shots use `seed`.
    pub(super) fn game(&self, seed: u64) -> Game {
        let (level, seed, actions) = match self.demonstration {
            Demonstration::OwnShots => ("Free", seed, vec![Action::Scatter, Action::Ready]),
            _ => ("Lesson", 1, script()[..self.taken].to_vec()),
        };
        let rules = Rules::from_toml(RULES).expect("the lesson's rules are valid");
        let mut game = Game::new(Setup::new(&rules, seed).with_level(level).expect("they have both levels"));
        for action in actions {
            game.apply(action).expect("the script keeps to the rules");
        }
        game
    }

    /// The action that it tries on that game.
    pub(super) fn action(&self) -> Option<Action> {
        match self.demonstration {
            Demonstration::NextAction => script().into_iter().nth(self.taken),
            Demonstration::Clash => Some(Action::Place(Cell::at(0, 2), Heading::Down)),
            Demonstration::Boards | Demonstration::OwnShots => None,
        }
    }
}
