//! The parser for one answer: `m`, `hit and sunk`, `Destroyer sunk`, `you sank my Destroyer!`

use anyhow::{bail, ensure};

use super::words::{AnswerKind, is_among, is_punctuation, name_words, words};
use crate::engine::{Answer, Cell, Chart, Rules, ShipKind};
use crate::odds::{self, OddsError};
use crate::text::{alternatives, quoted};

/// Words that are ignored. None of them can reverse an answer's meaning.
const FILLER_WORDS: [&str; 27] = [
    "a", "an", "and", "at", "been", "direct", "enemy", "has", "have", "her", "his", "i", "is", "it", "it's",
    "my", "on", "our", "ship", "that's", "the", "their", "then", "was", "you", "you've", "your",
];
/// Marks that are refused, as each is a hit on some people's boards and a miss on others'.
const AMBIGUOUS_MARKS: [&str; 11] = ["x", "o", "0", "*", "×", "✕", "✗", "❌", "○", "●", "⭕"];
/// Two names for one ship. "Patrol Boat" is left out: in the sets that have one, the Destroyer is another ship.
const SYNONYMS: [[&str; 2]; 3] =
    [["Carrier", "Aircraft Carrier"], ["Battleship", "Battle Ship"], ["Submarine", "Sub"]];

/// Parses `text` as the answer to a shot at `cell`, and checks that the rules allow its form.
pub(super) fn read_answer(chart: &Chart, cell: Cell, text: &str) -> anyhow::Result<Answer> {
    let rules = chart.rules();
    match parse_words(rules, text)? {
        (AnswerKind::Miss, None) => Ok(Answer::Miss),
        (AnswerKind::Miss, Some(_)) => bail!("A miss names no ship: {}", advice(rules)),
        (AnswerKind::Sunk, _) | (AnswerKind::Hit, Some(_)) if !rules.announces_sinkings() => {
            bail!("These rules tell no ship's name or sinking: {}", advice(rules))
        }
        (AnswerKind::Hit, ship) => Ok(Answer::Hit(ship)),
        (AnswerKind::Sunk, Some(ship)) => Ok(Answer::Sunk(ship)),
        (AnswerKind::Sunk, None) => only_ship_to_sink(chart, cell).map(Answer::Sunk),
    }
}

/// The answers that `rules` allow, as a person would write them.
pub(crate) fn answer_forms(rules: &Rules) -> &'static str {
    if rules.announces_sinkings() { "miss, hit or sunk NAME" } else { "miss or hit" }
}

fn advice(rules: &Rules) -> String {
    format!("write {}", answer_forms(rules))
}

/// Finds the kind of answer that `text` gives, and any ship that it names.
fn parse_words(rules: &Rules, text: &str) -> anyhow::Result<(AnswerKind, Option<ShipKind>)> {
    // A ship's exact name is tried first, as it may contain any word or punctuation.
    if let Some((word, name)) = text.trim_start_matches(is_punctuation).split_once(is_punctuation)
        && let Some(answer_kind) = AnswerKind::of(word)
        && let Some(ship) = rules.ship_named(name)
    {
        return Ok((answer_kind, Some(ship)));
    }
    let mut words: Vec<&str> = words(text).collect();
    let ship = take_ship(rules, &mut words);
    words.retain(|word| !is_among(word, &FILLER_WORDS));
    // Beside other words, an initial could as well be a ship's.
    if let [word] = words[..]
        && let Some(answer_kind) = AnswerKind::of_initial(word)
    {
        return Ok((answer_kind, ship));
    }
    let answer_kinds: Vec<AnswerKind> = words.iter().filter_map(|word| AnswerKind::of(word)).collect();
    let unknown: Vec<&str> = words.iter().copied().filter(|word| AnswerKind::of(word).is_none()).collect();
    let says = |answer_kind| answer_kinds.contains(&answer_kind);
    let answer_kind = match (says(AnswerKind::Miss), says(AnswerKind::Hit), says(AnswerKind::Sunk)) {
        (false, false, false) => bail!(why_no_answer(rules, text)),
        (true, false, false) => AnswerKind::Miss,
        (false, true, false) => AnswerKind::Hit,
        (false, _, true) => AnswerKind::Sunk,
        (true, ..) => bail!("{} says both miss and hit", quoted_without_punctuation(text)),
    };
    if unknown.is_empty() {
        return Ok((answer_kind, ship));
    }
    let may_be_name = answer_kind != AnswerKind::Miss && ship.is_none() && words.ends_with(&unknown);
    let unknown = quoted(&unknown.join(" "));
    ensure!(may_be_name, "{unknown} is no part of an answer: {}", advice(rules));
    let names = alternatives(rules.ship_types().iter().map(|ship| &ship.name));
    bail!("There is no ship {unknown}; choose {names}")
}

