//! The prompts for a shot or a weapon.

use std::ops::ControlFlow;

use anyhow::bail;

use super::dialogue::{Dialogue, yes_or_no};
use super::{Stop, transcript};
use crate::engine::{Action, Cell, Order, Play, Refusal, Side};
use crate::live::Intent;
use crate::narration;
use crate::text::{menu_choice, tidy};

/// What the player has typed to fire.
enum Attack {
    Volley(Vec<Cell>),
    Weapon(Order),
}

/// Shows the boards, asks for the player's shot, salvo or weapon, and fires it.
pub(super) fn fire(dialogue: &mut Dialogue<'_>) -> Result<(), Stop> {
    let snapshot = dialogue.snapshot();
    let session = &snapshot.session;
    let game = session.game();
    dialogue.print_grid(transcript::boards(session))?;
    if let Some(missiles) = game.missiles_left(Side::Player) {
        dialogue.say(format!("Missiles left: {missiles}"))?;
    }
    if session.rules().has_weapons() {
        dialogue.say(narration::weapons::ready_line(game, Side::Player))?;
    }
    let has_menu = session.rules().has_turn_menu();
    if has_menu && !dialogue.ask("1. Fire Shot\n2. Quit\nChoice:", chooses_to_fire)? {
        return Err(Stop::Quit);
    }
    let asks_whole_cells =
        session.rules().play() == Play::Duel || session.daily().is_some() || game.shots_due() > 1;
    let confirms = dialogue.plain.settings.confirms_moves(session.rules()) && !has_menu && !asks_whole_cells;
    loop {
        let attack = if asks_whole_cells { ask_volley(dialogue)? } else { ask_row_and_column(dialogue)? };
        let (check, question, action) = match attack {
            Attack::Volley(cells) => {
                (game.check_volley(&cells), narration::shots::question(&cells), Action::Fire(cells))
            }
            Attack::Weapon(order) => (
                game.check_order(order),
                narration::weapons::question(game.rules(), order),
                Action::Launch(order),
            ),
        };
        if let Err(refusal) = check {
            dialogue.console().refuse(refusal)?;
            continue;
        }
        if !confirms || dialogue.ask(&format!("{question} (y/n)"), yes_or_no)? {
            return dialogue.send(Intent::Act(action)).map(drop);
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

fn ask_volley(dialogue: &mut Dialogue<'_>) -> Result<Attack, Stop> {
    let snapshot = dialogue.snapshot();
    let game = snapshot.session.game();
    let size = game.size();
    let prompt = match game.shots_due() {
        1 => "Your shot (a cell, like B2):".into(),
        due => format!("Your salvo ({due} cells on one line):"),
    };
    dialogue.ask(&prompt, |answer| match game.rules().parse_order(answer, size) {
        Some(order) => Ok(Attack::Weapon(order?)),
        None => Ok(Attack::Volley(size.parse_cells(answer)?)),
    })
}

/// Asks for a row and then a column, unless the first answer is a whole cell or an order.
fn ask_row_and_column(dialogue: &mut Dialogue<'_>) -> Result<Attack, Stop> {
    let rules = dialogue.session().rules().clone();
    let size = dialogue.session().game().size();
    let row_prompt = format!("Row (A-{}):", size.last_row_letter());
    let first_answer = dialogue.ask(&row_prompt, |answer| {
        Ok(match (rules.parse_order(answer, size), size.parse_cell(answer)) {
            (Some(order), _) => ControlFlow::Break(Attack::Weapon(order?)),
            (None, Err(Refusal::NotACell(_))) => ControlFlow::Continue(size.parse_row(answer)?),
            (None, cell) => ControlFlow::Break(Attack::Volley(vec![cell?])),
        })
    })?;
    let row = match first_answer {
        ControlFlow::Break(attack) => return Ok(attack),
        ControlFlow::Continue(row) => row,
    };
    let column_prompt = format!("Column (1-{}):", size.columns());
    let column = dialogue.ask(&column_prompt, |answer| Ok(size.parse_column(answer)?))?;
    Ok(Attack::Volley(vec![Cell::at(row, column)]))
}
