//! Questions about the game, answered in words for a player who cannot take in a grid.
//!
//! Every answer comes from the player's own view of a board, so none can give a hidden ship away.

use super::{board, transcript};
use crate::engine::{BoardView, Cell, CellSet, Phase, Refusal, Rules, Side, Tile};
use crate::narration;
use crate::session::Session;
use crate::text::{counted, joined, listed, tidy};

const OWN_BOARD_WORDS: [&str; 4] = ["mine", "my", "own", "me"];
/// Words that change nothing, as in `look at my board`.
const SMALL_WORDS: [&str; 4] = ["at", "the", "board", "fleet"];

pub(super) enum Question {
    /// At a row, a column or a cell, or with no `place` at the whole board.
    Look {
        is_own: bool,
        place: String,
    },
    Ships,
    Last,
}

impl Question {
    pub(super) fn read(line: &str) -> Option<Self> {
        let line = tidy(line);
        match line.split([' ', ',']).collect::<Vec<_>>()[..] {
            ["ships"] => Some(Self::Ships),
            ["last"] => Some(Self::Last),
            ["look", ref words @ ..] => {
                let place = words
                    .iter()
                    .filter(|word| !OWN_BOARD_WORDS.contains(word) && !SMALL_WORDS.contains(word));
                let is_own = words.iter().any(|word| OWN_BOARD_WORDS.contains(word));
                Some(Self::Look { is_own, place: joined(place, " ").trim().to_owned() })
            }
            _ => None,
        }
    }

    pub(super) fn answer(&self, session: &Session) -> Result<String, Refusal> {
        match self {
            Self::Look { is_own, place } => look(session, *is_own, place),
            Self::Ships => Ok(ships(session)),
            Self::Last => Ok(last_turns(session)),
        }
    }
}

fn look(session: &Session, is_own: bool, place: &str) -> Result<String, Refusal> {
    let game = session.game();
    let is_placing = matches!(game.phase(), Phase::Placing(_));
    let owner = if is_own || is_placing || session.is_defence() { Side::Player } else { Side::Opponent };
    if !game.rules().has_fleet(owner) {
        return Err(Refusal::NotNow("You have no board of your own in this game"));
    }
    let (view, size) = (game.view(owner, Side::Player), game.size());
    if place.is_empty() {
        return Ok(if is_own || is_placing { board::marks(&view) } else { transcript::boards(session) });
    }
    let line = |name: String, is_in_line: &dyn Fn(&Cell) -> bool| {
        read_line(&view, &name, size.cells().filter(is_in_line))
    };
    if let Ok(column) = size.parse_column(place) {
        return Ok(line(format!("Column {}", column + 1), &|cell| cell.column() == column));
    }
    match size.parse_cell(place) {
        Ok(cell) => Ok(format!("{cell}: {}.", state(&view, cell).unwrap_or("not played".into()))),
        Err(Refusal::NotACell(_)) if place.ends_with(|c: char| c.is_ascii_digit()) => {
            Err(Refusal::BadColumn(size))
        }
        Err(Refusal::NotACell(_)) => {
            let row = size.parse_row(place)?;
            Ok(line(format!("Row {}", Cell::at(row, 0).row_letter()), &|cell| cell.row() == row))
        }
        Err(refusal) => Err(refusal),
    }
}

/// `Row B: B2 miss; B7 hit. The rest is not played.`
fn read_line(view: &BoardView<'_>, name: &str, cells: impl Iterator<Item = Cell>) -> String {
    let states: Vec<Option<String>> =
        cells.map(|cell| state(view, cell).map(|state| format!("{cell} {state}"))).collect();
    let known = joined(states.iter().flatten(), "; ");
    if known.is_empty() {
        format!("{name}: nothing is played.")
    } else if states.contains(&None) {
        format!("{name}: {known}. The rest is not played.")
    } else {
        format!("{name}: {known}.")
    }
}