/// Takes the longest ship's name out of `words`, unless it is all that they say.
fn take_ship(rules: &Rules, words: &mut Vec<&str>) -> Option<ShipKind> {
    let lower_case: Vec<String> = words.iter().map(|word| word.to_lowercase()).collect();
    let own_names = rules.ship_types().iter().map(|ship| (ship.kind, ship.name.as_str()));
    let mentions = synonyms(rules).chain(own_names).filter_map(|(kind, name)| {
        let name = name_words(name);
        if name.is_empty() || name.len() == words.len() {
            return None;
        }
        let start = lower_case.windows(name.len()).rposition(|window| window == name)?;
        Some((kind, start..start + name.len()))
    });
    let (kind, range) = mentions.max_by_key(|(_, range)| range.len())?;
    words.drain(range);
    Some(kind)
}

/// The other names of the ships in `rules`. A name that the fleet itself uses is never one.
fn synonyms(rules: &Rules) -> impl Iterator<Item = (ShipKind, &str)> {
    SYNONYMS.into_iter().filter_map(|[first, second]| {
        match (rules.ship_named(first), rules.ship_named(second)) {
            (Some(kind), None) => Some((kind, second)),
            (None, Some(kind)) => Some((kind, first)),
            _ => None,
        }
    })
}

/// The message for a text that says none of miss, hit and sunk.
fn why_no_answer(rules: &Rules, text: &str) -> String {
    let advice = advice(rules);
    let bare = text.trim_matches(|c| is_punctuation(c) && c != '*');
    if is_among(bare, &AMBIGUOUS_MARKS) {
        format!("{} marks a hit on some boards and a miss on others: {advice}", quoted(bare))
    } else if bare.is_empty() {
        format!("The answer is missing: {advice}")
    } else {
        format!("{} is not an answer: {advice}", quoted_without_punctuation(text))
    }
}

fn quoted_without_punctuation(text: &str) -> String {
    quoted(text.trim_matches(is_punctuation))
}

/// Whether some layout of the fleet fits `chart` and gives `answer` at `cell`.
pub(in crate::analysis) fn can_be_true(chart: &Chart, cell: Cell, answer: Answer) -> bool {
    let mut next = chart.clone();
    next.record(cell, answer).is_ok() && odds::is_possible(&next)
}

/// The message for the shot at `index` in `chart`, which is the first that no layout explains.
pub(super) fn why_impossible(chart: &Chart, index: usize) -> String {
    let before = chart.after(index);
    let shot = chart.shots()[index];
    let would_sink = |kind: ShipKind| {
        matches!(shot.answer, Answer::Hit(named) if named.is_none_or(|named| named == kind))
            && can_be_true(&before, shot.cell, Answer::Sunk(kind))
    };
    let ships: Vec<_> = chart.rules().ship_types().iter().filter(|ship| would_sink(ship.kind)).collect();
    if ships.is_empty() {
        return OddsError::Impossible.to_string();
    }
    let answers = alternatives(ships.iter().map(|ship| format!("sunk {}", ship.name)));
    format!("{} is a ship's last cell, so this must be a sinking: write {answers}", shot.cell)
}

/// The kind of ship that sank at `cell`, for an answer that names none. It fails unless exactly one kind could
/// have.
fn only_ship_to_sink(chart: &Chart, cell: Cell) -> anyhow::Result<ShipKind> {
    chart.check_target(cell)?;
    let can_sink = |kind: ShipKind| can_be_true(chart, cell, Answer::Sunk(kind));
    let ships: Vec<_> = chart.rules().ship_types().iter().filter(|ship| can_sink(ship.kind)).collect();
    match ships[..] {
        [only] => Ok(only.kind),
        [] => bail!("No ship could have sunk at {cell}"),
        _ => bail!("Name the ship that sank: {}", alternatives(ships.iter().map(|ship| &ship.name))),
    }
}
