//! Shots: the question before one, and what it did.

use crate::engine::{Answer, Cell, Game, Play, Rules, Shot, Side};
use crate::session::Session;
use crate::text::joined;

pub(crate) fn question(cells: &[Cell]) -> String {
    format!("Fire at {}?", joined(cells, ", "))
}

pub(crate) fn tip(cells: &[Cell]) -> String {
    format!("Tip: try {}.", joined(cells, " "))
}

/// `B7 miss`, `C3 hit` or `C4 hit, sunk Destroyer`.
pub(crate) fn report(rules: &Rules, shot: Shot) -> String {
    let detail = match shot.answer {
        Answer::Miss => return format!("{} miss", shot.cell),
        Answer::Hit(None) => String::new(),
        Answer::Hit(Some(kind)) => format!(" on the {}", rules.ship(kind).name),
        Answer::Sunk(kind) => format!(", sunk {}", rules.ship(kind).name),
    };
    format!("{} hit{detail}{}", shot.cell, if shot.certain { " (guaranteed hit)" } else { "" })
}

/// A shot of this round, after its shooter in a duel and after its number in a defence.
pub(crate) fn line(session: &Session, shooter: Side, shot: Shot) -> String {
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

/// The shots that are worth retelling: in a duel the latest turn of each side, the earlier first, and otherwise
/// the latest volley.
pub(crate) fn latest_turns(game: &Game) -> Vec<&[(Side, Shot)]> {
    if game.rules().play() != Play::Duel {
        return game.volleys().take(1).collect();
    }
    let mut turns: Vec<_> = game.log().chunk_by(|(one, _), (next, _)| one == next).rev().take(2).collect();
    turns.reverse();
    turns
}
