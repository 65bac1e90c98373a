//! The lines of the bot protocol, which `docs/bots.md` describes.

use std::fmt;
use std::io::{self, BufRead, Read};

use anyhow::{bail, ensure};

use crate::engine::{Cell, CellSet, Loadout, RuleFile, Rules, Shot, Size};
use crate::text::{counted, joined, letters_and_digits};

const VERSION: u32 = 1;
/// The most bytes in a line, without its ending.
pub(super) const MAX_LINE: usize = 64 << 10;

/// A line that the referee sends to a bot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Instruction {
    Greeting,
    /// The rule set as JSON, without its land and weapons, as a strict bot that predates them would refuse those keys.
    Rules(String),
    Board(Size),
    Ship {
        cells: usize,
        name: String,
    },
    Touching(bool),
    /// Only hit or miss will be told.
    NoSinkings,
    Land(Vec<Cell>),
    /// The rule set's weapons as JSON.
    Weapons(String),
    Game,
    Place,
    /// The bot's charges, and the names of the weapons that it has not lost.
    Charges(usize, Vec<String>),
    Fire(usize),
    /// A shot of the bot's, and its answer in words.
    Answer(Cell, String),
    /// A shot of the opponent's, and its answer in words.
    Incoming(Cell, String),
    /// The opponent's fleet, as [`write_fleet`] gives it.
    Reveal(String),
    End(GameResult),
}

/// How a game ended, for the bot that is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameResult {
    Won,
    Lost,
    Drawn,
}

impl Instruction {
    /// The lines that describe the rules and the board, which follow the greeting.
    pub(super) fn rule_lines(rules: &Rules, size: Size) -> Vec<Self> {
        let mut lines = Vec::new();
        let file = RuleFile { land: Vec::new(), weapons: Vec::new(), ..rules.file().clone() };
        if let Ok(json) = serde_json::to_string(&file) {
            lines.push(Self::Rules(json));
        }
        lines.push(Self::Board(size));
        for ship in rules.fleet().map(|kind| rules.ship(kind)) {
            lines.push(Self::Ship { cells: ship.shape.len(), name: ship.name.clone() });
        }
        lines.push(Self::Touching(rules.touching()));
        if !rules.announces_sinkings() {
            lines.push(Self::NoSinkings);
        }
        if !rules.land().is_empty() {
            lines.push(Self::Land(rules.land().iter().collect()));
        }
        if rules.has_weapons()
            && let Ok(json) = serde_json::to_string(&rules.file().weapons)
        {
            lines.push(Self::Weapons(json));
        }
        lines
    }

    /// The line that offers a bot its weapons. Each name is made one word, which an order may also use.
    pub(super) fn charges(rules: &Rules, loadout: &Loadout) -> Self {
        let names = loadout.weapons.iter().map(|&kind| letters_and_digits(&rules.weapon(kind).name));
        Self::Charges(loadout.charges, names.collect())
    }

    /// Parses one line. Returns `None` if this version does not know it.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let (verb, rest) = first_word(line);
        let (first, after_first) = first_word(rest);
        Some(match (verb, rest) {
            ("battleship", _) if rest.parse::<u32>().is_ok() => Self::Greeting,
            ("rules", json) if json.starts_with('{') => Self::Rules(json.into()),
            ("board", _) => Self::Board(Size::new(first.parse().ok()?, after_first.parse().ok()?)?),
            ("ship", _) => Self::Ship { cells: first.parse().ok()?, name: after_first.into() },
            ("touching", "yes") => Self::Touching(true),
            ("touching", "no") => Self::Touching(false),
            ("sinkings", "no") => Self::NoSinkings,
            ("land", cells) => {
                Self::Land(cells.split_whitespace().map(|cell| cell.parse().ok()).collect::<Option<_>>()?)
            }
            ("weapons", json) if json.starts_with('[') => Self::Weapons(json.into()),
            ("charges", _) => {
                Self::Charges(first.parse().ok()?, after_first.split_whitespace().map(String::from).collect())
            }
            ("game", "") => Self::Game,
            ("place", "") => Self::Place,
            ("fire", shots) => Self::Fire(shots.parse().ok()?),
            ("answer", _) => Self::Answer(first.parse().ok()?, after_first.into()),
            ("incoming", _) => Self::Incoming(first.parse().ok()?, after_first.into()),
            ("reveal", fleet) => Self::Reveal(fleet.into()),
            ("end", "won") => Self::End(GameResult::Won),
            ("end", "lost") => Self::End(GameResult::Lost),
            ("end", "drawn") => Self::End(GameResult::Drawn),
            _ => return None,
        })
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Greeting => write!(f, "battleship {VERSION}"),
            Self::Rules(json) => write!(f, "rules {json}"),
            Self::Board(size) => write!(f, "board {} {}", size.rows(), size.columns()),
            Self::Ship { cells, name } => write!(f, "ship {cells} {name}"),
            Self::Touching(true) => f.write_str("touching yes"),
            Self::Touching(false) => f.write_str("touching no"),
            Self::NoSinkings => f.write_str("sinkings no"),
            Self::Land(cells) => write!(f, "land {}", joined(cells, " ")),
            Self::Weapons(json) => write!(f, "weapons {json}"),
            Self::Charges(charges, names) => {
                write!(f, "charges {charges}")?;
                names.iter().try_for_each(|name| write!(f, " {name}"))
            }
            Self::Game => f.write_str("game"),
            Self::Place => f.write_str("place"),
            Self::Fire(shots) => write!(f, "fire {shots}"),
            Self::Answer(cell, answer) => write!(f, "answer {cell} {answer}"),
            Self::Incoming(cell, answer) => write!(f, "incoming {cell} {answer}"),
            Self::Reveal(fleet) => write!(f, "reveal {fleet}"),
            Self::End(GameResult::Won) => f.write_str("end won"),
            Self::End(GameResult::Lost) => f.write_str("end lost"),
            Self::End(GameResult::Drawn) => f.write_str("end drawn"),
        }
    }
}

