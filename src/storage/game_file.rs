//! The game file: the facts of one game as JSON, which `docs/files.md` describes.
//!
//! Loading replays the moves through the engine, so a file can hold no state that play could not reach.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::file::{self, FileError};
use super::moves;
use super::peer_record::PeerRecord;
use crate::computer::nemesis::Dossier;
use crate::engine::{BySide, Game, Play, RuleFile, Rules, Setup, Side, Size};
use crate::session::campaign::MissionTerms;
use crate::session::daily::{self, Attempt, Daily, parse_date};
use crate::session::{GameMeta, Moment, Names, Seat, Seats, Secrecy, Session, has_level};
use crate::text::in_plain_words;

/// The extension of a game file.
pub(super) const GAME_EXTENSION: &str = "json";
pub(super) const MAX_BYTES: usize = 1 << 20;
const NEWEST_FORMAT: u64 = 3;

/// The keys of a game file. Older files lack `open_table` and the optional ones.
///
/// `R` holds the rules: a JSON value when writing, and their raw text when reading, which [`Decoder`] caches by.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GameFile<R> {
    format: u64,
    rules: R,
    size: String,
    level: Option<String>,
    seats: [SeatName; 2],
    names: Option<[String; 2]>,
    #[serde(default)]
    open_table: bool,
    first: String,
    seed: u64,
    seed_chosen: bool,
    daily: Option<DailyEntry>,
    mission: Option<MissionTerms>,
    used_key: bool,
    used_tip: bool,
    dossier: Option<Dossier>,
    earlier_score: [u32; 2],
    undos: [u32; 2],
    started_unix_ms: u64,
    saved_unix_ms: u64,
    ended_unix_ms: Option<u64>,
    elapsed_ms: u64,
    moves: Vec<String>,
    network: Option<PeerRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DailyEntry {
    date: String,
    practice: bool,
}

impl DailyEntry {
    fn of(daily: Daily) -> Self {
        Self { date: daily.date.to_string(), practice: daily.attempt == Attempt::Late }
    }

