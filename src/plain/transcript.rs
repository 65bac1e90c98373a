//! A game's boards, and a whole replay, as lines of text.

use super::{Console, Stop, board};
use crate::analysis::Replay;
use crate::engine::{Play, Side};
use crate::narration::{self, ending};
use crate::session::Session;

/// Prints a whole stored game, a line a shot. It ends with the boards, unless it `is_brief`.
pub(crate) fn print_replay(console: &mut Console, mut replay: Replay, is_brief: bool) -> Result<(), Stop> {
    console.say(format!("Replay of {}.", narration::heading(replay.whole())))?;
    for position in 1..=replay.last_position() {
        let shots_before = replay.shown().game().log().len();
        let rounds_before = replay.shown().game().rounds().len();
        replay.go_to(position);
        let game = replay.shown().game();
        for &(shooter, shot) in &game.log()[shots_before..] {
            console.say(narration::shots::line(replay.shown(), shooter, shot))?;
        }
        if game.rounds().len() > rounds_before && !game.is_over() {
            console.say(ending::verdict_text(replay.shown()))?;
        }
    }
    let whole = replay.whole();
    if !is_brief {
        console.say(boards(whole))?;
    }
    console.say(if whole.game().is_over() {
        ending::result_text(whole)
    } else {
        "The game is unfinished.".into()
    })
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

fn board_title(session: &Session, owner: Side) -> &str {
    match owner {
        _ if session.seats().opponent().names_both_sides() => session.name_of(owner),
        Side::Player => "Your fleet",
        Side::Opponent => "Enemy waters",
    }
}
