//! A game's moves as a game file words them.

use anyhow::{Context, anyhow, bail};

use crate::engine::{CellSet, Game, Move, Phase, Side};
use crate::text::{joined, quoted};

const SIDE_NAMES: [&str; 2] = ["player", "opponent"];

pub(super) fn side_name(side: Side) -> &'static str {
    SIDE_NAMES[side.index()]
}

pub(super) fn write(game: &Game) -> Vec<String> {
    let mut placers = Side::BOTH.into_iter().filter(|&side| game.rules().has_fleet(side)).peekable();
    let mut shots = game.log().iter().peekable();
    let by = |side: Option<Side>, text: &str| format!("{}: {text}", SIDE_NAMES[side.map_or(0, Side::index)]);
    let mut volley = |size: usize| {
        let shooter = shots.peek().map(|(side, _)| *side);
        let told = shots.by_ref().take(size).map(|(_, shot)| format!("{} {}", shot.cell, shot.answer.word()));
        by(shooter, &joined(told, ", "))
    };
    let write = |step: &Move| match step {
        Move::Place(ships) => {
            let ships = ships.iter().map(|cells| joined(cells.iter(), " "));
            by(placers.peek().copied(), &format!("place {}", joined(ships, ", ")))
        }
        Move::Ready => by(placers.next(), "ready"),
        Move::Seal(_) => by(placers.next(), "sealed"),
        Move::Fire(cells) => volley(cells.len()),
        Move::Report(answers) => volley(answers.len()),
        Move::PlayOn => "play on".into(),
        Move::StartOver => "start over".into(),
        Move::Leave => "leave".into(),
        Move::Resign(side) => by(Some(*side), "resign"),
        Move::Void => "void".into(),
    };
    game.moves().iter().map(write).collect()
}

pub(super) fn side_named(name: &str) -> anyhow::Result<Side> {
    let side = Side::BOTH.into_iter().find(|side| SIDE_NAMES[side.index()].eq_ignore_ascii_case(name.trim()));
    side.with_context(|| format!("{} is neither player nor opponent", quoted(name)))
}

/// Makes the moves that `texts` give.
pub(super) fn replay_all<'a>(game: &mut Game, texts: impl Iterator<Item = &'a str>) -> anyhow::Result<()> {
    for (text, number) in texts.zip(1..) {
        replay(game, text).with_context(|| format!("move {number}, {}, is illegal", quoted(text)))?;
    }
    Ok(())
}

/// Makes the move that `text` gives.
fn replay(game: &mut Game, text: &str) -> anyhow::Result<()> {
    let apply_move = |game: &mut Game, step| game.apply_move(step).map(drop).map_err(anyhow::Error::from);
    let Some((side, deed)) = text.split_once(':') else {
        let step = match text.trim() {
            "play on" => Move::PlayOn,
            "start over" => Move::StartOver,
            "leave" => Move::Leave,
            _ => bail!("there is no such move"),
        };
        return apply_move(game, step);
    };
    let side = side_named(side)?;
    let deed = deed.trim();
    if deed == "resign" {
        return apply_move(game, Move::Resign(side));
    }
    if matches!(game.phase(), Phase::Placing(due) | Phase::Firing(due) if due != side) {
        bail!("it is the other side's turn");
    }
    let size = game.size();
    let cell = |text: &str| size.parse_cell(text).map_err(anyhow::Error::from);
    if deed == "ready" {
        return apply_move(game, Move::Ready);
    }
    if let Some(ships) = deed.strip_prefix("place ") {
        let ships =
            ships.split(',').map(|ship| ship.split_whitespace().map(cell).collect::<Result<CellSet, _>>());
        return apply_move(game, Move::Place(ships.collect::<Result<_, _>>()?));
    }
    let claims = || deed.split(',').map(|shot| shot.trim().rsplit_once(' ').unwrap_or((shot, "")));
    let earlier = game.log().len();
    apply_move(game, Move::Fire(claims().map(|(target, _)| cell(target)).collect::<Result<_, _>>()?))?;
    let mut answered = game.log()[earlier..].iter().zip(claims());
    match answered.find(|((_, shot), (_, claimed))| !shot.answer.word().eq_ignore_ascii_case(claimed)) {
        Some(((_, shot), _)) => Err(anyhow!("the fleet answers {} with {}", shot.cell, shot.answer.word())),
        None => Ok(()),
    }
}
