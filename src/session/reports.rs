//! Answers as people write them, from whoever holds a fleet: `miss`, `hit`, `sunk Destroyer`.

use crate::engine::{Answer, Cell, Chart, Rules, ShipKind};
use crate::odds::{self, OddsError};
use crate::text::{alternatives, quoted};

const WORDS: [&str; 3] = ["miss", "hit", "sunk"];

/// `chart` with one more answer, unless no layout could have given it.
pub(crate) fn with_answer(chart: &Chart, cell: Cell, answer: &str) -> Result<Chart, String> {
    let mut next = chart.clone();
    record(&mut next, cell, answer)?;
    if odds::is_possible(&next) { Ok(next) } else { Err(OddsError::Impossible.to_string()) }
}

/// Reads one shot a line onto `chart`. An error names the first line that is unreadable or impossible.
pub(crate) fn read_shot_list(mut chart: Chart, text: &str) -> Result<Chart, String> {
    let is_shot = |(line, _): &(&str, usize)| !line.is_empty() && !line.starts_with('#');
    let lines: Vec<(&str, usize)> = text.lines().map(str::trim).zip(1..).filter(is_shot).collect();
    let unreadable = lines.iter().find_map(|(line, _)| record_line(&mut chart, line).err());
    let mut fault = unreadable.map(|cause| (chart.shots().len(), cause));
    // Possibility is costly to settle, and once lost it never returns, so it is bisected.
    if !odds::is_possible(&chart) {
        let counts: Vec<usize> = (1..chart.shots().len()).collect();
        let possible = counts.partition_point(|&count| odds::is_possible(&chart.after(count)));
        fault = Some((possible, OddsError::Impossible.to_string()));
    }
    match fault.and_then(|(index, cause)| Some((lines.get(index)?, cause))) {
        Some(((line, number), cause)) => Err(format!("line {number}, {}: {cause}", quoted(line))),
        None => Ok(chart),
    }
}

fn record_line(chart: &mut Chart, line: &str) -> Result<(), String> {
    let folded = line.to_ascii_lowercase();
    let start = WORDS.iter().filter_map(|word| folded.find(word)).min();
    let (cell, answer) = line.split_at(start.ok_or("Write a cell, and then miss, hit or sunk NAME")?);
    let cell =
        chart.size().parse_cell(cell.trim_matches(is_filler)).map_err(|refusal| refusal.to_string())?;
    record(chart, cell, answer)
}

fn record(chart: &mut Chart, cell: Cell, text: &str) -> Result<(), String> {
    // A ship's name may hold a `#` too.
    let uncommented = text.split('#').next().unwrap_or(text);
    let answer = read_answer(chart, cell, text).or_else(|_| read_answer(chart, cell, uncommented))?;
    chart.record(cell, answer).map_err(|refusal| refusal.to_string())
}

fn read_answer(chart: &Chart, cell: Cell, text: &str) -> Result<Answer, String> {
    let rules = chart.rules();
    let (word, rest) = first_word(text);
    match (word.to_lowercase().as_str(), first_word(rest)) {
        ("miss", ("", "")) => Ok(Answer::Miss),
        ("hit", ("", "")) => Ok(Answer::Hit(None)),
        ("hit", (next, _)) if next.eq_ignore_ascii_case("sunk") => read_answer(chart, cell, rest),
        ("hit", _) => Ok(Answer::Hit(Some(read_ship(rules, rest)?))),
        ("sunk", ("", "")) => only_ship_to_sink(chart, cell).map(Answer::Sunk),
        ("sunk", _) => Ok(Answer::Sunk(read_ship(rules, rest)?)),
        _ => Err(format!("{} is not an answer: write miss, hit or sunk NAME", quoted(text.trim()))),
    }
}