/// What is known of a cell. `None` if it has not been played, and shows no ship.
fn state(view: &BoardView<'_>, cell: Cell) -> Option<String> {
    let chart = view.chart();
    let ship = view.hulls().into_iter().find(|(_, cells)| cells.contains(cell)).map(|(kind, _)| kind);
    let answered = chart.shots().iter().find(|shot| shot.cell == cell).and_then(|shot| shot.answer.ship());
    let name = ship.or(answered).map(|kind| &chart.rules().ship(kind).name);
    Some(match (view.tile(cell), name) {
        (Tile::Unplayed, _) => return None,
        (Tile::Miss, _) => "miss".into(),
        (Tile::Hit, Some(name)) => format!("hit on the {name}"),
        (Tile::Hit, None) => "hit".into(),
        (Tile::Sunk, Some(name)) => format!("hit, sunk {name}"),
        (Tile::Sunk, None) => "hit, sunk".into(),
        (Tile::Ship(_), name) => format!("{}, not hit", name?),
        (_, _) => "open water beside a wreck".into(),
    })
}

fn ships(session: &Session) -> String {
    let (game, rules) = (session.game(), session.rules());
    let mut lines = Vec::new();
    if rules.has_fleet(Side::Opponent) {
        lines.push(enemy_ships(&game.view(Side::Opponent, Side::Player)));
    }
    if rules.has_fleet(Side::Player) {
        lines.push(own_ships(&game.view(Side::Player, Side::Player)));
    }
    lines.join("\n")
}

fn enemy_ships(view: &BoardView<'_>) -> String {
    let (chart, rules) = (view.chart(), view.chart().rules());
    if !rules.announces_sinkings() {
        let cells = counted(rules.fleet_area(), "cell");
        return format!(
            "Enemy fleet: {} of its {cells} hit. These rules tell no sinking.",
            chart.hits().len()
        );
    }
    let afloat = rules.ship_types().iter().filter(|ship| chart.afloat(ship.kind) > 0);
    let names = afloat.map(|ship| narration::ship_group(ship, chart.afloat(ship.kind)));
    fleet_line("Enemy fleet", chart.ships_afloat(), rules, &listed(names, "and"))
}

/// Each of the player's ships that is afloat, with its place and its hits.
fn own_ships(view: &BoardView<'_>) -> String {
    let (hits, rules) = (view.chart().hits(), view.chart().rules());
    if view.hulls().is_empty() {
        return "Your fleet: no ship is placed yet.".into();
    }
    let afloat: Vec<String> = (view.hulls().into_iter())
        .filter(|(_, cells)| !(*cells - hits).is_empty())
        .map(|(kind, cells)| {
            let ship =
                format!("{} {}", rules.ship(kind).name, place(cells, rules.ship(kind).shape.is_straight()));
            if (cells & hits).is_empty() {
                ship
            } else {
                format!("{ship}, hit at {}", listed((cells & hits).iter(), "and"))
            }
        })
        .collect();
    fleet_line("Your fleet", afloat.len(), rules, &afloat.join("; "))
}

fn fleet_line(fleet: &str, afloat: usize, rules: &Rules, ships: &str) -> String {
    if afloat == 0 {
        format!("{fleet}: all sunk.")
    } else {
        format!("{fleet}, {afloat} of {} afloat: {ships}.", rules.ship_count())
    }
}

/// `from B2 to B6`, or each cell of a ship that is not straight.
pub(super) fn place(cells: CellSet, is_straight: bool) -> String {
    match Vec::from_iter(cells.iter())[..] {
        [first, .., last] if is_straight => format!("from {first} to {last}"),
        _ => format!("at {}", listed(cells.iter(), "and")),
    }
}

/// The last turn of each side that fires, the earlier first.
fn last_turns(session: &Session) -> String {
    let shots = narration::shots::latest_turns(session.game()).concat();
    if shots.is_empty() {
        return "No shot has been fired in this round.".into();
    }
    joined(shots.iter().map(|&(shooter, shot)| narration::shots::line(session, shooter, shot)), "\n")
}
