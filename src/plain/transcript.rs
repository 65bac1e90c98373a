//! The boards and the ending as lines of text, for live play and for replays.

use super::{Console, Stop, board};
use crate::analysis::Replay;
use crate::engine::{Play, Side};
use crate::narration::{self, Verdict};
use crate::session::Session;

/// Prints a whole stored game, a line a shot. It ends with the boards, unless it `is_brief`.
pub(crate) fn print_replay(console: &mut Console, mut replay: Replay, is_brief: bool) -> Result<(), Stop> {
    console.say(format!("Replay of {}.", narration::heading(replay.whole())))?;
    for position in 1..=replay.last_position() {
        let (shots, rounds) = (replay.shown().game().log().len(), replay.shown().game().rounds().len());
        replay.go_to(position);
        let game = replay.shown().game();
        for &(shooter, shot) in &game.log()[shots..] {
            console.say(narration::shots::line(replay.shown(), shooter, shot))?;
        }
        if game.rounds().len() > rounds && !game.is_over() {
            console.say(verdict(replay.shown()))?;
        }
    }
    let whole = replay.whole();
    if !is_brief {
        console.say(boards(whole))?;
    }
    console.say(if whole.game().is_over() { ending(whole) } else { "The game is unfinished.".into() })
}

/// Every board that is in play, as the player may see it.
pub(super) fn boards(session: &Session) -> String {
    let mut lines = Vec::new();
    for owner in Side::BOTH.into_iter().filter(|&side| session.rules().has_fleet(side)) {
        if session.rules().play() == Play::Duel {
            lines.push(format!("{}:", board_title(session, owner)));
        }
        lines.push(board::marks(&session.game().view(owner, Side::Player)));
    }
    lines.join("\n")
}

pub(super) fn board_title(session: &Session, owner: Side) -> &str {
    match owner {
        _ if session.seats().opponent().names_both_sides() => session.name_of(owner),
        Side::Player => "Your fleet",
        Side::Opponent => "Enemy waters",
    }
}

/// How the last round ended, and the score.
pub(super) fn verdict(session: &Session) -> String {
    let mut lines = Vec::new();
    if let Some(Verdict { headline, sentence, .. }) = narration::verdict(session) {
        lines.push(headline);
        lines.extend(narration::fairness_line(session));
        lines.push(sentence);
    }
    if session.rules().play() != Play::Hunt {
        lines.push(format!("Score: {}", narration::score_line(session, |side| session.name_of(side))));
    }
    lines.join("\n")
}

/// The verdict of a finished game, and its figures.
pub(super) fn ending(session: &Session) -> String {
    let mut lines = vec![
        verdict(session),
        format!("Plays: {}", session.game().plays(session.counted_shooter(Side::Player))),
        format!("Time: {}", narration::final_time(session)),
        format!("Accuracy: {}", narration::accuracy_line(session, |side| session.name_of(side))),
    ];
    let seed = narration::verdict(session).and_then(|verdict| verdict.summary?.seed);
    lines.extend(seed.map(|seed| format!("Seed: {seed}")));
    lines.join("\n")
}
