//! The prompts for a fleet, and a ship's place as people write it: `F3 right`, `F3 across`, `F3 v` or `F3 F7`.

use anyhow::{Context, anyhow, bail};

use super::dialogue::Dialogue;
use super::{Stop, board, questions};
use crate::engine::{Action, Cell, CellSet, Heading, PlacementRule, Shape, Side, Size};
use crate::live::Intent;
use crate::text::{alternatives, counted};

/// Any start of a word will do, and the first that fits is taken.
const HEADING_WORDS: [(&str, Heading); 7] = [
    ("right", Heading::Right),
    ("down", Heading::Down),
    ("left", Heading::Left),
    ("up", Heading::Up),
    ("across", Heading::Right),
    ("horizontally", Heading::Right),
    ("vertically", Heading::Down),
];

/// Asks for the next ship, or accepts a fleet that is whole.
pub(super) fn place(dialogue: &mut Dialogue<'_>) -> Result<(), Stop> {
    let snapshot = dialogue.snapshot();
    let (game, rules) = (snapshot.session.game(), snapshot.session.rules());
    dialogue.show(board::marks(&game.view(Side::Player, Side::Player)))?;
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
        let action =
            dialogue.ask(&prompt, |answer| read(answer, &ship.shape, rules.placing(), game.size()))?;
        if dialogue.send(Intent::Act(action))? {
            return say_new_ships(dialogue, game.fleet_of(Side::Player).len());
        }
    }
}

/// Shows the fleet of a game that is taken up while the friend is still placing theirs.
pub(super) fn show_fleet(dialogue: &mut Dialogue<'_>) -> Result<(), Stop> {
    let snapshot = dialogue.snapshot();
    dialogue.show(board::marks(&snapshot.session.game().view(Side::Player, Side::Player)))?;
    say_new_ships(dialogue, 0)
}

/// Where no grid shows it, says how each ship lies, after the `earlier` ones.
fn say_new_ships(dialogue: &mut Dialogue<'_>, earlier: usize) -> Result<(), Stop> {
    if !dialogue.plain.settings.brief {
        return Ok(());
    }
    let snapshot = dialogue.snapshot();
    for (kind, cells) in
        snapshot.session.game().view(Side::Player, Side::Player).hulls().into_iter().skip(earlier)
    {
        let ship = snapshot.session.rules().ship(kind);
        dialogue.say(format!(
            "The {} lies {}.",
            ship.name,
            questions::place(cells, ship.shape.is_straight())
        ))?;
    }
    Ok(())
}

/// Reads the tidied answer to the prompt for a ship of this shape.
fn read(answer: &str, shape: &Shape, placing: PlacementRule, size: Size) -> anyhow::Result<Action> {
    let cell = |text: &str| size.parse_cell(text).map_err(anyhow::Error::from);
    match answer {
        "random" => return Ok(Action::Scatter),
        "undo" => return Ok(Action::Undo),
        _ => {}
    }
    if let Some((start, heading)) = split_heading(answer) {
        return Ok(Action::Place(cell(start)?, heading));
    }
    if placing == PlacementRule::StartCell {
        return cell(answer).map(Action::PlaceFrom);
    }
    match size.parse_cells(&answer.replace(" to ", " "))?[..] {
        [start] if shape.headings().len() == 1 => Ok(Action::Place(start, Heading::Right)),
        [] | [_] => Err(anyhow!("Give a cell and then {}", alternatives(shape.headings()))),
        [one_end, other_end] if shape.is_straight() => lay_on(&between(one_end, other_end)?, shape),
        ref cells => lay_on(&cells.iter().copied().collect(), shape),
    }
}

/// Splits `b2 right` or `b2 r` into the cell's text and the heading.
fn split_heading(answer: &str) -> Option<(&str, Heading)> {
    let (start, word) = answer.rsplit_once([' ', ',', '\t'])?;
    let start = start.trim_end_matches([' ', ',', '\t']);
    // In `2 d`, the letter is the row.
    let names_cell = start.contains(char::is_alphabetic) || word.len() > 1;
    let (_, heading) = HEADING_WORDS.into_iter().find(|(whole, _)| whole.starts_with(word))?;
    (names_cell && !word.is_empty()).then_some((start, heading))
}

fn between(one_end: Cell, other_end: Cell) -> anyhow::Result<CellSet> {
    let (first, last) = (one_end.min(other_end), one_end.max(other_end));
    if first.row() == last.row() {
        Ok((first.column()..=last.column()).map(|column| Cell::at(first.row(), column)).collect())
    } else if first.column() == last.column() {
        Ok((first.row()..=last.row()).map(|row| Cell::at(row, first.column())).collect())
    } else {
        Err(anyhow!("{one_end} and {other_end} are not in one row or column"))
    }
}

fn lay_on(cells: &CellSet, shape: &Shape) -> anyhow::Result<Action> {
    if cells.len() != shape.len() {
        bail!("That is {}, and the ship has {}", counted(cells.len(), "cell"), shape.len());
    }
    let (start, heading) = shape.pose(cells).context("Those cells do not have the ship's shape")?;
    Ok(Action::Place(start, heading))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::cell;

    fn carrier(answer: &str) -> anyhow::Result<Action> {
        read(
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
        for (answer, cause) in [
            ("f3", "Give a cell and then right or down"),
            ("f3 f6", "That is 4 cells, and the ship has 5"),
            ("f3 g7", "F3 and G7 are not in one row or column"),
            ("f3 f4 f5 f6 g6", "Those cells do not have the ship's shape"),
            ("f3 f11", "Column must be a number from 1 to 10"),
        ] {
            assert_eq!(carrier(answer).unwrap_err().to_string(), cause);
        }
    }
}
