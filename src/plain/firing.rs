//! The prompts for a shot.

use anyhow::anyhow;

use super::dialogue::{Dialogue, yes_or_no};
use super::{Stop, transcript};
use crate::engine::{Action, Cell, Play, Refusal, Side};
use crate::live::Intent;
use crate::narration;
use crate::text::{menu_choice, tidy};

pub(super) fn fire(dialogue: &mut Dialogue<'_>) -> Result<(), Stop> {
    let snapshot = dialogue.snapshot();
    let (session, game) = (&snapshot.session, snapshot.session.game());
    dialogue.show(transcript::boards(session))?;
    if let Some(missiles) = game.missiles_left(Side::Player) {
        dialogue.say(format!("Missiles left: {missiles}"))?;
    }
    let has_menu = session.rules().has_turn_menu();
    if has_menu && !dialogue.ask("1. Fire Shot\n2. Quit\nChoice:", chooses_to_fire)? {
        return Err(Stop::Quit);
    }
    let by_line = session.rules().play() == Play::Duel || session.daily().is_some() || game.shots_due() > 1;
    let confirms = dialogue.plain.settings.confirms_moves(session.rules()) && !has_menu && !by_line;
    loop {
        let cells = if by_line { ask_volley(dialogue)? } else { vec![ask_row_and_column(dialogue)?] };
        if let Err(refusal) = game.check_volley(&cells) {
            dialogue.console().refuse(refusal)?;
        } else if !confirms
            || dialogue.ask(&format!("{} (y/n)", narration::shots::question(&cells)), yes_or_no)?
        {
            return dialogue.send(Intent::Act(Action::Fire(cells))).map(drop);
        } else {
            dialogue.say("Move cancelled.")?;
        }
    }
}

/// Reads a choice from the turn menu: its number, its words, or both as the menu prints them.
fn chooses_to_fire(answer: &str) -> anyhow::Result<bool> {
    match (menu_choice(answer, &["Fire Shot", "Quit"]), tidy(answer).as_str()) {
        (Some(0), _) | (_, "fire" | "fire shot") => Ok(true),
        (Some(_), _) => Ok(false),
        _ => Err(anyhow!("Choose 1 or 2")),
    }
}

fn ask_volley(dialogue: &mut Dialogue<'_>) -> Result<Vec<Cell>, Stop> {
    let game = dialogue.session().game();
    let size = game.size();
    let prompt = match game.shots_due() {
        1 => "Your shot (a cell, like B2):".into(),
        due => format!("Your salvo ({due} cells on one line):"),
    };
    dialogue.ask(&prompt, |answer| size.parse_cells(answer).map_err(anyhow::Error::from))
}

fn ask_row_and_column(dialogue: &mut Dialogue<'_>) -> Result<Cell, Stop> {
    let size = dialogue.session().game().size();
    let (row, column) = dialogue.ask(&format!("Row (A-{}):", size.last_row_letter()), |answer| {
        match size.parse_cell(answer) {
            Ok(cell) => Ok((cell.row(), Some(cell.column()))),
            Err(Refusal::NotACell(_)) => size.parse_row(answer).map(|row| (row, None)),
            Err(refusal) => Err(refusal),
        }
        .map_err(anyhow::Error::from)
    })?;
    let read_column = |answer: &str| size.parse_column(answer).map_err(anyhow::Error::from);
    let column =
        column.map_or_else(|| dialogue.ask(&format!("Column (1-{}):", size.columns()), read_column), Ok)?;
    Ok(Cell::at(row, column))
}
