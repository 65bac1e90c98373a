//! The game file: the facts of one game as JSON, which `docs/files.md` describes.
//!
//! Loading replays the moves through the engine, so a file can hold no state that play could not reach.

use std::borrow::Cow;
use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::engine::{BySide, CellSet, Event, Game, Move, Phase, Play, RuleFile, Rules, Setup, Side, Size};
use crate::session::{Circumstances, Moment, Session};
use crate::text::{in_plain_words, joined, quoted};

const FORMAT: u64 = 1;
pub(super) const MAX_BYTES: usize = 1 << 20;
const SIDE_NAMES: [&str; 2] = ["player", "opponent"];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GameFile<'a, R> {
    format: u64,
    rules: R,
    size: String,
    level: Option<String>,
    seats: [Seat; 2],
    first: String,
    seed: u64,
    seed_chosen: bool,
    used_key: bool,
    used_tip: bool,
    earlier_score: [u32; 2],
    undos: [u32; 2],
    started_unix_ms: u64,
    saved_unix_ms: u64,
    ended_unix_ms: Option<u64>,
    elapsed_ms: u64,
    #[serde(borrow)]
    moves: Vec<MoveText<'a>>,
}

/// Borrows from the file where it can: records read every move of every game.
#[derive(Serialize, Deserialize)]
struct MoveText<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Seat {
    Person,
    Computer,
}

pub(super) fn encode(session: &Session, now: Moment) -> Result<String, String> {
    let (game, facts) = (session.game(), session.circumstances());
    let file = GameFile {
        format: FORMAT,
        rules: game.rules().file(),
        size: game.size().to_string(),
        level: session.level().map(|level| level.name()),
        seats: [Seat::Person, if facts.two_players { Seat::Person } else { Seat::Computer }],
        first: SIDE_NAMES[game.setup().first.index()].into(),
        seed: session.seed(),
        seed_chosen: facts.seed_chosen,
        used_key: game.is_key_granted(),
        used_tip: facts.used_tip,
        earlier_score: facts.earlier_score.0,
        undos: game.undos().0,
        started_unix_ms: facts.started_unix_ms,
        saved_unix_ms: now.unix_ms,
        ended_unix_ms: facts.ended_unix_ms,
        elapsed_ms: session.clock().elapsed(now).as_millis().try_into().unwrap_or(u64::MAX),
        moves: written_moves(game).into_iter().map(|text| MoveText(text.into())).collect(),
    };
    let text = serde_json::to_string_pretty(&file).map_err(|error| error.to_string())? + "\n";
    if text.len() > MAX_BYTES { Err(super::file::too_large(MAX_BYTES)) } else { Ok(text) }
}

fn written_moves(game: &Game) -> Vec<String> {
    let mut placers = Side::BOTH.into_iter().filter(|&side| game.rules().has_fleet(side)).peekable();
    let mut shots = game.log().iter().peekable();
    let by = |side: Option<Side>, text: &str| format!("{}: {text}", SIDE_NAMES[side.map_or(0, Side::index)]);
    let write = |step: &Move| match step {
        Move::Place(ships) => {
            let ships = ships.iter().map(|cells| joined(cells.iter(), " "));
            by(placers.peek().copied(), &format!("place {}", joined(ships, ", ")))
        }
        Move::Ready => by(placers.next(), "ready"),
        Move::Fire(cells) => {
            let shooter = shots.peek().map(|(side, _)| *side);
            let volley = shots
                .by_ref()
                .take(cells.len())
                .map(|(_, shot)| format!("{} {}", shot.cell, shot.answer.word()));
            by(shooter, &joined(volley, ", "))
        }
        Move::PlayOn => "play on".into(),
        Move::StartOver => "start over".into(),
        Move::Leave => "leave".into(),
    };
    game.moves().iter().map(write).collect()
}

/// Reads game files. It remembers the rule sets that it has checked, as most files share a few.
#[derive(Default)]
pub(super) struct Decoder {
    rules: HashMap<String, Result<Rules, String>>,
    /// Never read. One list serves every move, which saves an allocation for each.
    events: Vec<Event>,
}

