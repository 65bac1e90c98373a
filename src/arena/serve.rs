//! The bot's end of the protocol: our computer, playing for any referee.

use std::io::{BufRead, Write};
use std::mem;

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;

use super::Computer;
use super::bot_game::BotGame;
use super::protocol::{self, Instruction, Received};
use crate::analysis::trial;
use crate::engine::{Cell, RuleFile, Rules, Setup, ShipEntry, Side, Size, WeaponEntry};
use crate::text::{in_plain_words, quoted, slug};

/// Answers a referee until the end of `input`. The rules and the size are those of `series`, unless the referee
/// gives others.
pub(crate) fn serve(
    computer: Computer,
    series: Setup,
    mut input: impl BufRead,
    mut output: impl Write,
) -> Result<()> {
    let mut server = Server { computer, series, announced: AnnouncedRules::default(), games: 0, game: None };
    for number in 1_u64.. {
        let line = match protocol::read_line(&mut input)? {
            Received::Line(line) => line,
            Received::TooLong => {
                input.skip_until(b'\n')?;
                continue;
            }
            Received::End => break,
        };
        let Some(message) = Instruction::parse(&line) else { continue };
        let answer = server.handle(message).with_context(|| format!("line {number}, {}", quoted(&line)))?;
        if let Some(answer) = answer {
            writeln!(output, "{answer}")?;
            output.flush()?;
        }
    }
    Ok(())
}

/// Our bot's state, from one line of the referee's to the next.
struct Server {
    computer: Computer,
    series: Setup,
    announced: AnnouncedRules,
    games: u64,
    game: Option<BotGame>,
}

/// What the referee has said of the rules since the last game began.
#[derive(Default)]
struct AnnouncedRules {
    size: Option<Size>,
    /// Each ship's number of cells, and its name.
    ships: Vec<(usize, String)>,
    touching: Option<bool>,
    announce_sinkings: Option<bool>,
    land: Option<Vec<Cell>>,
    weapons: Option<Vec<WeaponEntry>>,
}

impl Server {
    /// Acts on one line, and returns the answer if it needs one.
    fn handle(&mut self, message: Instruction) -> Result<Option<String>> {
        match message {
            Instruction::Greeting => return Ok(Some(format!("name {}", self.computer.name()))),
            Instruction::Place => return self.in_game(BotGame::place).map(Some),
            Instruction::Fire(shots) => {
                return self.in_game(|game, computer| Ok(Some(game.fire(computer, shots))));
            }
            Instruction::Rules(json) => {
                self.series = Setup::new(&Rules::new(from_json(&json)?)?, self.series.seed)
            }
            Instruction::Board(size) => self.announced.size = Some(size),
            Instruction::Ship { cells, name } if self.announced.ships.len() <= Rules::MAX_SHIPS => {
                self.announced.ships.push((cells, name));
            }
            Instruction::Touching(touching) => self.announced.touching = Some(touching),
            Instruction::NoSinkings => self.announced.announce_sinkings = Some(false),
            Instruction::Land(cells) => self.announced.land = Some(cells),
            Instruction::Weapons(json) => self.announced.weapons = Some(from_json(&json)?),
            Instruction::Charges(charges, names) => self.in_game(|game, _| {
                game.record_charges(charges, &names);
                Ok(())
            })?,
            Instruction::Game => self.begin_game()?,
            Instruction::Answer(cell, answer) => self.in_game(|game, _| game.record_answer(cell, &answer))?,
            Instruction::Incoming(cell, _) => self.in_game(|game, _| game.record_incoming(cell))?,
            Instruction::Reveal(fleet) => self.in_game(|game, _| game.record_reveal(&fleet))?,
            Instruction::Ship { .. } | Instruction::End(_) => {}
        }
        Ok(None)
    }

    /// Calls `act` on the current game, after starting one if there is none.
    fn in_game<T>(&mut self, act: impl FnOnce(&mut BotGame, &Computer) -> Result<T>) -> Result<T> {
        // Someone who types the protocol by hand may leave `game` out.
        if self.game.is_none() {
            self.begin_game()?;
        }
        let game = self.game.as_mut().context("no game has begun")?;
        act(game, &self.computer)
    }

    /// Starts a game under the latest rules. The computer learns from the last game, or forgets all if the rules
    /// have changed.
    fn begin_game(&mut self) -> Result<()> {
        self.series = mem::take(&mut self.announced).applied_to(&self.series)?;
        let setup = trial::game_of(&self.series, self.games);
        match &self.game {
            Some(last) if last.is_played_like(&setup) => {
                self.computer.learn(|memory| memory.learn(last.as_past_game()));
            }
            _ => self.computer.forget(),
        }
        self.computer.begin_game(&setup, Side::Opponent);
        self.games += 1;
        self.game = Some(BotGame::new(setup));
        Ok(())
    }
}

impl AnnouncedRules {
    /// Returns `series` with these changes. They override the `rules` line, as that is optional.
    fn applied_to(self, series: &Setup) -> Result<Setup> {
        let rules = &series.rules;
        let size = self.size.unwrap_or(series.size);
        let mut file = RuleFile {
            touching: self.touching.unwrap_or(rules.touching()),
            announce_sinkings: self.announce_sinkings.unwrap_or(rules.announces_sinkings()),
            ..rules.file().clone()
        };
        if !rules.sizes().contains(&size) {
            file.sizes = vec![size.to_string()];
            file.land.clear();
        }
        let known =
            rules.fleet().map(|kind| rules.ship(kind)).map(|ship| (ship.shape.len(), slug(&ship.name)));
        let announced = self.ships.iter().map(|(cells, name)| (*cells, slug(name)));
        if !self.ships.is_empty() && !known.eq(announced) {
            file.sizes = vec![size.to_string()];
            file.marks = Default::default();
            file.weapons.clear();
            file.fleet = self.ships.chunk_by(PartialEq::eq).map(straight_ships).collect();
        }
        if !file.announce_sinkings {
            file.weapons.retain(|weapon| weapon.ship.is_none());
        }
        if let Some(weapons) = self.weapons {
            file.weapons = weapons;
        }
        if let Some(land) = self.land {
            file.sizes = vec![size.to_string()];
            file.land = land_map(&land, size)?;
        }
        let rules = if file == *rules.file() { rules.clone() } else { Rules::new(file)? };
        Ok(Setup { size, ..Setup::new(&rules, series.seed) })
    }
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| anyhow!(in_plain_words(&error.to_string())))
}

/// The rule file's map of a board with this `land`.
fn land_map(land: &[Cell], size: Size) -> Result<Vec<String>> {
    for &cell in land {
        size.check(cell)?;
    }
    let mut rows = vec![String::new(); size.rows()];
    for cell in size.cells() {
        rows[cell.row()].push(if land.contains(&cell) { '#' } else { '.' });
    }
    Ok(rows)
}

/// The rule file's entry for ships that are alike. They are straight, as a `ship` line gives no shape.
fn straight_ships(alike: &[(usize, String)]) -> ShipEntry {
    let (cells, name) = &alike[0];
    ShipEntry { name: name.clone(), count: alike.len(), length: Some(*cells), shape: None, mark: Some('#') }
}
