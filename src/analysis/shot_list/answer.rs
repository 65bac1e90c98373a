//! An answer: `m`, `hit and sunk`, `Destroyer sunk`, `you sank my Destroyer!`

use anyhow::{anyhow, bail};

use super::words::{Said, is_among, is_punctuation, name_words, words};
use crate::engine::{Answer, Cell, Chart, Rules, ShipKind};
use crate::odds::{self, OddsError};
use crate::text::{alternatives, quoted};

/// Words that add nothing. None of them can turn the sense around.
const SMALL_WORDS: [&str; 27] = [
    "a", "an", "and", "at", "been", "direct", "enemy", "has", "have", "her", "his", "i", "is", "it", "it's",
    "my", "on", "our", "ship", "that's", "the", "their", "then", "was", "you", "you've", "your",
];
/// Each of these is a hit on some people's boards, and a miss on others'.
const MARKS: [&str; 11] = ["x", "o", "0", "*", "×", "✕", "✗", "❌", "○", "●", "⭕"];
/// Two names for one ship. "Patrol Boat" is left out: in the sets that have one, the Destroyer is another ship.
const SYNONYMS: [[&str; 2]; 3] =
    [["Carrier", "Aircraft Carrier"], ["Battleship", "Battle Ship"], ["Submarine", "Sub"]];

pub(super) fn read_answer(chart: &Chart, cell: Cell, text: &str) -> anyhow::Result<Answer> {
    let rules = chart.rules();
    match understand(rules, text)? {
        (Said::Miss, None) => Ok(Answer::Miss),
        (Said::Miss, Some(_)) => Err(anyhow!("A miss names no ship: {}", advice(rules))),
        (Said::Sunk, _) | (Said::Hit, Some(_)) if !rules.announces_sinkings() => {
            Err(anyhow!("These rules tell no ship's name or sinking: {}", advice(rules)))
        }
        (Said::Hit, ship) => Ok(Answer::Hit(ship)),
        (Said::Sunk, Some(ship)) => Ok(Answer::Sunk(ship)),
        (Said::Sunk, None) => only_ship_to_sink(chart, cell).map(Answer::Sunk),
    }
}

/// The answers that `rules` allow, as a person would write them.
pub(crate) fn answer_forms(rules: &Rules) -> &'static str {
    if rules.announces_sinkings() { "miss, hit or sunk NAME" } else { "miss or hit" }
}

fn advice(rules: &Rules) -> String {
    format!("write {}", answer_forms(rules))
}

fn understand(rules: &Rules, text: &str) -> anyhow::Result<(Said, Option<ShipKind>)> {
    // A name given to the letter comes first, as it may hold any word or punctuation.
    if let Some((word, name)) = text.trim_start_matches(is_punctuation).split_once(is_punctuation)
        && let (Some(verdict), Some(ship)) = (Said::of(word), rules.ship_named(name))
    {
        return Ok((verdict, Some(ship)));
    }
    let mut words: Vec<&str> = words(text).collect();
    let ship = take_ship(rules, &mut words);
    words.retain(|word| !is_among(word, &SMALL_WORDS));
    // Beside other words, an initial could as well be a ship's.
    if let [word] = words[..]
        && let Some(verdict) = Said::of_initial(word)
    {
        return Ok((verdict, ship));
    }
    let verdicts: Vec<Said> = words.iter().filter_map(|word| Said::of(word)).collect();
    let unknown: Vec<&str> = words.iter().copied().filter(|word| Said::of(word).is_none()).collect();
    let says = |verdict| verdicts.contains(&verdict);
    let verdict = match (says(Said::Miss), says(Said::Hit), says(Said::Sunk)) {
        (false, false, false) => anyhow::bail!(why_no_answer(rules, text)),
        (true, false, false) => Said::Miss,
        (false, true, false) => Said::Hit,
        (false, _, true) => Said::Sunk,
        (true, ..) => bail!("{} says both miss and hit", shown(text)),
    };
    if unknown.is_empty() {
        return Ok((verdict, ship));
    }
    let may_be_name = verdict != Said::Miss && ship.is_none() && words.ends_with(&unknown);
    let unknown = quoted(&unknown.join(" "));
    if may_be_name {
        let names = alternatives(rules.ship_types().iter().map(|ship| &ship.name));
        bail!("There is no ship {unknown}; choose {names}");
    }
    Err(anyhow!("{unknown} is no part of an answer: {}", advice(rules)))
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
    let (kind, place) = mentions.max_by_key(|(_, place)| place.len())?;
    words.drain(place);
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

fn why_no_answer(rules: &Rules, text: &str) -> String {
    let advice = advice(rules);
    let bare = text.trim_matches(|c| is_punctuation(c) && c != '*');
    if is_among(bare, &MARKS) {
        format!("{} marks a hit on some boards and a miss on others: {advice}", quoted(bare))
    } else if bare.is_empty() {
        format!("The answer is missing: {advice}")
    } else {
        format!("{} is not an answer: {advice}", shown(text))
    }
}

fn shown(text: &str) -> String {
    quoted(text.trim_matches(is_punctuation))
}

pub(in crate::analysis) fn can_be_true(chart: &Chart, cell: Cell, answer: Answer) -> bool {
    let mut next = chart.clone();
    next.record(cell, answer).is_ok() && odds::is_possible(&next)
}

/// What is wrong with the shot at `index` in `chart`, the first that no layout explains.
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

/// A sinking needs no name where only one kind of ship could have gone down.
fn only_ship_to_sink(chart: &Chart, cell: Cell) -> anyhow::Result<ShipKind> {
    chart.check_target(cell)?;
    let can_sink = |kind: ShipKind| can_be_true(chart, cell, Answer::Sunk(kind));
    let ships: Vec<_> = chart.rules().ship_types().iter().filter(|ship| can_sink(ship.kind)).collect();
    match ships[..] {
        [only] => Ok(only.kind),
        [] => Err(anyhow!("No ship could have sunk at {cell}")),
        _ => Err(anyhow!("Name the ship that sank: {}", alternatives(ships.iter().map(|ship| &ship.name)))),
    }
}