impl Decoder {
    /// The session, with its clock stopped, and when it was saved.
    pub(super) fn decode(&mut self, text: &str) -> Result<(Session, Moment), String> {
        let file: GameFile<'_, &RawValue> = match serde_json::from_str(text) {
            Ok(file) => file,
            Err(error) => return Err(why_unreadable(text, &error)),
        };
        check_format(file.format)?;
        let rules = self.rules(file.rules.get()).map_err(|cause| format!("rules: {cause}"))?;
        let two_players = match file.seats {
            [Seat::Person, Seat::Computer] => false,
            [Seat::Person, Seat::Person] if rules.play() == Play::Duel => true,
            _ => return Err("seats: the first is a person, and so may the second be only in a duel".into()),
        };
        let mut game = Game::new(setup(&file, &rules, two_players)?);
        for (MoveText(text), number) in file.moves.iter().zip(1..) {
            replay(&mut game, text, &mut self.events)
                .map_err(|cause| format!("move {number}, {}, is illegal: {cause}", quoted(text)))?;
        }
        if game.is_over() != file.ended_unix_ms.is_some() {
            return Err("ended_unix_ms does not agree with the moves on whether the game is over".into());
        }
        if file.used_key {
            game.grant_key();
        }
        game.restore_undos(BySide(file.undos));
        let circumstances = Circumstances {
            two_players,
            seed_chosen: file.seed_chosen,
            used_tip: file.used_tip,
            earlier_score: BySide(file.earlier_score),
            started_unix_ms: file.started_unix_ms,
            ended_unix_ms: file.ended_unix_ms,
        };
        let session = Session::restore(game, circumstances, Duration::from_millis(file.elapsed_ms));
        Ok((session, Moment { unix_ms: file.saved_unix_ms, ..Moment::default() }))
    }

    fn rules(&mut self, json: &str) -> Result<Rules, String> {
        if let Some(known) = self.rules.get(json) {
            return known.clone();
        }
        let rules =
            serde_json::from_str::<RuleFile>(json).map_err(|error| error.to_string()).and_then(|file| {
                let built_in = Rules::built_in(&file.name).filter(|known| *known.file() == file);
                built_in.map_or_else(|| Rules::new(file), Ok).map_err(|error| error.to_string())
            });
        self.rules.insert(json.to_owned(), rules.clone());
        rules
    }
}

fn check_format(format: u64) -> Result<(), String> {
    match format {
        FORMAT => Ok(()),
        0 => Err("there is no format version 0".into()),
        _ => Err(format!(
            "format version {format} is from a newer Battleship; this one reads version {FORMAT}"
        )),
    }
}

/// A newer file may differ in any way, so its version is the cause to give.
fn why_unreadable(text: &str, error: &serde_json::Error) -> String {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    let version =
        serde_json::from_str::<Version>(text).ok().and_then(|found| check_format(found.format).err());
    let state = if error.is_eof() { "cut short" } else { "damaged, or no game file" };
    version.unwrap_or_else(|| format!("the file is {state}: {}", in_plain_words(&error.to_string())))
}

fn setup<R>(file: &GameFile<'_, R>, rules: &Rules, two_players: bool) -> Result<Setup, String> {
    let size = Size::parse(&file.size).map_err(|cause| format!("size: {cause}"))?;
    let first = side_named(&file.first).map_err(|cause| format!("first: {cause}"))?;
    let setup = Setup { first, ..Setup::new(rules, file.seed) };
    let setup = setup.with_size(size).map_err(|refusal| format!("size: {refusal}"))?;
    match &file.level {
        None if rules.levels().is_empty() || (two_players && !rules.has_own_levels()) => Ok(setup),
        level => setup
            .with_level(level.as_deref().unwrap_or_default())
            .map_err(|refusal| format!("level: {refusal}")),
    }
}

fn side_named(name: &str) -> Result<Side, String> {
    let side =
        Side::BOTH.into_iter().find(|side| SIDE_NAMES[side.index()].eq_ignore_ascii_case(name.trim_ascii()));
    side.ok_or_else(|| format!("{} is neither player nor opponent", quoted(name)))
}

/// It splits on arrays of one character, as the search for a plain character is tuned for long texts.
fn replay(game: &mut Game, text: &str, events: &mut Vec<Event>) -> Result<(), String> {
    events.clear();
    let mut commit =
        |game: &mut Game, step| game.commit_telling(step, events).map_err(|refusal| refusal.to_string());
    let Some((side, deed)) = text.split_once([':']) else {
        let step = match text.trim() {
            "play on" => Move::PlayOn,
            "start over" => Move::StartOver,
            "leave" => Move::Leave,
            _ => return Err("there is no such move".into()),
        };
        return commit(game, step);
    };
    let side = side_named(side)?;
    if matches!(game.phase(), Phase::Placing(due) | Phase::Firing(due) if due != side) {
        return Err("it is the other side's turn".into());
    }
    let size = game.size();
    let cell = |text: &str| size.parse_cell(text).map_err(|refusal| refusal.to_string());
    let deed = deed.trim_ascii();
    if deed == "ready" {
        return commit(game, Move::Ready);
    }
    if let Some(ships) = deed.strip_prefix("place ") {
        let ships =
            ships.split(',').map(|ship| ship.split_whitespace().map(cell).collect::<Result<CellSet, _>>());
        return commit(game, Move::Place(ships.collect::<Result<_, _>>()?));
    }
    let claims = || deed.split([',']).map(|shot| shot.trim_ascii().rsplit_once([' ']).unwrap_or((shot, "")));
    let earlier = game.log().len();
    commit(game, Move::Fire(claims().map(|(target, _)| cell(target)).collect::<Result<_, _>>()?))?;
    let mut answered = game.log()[earlier..].iter().zip(claims());
    match answered.find(|((_, shot), (_, claimed))| !shot.answer.word().eq_ignore_ascii_case(claimed)) {
        Some(((_, shot), _)) => Err(format!("the fleet answers {} with {}", shot.cell, shot.answer.word())),
        None => Ok(()),
    }
}
