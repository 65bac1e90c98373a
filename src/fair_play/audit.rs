//! The audit, which checks a revealed fleet against the rules and against every answer that its owner gave.

use anyhow::{anyhow, bail};

use crate::engine::{Action, CellSet, Game, Move, Refusal, Shot, Side};

/// Plays `sealed` again as an ordinary game, with the opponent's fleet on `ships`.
///
/// Returns that game if it comes out the same. An error says what the fleet's owner did, worded to follow their name.
pub(super) fn replay_with(sealed: &Game, ships: &[CellSet]) -> anyhow::Result<Game> {
    let illegal = |refusal: Refusal| anyhow!("hid a fleet that breaks the rules. {refusal}");
    let mut open = Game::new(sealed.setup().clone());
    for step in sealed.moves() {
        let earlier = open.log().len();
        let outcome = match step {
            Move::Seal(_) => {
                open.apply_move(Move::Place(ships.to_vec())).map_err(illegal)?;
                open.apply_move(Move::Ready)
            }
            Move::Report(answers) => {
                open.apply_move(Move::Fire(answers.iter().map(|(cell, _)| *cell).collect()))
            }
            Move::Launch(order, _) => open.apply(Action::Launch(*order)).map(drop),
            other => open.apply_move(other.clone()),
        };
        outcome.map_err(illegal)?;
        let mut shots = open.log()[earlier..].iter().zip(&sealed.log()[earlier..]);
        if let Some(((_, truth), (Side::Player, told))) = shots.find(|(truth, told)| truth != told) {
            let truth_word = describe_answer(&open, truth);
            let told_word = describe_answer(&open, told);
            bail!("answered {} with {told_word}, and their fleet says {truth_word}", told.cell);
        }
    }
    open.restore_undos(sealed.undos());
    Ok(open)
}

/// A shot's answer, with the ship's name if it gives one.
fn describe_answer(game: &Game, shot: &Shot) -> String {
    match shot.answer.ship() {
        Some(kind) => format!("{} ({})", shot.answer, game.rules().ship(kind).name),
        None => shot.answer.to_string(),
    }
}
