//! The prompts for a shot.

use super::{Dialogue, yes_or_no};
use crate::engine::{Action, Cell, Play, Refusal, Side};
use crate::plain::Stop;
use crate::text::joined;

impl Dialogue<'_, '_> {
    pub(super) fn fire(&mut self) -> Result<(), Stop> {
        self.say_boards()?;
        if let Some(missiles) = self.session.game().missiles_left(Side::Player) {
            self.say(format!("Missiles left: {missiles}"))?;
        }
        let has_menu = self.session.rules().has_turn_menu();
        if has_menu {
            self.turn_menu()?;
        }
        let by_line = self.session.rules().play() == Play::Duel
            || self.session.daily().is_some()
            || self.session.game().shots_due() > 1;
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
}
