//! One game and its rematches, step by step.

use std::ops::ControlFlow;

use anyhow::bail;

use super::dialogue::{Dialogue, yes_or_no};
use super::{Plain, Stop, commands, firing, placing, transcript, waiting};
use crate::analysis::review::{Par, hunt_mean};
use crate::engine::{Action, Rematch};
use crate::live::{GameReport, Intent, LeaveOutcome, LiveGame};
use crate::narration::{self, ending};
use crate::session::{ExitReason, PeerStep, Session, Step, Waiting, campaign, peer};

/// Plays until the player or the input is done, and leaves the game.
pub(super) fn play(plain: &mut Plain, game: LiveGame) -> Result<(), Stop> {
    let mut dialogue = Dialogue { plain, game, has_printed_ending: false };
    let stop = play_games(&mut dialogue).err();
    let reason = match stop {
        Some(Stop::Quit | Stop::PromptObsolete) | None => ExitReason::Chosen,
        Some(Stop::EndOfInput) => ExitReason::EndOfInput,
        Some(_) => ExitReason::Interrupted,
    };
    let outcome = dialogue.game.leave(reason, dialogue.now());
    match (&outcome, narration::farewell(&outcome)) {
        (LeaveOutcome::Finished(session), _) => print_ending(&mut dialogue, session)?,
        (LeaveOutcome::NotSaved(_), Some(message)) => return Err(Stop::failed(message)),
        (_, Some(farewell)) if reason != ExitReason::Interrupted => dialogue.say(farewell)?,
        _ => {}
    }
    stop.map_or(Ok(()), Err)
}

fn play_games(dialogue: &mut Dialogue<'_>) -> Result<(), Stop> {
    if dialogue.session().peer().is_some() {
        dialogue.say(commands::FRIEND_HELP)?;
    }
    if matches!(dialogue.session().waiting_on(), Waiting::Peer(PeerStep::Place)) {
        placing::show_fleet(dialogue)?;
    }
    loop {
        match step(dialogue) {
            Ok(ControlFlow::Continue(())) | Err(Stop::PromptObsolete) => {}
            Ok(ControlFlow::Break(())) => return Ok(()),
            Err(stop) => return Err(stop),
        }
    }
}

/// Does the one thing that the game waits for. It breaks once the last game is over.
fn step(dialogue: &mut Dialogue<'_>) -> Result<ControlFlow<()>, Stop> {
    match dialogue.session().waiting_on() {
        Waiting::Person(Step::Place) => placing::place(dialogue)?,
        Waiting::Person(Step::Fire) => firing::fire(dialogue)?,
        Waiting::Person(Step::ChooseNextRound) => between_rounds(dialogue)?,
        Waiting::Thinking(_) | Waiting::Preparing(_) => {
            dialogue.send(Intent::AutoPlay(usize::MAX))?;
        }
        Waiting::Peer(step) => waiting::for_step(dialogue, step)?,
        Waiting::Nobody => {
            waiting::for_verdict(dialogue)?;
            print_ending(dialogue, &dialogue.snapshot().session)?;
            if !begin_next_game(dialogue)? {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn between_rounds(dialogue: &mut Dialogue<'_>) -> Result<(), Stop> {
    dialogue.print_grid(transcript::boards(dialogue.session()))?;
    dialogue.say(ending::verdict_text(dialogue.session()))?;
    if let Some(request) = narration::rounds::request(dialogue.session()) {
        dialogue.say(request)?;
    }
    let action = dialogue.ask("Play on? (y/n, or w to wipe the marks and start over)", |answer| {
        match (answer, yes_or_no(answer)) {
            ("w" | "wipe", _) => Ok(Action::StartOver),
            (_, Ok(true)) => Ok(Action::PlayOn),
            (_, Ok(false)) => Ok(Action::Leave),
            (_, Err(_)) => bail!("Answer y, n or w"),
        }
    })?;
    dialogue.send(Intent::Act(action)).map(drop)
}

/// Prints the boards and the result of a finished game, and then its report, which takes a moment to work out.
fn print_ending(dialogue: &mut Dialogue<'_>, session: &Session) -> Result<(), Stop> {
    dialogue.print_grid(transcript::boards(session))?;
    dialogue.say(ending::result_text(session))?;
    dialogue.has_printed_ending = true;
    let admiral_mean = if Par::applies_to(session) { hunt_mean(session) } else { None };
    let mut report = if dialogue.snapshot().is_saved {
        GameReport::of(session, &dialogue.plain.dependencies.storage, dialogue.now())
    } else {
        GameReport::default()
    };
    report.refresh(session, admiral_mean, dialogue.now());
    for line in ending::report_lines(session, &report) {
        dialogue.say(line)?;
    }
    if campaign::is_final_win(session) {
        let progress = dialogue.plain.dependencies.storage.games().all().campaign();
        dialogue.say(narration::campaign::EPILOGUE)?;
        dialogue.say(narration::campaign::what_is_left(&progress))?;
    }
    Ok(())
}

/// Begins the next game, and returns whether one follows.
fn begin_next_game(dialogue: &mut Dialogue<'_>) -> Result<bool, Stop> {
    let session = dialogue.session();
    if session.peer().is_some() {
        let is_wanted = peer::allows_rematch(session) && dialogue.ask("Rematch? (y/n)", yes_or_no)?;
        Ok(is_wanted && waiting::for_rematch(dialogue)?)
    } else if session.mission().is_some() {
        Ok(dialogue.ask("Try this mission again? (y/n)", yes_or_no)? && dialogue.send(Intent::PlayAgain)?)
    } else {
        Ok(session.rules().rematch() == Rematch::NewBoard && dialogue.send(Intent::PlayAgain)?)
    }
}
