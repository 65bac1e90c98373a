//! What is said as a game goes on and when it ends, for live play and for replays.

use super::{Console, Stop, board};
use crate::analysis::Replay;
use crate::engine::{Play, Shot, Side};
use crate::narration::{Verdict, report};
use crate::session::{Session, minutes};
use crate::{narration, system};

/// Prints a whole stored game, a line a shot.
pub(crate) fn print_replay(console: &mut Console<'_>, mut replay: Replay) -> Result<(), Stop> {
    console.say(format!("Replay of {}.", narration::heading(replay.whole())))?;
    for position in 1..=replay.last_position() {
        let (shots, rounds) = (replay.shown().game().log().len(), replay.shown().game().rounds().len());
        replay.go_to(position);
        let game = replay.shown().game();
        for &(shooter, shot) in &game.log()[shots..] {
            console.say(shot_line(replay.shown(), shooter, shot))?;
        }
        if game.rounds().len() > rounds && !game.is_over() {
            say_verdict(console, replay.shown())?;
        }
    }
    if replay.whole().game().is_over() {
        say_ending(console, replay.whole())
    } else {
        say_boards(console, replay.whole())?;
        console.say("The game is unfinished.")
    }
}

/// One of the shots that have just been fired.
pub(super) fn shot_line(session: &Session, shooter: Side, shot: Shot) -> String {
    let (game, told) = (session.game(), report(session.rules(), shot));
    match session.rules().play() {
        Play::Hunt => told,
        Play::Duel => format!("{}: {told}", session.name_of(shooter)),
        Play::Defend => {
            let later =
                game.chart(shooter).shots().iter().rev().take_while(|other| other.cell != shot.cell).count();
            let (guess, moves) = (game.shots_this_round(shooter) - later, game.plays(shooter) - later);
            let total = if moves > guess { format!(" (move {moves})") } else { String::new() };
            format!("Guess {guess}: {told}{total}")
        }
    }
}

/// Every board that is in play, as the player may see it.
pub(super) fn say_boards(console: &mut Console<'_>, session: &Session) -> Result<(), Stop> {
    for owner in Side::BOTH.into_iter().filter(|&side| session.rules().has_fleet(side)) {
        match (session.rules().play(), owner) {
            (Play::Duel, _) if session.seats().opponent().names_both_sides() => {
                console.say(format!("{}:", session.name_of(owner)))?
            }
            (Play::Duel, Side::Player) => console.say("Your fleet:")?,
            (Play::Duel, Side::Opponent) => console.say("Enemy waters:")?,
            _ => {}
        }
        console.say(board::marks(&session.game().view(owner, Side::Player)))?;
    }
    Ok(())
}

pub(super) fn say_verdict(console: &mut Console<'_>, session: &Session) -> Result<(), Stop> {
    if let Some(Verdict { headline, sentence, .. }) = narration::verdict(session) {
        console.say(headline)?;
        if let Some(fairness) = narration::fairness_line(session) {
            console.say(fairness)?;
        }
        console.say(sentence)?;
    }
    if session.rules().play() == Play::Hunt {
        Ok(())
    } else {
        console.say(format!("Score: {}", narration::score_line(session, |side| session.name_of(side))))
    }
}

pub(super) fn say_ending(console: &mut Console<'_>, session: &Session) -> Result<(), Stop> {
    say_boards(console, session)?;
    say_verdict(console, session)?;
    console.say(format!("Plays: {}", session.game().plays(session.counted_shooter(Side::Player))))?;
    console.say(format!("Time: {} minutes", minutes(session.clock().elapsed(system::now()))))?;
    console.say(format!("Accuracy: {}", narration::accuracy_line(session, |side| session.name_of(side))))?;
    match narration::verdict(session).and_then(|verdict| verdict.summary?.seed) {
        Some(seed) => console.say(format!("Seed: {seed}")),
        None => Ok(()),
    }
}
