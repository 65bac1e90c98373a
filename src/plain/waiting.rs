//! Waiting for a friend on another machine.

use std::time::{Duration, Instant};

use super::Stop;
use super::commands::TypedCommand;
use super::dialogue::Dialogue;
use crate::engine::Phase;
use crate::fair_play::MessageLog;
use crate::live::{Intent, LinkState, Snapshot};
use crate::narration;
use crate::session::PeerStep;

/// How long a command waits behind a shot's answer, so that a script's `quit` does not cut it off.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);
/// How long the ending waits for the friend's fleet. The verdict is printed again if it comes later.
const REVEAL_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a script's lines keep their order while there is no link. After that, its `quit` or its end takes effect.
const LINK_TIMEOUT: Duration = Duration::from_secs(4);

/// Waits until the friend has taken this `step`.
pub(super) fn for_step(dialogue: &mut Dialogue<'_>, step: PeerStep) -> Result<(), Stop> {
    let progress =
        |snapshot: &Snapshot| (snapshot.session.game().phase(), snapshot.session.game().log().len());
    let before = progress(&dialogue.snapshot());
    let has_moved = |snapshot: &Snapshot| progress(snapshot) != before;
    match step {
        PeerStep::Answer => wait_without_input(dialogue, ANSWER_TIMEOUT, has_moved)?,
        PeerStep::Place | PeerStep::Fire => {
            dialogue.say(narration::friend::waiting(dialogue.session(), step))?
        }
    }
    wait_with_commands(dialogue, has_moved)
}

/// Gives the friend's fleet time to arrive, before the ending is printed.
pub(super) fn for_verdict(dialogue: &mut Dialogue<'_>) -> Result<(), Stop> {
    let stage = dialogue.stage();
    wait_without_input(dialogue, REVEAL_TIMEOUT, |Snapshot { session, .. }| {
        !session.game().is_over() || session.message_log().is_none_or(MessageLog::is_judged)
    })?;
    // A resumed game may have been waiting only for its rematch to be accepted.
    if dialogue.stage() == stage { Ok(()) } else { Err(Stop::PromptObsolete) }
}

/// Offers a rematch, and says whether it has begun.
pub(super) fn for_rematch(dialogue: &mut Dialogue<'_>) -> Result<bool, Stop> {
    let is_settled = |snapshot: &Snapshot| !snapshot.session.game().is_over() || !snapshot.allows_rematch();
    if !is_settled(&dialogue.snapshot()) {
        dialogue.send(Intent::PlayAgain)?;
    }
    let snapshot = dialogue.snapshot();
    if !is_settled(&snapshot)
        && let Some(wait) = narration::friend::rematch(&snapshot)
    {
        dialogue.say(wait)?;
    }
    wait_with_commands(dialogue, is_settled)?;
    if dialogue.session().game().is_over() {
        dialogue.say("There is no rematch.")?;
    }
    Ok(!dialogue.session().game().is_over())
}

/// Waits until `is_done` or the `timeout`, and reads no input. A friend who has left is not waited for.
fn wait_without_input(
    dialogue: &mut Dialogue<'_>,
    timeout: Duration,
    is_done: impl Fn(&Snapshot) -> bool,
) -> Result<(), Stop> {
    let deadline = Instant::now() + timeout;
    loop {
        dialogue.print_updates()?;
        let snapshot = dialogue.snapshot();
        if is_done(&snapshot)
            || link(&snapshot).is_some_and(LinkState::has_friend_left)
            || Instant::now() >= deadline
        {
            return Ok(());
        }
        dialogue.console().wait(Some(deadline))?;
    }
}

/// Waits until `is_done`, and runs any commands that are typed meanwhile.
fn wait_with_commands(dialogue: &mut Dialogue<'_>, is_done: impl Fn(&Snapshot) -> bool) -> Result<(), Stop> {
    // While there is no link, the time from which a script counts as stuck.
    let mut stuck_from = None;
    loop {
        dialogue.print_updates()?;
        let snapshot = dialogue.snapshot();
        if is_done(&snapshot) {
            return Ok(());
        }
        let now = Instant::now();
        if link(&snapshot) == Some(&LinkState::Connected) {
            stuck_from = None;
        } else if stuck_from.is_none() {
            stuck_from = Some(now + LINK_TIMEOUT);
        }
        let is_stuck = stuck_from.is_some_and(|from| now >= from);
        // A script's resignation is kept until there is a battle to resign.
        let keeps_resignation =
            matches!(snapshot.session.game().phase(), Phase::Placing(_)) && !dialogue.console().is_terminal();
        let can_run = |line: &str| match TypedCommand::parse(line, &snapshot.session) {
            Some(TypedCommand::Resign) => !keeps_resignation,
            command => command.is_some(),
        };
        let line = dialogue.console().take_command(is_stuck, can_run)?;
        match line.and_then(|line| TypedCommand::parse(&line, &snapshot.session)) {
            Some(command) => dialogue.run_command(command)?,
            None => dialogue.console().wait(stuck_from.filter(|_| !is_stuck))?,
        }
    }
}

fn link(snapshot: &Snapshot) -> Option<&LinkState> {
    snapshot.friend.as_ref().map(|friend| &friend.link)
}
