//! The lines that two sides send during a game, and their one spelling.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, anyhow};

use super::Bytes32;
use crate::engine::{Answer, Cell, CellSet, ShipKind};
use crate::text::{check_text, joined, quoted};

/// The most characters in a line of chat.
pub(crate) const MAX_CHAT: usize = 200;

/// A step of the game. Each side numbers its own from 1, stores them, and sends them until they arrive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    Commit(Commitment),
    /// A side's share of the toss.
    Toss(Bytes32),
    Fire(Vec<Cell>),
    Answer(Vec<Answer>),
    Resign,
    Reveal(Reveal),
    /// The other side's reveal is stored, so that side need not stay.
    Audited,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Commitment {
    pub fleet: Bytes32,
    pub toss: Bytes32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reveal {
    pub salt: Bytes32,
    /// In the order of the rules' fleet.
    pub ships: Vec<CellSet>,
}

/// Anything that a side may send once the game has begun.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Ping,
    Sync(Position),
    Numbered(usize, Message),
    Chat(String),
    /// The sender is closing the game.
    Bye,
    /// The sender has voided the game.
    Void,
}

/// How far a side has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub game: u32,
    pub sent: Checksum,
    pub heard: Checksum,
}

/// The first `count` messages of one side, and their running hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Checksum {
    pub count: usize,
    pub hash: Bytes32,
}

pub(crate) fn check_chat(text: &str) -> anyhow::Result<()> {
    if text.trim().is_empty() { Err(anyhow!("there is nothing to say")) } else { check_text(text, MAX_CHAT) }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Commit(Commitment { fleet, toss }) => write!(f, "commit {fleet} {toss}"),
            Self::Toss(share) => write!(f, "toss {share}"),
            Self::Fire(cells) => write!(f, "fire {}", joined(cells, " ")),
            Self::Answer(answers) => write!(f, "answer {}", joined(answers.iter().map(answer_word), " ")),
            Self::Resign => f.write_str("resign"),
            Self::Reveal(Reveal { salt, ships }) => {
                write!(f, "reveal {salt} {}", joined(ships.iter().map(|ship| joined(ship.iter(), ",")), " "))
            }
            Self::Audited => f.write_str("audited"),
            Self::Rematch => f.write_str("rematch"),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ping => Ok(()),
            Self::Sync(Position { game, sent, heard }) => {
                write!(f, "sync {game} {} {} {} {}", sent.count, sent.hash, heard.count, heard.hash)
            }
            Self::Numbered(number, message) => write!(f, "{number} {message}"),
            Self::Chat(text) => write!(f, "chat {text}"),
            Self::Bye => f.write_str("bye"),
            Self::Void => f.write_str("void"),
        }
    }
}

impl FromStr for Message {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        as_spelled(text, read_message(text))
    }
}

impl FromStr for Line {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        as_spelled(text, read_line(text))
    }
}

/// Messages are hashed as text, so any spelling but the one that would be written is refused.
fn as_spelled<T: fmt::Display>(text: &str, read: Option<T>) -> anyhow::Result<T> {
    read.filter(|read| read.to_string() == text).with_context(|| format!("{} makes no sense", quoted(text)))
}

fn read_line(text: &str) -> Option<Line> {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    match word {
        "" => Some(Line::Ping),
        "sync" => read_position(rest).map(Line::Sync),
        "chat" => check_chat(rest).ok().map(|()| Line::Chat(rest.to_owned())),
        "bye" => Some(Line::Bye),
        "void" => Some(Line::Void),
        number => Some(Line::Numbered(number.parse().ok()?, read_message(rest)?)),
    }
}

fn read_position(text: &str) -> Option<Position> {
    let checksum =
        |count: &str, hash: &str| Some(Checksum { count: count.parse().ok()?, hash: hash.parse().ok()? });
    let [game, sent, sent_hash, heard, heard_hash] = text.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(Position {
        game: game.parse().ok()?,
        sent: checksum(sent, sent_hash)?,
        heard: checksum(heard, heard_hash)?,
    })
}

fn read_message(text: &str) -> Option<Message> {
    let cell = |word: &str| word.parse::<Cell>().ok();
    Some(match text.split(' ').collect::<Vec<_>>()[..] {
        ["commit", fleet, toss] => {
            Message::Commit(Commitment { fleet: fleet.parse().ok()?, toss: toss.parse().ok()? })
        }
        ["toss", share] => Message::Toss(share.parse().ok()?),
        ["fire", ref cells @ ..] => Message::Fire(cells.iter().copied().map(cell).collect::<Option<_>>()?),
        ["answer", ref words @ ..] => {
            Message::Answer(words.iter().copied().map(read_answer).collect::<Option<_>>()?)
        }
        ["resign"] => Message::Resign,
        ["reveal", salt, ref ships @ ..] => {
            let ships = ships.iter().map(|ship| ship.split(',').map(cell).collect::<Option<CellSet>>());
            Message::Reveal(Reveal { salt: salt.parse().ok()?, ships: ships.collect::<Option<_>>()? })
        }
        ["audited"] => Message::Audited,
        ["rematch"] => Message::Rematch,
        _ => return None,
    })
}

/// A ship is named by the place of its kind in the rules' fleet, from 0.
fn answer_word(answer: &Answer) -> String {
    match *answer {
        Answer::Miss => "miss".into(),
        Answer::Hit(None) => "hit".into(),
        Answer::Hit(Some(kind)) => format!("hit:{}", kind.index()),
        Answer::Sunk(kind) => format!("sunk:{}", kind.index()),
    }
}

fn read_answer(word: &str) -> Option<Answer> {
    let kind = |index: &str| index.parse().ok().map(ShipKind::at);
    match word.split_once(':') {
        None if word == "miss" => Some(Answer::Miss),
        None if word == "hit" => Some(Answer::Hit(None)),
        Some(("hit", index)) => Some(Answer::Hit(Some(kind(index)?))),
        Some(("sunk", index)) => Some(Answer::Sunk(kind(index)?)),
        _ => None,
    }
}
