//! The text form of moves in a game file.

use anyhow::{Context, bail, ensure};

use crate::engine::{Action, CellSet, Game, Move, Phase, Shot, Side};
use crate::text::{joined, quoted, tidy};

const SIDE_NAMES: [&str; 2] = ["player", "opponent"];

pub(super) fn side_name(side: Side) -> &'static str {
    SIDE_NAMES[side.index()]
}

/// One line for each of the game's moves, such as `player: B7 hit`.
pub(super) fn write(game: &Game) -> Vec<String> {
    let mut placers = Side::BOTH.into_iter().filter(|&side| game.rules().has_fleet(side)).peekable();
    let mut shots = game.log();
    let mut volley = |size: usize| {
        let volley = shots.split_off(..size).unwrap_or_default();
        let order = volley.first().and_then(|(_, shot)| shot.order);
        let launch = order.map(|order| format!("launch {}: ", game.rules().order_text(order)));
        with_side(volley.first().map(|(side, _)| *side), &(launch.unwrap_or_default() + &shots_text(volley)))
    };
    let write_move = |step: &Move| match step {
        Move::Place(ships) => {
            let ships = ships.iter().map(|cells| joined(cells.iter(), " "));
            with_side(placers.peek().copied(), &format!("place {}", joined(ships, ", ")))
        }
        Move::Ready => with_side(placers.next(), "ready"),
        Move::Seal(_) => with_side(placers.next(), "sealed"),
        Move::Fire(cells) => volley(cells.len()),
        Move::Report(answers) => volley(answers.len()),
        Move::Launch(_, answers) => volley(answers.len()),
        Move::PlayOn => "play on".into(),
        Move::StartOver => "start over".into(),
        Move::Leave => "leave".into(),
        Move::Resign(side) => with_side(Some(*side), "resign"),
        Move::Void => "void".into(),
    };
    game.moves().iter().map(write_move).collect()
}

/// Shots with their answers: `B7 hit, C2 miss`.
fn shots_text(shots: &[(Side, Shot)]) -> String {
    joined(shots.iter().map(|(_, shot)| format!("{} {}", shot.cell, shot.answer)), ", ")
}

/// `text` after the name of the side that made the move.
fn with_side(side: Option<Side>, text: &str) -> String {
    format!("{}: {text}", side_name(side.unwrap_or(Side::Player)))
}

pub(super) fn parse_side(name: &str) -> anyhow::Result<Side> {
    let side = Side::BOTH.into_iter().find(|side| side_name(*side).eq_ignore_ascii_case(name.trim()));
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
    let Some((side, text)) = text.split_once(':') else {
        let step = match text.trim() {
            "play on" => Move::PlayOn,
            "start over" => Move::StartOver,
            "leave" => Move::Leave,
            _ => bail!("there is no such move"),
        };
        game.apply_move(step)?;
        return Ok(());
    };
    let side = parse_side(side)?;
    let text = text.trim();
    if text == "resign" {
        game.apply_move(Move::Resign(side))?;
    } else if matches!(game.phase(), Phase::Placing(due) | Phase::Firing(due) if due != side) {
        bail!("it is the other side's turn");
    } else if text == "ready" {
        game.apply_move(Move::Ready)?;
    } else if let Some(ships) = text.strip_prefix("place ") {
        replay_placing(game, ships)?;
    } else if let Some((order, shots)) = text.strip_prefix("launch ").and_then(|rest| rest.rsplit_once(':')) {
        replay_order(game, order, shots)?;
    } else {
        replay_volley(game, text)?;
    }
    Ok(())
}

/// Places ships that are written as `A1 A2, C4 D4 E4`.
fn replay_placing(game: &mut Game, text: &str) -> anyhow::Result<()> {
    let size = game.size();
    let parse_ship = |ship: &str| ship.split_whitespace().map(|cell| size.parse_cell(cell)).collect();
    let ships: Vec<CellSet> = text.split(',').map(parse_ship).collect::<Result<_, _>>()?;
    game.apply_move(Move::Place(ships))?;
    Ok(())
}

/// Fires a weapon, and checks that it makes the `shots` that are written.
fn replay_order(game: &mut Game, order: &str, shots: &str) -> anyhow::Result<()> {
    let order = game.rules().parse_order(order, game.size()).context("the rules have no such weapon")??;
    let earlier = game.log().len();
    game.apply(Action::Launch(order))?;
    let made = shots_text(&game.log()[earlier..]);
    ensure!(tidy(&made) == tidy(shots), "the weapon's shots are {made}");
    Ok(())
}

/// Fires shots that are written as `B7 hit, C2 miss`, and checks that the fleet gives those answers.
fn replay_volley(game: &mut Game, text: &str) -> anyhow::Result<()> {
    let size = game.size();
    let claims: Vec<(&str, &str)> =
        text.split(',').map(|shot| shot.trim().rsplit_once(' ').unwrap_or((shot, ""))).collect();
    let cells = claims.iter().map(|(cell, _)| size.parse_cell(cell)).collect::<Result<_, _>>()?;
    let earlier = game.log().len();
    game.apply_move(Move::Fire(cells))?;
    for ((_, shot), (_, claimed)) in game.log()[earlier..].iter().zip(claims) {
        let answer = shot.answer.word();
        ensure!(answer.eq_ignore_ascii_case(claimed), "the fleet answers {} with {answer}", shot.cell);
    }
    Ok(())
}
