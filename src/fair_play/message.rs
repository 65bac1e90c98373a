//! The lines that two sides send during a game, and their text form.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, ensure};

use super::Bytes32;
use crate::engine::{Answer, Cell, CellSet, Heading, Order, ShipKind, WeaponKind};
use crate::text::{check_text, joined, quoted};

/// The most characters in a line of chat.
pub(crate) const MAX_CHAT: usize = 200;

/// A step of the game. Each side numbers its own from 1, stores them, and sends them until they arrive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    /// A side's commitments to its fleet and to its share of the toss.
    Commit(Commitment),
    /// A side's share of the coin toss that decides who fires first.
    Toss(Bytes32),
    Fire(Vec<Cell>),
    Launch(Order),
    Answer(Vec<Answer>),
    Resign,
    Reveal(Reveal),
    /// The sender has stored the receiver's reveal, so the receiver may leave.
    Audited,
    Rematch,
}

/// The hashes that bind a side to its fleet and to its share of the toss, without showing either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Commitment {
    pub fleet: Bytes32,
    pub toss: Bytes32,
}

/// A side's fleet and salt, sent at the end so that its commitment can be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reveal {
    pub salt: Bytes32,
    /// The cells of each ship, in the order of the rules' fleet.
    pub ships: Vec<CellSet>,
}

/// Anything that a side may send once the game has begun.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Ping,
    Sync(SyncPosition),
    /// A message, and its place among the sender's messages.
    Numbered(usize, Message),
    Chat(String),
    /// The sender is closing the game.
    Bye,
    /// The sender has voided the game.
    Void,
}

/// The game that a side is in, and the messages that it has sent and received in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SyncPosition {
    pub game: u32,
    pub sent: Checksum,
    pub received: Checksum,
}

/// The hash of the first `count` messages of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Checksum {
    pub count: usize,
    pub hash: Bytes32,
}

/// Checks that a line of chat is not blank, not too long, and safe to show.
pub(crate) fn check_chat(text: &str) -> anyhow::Result<()> {
    ensure!(!text.trim().is_empty(), "there is nothing to say");
    check_text(text, MAX_CHAT)
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Commit(Commitment { fleet, toss }) => write!(f, "commit {fleet} {toss}"),
            Self::Toss(share) => write!(f, "toss {share}"),
            Self::Fire(cells) => write!(f, "fire {}", joined(cells, " ")),
            Self::Launch(Order { weapon, cell, heading }) => {
                write!(f, "launch {} {cell} {heading}", weapon.index())
            }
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
            Self::Sync(SyncPosition { game, sent, received }) => {
                write!(f, "sync {game} {} {} {} {}", sent.count, sent.hash, received.count, received.hash)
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
        require_canonical(text, parse_message(text))
    }
}

impl FromStr for Line {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        require_canonical(text, parse_line(text))
    }
}

/// Returns `parsed` if it would be written as exactly `text`. Messages are hashed as text, so each has one
/// spelling.
fn require_canonical<T: fmt::Display>(text: &str, parsed: Option<T>) -> anyhow::Result<T> {
    parsed
        .filter(|parsed| parsed.to_string() == text)
        .with_context(|| format!("{} makes no sense", quoted(text)))
}

fn parse_line(text: &str) -> Option<Line> {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    match word {
        "" => Some(Line::Ping),
        "sync" => parse_position(rest).map(Line::Sync),
        "chat" => check_chat(rest).ok().map(|()| Line::Chat(rest.to_owned())),
        "bye" => Some(Line::Bye),
        "void" => Some(Line::Void),
        number => Some(Line::Numbered(number.parse().ok()?, parse_message(rest)?)),
    }
}

fn parse_position(text: &str) -> Option<SyncPosition> {
    let checksum =
        |count: &str, hash: &str| Some(Checksum { count: count.parse().ok()?, hash: hash.parse().ok()? });
    let [game, sent, sent_hash, received, received_hash] = text.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(SyncPosition {
        game: game.parse().ok()?,
        sent: checksum(sent, sent_hash)?,
        received: checksum(received, received_hash)?,
    })
}

fn parse_message(text: &str) -> Option<Message> {
    let cell = |word: &str| word.parse::<Cell>().ok();
    Some(match text.split(' ').collect::<Vec<_>>()[..] {
        ["commit", fleet, toss] => {
            Message::Commit(Commitment { fleet: fleet.parse().ok()?, toss: toss.parse().ok()? })
        }
        ["toss", share] => Message::Toss(share.parse().ok()?),
        ["fire", ref cells @ ..] => Message::Fire(cells.iter().copied().map(cell).collect::<Option<_>>()?),
        ["launch", weapon, aimed, heading] => Message::Launch(Order {
            weapon: WeaponKind::at(weapon.parse().ok()?),
            cell: cell(aimed)?,
            heading: Heading::from_word(heading)?,
        }),
        ["answer", ref words @ ..] => {
            Message::Answer(words.iter().copied().map(parse_answer).collect::<Option<_>>()?)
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

/// The word for an answer, which names a ship by the index of its kind in the rules' fleet.
fn answer_word(answer: &Answer) -> String {
    match *answer {
        Answer::Miss => "miss".into(),
        Answer::Hit(None) => "hit".into(),
        Answer::Hit(Some(kind)) => format!("hit:{}", kind.index()),
        Answer::Sunk(kind) => format!("sunk:{}", kind.index()),
    }
}

fn parse_answer(word: &str) -> Option<Answer> {
    let kind = |index: &str| index.parse().ok().map(ShipKind::at);
    match word.split_once(':') {
        None if word == "miss" => Some(Answer::Miss),
        None if word == "hit" => Some(Answer::Hit(None)),
        Some(("hit", index)) => Some(Answer::Hit(Some(kind(index)?))),
        Some(("sunk", index)) => Some(Answer::Sunk(kind(index)?)),
        _ => None,
    }
}
