//! One game, prompt by prompt.

use super::transcript::{say_boards, say_ending, say_verdict, shot_line};
use super::{Plain, Stop, board};
use crate::engine::{Action, Cell, Event, Heading, Phase, Placing, Play, Refusal, Rematch, Side};
use crate::session::{Session, briefing};
use crate::storage::Slot;
use crate::system;
use crate::text::{alternatives, counted, joined};

pub(super) struct Table<'p, 'io> {
    plain: &'p mut Plain<'io>,
    session: Session,
    slot: Slot,
    saved: bool,
}

impl<'p, 'io> Table<'p, 'io> {
    pub(super) fn new(plain: &'p mut Plain<'io>, mut session: Session, slot: Slot) -> Self {
        session.run_clock(system::now());
        Self { plain, session, slot, saved: true }
    }

    pub(super) fn play(mut self) -> Result<(), Stop> {
        let first_seed = self.session.seed();
        let stop = self.play_games().err();
        if matches!(stop, Some(Stop::Quit)) && self.session.game().phase() == Phase::BetweenRounds {
            self.act(Action::Leave)?;
            return self.conclude();
        }
        // An empty game would come before a real one in `resume`, so it is kept only if it was asked for and
        // then cut short.
        let is_cut_short = matches!(stop, Some(Stop::EndOfInput)) && self.session.seed() == first_seed;
        if !self.session.game().is_over() && (is_cut_short || !self.session.is_untouched()) {
            self.save();
            if self.saved && !matches!(stop, Some(Stop::Failed(_))) {
                self.say("The game is saved: `battleship resume` continues it.")?;
            }
        }
        stop.map_or(Ok(()), Err)
    }

    fn play_games(&mut self) -> Result<(), Stop> {
        loop {
            if let Some(automatic) = self.session.automatic_move() {
                if !self.act(automatic.decide())? {
                    return Err(Stop::Quit);
                }
                continue;
            }
            match self.session.game().phase() {
                Phase::Placing(_) => self.place()?,
                Phase::Firing(_) => self.fire()?,
                Phase::BetweenRounds => self.between_rounds()?,
                Phase::Over(_) => {
                    self.conclude()?;
                    if self.session.rules().rematch() != Rematch::NewBoard {
                        return Ok(());
                    }
                    self.session = self.session.rematch(system::now());
                    self.slot = self.plain.home.new_slot(&self.session);
                    self.say("A new game begins.")?;
                }
            }
        }
    }

    fn say(&mut self, line: impl std::fmt::Display) -> Result<(), Stop> {
        self.plain.console.say(line)
    }

    fn say_boards(&mut self) -> Result<(), Stop> {
        say_boards(&mut self.plain.console, &self.session)
    }

    /// Says so once when saving starts to fail.
    fn save(&mut self) {
        let outcome = self.slot.save(&self.session, system::now());
        if let (Err(fault), true) = (&outcome, self.saved) {
            system::warn(format_args!("Cannot save; the game goes on. {fault}"));
        }
        self.saved = outcome.is_ok();
    }

    /// Does an action, saves it, and only then tells of it. False if it was refused.
    fn act(&mut self, action: Action) -> Result<bool, Stop> {
        let events = match self.session.act(action, system::now()) {
            Ok(events) => events,
            Err(refusal) => return self.plain.console.refuse(refusal).map(|()| false),
        };
        self.save();
        for event in events {
            if let Event::Fired(shooter, shot) = event {
                self.say(shot_line(&self.session, shooter, shot))?;
            }
        }
        Ok(true)
    }

