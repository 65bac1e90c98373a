//! One game and its rematches, step by step.

use std::ops::ControlFlow;

use super::dialogue::{Dialogue, yes_or_no};
use super::{Plain, Stop, commands, firing, placing, transcript, waiting};
use crate::analysis::review::{Par, hunt_mean};
use crate::engine::{Action, Rematch};
use crate::live::{Earnings, Intent, LeaveOutcome, LiveGame};
use crate::narration;
use crate::session::{ExitReason, PeerStep, Session, Step, Waiting, peer};
use crate::system;

/// Plays until the player or the input is done, and leaves the game.
pub(super) fn play(plain: &mut Plain, game: LiveGame) -> Result<(), Stop> {
    let mut dialogue = Dialogue { plain, game, has_told_ending: false };
    let stop = play_games(&mut dialogue).err();
    let reason = match stop {
        Some(Stop::Quit | Stop::Overtaken) | None => ExitReason::Chosen,
        Some(Stop::EndOfInput) => ExitReason::EndOfInput,
        Some(_) => ExitReason::Interrupted,
    };
    let outcome = dialogue.game.leave(reason, dialogue.now());
    match (&outcome, narration::farewell(&outcome)) {
        (LeaveOutcome::Finished(session), _) => tell_ending(&mut dialogue, session)?,
        (LeaveOutcome::NotSaved(_), Some(cause)) => return Err(Stop::failed(cause)),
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
            Ok(ControlFlow::Continue(())) | Err(Stop::Overtaken) => {}
            Ok(ControlFlow::Break(())) => return Ok(()),
            Err(stop) => return Err(stop),
        }
    }
}

fn step(dialogue: &mut Dialogue<'_>) -> Result<ControlFlow<()>, Stop> {
    match dialogue.session().waiting_on() {
        Waiting::Person(Step::Place) => placing::place(dialogue)?,
        Waiting::Person(Step::Fire) => firing::fire(dialogue)?,
        Waiting::Person(Step::EndBreak) => between_rounds(dialogue)?,
        Waiting::Thinking(_) | Waiting::Preparing(_) => drop(dialogue.send(Intent::AutoPlay(usize::MAX))?),
        Waiting::Peer(step) => waiting::for_step(dialogue, step)?,
        Waiting::Nobody => {
            waiting::for_verdict(dialogue)?;
            tell_ending(dialogue, &dialogue.snapshot().session)?;
            if !begin_next_game(dialogue)? {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn between_rounds(dialogue: &mut Dialogue<'_>) -> Result<(), Stop> {
    dialogue.show(transcript::boards(dialogue.session()))?;
    dialogue.say(transcript::verdict(dialogue.session()))?;
    if let Some(request) = narration::rounds::request(dialogue.session()) {
        dialogue.say(request)?;
    }
    let action = dialogue.ask("Play on? (y/n, or w to wipe the marks and start over)", |answer| {
        match (answer, yes_or_no(answer)) {
            ("w" | "wipe", _) => Ok(Action::StartOver),
            (_, Ok(true)) => Ok(Action::PlayOn),
            (_, Ok(false)) => Ok(Action::Leave),
            (_, Err(_)) => Err(anyhow::anyhow!("Answer y, n or w")),
        }
    })?;
    dialogue.send(Intent::Act(action)).map(drop)
}

fn tell_ending(dialogue: &mut Dialogue<'_>, session: &Session) -> Result<(), Stop> {
    dialogue.show(transcript::boards(session))?;
    dialogue.say(transcript::ending(session))?;
    dialogue.has_told_ending = true;
    let admiral_mean = Par::applies_to(session).then(|| hunt_mean(session)).flatten();
    if let Some(mean) = admiral_mean {
        dialogue.say(narration::par(Par::of(session, mean)))?;
    }
    let snapshot = dialogue.snapshot();
    if !snapshot.is_saved {
        return Ok(());
    }
    let Earnings { achievements, daily, habit_summary } =
        Earnings::of(session, &dialogue.plain.dependencies.storage, dialogue.now());
    if let Some(habit_summary) = habit_summary {
        dialogue.say(narration::nemesis::habit_summary(habit_summary))?;
    }
    let unranked = narration::records::unranked(session).map(|reason| format!("{reason}."));
    if let Some(note) = unranked.or(achievements.new_best.map(narration::records::new_best)) {
        dialogue.say(note)?;
    }
    if let Some(promotion) = achievements.promotion {
        dialogue.say(format!(
            "{}: --level {}",
            narration::records::promotion(&promotion),
            promotion.level.name()
        ))?;
    }
    if let Some(mut result) = daily {
        result.admiral_mean = admiral_mean;
        if let Some(comparison) = narration::daily::comparison(&result) {
            dialogue.say(comparison)?;
        }
        if let Some(wait) = system::time_until_day_after(result.daily.date, dialogue.now()) {
            dialogue.say(format!("{}.", narration::daily::next_in(wait)))?;
        }
        dialogue.say(format!("To share:\n\n{}", narration::daily::lines_to_share(&result).join("\n")))?;
    }
    Ok(())
}

/// Begins the next game, if one follows.
fn begin_next_game(dialogue: &mut Dialogue<'_>) -> Result<bool, Stop> {
    let session = dialogue.session();
    if session.peer().is_some() {
        let is_wanted = peer::allows_rematch(session) && dialogue.ask("Rematch? (y/n)", yes_or_no)?;
        Ok(is_wanted && waiting::for_rematch(dialogue)?)
    } else {
        Ok(session.rules().rematch() == Rematch::NewBoard && dialogue.send(Intent::PlayAgain)?)
    }
}
