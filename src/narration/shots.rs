//! Shots: the question before one, and what it did.
//!
//! Plain mode prints a [`line`](fn@line) for each shot, and the full screen shows a [`turn_sentence`] for each turn.
//! Both take a shot's words from [`describe`].

use super::title_of;
use crate::engine::{Answer, BoardView, Cell, Game, Order, Play, Rules, ShipKind, Shot, Side, Tile};
use crate::session::{Seats, Session};
use crate::text::{counted, joined, listed};

/// The most hits in one turn whose cells are named. More are left to the board.
const MOST_NAMED_HITS: usize = 3;

/// What a part of a [`TurnSentence`] stands for, so that a screen can colour it.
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

/// The question that confirms a shot or a salvo.
pub(crate) fn question(cells: &[Cell]) -> String {
    format!("Fire at {}?", joined(cells, ", "))
}

pub(crate) fn tip(cells: &[Cell]) -> String {
    format!("Tip: try {}.", joined(cells, " "))
}

/// A shot and its answer, as in `B7 miss` or `C3 hit (guaranteed hit)`.
fn describe(rules: &Rules, shot: Shot) -> String {
    let guarantee = if shot.certain { " (guaranteed hit)" } else { "" };
    format!("{} {}{guarantee}", shot.cell, answer_words(rules, shot.answer))
}

/// An answer: `miss`, `hit`, `hit on the Cruiser` or `hit, sunk Destroyer`.
fn answer_words(rules: &Rules, answer: Answer) -> String {
    match answer {
        Answer::Miss => "miss".into(),
        Answer::Hit(None) => "hit".into(),
        Answer::Hit(Some(kind)) => format!("hit on the {}", rules.ship(kind).name),
        Answer::Sunk(kind) => format!("hit, sunk {}", rules.ship(kind).name),
    }
}

/// What is known of a cell. `None` if it has not been played, and shows no ship.
pub(crate) fn cell_state(view: &BoardView<'_>, cell: Cell) -> Option<String> {
    let chart = view.chart();
    let rules = chart.rules();
    let shown = view.hulls().into_iter().find(|(_, cells)| cells.contains(cell)).map(|(kind, _)| kind);
    let answered = chart.shots().iter().find(|shot| shot.cell == cell).and_then(|shot| shot.answer.ship());
    Some(match (view.tile(cell), shown.or(answered)) {
        (Tile::Unplayed, _) => return None,
        (Tile::Land, _) => "land".into(),
        (Tile::Miss, _) => answer_words(rules, Answer::Miss),
        (Tile::Hit, kind) => answer_words(rules, Answer::Hit(kind)),
        (Tile::Sunk, Some(kind)) => answer_words(rules, Answer::Sunk(kind)),
        (Tile::Sunk, None) => "hit, sunk".into(),
        (Tile::Ship(_), kind) => format!("{}, not hit", rules.ship(kind?).name),
        (_, _) => "open water beside a wreck".into(),
    })
}

fn sunk_by(shot: Shot) -> Option<ShipKind> {
    if let Answer::Sunk(kind) = shot.answer { Some(kind) } else { None }
}

/// A shot of this round, after its shooter in a duel and after its number in a defence. A weapon's first shot
/// comes after a line that gives its order.
pub(crate) fn line(session: &Session, shooter: Side, shot: Shot) -> String {
    let rules = session.rules();
    let opens_play = |_: &Order| session.game().chart(shooter).plays().any(|play| play[0] == shot);
    let order = shot.order.filter(opens_play).map(|order| rules.order_text(order));
    let lines = order.into_iter().chain([describe(rules, shot)]);
    joined(lines.map(|words| attributed(session, shooter, shot, words)), "\n")
}

/// `words` about a shot, after its shooter in a duel and after its number in a defence.
fn attributed(session: &Session, shooter: Side, shot: Shot, words: String) -> String {
    match session.rules().play() {
        Play::Hunt => words,
        Play::Duel => format!("{}: {words}", session.name_of(shooter)),
        Play::Defend => {
            let (guess, total) = guess_and_total(session.game(), shooter, shot);
            format!("{guess}: {words}{total}")
        }
    }
}

/// `Guess 3` for a shot of this round, and ` (move 33)` if earlier rounds add to the count.
fn guess_and_total(game: &Game, shooter: Side, shot: Shot) -> (String, String) {
    let later = game.chart(shooter).plays().rev().take_while(|play| !play.contains(&shot)).count();
    let guess = game.plays_this_round(shooter) - later;
    let moves = game.plays(shooter) - later;
    let total = if moves > guess { format!(" (move {moves})") } else { String::new() };
    (format!("Guess {guess}"), total)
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
            let (guess, total) = guess_and_total(session.game(), shooter, last);
            vec![(Tone::Plain, format!("{guess}{total}: "))]
        }
        Play::Duel => vec![(Tone::Name, format!("{}: ", title_of(session, shooter)))],
    };
    let hits: Vec<Cell> =
        turn.iter().filter(|(_, shot)| shot.answer.is_hit()).map(|(_, shot)| shot.cell).collect();
    let tone = if hits.is_empty() { Tone::Plain } else { Tone::Hit };
    let words = match (last.order, turn.len(), last.answer) {
        (Some(order), _, _) => weapon_tally(rules, order, &hits),
        // The sinking follows in a part of its own.
        (None, 1, Answer::Sunk(_)) => describe(rules, Shot { answer: Answer::Hit(None), ..last }),
        (None, 1, _) => describe(rules, last),
        (None, shots, _) => tally(shots, &hits),
    };
    parts.push((tone, words));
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

/// A turn of several shots, as in `2 hits in 5 shots (B2 B3)`.
fn tally(shots: usize, hits: &[Cell]) -> String {
    let tally = format!("{} in {shots} shots", counted(hits.len(), "hit"));
    match hits.len() {
        0 => format!("{shots} shots, all misses"),
        1..=MOST_NAMED_HITS => format!("{tally} ({})", joined(hits, " ")),
        _ => tally,
    }
}

/// A weapon's turn, as in `Barrage, 2 hits (B2 B3)`. Its aim is given only where there is no hit to tell of, so
/// that the sentence stays short.
fn weapon_tally(rules: &Rules, order: Order, hits: &[Cell]) -> String {
    let tally = format!("{}, {}", rules.weapon(order.weapon).name, counted(hits.len(), "hit"));
    match hits.len() {
        0 => format!("{}, no hit", rules.order_text(order)),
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
        (1, false) if rules.ship_count() == 1 => "the ship".into(),
        (1, false) if has_one_kind => "a ship".into(),
        (count, false) if has_repeats || count > 2 => format!("{count} ships"),
        (count, true) if has_repeats || count > 2 => format!("{count} of your ships"),
        _ => {
            let names = listed(kinds.iter().map(|&kind| &rules.ship(kind).name), "and");
            format!("{} {names}", if are_yours { "your" } else { "the" })
        }
    }
}
