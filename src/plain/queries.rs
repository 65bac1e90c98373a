//! Questions about the game, answered in words for a player who cannot take in a grid.
//!
//! Every answer comes from the player's own view of a board, so none can give a hidden ship away.

use super::{board, transcript};
use crate::engine::{BoardView, Cell, CellSet, Phase, Refusal, Rules, Side};
use crate::narration::{self, shots};
use crate::session::Session;
use crate::text::{counted, joined, listed, tidy};

const OWN_BOARD_WORDS: [&str; 4] = ["mine", "my", "own", "me"];
/// Words that change nothing, as in `look at my board`.
const FILLER_WORDS: [&str; 4] = ["at", "the", "board", "fleet"];

/// A question that the player types about the game: `look`, `ships`, `weapons`, `status` or `last`.
pub(super) enum Query {
    /// A look at a row, a column or a cell, or with an empty `place` at the whole board.
    Look {
        is_own: bool,
        place: String,
    },
    Ships,
    Weapons,
    /// The ships, and any weapons.
    Status,
    Last,
}

impl Query {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let line = tidy(line);
        match line.split([' ', ',']).collect::<Vec<_>>()[..] {
            ["ships"] => Some(Self::Ships),
            ["weapons" | "charges"] => Some(Self::Weapons),
            ["status"] => Some(Self::Status),
            ["last"] => Some(Self::Last),
            ["look", ref words @ ..] => {
                let place = words
                    .iter()
                    .filter(|word| !OWN_BOARD_WORDS.contains(word) && !FILLER_WORDS.contains(word));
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
            Self::Weapons => weapons(session).ok_or(Refusal::NotNow("These rules have no weapons")),
            Self::Status => Ok(joined([Some(ships(session)), weapons(session)].into_iter().flatten(), "\n")),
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
    let view = game.view(owner, Side::Player);
    let size = game.size();
    if place.is_empty() {
        return Ok(if is_own || is_placing { board::marks(&view) } else { transcript::boards(session) });
    }
    let line = |name: String, is_in_line: &dyn Fn(&Cell) -> bool| {
        describe_line(&view, &name, size.cells().filter(is_in_line))
    };
    if let Ok(column) = size.parse_column(place) {
        return Ok(line(format!("Column {}", column + 1), &|cell| cell.column() == column));
    }
    match size.parse_cell(place) {
        Ok(cell) => Ok(format!("{cell}: {}.", shots::cell_state(&view, cell).unwrap_or("not played".into()))),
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

/// Describes a row or a column: `Row B: B2 miss; B7 hit. The rest is not played.`
fn describe_line(view: &BoardView<'_>, name: &str, cells: impl Iterator<Item = Cell>) -> String {
    let states: Vec<Option<String>> =
        cells.map(|cell| shots::cell_state(view, cell).map(|state| format!("{cell} {state}"))).collect();
    let known = joined(states.iter().flatten(), "; ");
    if known.is_empty() {
        format!("{name}: nothing is played.")
    } else if states.contains(&None) {
        format!("{name}: {known}. The rest is not played.")
    } else {
        format!("{name}: {known}.")
    }
}

fn ships(session: &Session) -> String {
    let game = session.game();
    let rules = session.rules();
    let mut lines = Vec::new();
    if rules.has_fleet(Side::Opponent) {
        lines.push(enemy_ships(&game.view(Side::Opponent, Side::Player)));
    }
    if rules.has_fleet(Side::Player) {
        lines.push(own_ships(&game.view(Side::Player, Side::Player)));
    }
    lines.join("\n")
}

/// The charges and the weapons of each side that fires, if the rules have weapons.
fn weapons(session: &Session) -> Option<String> {
    let rules = session.rules();
    let shooters = [(Side::Opponent, "Enemy"), (Side::Player, "Your")]
        .into_iter()
        .filter(|&(side, _)| rules.fires(side));
    let lines = shooters
        .map(|(side, owner)| format!("{owner} weapons, {}", narration::weapons::stock(session.game(), side)));
    rules.has_weapons().then(|| joined(lines, "\n"))
}

fn enemy_ships(view: &BoardView<'_>) -> String {
    let chart = view.chart();
    let rules = chart.rules();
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
    let hits = view.chart().hits();
    let rules = view.chart().rules();
    if view.hulls().is_empty() {
        return "Your fleet: no ship is placed yet.".into();
    }
    let mut afloat = Vec::new();
    for (kind, cells) in view.hulls() {
        if (cells - hits).is_empty() {
            continue;
        }
        let ship = rules.ship(kind);
        let mut words = format!("{} {}", ship.name, ship_position(cells, ship.shape.is_straight()));
        let damage = cells & hits;
        if !damage.is_empty() {
            words += &format!(", hit at {}", listed(damage.iter(), "and"));
        }
        afloat.push(words);
    }
    fleet_line("Your fleet", afloat.len(), rules, &afloat.join("; "))
}

fn fleet_line(fleet: &str, afloat: usize, rules: &Rules, ships: &str) -> String {
    if afloat == 0 {
        format!("{fleet}: all sunk.")
    } else {
        format!("{fleet}, {afloat} of {} afloat: {ships}.", rules.ship_count())
    }
}

/// Says where a ship lies: `from B2 to B6`, or each cell of one that is not straight.
pub(super) fn ship_position(cells: CellSet, is_straight: bool) -> String {
    match Vec::from_iter(cells.iter())[..] {
        [first, .., last] if is_straight => format!("from {first} to {last}"),
        _ => format!("at {}", listed(cells.iter(), "and")),
    }
}

/// The last turn of each side that fires, the earlier first.
fn last_turns(session: &Session) -> String {
    let latest = shots::latest_turns(session.game()).concat();
    if latest.is_empty() {
        return "No shot has been fired in this round.".into();
    }
    joined(latest.iter().map(|&(shooter, shot)| shots::line(session, shooter, shot)), "\n")
}
