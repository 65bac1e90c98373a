//! Calling the shots against a fleet that someone else holds.

use std::io;

use super::{Console, Stop, board};
use crate::analysis::{Assistant, shot_list};
use crate::engine::Cell;
use crate::odds::Odds;
use crate::system;
use crate::text::tidy;

fn help(assistant: &Assistant) -> String {
    let answers = shot_list::answer_forms(assistant.chart().rules());
    format!("Answer each shot with {answers}. undo takes an answer back, and quit leaves.")
}

/// Plays game after game until the input ends. `shows_board` adds the board and its odds to each shot.
pub(crate) fn assist(console: &mut Console, mut assistant: Assistant, shows_board: bool) -> io::Result<()> {
    Stop::into_io_result(call_shots(console, &mut assistant, shows_board))
}

fn call_shots(console: &mut Console, assistant: &mut Assistant, shows_board: bool) -> Result<(), Stop> {
    if shows_board {
        console.say(help(assistant))?;
    }
    while let Some(cell) = assistant.next_shot() {
        if shows_board && let Ok(odds) = Odds::of(assistant.chart()) {
            console.say(format!("\n{}", board::odds(assistant.chart(), &odds)))?;
        }
        call_shot(console, assistant, cell)?;
        if let Some(result) = assistant.result() {
            console.say(result)?;
            assistant.start_next_game();
        }
    }
    Ok(())
}

/// Calls `cell` until there is an answer that can be true, or an undo.
fn call_shot(console: &mut Console, assistant: &mut Assistant, cell: Cell) -> Result<(), Stop> {
    loop {
        console.say(format!("Fire at {cell}"))?;
        let answer = console.read_line()?;
        let outcome = match tidy(&answer).as_str() {
            "help" => {
                console.say(help(assistant))?;
                continue;
            }
            "undo" => assistant.undo().map(drop),
            _ => {
                shot_list::with_answer(assistant.chart(), cell, &answer).map(|chart| assistant.accept(chart))
            }
        };
        match outcome {
            Ok(()) => return Ok(()),
            Err(error) => system::warn(format_args!("{error:#}")),
        }
    }
}
