//! The questions before a game: rule set, board size and level.

use super::commands::{HOW_TO_GET_HELP, QUERIES_HELP};
use super::queries::Query;
use super::{Console, Stop};
use crate::engine::{Level, Refusal, Rules, Size};
use crate::narration::{describe_rules, level_blurb};
use crate::session::{self, Choices};
use crate::storage::Storage;
use crate::text::{alternatives, counted, menu_choice, number, tidy};

const NO_BOARD: &str = "There is no board yet.";

/// Lists the rule sets, and asks for one by its number, its name or its file's path.
pub(super) fn pick_rules(console: &mut Console, storage: &Storage) -> Result<Rules, Stop> {
    let rule_sets = storage.rule_files().list();
    console.say("Battleship")?;
    for (listed, number) in rule_sets.iter().zip(1..) {
        console.say(format!("{number}. {}: {}", listed.title, listed.summary))?;
    }
    console.say("`battleship campaign` leads through the whole game in twelve missions.")?;
    let unfinished = storage.games().unfinished().games.len();
    if unfinished > 0 {
        console.say(format!(
            "You have {}: `battleship resume` continues the latest.",
            counted(unfinished, "unfinished game")
        ))?;
    }
    loop {
        let answer = console.ask(&format!("Rule set (1 to {}, or its name):", rule_sets.len()))?;
        if tidy(&answer) == "help" {
            console.say("Type a number from the list to play that game, or quit to leave.")?;
            continue;
        }
        if Query::parse(&answer).is_some() {
            console.say(NO_BOARD)?;
            continue;
        }
        let by_title = || {
            rule_sets.iter().find(|listed| {
                [&listed.title, &listed.name].into_iter().any(|name| tidy(name) == tidy(&answer))
            })
        };
        let titles: Vec<&str> = rule_sets.iter().map(|listed| listed.title.as_str()).collect();
        let found = match menu_choice(&answer, &titles).map(|index| &rule_sets[index]).or_else(by_title) {
            Some(listed) => listed.source.load().map_err(Into::into),
            None => storage.rule_files().find(answer.as_ref()),
        };
        match found {
            Ok(rules) => return Ok(rules),
            Err(error) => console.refuse(error)?,
        }
    }
}

/// Asks for the board size and the level, where `choices` leaves them open.
pub(super) fn ask_questions(console: &mut Console, choices: &mut Choices) -> Result<(), Stop> {
    let rules = choices.rules.clone();
    console.say([rules.title(), rules.summary()].join(": ").trim_end_matches([':', ' ']))?;
    console.say(HOW_TO_GET_HELP)?;
    while let Some(question) = choices.next_question() {
        match question {
            session::SetupQuestion::Size => choices.size = Some(ask_size(console, &rules)?),
            session::SetupQuestion::Level => choices.level = Some(ask_level(console, &rules)?),
        }
    }
    Ok(())
}

/// Returns the tidied answer to `prompt`. It answers `help` and any query itself, and asks again.
fn ask(console: &mut Console, rules: &Rules, prompt: &str) -> Result<String, Stop> {
    loop {
        match tidy(&console.ask(prompt)?) {
            answer if answer == "help" => {
                console.say(format!("{}\n{QUERIES_HELP}", describe_rules(rules, None).join("\n")))?
            }
            answer if Query::parse(&answer).is_some() => console.say(NO_BOARD)?,
            answer => return Ok(answer),
        }
    }
}

fn ask_size(console: &mut Console, rules: &Rules) -> Result<Size, Stop> {
    let incorrect = format!("{}.", Refusal::BadSize(alternatives(rules.sizes())));
    // An empty line takes the first alternative.
    let pick = |answer: &str, sizes: &[Size], side: fn(Size) -> usize| {
        sizes.iter().copied().find(|&size| answer.is_empty() || number(answer) == Some(side(size)))
    };
    console.say(format!("The board may be {} (rows x columns).", alternatives(rules.sizes())))?;
    let first = loop {
        let answer = ask(console, rules, &format!("Number of rows [{}]:", rules.sizes()[0].rows()))?;
        if let Some(whole) = answer.parse::<Size>().ok().filter(|size| rules.sizes().contains(size)) {
            return Ok(whole);
        }
        match pick(&answer, rules.sizes(), Size::rows) {
            Some(size) => break size,
            None => console.say(&incorrect)?,
        }
    };
    let fitting: Vec<Size> =
        rules.sizes().iter().copied().filter(|size| size.rows() == first.rows()).collect();
    loop {
        let answer = ask(console, rules, &format!("Number of columns [{}]:", first.columns()))?;
        match pick(&answer, &fitting, Size::columns) {
            Some(size) => return Ok(size),
            None => console.say(&incorrect)?,
        }
    }
}

fn ask_level(console: &mut Console, rules: &Rules) -> Result<Level, Stop> {
    for (level, number) in rules.levels().iter().zip(1..) {
        console.say(format!("{number}. {}: {}", level.title, level_blurb(rules, level)))?;
    }
    loop {
        let answer = ask(console, rules, &format!("Level (1 to {}, or its name):", rules.levels().len()))?;
        let titles: Vec<&str> = rules.levels().iter().map(|level| level.title.as_str()).collect();
        let found = match menu_choice(&answer, &titles) {
            Some(index) => Ok(&rules.levels()[index]),
            None => rules.level(&answer),
        };
        match found {
            Ok(level) => return Ok(level.clone()),
            Err(refusal) => console.refuse(refusal)?,
        }
    }
}

/// The item that `answer` picks by its number, from 1.
pub(super) fn numbered<'a, T>(items: &'a [T], answer: &str) -> Option<&'a T> {
    items.get(number(answer)?.checked_sub(1)?)
}
