//! One game, prompt by prompt.

use super::transcript::{say_boards, say_ending, say_verdict, shot_line};
use super::{Plain, Stop, board, placing};
use crate::engine::{Action, Cell, Event, Placing, Play, Refusal, Rematch, Side};
use crate::session::{Aid, Parting, Promotion, Session, Step, Waiting, briefing};
use crate::storage::Slot;
use crate::system;
use crate::text::{counted, joined};

pub(super) struct Dialogue<'p, 'io> {
    plain: &'p mut Plain<'io>,
    session: Session,
    slot: Slot,
    saved: bool,
}

impl<'p, 'io> Dialogue<'p, 'io> {
    pub(super) fn new(plain: &'p mut Plain<'io>, mut session: Session, slot: Slot) -> Self {
        session.run_clock(system::now());
        Self { plain, session, slot, saved: true }
    }

    pub(super) fn play(mut self) -> Result<(), Stop> {
        let stop = self.play_games().err();
        let parting = match stop {
            Some(Stop::Quit) | None => Parting::Chosen,
            Some(Stop::EndOfInput) => Parting::EndOfInput,
            Some(Stop::Failed(_)) => Parting::Interrupted,
        };
        if self.session.part(parting, system::now()) {
            self.save();
            return self.conclude();
        }
        if !self.session.game().is_over() && self.session.is_worth_saving(parting) {
            self.save();
            if self.saved && parting != Parting::Interrupted {
                self.say("The game is saved: `battleship resume` continues it.")?;
            }
        }
        stop.map_or(Ok(()), Err)
    }

    fn play_games(&mut self) -> Result<(), Stop> {
        loop {
            match self.session.waiting_on() {
                Waiting::Person(_, Step::Place) => self.place()?,
                Waiting::Person(_, Step::Fire) => self.fire()?,
                Waiting::Person(_, Step::EndBreak) => self.between_rounds()?,
                Waiting::Thinking(next) => {
                    let events = self.session.play_automatic(next.decide(), system::now());
                    self.save_and_tell(events)?;
                }
                Waiting::Preparing(preparation) => {
                    self.session.adopt(self.plain.home.prepare(preparation));
                    self.save();
                }
                Waiting::Nobody => {
                    self.conclude()?;
                    if self.session.rules().rematch() != Rematch::NewBoard {
                        return Ok(());
                    }
                    self.session = self.session.rematch(system::random_seed(), system::now());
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
        if self.saved
            && let Err(fault) = &outcome
        {
            system::warn(format_args!("Cannot save; the game goes on. {fault}"));
        }
        self.saved = outcome.is_ok();
    }

    /// False if the action was refused.
    fn act(&mut self, action: Action) -> Result<bool, Stop> {
        match self.session.act(action, system::now()) {
            Ok(events) => self.save_and_tell(events).map(|()| true),
            Err(refusal) => self.plain.console.refuse(refusal).map(|()| false),
        }
    }

    /// A move is told only once it is saved.
    fn save_and_tell(&mut self, events: Vec<Event>) -> Result<(), Stop> {
        self.save();
        for event in events {
            if let Event::Fired(shooter, shot) = event {
                self.say(shot_line(&self.session, shooter, shot))?;
            }
        }
        Ok(())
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
        if let Err(refusal) = self.session.use_aid(Aid::Key) {
            return self.say(format!("{refusal}."));
        }
        if self.session.is_assisted() {
            self.save();
            self.say("Key:")?;
        }
        self.say(self.session.key().map(|view| board::marks(&view)).unwrap_or_default())
    }

    fn tip(&mut self) -> Result<(), Stop> {
        match self.session.tip() {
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
        let read = |answer: &str| placing::read(answer, &ship.shape, rules.placing(), size);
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
        if self.session.is_defence() {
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
        let honours = self.plain.home.honours(&self.session.digest(system::now()), self.slot.file_name());
        if let Some(note) =
            self.session.unranked_reason().map(|reason| format!("{reason}.")).or(honours.new_best)
        {
            self.say(note)?;
        }
        if let Some(Promotion { wins, level }) = honours.promotion {
            self.say(format!(
                "{wins} wins in a row. The next level is {}: --level {}",
                level.title,
                level.name()
            ))?;
        }
        Ok(())
    }
}

fn yes_or_no(answer: &str) -> Result<bool, String> {
    match answer {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("Answer y or n".into()),
    }
}
