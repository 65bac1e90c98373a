//! What the latest shots did, in words and colours.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::engine::{Answer, Play, ShipKind, Shot, Side, Turn};
use crate::text::{counted, joined, listed};
use crate::tui::scene::Scene;
use crate::tui::theme::Role;

/// With more hits than this in one turn, their cells are left to the board.
const MOST_NAMED_HITS: usize = 3;

pub(super) fn answer_style(shot: Shot) -> Style {
    match shot.answer {
        Answer::Miss => Role::Muted.into(),
        Answer::Hit(_) => Role::Hit.bold(),
        Answer::Sunk(_) => Role::Bad.bold(),
    }
}

/// In a duel, the latest turn of each side, the earlier first. Otherwise the latest volley.
pub(in crate::tui) fn latest_turns(scene: &Scene<'_>) -> Vec<Line<'static>> {
    if scene.is_duel() {
        let mut turns: Vec<_> = scene.turns().take(2).map(|turn| tell(scene, turn)).collect();
        turns.reverse();
        return turns;
    }
    let volley = scene.sides[scene.target()].latest.len();
    match &scene.shots[scene.shots.len() - volley..] {
        [] => Vec::new(),
        volley => vec![tell(scene, volley)],
    }
}

/// Whether the last shot has earned its shooter the next.
pub(in crate::tui) fn has_earned_a_shot(scene: &Scene<'_>) -> bool {
    let has_hit = |&(side, shot): &(Side, Shot)| shot.answer.is_hit() && scene.shooter == Some(side);
    scene.is_duel() && scene.rules.turn() == Turn::HitAgain && scene.shots.last().is_some_and(has_hit)
}

/// `turn` is some shots of one side.
fn tell(scene: &Scene<'_>, turn: &[(Side, Shot)]) -> Line<'static> {
    let shooter = turn[0].0;
    let mut line = Line::default();
    match scene.rules.play() {
        Play::Hunt => {}
        Play::Defend => match (scene.shots.len(), scene.sides[shooter].plays) {
            (guess, moves) if moves > guess => line.push_span(format!("Guess {guess} (move {moves}): ")),
            (guess, _) => line.push_span(format!("Guess {guess}: ")),
        },
        Play::Duel => {
            line.push_span(Span::styled(format!("{}: ", scene.sides[shooter].name), Role::Text.bold()))
        }
    }
    line.push_span(match turn {
        [(_, shot)] => one_shot(scene, *shot),
        _ => several_shots(turn),
    });
    let sunk = turn
        .iter()
        .filter_map(|(_, shot)| if let Answer::Sunk(kind) = shot.answer { Some(kind) } else { None });
    match Vec::from_iter(sunk).as_mut_slice() {
        [] => line.push_span("."),
        kinds => {
            let is_loss = scene.you == Some(shooter.other());
            let style = if is_loss { Role::Bad.fill().bold() } else { Role::Good.bold() };
            line.push_span(", ");
            line.push_span(Span::styled(format!("sank {}!", ships(scene, kinds, is_loss)), style));
        }
    }
    line
}

fn one_shot(scene: &Scene<'_>, shot: Shot) -> Span<'static> {
    let guaranteed = if shot.certain { " (guaranteed hit)" } else { "" };
    match shot.answer {
        Answer::Miss => Span::raw(format!("{} miss", shot.cell)),
        Answer::Hit(Some(kind)) => {
            let ship = &scene.rules.ship(kind).name;
            Span::styled(format!("{} hit on the {ship}{guaranteed}", shot.cell), Role::Hit.bold())
        }
        Answer::Hit(None) | Answer::Sunk(_) => {
            Span::styled(format!("{} hit{guaranteed}", shot.cell), Role::Hit.bold())
        }
    }
}

fn several_shots(turn: &[(Side, Shot)]) -> Span<'static> {
    let hits: Vec<_> =
        turn.iter().filter(|(_, shot)| shot.answer.is_hit()).map(|(_, shot)| shot.cell).collect();
    let tally = format!("{} in {} shots", counted(hits.len(), "hit"), turn.len());
    match hits.len() {
        0 => Span::raw(format!("{} shots, all misses", turn.len())),
        1..=MOST_NAMED_HITS => Span::styled(format!("{tally} ({})", joined(hits, " ")), Role::Hit.bold()),
        _ => Span::styled(tally, Role::Hit.bold()),
    }
}

/// `the Cruiser`, `your Cruiser and Destroyer`, or a count where names would say nothing or run on.
fn ships(scene: &Scene<'_>, kinds: &mut [ShipKind], are_yours: bool) -> String {
    let rules = scene.rules;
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