    fn read(self) -> anyhow::Result<Daily> {
        let attempt = if self.practice { Attempt::Late } else { Attempt::Counted };
        Ok(Daily { date: parse_date(&self.date)?, attempt })
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SeatName {
    Person,
    Computer,
    Bot,
    Peer,
}

impl From<Seat> for SeatName {
    fn from(seat: Seat) -> Self {
        match seat {
            Seat::Person => Self::Person,
            Seat::Computer => Self::Computer,
            Seat::Bot => Self::Bot,
            Seat::Peer => Self::Peer,
        }
    }
}

/// The text of the game file for `session`, saved at `now`.
pub(super) fn encode(session: &Session, now: Moment) -> anyhow::Result<String> {
    let game = session.game();
    let meta = session.meta();
    let (names, open_table) = match &meta.seats {
        Seats::Solo | Seats::Remote(_) => (None, false),
        Seats::Shared(names, secrecy) => (Some(names), *secrecy == Secrecy::OpenTable),
        Seats::Bots(names) => (Some(names), false),
    };
    let file = GameFile {
        format: NEWEST_FORMAT,
        rules: with_every_key(game.rules().file()),
        size: game.size().to_string(),
        level: session.level().map(|level| level.name()),
        seats: Side::BOTH.map(|side| meta.seats.at(side).into()),
        names: names.map(|names| Side::BOTH.map(|side| names.of(side).to_owned())),
        open_table,
        first: moves::side_name(game.setup().first).into(),
        seed: session.seed(),
        seed_chosen: meta.seed_chosen,
        daily: meta.daily.map(DailyEntry::of),
        mission: meta.mission,
        used_key: game.is_key_granted(),
        used_tip: meta.used_advice,
        dossier: meta.dossier.clone(),
        earlier_score: meta.earlier_score.0,
        undos: game.undos().0,
        started_unix_ms: meta.started_unix_ms,
        saved_unix_ms: now.unix_ms,
        ended_unix_ms: meta.ended_unix_ms,
        elapsed_ms: session.clock().elapsed(now).as_millis().try_into().unwrap_or(u64::MAX),
        moves: moves::write(game),
        network: session.peer().map(PeerRecord::of),
    };
    let text = serde_json::to_string_pretty(&file)? + "\n";
    ensure!(text.len() <= MAX_BYTES, file::too_large(MAX_BYTES));
    Ok(text)
}

/// The rules as JSON, including the keys that the wire protocols leave out at their defaults.
fn with_every_key(rules: &RuleFile) -> Value {
    let mut json = json!(rules);
    json["salvo"] = json!(rules.salvo);
    json["missiles"] = json!(rules.missiles);
    json["announce_sinkings"] = json!(rules.announce_sinkings);
    json["land"] = json!(rules.land);
    json["weapons"] = json!(rules.weapons);
    json["levels"] = json!(rules.levels);
    for (index, ship) in rules.fleet.iter().enumerate() {
        json["fleet"][index]["mark"] = json!(ship.mark);
    }
    for (index, level) in rules.levels.iter().enumerate() {
        json["levels"][index]["missiles"] = json!(level.missiles);
        json["levels"][index]["certain_hit_every"] = json!(level.certain_hit_every);
    }
    json
}

/// Reads any game file, without locking it.
pub(crate) fn read_game(path: &Path) -> Result<Session, FileError> {
    Decoder::default().read(path).map(|(session, _)| session)
}

/// A reader of game files. It caches the rule sets that it has checked, as checking that a fleet fits is slow.
#[derive(Default)]
pub(super) struct Decoder {
    rules: HashMap<String, Rules>,
}

impl Decoder {
    /// Reads the file at `path`, as [`Self::decode`] does.
    pub(super) fn read(&mut self, path: &Path) -> Result<(Session, Moment), FileError> {
        self.decode(&file::read_text(path, MAX_BYTES)?).map_err(|error| FileError::new(path, error))
    }

    /// Returns the session that `text` holds, with its clock stopped, and when it was saved.
    pub(super) fn decode(&mut self, text: &str) -> anyhow::Result<(Session, Moment)> {
        let file: GameFile<&RawValue> =
            serde_json::from_str(text).map_err(|error| why_unreadable(text, &error))?;
        check_format(file.format)?;
        let rules = self.rules(file.rules.get()).context("rules")?;
        let mut seats = seats(&file, &rules)?;
        let mut game = Game::new(setup(&file, &rules, &seats)?);
        let written = file.moves.iter().map(String::as_str);
        match (&mut seats, &file.network) {
            (Seats::Remote(peer), Some(record)) => game = record.replay(peer, game.setup(), written)?,
            _ => moves::replay_all(&mut game, written)?,
        }
        ensure!(
            game.is_over() == file.ended_unix_ms.is_some(),
            "ended_unix_ms does not agree with the moves on whether the game is over"
        );
        ensure!(file.mission.is_none() || seats == Seats::Solo, "a mission is played against the computer");
        if file.used_key {
            game.grant_key();
        }
        game.restore_undos(BySide(file.undos));
        let meta = GameMeta {
            seats,
            seed_chosen: file.seed_chosen,
            daily: file.daily.map(DailyEntry::read).transpose().context("daily")?,
            mission: file.mission,
            used_advice: file.used_tip,
            dossier: file.dossier,
            earlier_score: BySide(file.earlier_score),
            started_unix_ms: file.started_unix_ms,
            ended_unix_ms: file.ended_unix_ms,
        };
        let session = Session::restore(game, meta, Duration::from_millis(file.elapsed_ms));
        check_dossier(&session).context("dossier")?;
        daily::check(&session).context("daily")?;
        Ok((session, Moment { unix_ms: file.saved_unix_ms, ..Moment::default() }))
    }

    fn rules(&mut self, json: &str) -> anyhow::Result<Rules> {
        if let Some(known) = self.rules.get(json) {
            return Ok(known.clone());
        }
        let file: RuleFile =
            serde_json::from_str(json).map_err(|error| anyhow!(in_plain_words(&error.to_string())))?;
        let built_in = Rules::built_in(&file.name).filter(|known| *known.file() == file);
        let rules = match built_in {
            Some(rules) => rules,
            None => Rules::new(file)?,
        };
        self.rules.insert(json.to_owned(), rules.clone());
        Ok(rules)
    }
}

fn check_dossier(session: &Session) -> anyhow::Result<()> {
    let Some(dossier) = &session.meta().dossier else { return Ok(()) };
    ensure!(session.is_against_nemesis(), "only a game against Nemesis has one");
    dossier.check(session.game().size())
}

fn check_format(format: u64) -> anyhow::Result<()> {
    ensure!(format != 0, "there is no format version 0");
    ensure!(
        format <= NEWEST_FORMAT,
        "format version {format} is from a newer Battleship; this one reads up to version {NEWEST_FORMAT}"
    );
    Ok(())
}

/// The error for a text that did not parse. A newer file may differ in any way, so a wrong version is reported
/// first.
fn why_unreadable(text: &str, error: &serde_json::Error) -> anyhow::Error {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    if let Ok(version) = serde_json::from_str::<Version>(text)
        && let Err(wrong_version) = check_format(version.format)
    {
        return wrong_version;
    }
    let state = if error.is_eof() { "cut short" } else { "damaged, or no game file" };
    anyhow!("the file is {state}: {}", in_plain_words(&error.to_string()))
}

fn setup<R>(file: &GameFile<R>, rules: &Rules, seats: &Seats) -> anyhow::Result<Setup> {
    let size = file.size.parse::<Size>().context("size")?;
    let first = moves::parse_side(&file.first).context("first")?;
    let setup = Setup { first, ..Setup::new(rules, file.seed) };
    let setup = setup.with_size(size).context("size")?;
    match &file.level {
        None if !has_level(rules, seats) => Ok(setup),
        level => setup.with_level(level.as_deref().unwrap_or_default()).context("level"),
    }
}

fn seats<R>(file: &GameFile<R>, rules: &Rules) -> anyhow::Result<Seats> {
    let names = || match &file.names {
        Some([first, second]) => Names::new(first, second).context("names"),
        None => Ok(Names::default()),
    };
    if let Some(record) = &file.network {
        ensure!(file.seats == [SeatName::Person, SeatName::Peer], "network needs a peer in the seats");
        return record.seats(rules);
    }
    match file.seats {
        [SeatName::Person, SeatName::Computer] if file.names.is_none() && !file.open_table => Ok(Seats::Solo),
        [SeatName::Person, SeatName::Computer] => bail!("names and open_table need two people"),
        [SeatName::Person, SeatName::Person] if rules.play() == Play::Duel => {
            Ok(Seats::Shared(names()?, if file.open_table { Secrecy::OpenTable } else { Secrecy::HandOver }))
        }
        [SeatName::Bot, SeatName::Bot] if rules.play() == Play::Duel && file.ended_unix_ms.is_some() => {
            Ok(Seats::Bots(names()?))
        }
        [SeatName::Bot, _] | [_, SeatName::Bot] => {
            bail!("seats: bots come in pairs, in a finished duel")
        }
        _ => bail!("seats: the first is a person, and so may the second be only in a duel"),
    }
}