    /// Asks until `read` accepts the answer. `help`, `key` and `tip` are served on the way.
    fn ask<T>(&mut self, prompt: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<T, Stop> {
        loop {
            let answer = self.plain.console.ask(prompt)?;
            match answer.to_lowercase().as_str() {
                "help" => self.help()?,
                "key" => self.key()?,
                "tip" => self.tip()?,
                answer => match read(answer) {
                    Ok(value) => return Ok(value),
                    Err(cause) => self.plain.console.refuse(cause)?,
                },
            }
        }
    }

    fn help(&mut self) -> Result<(), Stop> {
        self.say(briefing(self.session.rules(), self.session.level()).join("\n"))?;
        self.say("At any prompt: help, quit, key (show the ships) and tip (the Admiral's next shot).")
    }

    fn key(&mut self) -> Result<(), Stop> {
        if self.session.rules().play() == Play::Defend {
            return self.say_boards();
        }
        if let Err(refusal) = self.session.use_key() {
            return self.say(format!("{refusal}."));
        }
        self.save();
        let key = self.session.game().key(Side::Opponent).map(|view| board::marks(&view));
        self.say(format!("Key:\n{}", key.unwrap_or_default()))
    }

    fn tip(&mut self) -> Result<(), Stop> {
        match self.session.use_tip() {
            Ok(aim) => {
                self.save();
                self.say(format!("Tip: try {}.", joined(aim.decide(), " ")))
            }
            Err(refusal) => self.say(format!("{refusal}.")),
        }
    }

    fn place(&mut self) -> Result<(), Stop> {
        let game = self.session.game();
        self.say(board::marks(&game.view(Side::Player, Side::Player)))?;
        let rules = self.session.rules().clone();
        let Some(kind) = self.session.game().next_ship() else { return self.act(Action::Ready).map(drop) };
        let (ship, size) = (rules.ship(kind), self.session.game().size());
        if !ship.shape.is_straight() {
            self.say(format!("Heading right, the {} lies like this from its first cell:", ship.name))?;
            self.say(ship.shape.drawing().join("\n"))?;
        }
        let form = match rules.placing() {
            Placing::StartCell => "Starting cell",
            Placing::CellAndDirection => "Cell and direction, like B2 right or B2 down,",
        };
        let prompt =
            format!("{form} for the {} ({}), or random:", ship.name, counted(ship.shape.len(), "cell"));
        let read = |answer: &str| {
            let cell = |text: &str| size.parse_cell(text).map_err(|refusal| refusal.to_string());
            match (answer, split_heading(answer)) {
                ("random", _) => Ok(Action::Scatter),
                ("undo", _) => Ok(Action::Undo),
                (_, Some((start, heading))) => Ok(Action::Place(cell(start)?, heading)),
                _ if rules.placing() == Placing::StartCell => cell(answer).map(Action::PlaceFrom),
                _ if ship.shape.headings().len() == 1 => Ok(Action::Place(cell(answer)?, Heading::Right)),
                _ => Err(format!("Give a cell and then {}", alternatives(ship.shape.headings()))),
            }
        };
        loop {
            let action = self.ask(&prompt, read)?;
            if self.act(action)? {
                return Ok(());
            }
        }
    }

    fn fire(&mut self) -> Result<(), Stop> {
        self.say_boards()?;
        if let Some(missiles) = self.session.game().missiles_left(Side::Player) {
            self.say(format!("Missiles left: {missiles}"))?;
        }
        let has_menu = self.session.rules().has_turn_menu();
        if has_menu {
            self.turn_menu()?;
        }
        let by_line = self.session.rules().play() == Play::Duel || self.session.game().shots_due() > 1;
        let confirms = self.plain.settings.confirm_moves && !has_menu && !by_line;
        loop {
            let cells = if by_line { self.ask_volley()? } else { vec![self.ask_row_and_column()?] };
            if let Err(refusal) = self.session.game().check_volley(&cells) {
                self.plain.console.refuse(refusal)?;
            } else if !confirms || self.ask(&format!("Fire at {}? (y/n)", joined(&cells, " ")), yes_or_no)? {
                return self.act(Action::Fire(cells)).map(drop);
            } else {
                self.say("Move cancelled.")?;
            }
        }
    }

    fn turn_menu(&mut self) -> Result<(), Stop> {
        let fires = self.ask("1. Fire Shot\n2. Quit\nChoice:", |answer| match answer {
            "1" | "2" => Ok(answer == "1"),
            _ => Err("Choose 1 or 2".into()),
        })?;
        if fires { Ok(()) } else { Err(Stop::Quit) }
    }

    fn ask_volley(&mut self) -> Result<Vec<Cell>, Stop> {
        let size = self.session.game().size();
        let prompt = match self.session.game().shots_due() {
            1 => "Your shot (a cell, like B2):".into(),
            due => format!("Your salvo ({due} cells on one line):"),
        };
        self.ask(&prompt, |answer| size.parse_cells(answer).map_err(|refusal| refusal.to_string()))
    }

    fn ask_row_and_column(&mut self) -> Result<Cell, Stop> {
        let size = self.session.game().size();
        let (row, column) = self.ask(&format!("Row (A-{}):", size.last_row_letter()), |answer| {
            match size.parse_cell(answer) {
                Ok(cell) => Ok((cell.row(), Some(cell.column()))),
                Err(Refusal::NotACell(_)) => size.parse_row(answer).map(|row| (row, None)),
                Err(refusal) => Err(refusal),
            }
            .map_err(|refusal| refusal.to_string())
        })?;
        let read_column = |answer: &str| size.parse_column(answer).map_err(|refusal| refusal.to_string());
        let column =
            column.map_or_else(|| self.ask(&format!("Column (1-{}):", size.columns()), read_column), Ok)?;
        Ok(Cell::at(row, column))
    }

    fn between_rounds(&mut self) -> Result<(), Stop> {
        self.say_boards()?;
        say_verdict(&mut self.plain.console, &self.session)?;
        if self.session.rules().play() == Play::Defend {
            self.say("The computer chooses to play again on the same board.")?;
        }
        let action =
            self.ask("Play on? (y/n, or w to wipe the marks and start over)", |answer| match answer {
                "w" | "wipe" => Ok(Action::StartOver),
                _ => match yes_or_no(answer) {
                    Ok(plays_on) => Ok(if plays_on { Action::PlayOn } else { Action::Leave }),
                    Err(_) => Err("Answer y, n or w".into()),
                },
            })?;
        self.act(action).map(drop)
    }

    fn conclude(&mut self) -> Result<(), Stop> {
        say_ending(&mut self.plain.console, &self.session)?;
        let note = match self.session.unranked_reason() {
            Some(reason) => Some(format!("{reason}.")),
            None => self.plain.home.new_bests(&self.session.digest(system::now()), self.slot.file_name()),
        };
        note.map_or(Ok(()), |note| self.say(note))
    }
}

fn yes_or_no(answer: &str) -> Result<bool, String> {
    match answer {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("Answer y or n".into()),
    }
}

/// Splits `b2 right` or `b2 r` into the cell's text and the heading.
fn split_heading(answer: &str) -> Option<(&str, Heading)> {
    let (start, word) = answer.rsplit_once([' ', ',', '\t'])?;
    let start = start.trim_end_matches([' ', ',', '\t']);
    // In `2 d`, the letter is the row.
    let names_cell = start.contains(char::is_alphabetic) || word.len() > 1;
    let heading = Heading::ALL.into_iter().find(|heading| heading.to_string().starts_with(word));
    heading.filter(|_| names_cell).map(|heading| (start, heading))
}