/// Splits `text` into its first word and the rest, both trimmed.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// Formats a shot's answer as `miss`, `hit`, `hit Carrier` or `sunk Carrier`.
pub(super) fn write_answer(rules: &Rules, shot: Shot) -> String {
    match shot.answer.ship() {
        Some(kind) => format!("{} {}", shot.answer.word(), rules.ship(kind).name),
        None => shot.answer.word().into(),
    }
}

/// Formats a fleet as `A1 A2 A3, C5 D5`.
pub(super) fn write_fleet(ships: &[CellSet]) -> String {
    joined(ships.iter().map(|cells| joined(cells.iter(), " ")), ", ")
}

/// Parses a whole fleet, and checks the number of cells in each ship. The engine checks where they lie.
pub(super) fn read_fleet(rules: &Rules, size: Size, text: &str) -> anyhow::Result<Vec<CellSet>> {
    let written: Vec<&str> = text.split(',').collect();
    ensure!(
        written.len() == rules.ship_count(),
        "Give the cells of {}, with commas between ships",
        counted(rules.ship_count(), "ship")
    );
    let mut fleet = Vec::new();
    for (kind, text) in rules.fleet().zip(written) {
        let ship = rules.ship(kind);
        let listed = size.parse_cells(text)?;
        let cells: CellSet = listed.iter().copied().collect();
        if listed.len() != ship.shape.len() || cells.len() != listed.len() {
            bail!("The {} takes {}", ship.name, counted(ship.shape.len(), "different cell"));
        }
        fleet.push(cells);
    }
    Ok(fleet)
}

/// The result of [`read_line`].
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Received {
    Line(String),
    /// The line is over [`MAX_LINE`], and the rest of it is still unread.
    TooLong,
    End,
}

/// Reads one line of at most [`MAX_LINE`] bytes, and trims its end.
pub(super) fn read_line(source: &mut impl BufRead) -> io::Result<Received> {
    let mut bytes = Vec::new();
    if source.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(Received::End);
    }
    bytes.pop_if(|last| *last == b'\n');
    if bytes.len() > MAX_LINE {
        return Ok(Received::TooLong);
    }
    Ok(Received::Line(String::from_utf8_lossy(&bytes).trim_end().to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::rules;

    #[test]
    fn every_message_reads_back_as_it_was_written() {
        let rules = rules("sea-battle");
        let mut messages = Instruction::rule_lines(&rules, rules.sizes()[0]);
        messages.extend([
            Instruction::Greeting,
            Instruction::NoSinkings,
            Instruction::Game,
            Instruction::Place,
            Instruction::Land(vec![Cell::at(1, 2), Cell::at(2, 9)]),
            Instruction::Weapons("[]".into()),
            Instruction::Charges(0, Vec::new()),
            Instruction::Charges(3, vec!["airstrike".into(), "torpedo".into()]),
            Instruction::Fire(5),
            Instruction::Answer(Cell::at(4, 9), "sunk Patrol Boat".into()),
            Instruction::Incoming(Cell::at(0, 0), "miss".into()),
            Instruction::Reveal("A1 A2, C5".into()),
        ]);
        messages.extend([GameResult::Won, GameResult::Lost, GameResult::Drawn].map(Instruction::End));
        for message in messages {
            assert_eq!(Instruction::parse(&message.to_string()), Some(message));
        }
    }

    #[test]
    fn a_line_may_hold_64_kib_and_no_more() {
        let read = |length: usize| read_line(&mut format!("{}\n", "x".repeat(length)).as_bytes()).unwrap();
        assert_eq!(read(65_536), Received::Line("x".repeat(65_536)));
        assert_eq!(read(65_537), Received::TooLong);
    }
}
