//! Shots: the question before one, and what it did.

use super::title_of;
use crate::engine::{Answer, Cell, Game, Play, Rules, ShipKind, Shot, Side};
use crate::session::{Seats, Session};
use crate::text::{counted, joined, listed};

/// With more hits than this in one turn, their cells are left to the board.
const MOST_NAMED_HITS: usize = 3;

/// What some words of a retold turn stand for, so that a screen can colour them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Name,
    Hit,
    Sinking,
    /// The sinking of one of the reader's own ships.
    Loss,
}

/// One turn as a sentence, in parts.
pub(crate) type TurnSentence = Vec<(Tone, String)>;

pub(crate) fn question(cells: &[Cell]) -> String {
    format!("Fire at {}?", joined(cells, ", "))
}

pub(crate) fn tip(cells: &[Cell]) -> String {
    format!("Tip: try {}.", joined(cells, " "))
}

/// `B7 miss`, `C3 hit` or `C4 hit, sunk Destroyer`.
pub(crate) fn report(rules: &Rules, shot: Shot) -> String {
    let sinking = sunk_by(shot).map(|kind| format!(", sunk {}", rules.ship(kind).name));
    format!("{}{}{}", outcome(rules, shot), sinking.unwrap_or_default(), guarantee(shot))
}

/// `B7 miss`, `C3 hit` or `C3 hit on the Cruiser`.
fn outcome(rules: &Rules, shot: Shot) -> String {
    match shot.answer {
        Answer::Miss => format!("{} miss", shot.cell),
        Answer::Hit(Some(kind)) => format!("{} hit on the {}", shot.cell, rules.ship(kind).name),
        Answer::Hit(None) | Answer::Sunk(_) => format!("{} hit", shot.cell),
    }
}

fn guarantee(shot: Shot) -> &'static str {
    if shot.certain { " (guaranteed hit)" } else { "" }
}

fn sunk_by(shot: Shot) -> Option<ShipKind> {
    if let Answer::Sunk(kind) = shot.answer { Some(kind) } else { None }
}

/// A shot of this round, after its shooter in a duel and after its number in a defence.
pub(crate) fn line(session: &Session, shooter: Side, shot: Shot) -> String {
    let (game, told) = (session.game(), report(session.rules(), shot));
    match session.rules().play() {
        Play::Hunt => told,
        Play::Duel => format!("{}: {told}", session.name_of(shooter)),
        Play::Defend => {
            let (guess, total) = numbers(game, shooter, shot);
            format!("{guess}: {told}{total}")
        }
    }
}

/// `Guess 3` for a shot of this round, and ` (move 33)` if earlier rounds add to the count.
fn numbers(game: &Game, shooter: Side, shot: Shot) -> (String, String) {
    let later = game.chart(shooter).shots().iter().rev().take_while(|other| other.cell != shot.cell).count();
    let (guess, moves) = (game.shots_this_round(shooter) - later, game.plays(shooter) - later);
    (format!("Guess {guess}"), if moves > guess { format!(" (move {moves})") } else { String::new() })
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

/// One of the [`latest_turns`] in a sentence: `Admiral: C4 hit, sank your Destroyer!`
pub(crate) fn turn_sentence(session: &Session, turn: &[(Side, Shot)]) -> TurnSentence {
    let Some(&(shooter, last)) = turn.last() else { return Vec::new() };
    let rules = session.rules();
    let mut parts = match rules.play() {
        Play::Hunt => Vec::new(),
        Play::Defend => {
            let (guess, total) = numbers(session.game(), shooter, last);
            vec![(Tone::Plain, format!("{guess}{total}: "))]
        }
        Play::Duel => vec![(Tone::Name, format!("{}: ", title_of(session, shooter)))],
    };
    let hits: Vec<Cell> =
        turn.iter().filter(|(_, shot)| shot.answer.is_hit()).map(|(_, shot)| shot.cell).collect();
    let tone = if hits.is_empty() { Tone::Plain } else { Tone::Hit };
    parts.push(match turn.len() {
        1 => (tone, outcome(rules, last) + guarantee(last)),
        shots => (tone, tally(shots, &hits)),
    });
    let sunk: Vec<ShipKind> = turn.iter().filter_map(|&(_, shot)| sunk_by(shot)).collect();
    if sunk.is_empty() {
        parts.push((Tone::Plain, ".".into()));
    } else {
        let is_loss = shooter == Side::Opponent && matches!(session.seats(), Seats::Solo | Seats::Remote(_));
        let tone = if is_loss { Tone::Loss } else { Tone::Sinking };
        parts.extend([(Tone::Plain, ", ".into()), (tone, format!("sank {}!", ships(rules, sunk, is_loss)))]);
    }
    parts
}

fn tally(shots: usize, hits: &[Cell]) -> String {
    let tally = format!("{} in {shots} shots", counted(hits.len(), "hit"));
    match hits.len() {
        0 => format!("{shots} shots, all misses"),
        1..=MOST_NAMED_HITS => format!("{tally} ({})", joined(hits, " ")),
        _ => tally,
    }
}

/// `the Cruiser`, `your Cruiser and Destroyer`, or a count where names would say nothing or run on.
fn ships(rules: &Rules, mut kinds: Vec<ShipKind>, are_yours: bool) -> String {
    let has_one_kind = rules.ship_types().len() == 1;
    kinds.sort();
    let has_repeats = kinds.windows(2).any(|pair| pair[0] == pair[1]);
    match (kinds.len(), are_yours) {
        (1, false) if has_one_kind => if rules.ship_count() == 1 { "the ship" } else { "a ship" }.into(),
        (count, false) if has_repeats || count > 2 => format!("{count} ships"),
        (count, true) if has_repeats || count > 2 => format!("{count} of your ships"),
        _ => {
            let names = listed(kinds.iter().map(|&kind| &rules.ship(kind).name), "and");
            format!("{} {names}", if are_yours { "your" } else { "the" })
        }
    }
}
