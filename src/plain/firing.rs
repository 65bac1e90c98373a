//! The prompts for a shot.

use anyhow::bail;

use super::dialogue::{Dialogue, yes_or_no};
use super::{Stop, transcript};
use crate::engine::{Action, Cell, Play, Refusal, Side};
use crate::live::Intent;
use crate::narration;
use crate::text::{menu_choice, tidy};

/// Shows the boards, asks for the player's shot or salvo, and fires it.
pub(super) fn fire(dialogue: &mut Dialogue<'_>) -> Result<(), Stop> {
    let snapshot = dialogue.snapshot();
    let session = &snapshot.session;
    let game = session.game();
    dialogue.print_grid(transcript::boards(session))?;
    if let Some(missiles) = game.missiles_left(Side::Player) {
        dialogue.say(format!("Missiles left: {missiles}"))?;
    }
    let has_menu = session.rules().has_turn_menu();
    if has_menu && !dialogue.ask("1. Fire Shot\n2. Quit\nChoice:", chooses_to_fire)? {
        return Err(Stop::Quit);
    }
    let asks_whole_cells =
        session.rules().play() == Play::Duel || session.daily().is_some() || game.shots_due() > 1;
    let confirms = dialogue.plain.settings.confirms_moves(session.rules()) && !has_menu && !asks_whole_cells;
    loop {
        let cells =
            if asks_whole_cells { ask_volley(dialogue)? } else { vec![ask_row_and_column(dialogue)?] };
        if let Err(refusal) = game.check_volley(&cells) {
            dialogue.console().refuse(refusal)?;
            continue;
        }
        let question = format!("{} (y/n)", narration::shots::question(&cells));
        if !confirms || dialogue.ask(&question, yes_or_no)? {
            return dialogue.send(Intent::Act(Action::Fire(cells))).map(drop);
        }
        dialogue.say("Move cancelled.")?;
    }
}

/// Reads a choice from the turn menu: its number, its words, or both as the menu prints them.
fn chooses_to_fire(answer: &str) -> anyhow::Result<bool> {
    match (menu_choice(answer, &["Fire Shot", "Quit"]), tidy(answer).as_str()) {
        (Some(0), _) | (_, "fire" | "fire shot") => Ok(true),
        (Some(_), _) => Ok(false),
        _ => bail!("Choose 1 or 2"),
    }
}

fn ask_volley(dialogue: &mut Dialogue<'_>) -> Result<Vec<Cell>, Stop> {
    let game = dialogue.session().game();
    let size = game.size();
    let prompt = match game.shots_due() {
        1 => "Your shot (a cell, like B2):".into(),
        due => format!("Your salvo ({due} cells on one line):"),
    };
    dialogue.ask(&prompt, |answer| Ok(size.parse_cells(answer)?))
}

/// Asks for a row and then a column, unless the first answer is a whole cell.
fn ask_row_and_column(dialogue: &mut Dialogue<'_>) -> Result<Cell, Stop> {
    let size = dialogue.session().game().size();
    let row_prompt = format!("Row (A-{}):", size.last_row_letter());
    let (row, column) = dialogue.ask(&row_prompt, |answer| match size.parse_cell(answer) {
        Ok(cell) => Ok((cell.row(), Some(cell.column()))),
        Err(Refusal::NotACell(_)) => Ok((size.parse_row(answer)?, None)),
        Err(refusal) => Err(refusal.into()),
    })?;
    let column = match column {
        Some(column) => column,
        None => {
            let prompt = format!("Column (1-{}):", size.columns());
            dialogue.ask(&prompt, |answer| Ok(size.parse_column(answer)?))?
        }
    };
    Ok(Cell::at(row, column))
}
