//! The words that can be typed in place of any answer.

use super::queries::Query;
use crate::engine::{Play, Rules};
use crate::session::{Session, aids};
use crate::text::tidy;

pub(super) const HOW_TO_GET_HELP: &str = "Type help for the rules, or quit to leave, at any prompt.";
pub(super) const FRIEND_HELP: &str = "At any time: quit, resign, say WORDS (chat), address HOST:PORT (if the host or \
    the relay has moved) and close (end the game with no result, if your friend is gone or keeps you waiting).";
pub(super) const QUERIES_HELP: &str = "Questions cost nothing: look (the board), look b (a row), look 7 (a column), look b7 \
    (a cell), ships (what is afloat) and last (the last turn).";
const OWN_BOARD_HELP: &str = "For your own board, add mine: look mine, or look mine b7.";
const WEAPONS_HELP: &str = "Ask weapons for the charges and what can be fired, or status for the ships too. To fire a \
    weapon, type its name in place of a cell.";

/// A command that can be typed at any prompt of a game. `quit` is not among them, as the line reader handles it.
pub(super) enum TypedCommand {
    Help,
    Key,
    Tip,
    Resign,
    Query(Query),
    Say(String),
    Address(String),
    Close,
}

impl TypedCommand {
    /// Reads a line as a command of this game. `None` if it is not one.
    pub(super) fn parse(line: &str, session: &Session) -> Option<Self> {
        // A rule file may name a weapon like a command, and it must still be possible to fire it.
        if matches!(session.rules().parse_order(line, session.game().size()), Some(Ok(_))) {
            return None;
        }
        // Chat keeps its capitals and its full stop.
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let has_friend = session.peer().is_some();
        Some(match (tidy(word).as_str(), rest.trim()) {
            ("help", "") => Self::Help,
            ("key", "") => Self::Key,
            ("tip", "") => Self::Tip,
            ("resign", "") => Self::Resign,
            ("say", words) if has_friend => Self::Say(words.into()),
            ("address", address) if has_friend => Self::Address(address.into()),
            ("close", "") if has_friend => Self::Close,
            _ => return Query::parse(line).map(Self::Query),
        })
    }
}

/// The commands of this game, a line for each group.
pub(super) fn help(session: &Session) -> Vec<String> {
    let mut lines = match session.peer() {
        Some(_) => vec![FRIEND_HELP],
        None if aids::are_offered(session) => {
            vec![
                "At any prompt: help, quit, key (show the ships) and tip (the Admiral's next shot).",
                "In battle: resign.",
            ]
        }
        None => vec!["Type a cell to fire at it, quit to leave, or resign to give up."],
    };
    lines.push(QUERIES_HELP);
    if session.rules().play() == Play::Duel {
        lines.push(OWN_BOARD_HELP);
    }
    if session.rules().has_weapons() {
        lines.push(WEAPONS_HELP);
    }
    lines.into_iter().map(String::from).chain(weapon_usages(session.rules())).collect()
}

/// A line for each weapon, on how to type its order.
pub(super) fn weapon_usages(rules: &Rules) -> impl Iterator<Item = String> {
    rules.weapons().iter().map(|weapon| format!("{} takes {}.", weapon.name, weapon.usage()))
}