/// Reads `Destroyer`, `the Destroyer` or `on the Destroyer`.
fn read_ship<'a>(rules: &Rules, text: &'a str) -> Result<ShipKind, String> {
    let after_lead_in = |text: &&'a str| {
        let (word, rest) = first_word(text);
        ["on", "the", "my"].contains(&word.to_lowercase().as_str()).then_some(rest)
    };
    let mut name = text;
    for reading in std::iter::successors(Some(text), after_lead_in).take(3) {
        name = reading.trim_matches(is_filler);
        if let Some(kind) = rules.ship_named(reading).or_else(|| rules.ship_named(name)) {
            return Ok(kind);
        }
    }
    let names = alternatives(rules.ship_types().iter().map(|ship| &ship.name));
    Err(format!("There is no ship {}; choose {names}", quoted(name)))
}

/// A sinking needs no name where only one kind of ship could have gone down.
fn only_ship_to_sink(chart: &Chart, cell: Cell) -> Result<ShipKind, String> {
    chart.check_target(cell).map_err(|refusal| refusal.to_string())?;
    let can_sink = |kind: ShipKind| {
        let mut next = chart.clone();
        next.record(cell, Answer::Sunk(kind)).is_ok() && odds::is_possible(&next)
    };
    let ships: Vec<_> = chart.rules().ship_types().iter().filter(|ship| can_sink(ship.kind)).collect();
    match ships[..] {
        [only] => Ok(only.kind),
        [] => Err(format!("No ship could have sunk at {cell}")),
        _ => Err(format!("Name the ship that sank: {}", alternatives(ships.iter().map(|ship| &ship.name)))),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_filler);
    text.split_once(is_filler).unwrap_or((text, ""))
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || ",;:.!-\"".contains(c)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{cell, rules};

    fn read(name: &str, text: &str) -> Result<Chart, String> {
        read_shot_list(Chart::blank(&rules(name), rules(name).sizes()[0]), text)
    }

    #[test]
    fn a_list_reads_the_same_in_any_case_and_spacing() {
        let plain = read("classic", "B7 miss\nC3 hit\nC4 sunk Destroyer").unwrap();
        assert_eq!(plain.shots().len(), 3);
        for text in [
            "# a game\n\n  b7   MISS \nc 3\tHit # first blood\n4c SUNK  destroyer\n\n",
            "B-7: miss.\nC,3,hit,\nC04 hit, sunk the Destroyer!",
            "b7miss\nC3 hit\nC4 sunk",
        ] {
            assert_eq!(read("classic", text).as_ref(), Ok(&plain), "{text}");
        }
    }

    #[test]
    fn a_bad_list_is_refused_by_its_first_bad_line() {
        let lists = [
            "# nothing yet\nB7 splash",
            "K1 miss",
            "B7 miss\nb7 hit",
            "B7 miss twice",
            "C3 hit\nC4 sunk Dinghy",
            "C3 hit\nC4 hit\nC5 sunk",
            "C3 sunk",
            "C3 sunk Destroyer",
            "A1 hit\nA2 miss\n\nB1 miss\nJ9 miss\nJ10 miss\nwhat?",
            "A1 \x1b[2Jhit",
        ];
        insta::assert_snapshot!(lists.map(|text| read("classic", text).unwrap_err()).join("\n"));
    }

    #[test]
    fn a_hit_may_name_its_ship() {
        let chart = read("classic", "E5 hit on the Carrier").unwrap();
        assert_eq!(chart.shots()[0].answer, Answer::Hit(rules("classic").ship_named("Carrier")));
    }

    #[test]
    fn a_name_after_endless_small_words_is_refused() {
        let fault = read("classic", &format!("E5 hit {}Carrier", "on ".repeat(100_000))).unwrap_err();
        assert!(fault.contains("There is no ship"), "{fault}");
    }

    #[test]
    fn an_answer_that_no_layout_could_give_is_refused() {
        let chart = read("java", "B2 miss").unwrap();
        assert_eq!(with_answer(&chart, cell("A1"), "hit"), Err(OddsError::Impossible.to_string()));
        assert_eq!(with_answer(&chart, cell("A1"), "miss").unwrap().shots().len(), 2);
    }
}
