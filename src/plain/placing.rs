//! The prompts for a fleet, and a ship's place as people write it: `F3 right`, `F3 across`, `F3 v` or `F3 F7`.

use anyhow::{Context, bail, ensure};

use super::dialogue::Dialogue;
use super::{Stop, board, queries};
use crate::engine::{Action, Cell, CellSet, Heading, PlacementRule, Shape, Side, Size};
use crate::live::Intent;
use crate::text::{alternatives, counted};

/// Asks where the next ship goes. If every ship is placed, it declares the fleet ready without asking.
pub(super) fn place(dialogue: &mut Dialogue<'_>) -> Result<(), Stop> {
    let snapshot = dialogue.snapshot();
    let game = snapshot.session.game();
    let rules = game.rules();
    dialogue.print_grid(board::marks(&game.view(Side::Player, Side::Player)))?;
    let Some(kind) = game.next_ship() else { return dialogue.send(Intent::Act(Action::Ready)).map(drop) };
    let ship = rules.ship(kind);
    if !ship.shape.is_straight() {
        dialogue.say(format!("Heading right, the {} lies like this from its first cell:", ship.name))?;
        dialogue.say(ship.shape.drawing().join("\n"))?;
    }
    let form = match rules.placing() {
        PlacementRule::StartCell => "Starting cell",
        PlacementRule::CellAndDirection => "Cell and direction, like B2 right or B2 down,",
    };
    let prompt = format!("{form} for the {} ({}), or random:", ship.name, counted(ship.shape.len(), "cell"));
    loop {
        let action = dialogue
            .ask(&prompt, |answer| parse_placement(answer, &ship.shape, rules.placing(), game.size()))?;
        if dialogue.send(Intent::Act(action))? {
            return say_new_ships(dialogue, game.fleet_of(Side::Player).len());
        }
    }
}

/// Shows the fleet of a game that is resumed while the friend is still placing theirs.
pub(super) fn show_fleet(dialogue: &mut Dialogue<'_>) -> Result<(), Stop> {
    let snapshot = dialogue.snapshot();
    dialogue.print_grid(board::marks(&snapshot.session.game().view(Side::Player, Side::Player)))?;
    say_new_ships(dialogue, 0)
}

/// Says where each of the player's ships lies, skipping the first `earlier`. It does so only in brief mode, which
/// prints no grids.
fn say_new_ships(dialogue: &mut Dialogue<'_>, earlier: usize) -> Result<(), Stop> {
    if !dialogue.plain.settings.brief {
        return Ok(());
    }
    let snapshot = dialogue.snapshot();
    let hulls = snapshot.session.game().view(Side::Player, Side::Player).hulls();
    for (kind, cells) in hulls.into_iter().skip(earlier) {
        let ship = snapshot.session.rules().ship(kind);
        dialogue.say(format!(
            "The {} lies {}.",
            ship.name,
            queries::ship_position(cells, ship.shape.is_straight())
        ))?;
    }
    Ok(())
}

/// Parses where to put a ship of this shape, or `random` or `undo`. `answer` has been through
/// [`tidy`](crate::text::tidy), so it is in lower case.
fn parse_placement(
    answer: &str,
    shape: &Shape,
    placing: PlacementRule,
    size: Size,
) -> anyhow::Result<Action> {
    match answer {
        "random" => return Ok(Action::Scatter),
        "undo" => return Ok(Action::Undo),
        _ => {}
    }
    if let Some((start, heading)) = split_heading(answer) {
        return Ok(Action::Place(size.parse_cell(start)?, heading));
    }
    if placing == PlacementRule::StartCell {
        return Ok(Action::PlaceFrom(size.parse_cell(answer)?));
    }
    match size.parse_cells(&answer.replace(" to ", " "))?[..] {
        [start] if shape.headings().len() == 1 => Ok(Action::Place(start, Heading::Right)),
        [] | [_] => bail!("Give a cell and then {}", alternatives(shape.headings())),
        [one_end, other_end] if shape.is_straight() => place_on(&between(one_end, other_end)?, shape),
        ref cells => place_on(&cells.iter().copied().collect(), shape),
    }
}

/// Splits `b2 right` or `b2 r` into the cell's text and the heading.
fn split_heading(answer: &str) -> Option<(&str, Heading)> {
    let (start, word) = answer.rsplit_once([' ', ',', '\t'])?;
    let start = start.trim_end_matches([' ', ',', '\t']);
    // In `2 d`, the letter is the row.
    let names_cell = start.contains(char::is_alphabetic) || word.len() > 1;
    names_cell.then_some((start, Heading::from_word(word)?))
}

/// Returns the straight line of cells from one end to the other.
fn between(one_end: Cell, other_end: Cell) -> anyhow::Result<CellSet> {
    let first = one_end.min(other_end);
    let last = one_end.max(other_end);
    if first.row() == last.row() {
        Ok((first.column()..=last.column()).map(|column| Cell::at(first.row(), column)).collect())
    } else if first.column() == last.column() {
        Ok((first.row()..=last.row()).map(|row| Cell::at(row, first.column())).collect())
    } else {
        bail!("{one_end} and {other_end} are not in one row or column")
    }
}

/// Returns the action that puts a ship of this shape on exactly these cells.
fn place_on(cells: &CellSet, shape: &Shape) -> anyhow::Result<Action> {
    ensure!(
        cells.len() == shape.len(),
        "That is {}, and the ship has {}",
        counted(cells.len(), "cell"),
        shape.len()
    );
    let (start, heading) = shape.pose(cells).context("Those cells do not have the ship's shape")?;
    Ok(Action::Place(start, heading))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::cell;

    fn carrier(answer: &str) -> anyhow::Result<Action> {
        parse_placement(
            answer,
            &Shape::straight(5).unwrap(),
            PlacementRule::CellAndDirection,
            Size::new(10, 10).unwrap(),
        )
    }

    #[test]
    fn every_way_to_write_a_place_is_read() {
        for answer in
            ["f3 right", "f3 r", "f3 across", "f3 h", "f3, horizontal", "f3 f7", "f7-f3", "f3 to f7"]
        {
            assert_eq!(carrier(answer).unwrap(), Action::Place(cell("F3"), Heading::Right), "{answer}");
        }
        for answer in ["f3 down", "f 3 d", "f3 v", "f3 vertical", "f3,j3", "f3 g3 h3 i3 j3"] {
            assert_eq!(carrier(answer).unwrap(), Action::Place(cell("F3"), Heading::Down), "{answer}");
        }
    }

    #[test]
    fn a_wrong_place_is_refused_by_its_cause() {
        for (answer, message) in [
            ("f3", "Give a cell and then right or down"),
            ("f3 f6", "That is 4 cells, and the ship has 5"),
            ("f3 g7", "F3 and G7 are not in one row or column"),
            ("f3 f4 f5 f6 g6", "Those cells do not have the ship's shape"),
            ("f3 f11", "Column must be a number from 1 to 10"),
        ] {
            assert_eq!(carrier(answer).unwrap_err().to_string(), message);
        }
    }
}
