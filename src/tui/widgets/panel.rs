//! The lines of the status panel: figures, the fleet, the verdict and the log.

use std::cmp::Ordering;
use std::time::Duration;

use super::{bars, wrap};
use crate::engine::{Answer, BoardView, CellSet, Play, Rematch, Rules, ShipKind, Shot, Side, Tile};
use crate::session::{Session, minutes, report};
use crate::text::padded;
use crate::tui::canvas::{Phrase, width};
use crate::tui::theme::Role;

const LABEL_WIDTH: usize = 15;
/// Longer ships are drawn this long.
const MOST_PIPS: usize = 6;

pub(in crate::tui) fn figure(label: &str, value: impl Into<String>) -> Phrase {
    labelled(label, Phrase::new(value, Role::Text.text().bold()))
}

pub(in crate::tui) fn labelled(label: &str, value: Phrase) -> Phrase {
    Phrase::new(padded(label, LABEL_WIDTH), Role::Muted).then(value)
}

/// The figures that every mode shows.
pub(in crate::tui) fn status(
    session: &Session,
    viewer: Side,
    elapsed: Duration,
    columns: u16,
) -> Vec<Phrase> {
    let (game, shooter) = (session.game(), session.counted_shooter(viewer));
    let missiles = match game.missiles_left(shooter).zip(game.setup().missiles()) {
        None => figure("Missiles left", "unlimited"),
        Some((left, all)) => {
            let role = if left * 4 <= all { Role::Bad } else { Role::Accent };
            let length = usize::from(columns).saturating_sub(LABEL_WIDTH + 4).min(all);
            figure("Missiles left", format!("{left:<4}")).then(bars::gauge(left, all, length, role))
        }
    };
    let mut lines = vec![
        Phrase::new(session.heading(), Role::Accent.text().bold()),
        figure("Plays", game.plays(shooter).to_string()),
        figure("Elapsed", format!("{} min", minutes(elapsed))),
        missiles,
    ];
    if (session.seats().opponent() == crate::session::Seat::Person) {
        lines.push(Phrase::new("Score ", Role::Muted).and(session.score_line(), Role::Text.text().bold()));
    } else if session.rules().play() != Play::Hunt || session.rules().rematch() == Rematch::SameBoard {
        lines.push(figure("Score", session.score_line()));
    }
    lines
}

/// One ship as a row of pips, and whether it has sunk.
struct Pips {
    kind: ShipKind,
    drawn: Phrase,
    sunk: bool,
}

/// Each ship of the fleet, as far as `view` tells: with its damage only if the view holds the ships.
fn pips(view: &BoardView<'_>) -> Vec<Pips> {
    let rules = view.chart().rules();
    let mut known = view.hulls();
    let describe = |kind: ShipKind| {
        let cells: Option<CellSet> =
            known.iter().position(|(other, _)| *other == kind).map(|index| known.remove(index).1);
        let tiles: Vec<Tile> = cells.iter().flat_map(CellSet::iter).map(|cell| view.tile(cell)).collect();
        let sunk = tiles.contains(&Tile::Sunk);
        let pip = |index: usize| match tiles.get(index) {
            _ if sunk => Phrase::new("x", Role::Bad),
            Some(Tile::Hit) => Phrase::new("X", Role::Hit.text().bold()),
            _ => Phrase::new("■", Role::Hull),
        };
        let drawn =
            (0..rules.ship(kind).shape.len().min(MOST_PIPS)).map(pip).fold(Phrase::default(), Phrase::then);
        Pips { kind, drawn, sunk }
    };
    rules.fleet().map(describe).collect()
}

/// The fleet in at most `rows`: a line a ship if they fit, or else packed tight.
pub(in crate::tui) fn fleet(title: &str, view: &BoardView<'_>, columns: u16, rows: usize) -> Vec<Phrase> {
    let rules = view.chart().rules();
    let ships = pips(view);
    let name = |kind: ShipKind| rules.ship(kind).name.as_str();
    let mut lines = vec![bars::heading(
        &format!("{title}: {} of {} afloat", view.chart().ships_afloat(), ships.len()),
        columns,
    )];
    if ships.len() < rows {
        let name_width = name_column(rules);
        lines.extend(ships.into_iter().map(|ship| {
            let gap = " ".repeat((MOST_PIPS + 1).saturating_sub(ship.drawn.width().into()));
            let line = Phrase::new(
                padded(name(ship.kind), name_width),
                if ship.sunk { Role::Muted } else { Role::Text },
            );
            line.then(ship.drawn)
                .and(gap, Role::Text)
                .and(if ship.sunk { "sunk" } else { "" }, Role::Bad.text().bold())
        }));
        return lines;
    }
    let half = columns / 2;
    for same in ships.chunk_by(|a, b| a.kind == b.kind) {
        let role = if same.iter().all(|ship| ship.sunk) { Role::Muted } else { Role::Text };
        let entry = same.iter().fold(Phrase::new(name(same[0].kind), role), |entry, ship| {
            entry.and(" ", role).then(ship.drawn.clone())
        });
        let shares_line = |line: &mut Phrase| (line.width() + 1).max(half) + entry.width() <= columns;
        lines = match lines.pop_if(shares_line) {
            Some(line) => {
                let gap = " ".repeat(half.saturating_sub(line.width()).max(1).into());
                [lines, vec![line.and(gap, role).then(entry)]].concat()
            }
            None => [lines, vec![entry]].concat(),
        };
    }
    lines.truncate(rows);
    lines
}

/// The ships to place, in at most `rows`. A long list scrolls to the next ship.
pub(in crate::tui) fn dock(rules: &Rules, placed: usize, columns: u16, rows: usize) -> Vec<Phrase> {
    let line = |(index, kind): (usize, ShipKind)| {
        let (ink, hull, state) = match index.cmp(&placed) {
            Ordering::Less => (Role::Text.text(), Role::Hull, "placed"),
            Ordering::Equal => (Role::Highlight.text().bold(), Role::Good, "◄ next"),
            Ordering::Greater => (Role::Muted.text(), Role::Muted, ""),
        };
        let ship = rules.ship(kind);
        let pips = padded(&"■".repeat(ship.shape.len().min(MOST_PIPS)), MOST_PIPS + 1);
        Phrase::new(padded(&ship.name, name_column(rules)), ink).and(pips, hull).and(state, ink)
    };
    let (total, shown) = (rules.ship_count(), rows.saturating_sub(1));
    let first = (placed + 2).min(total).saturating_sub(shown);
    let heading = bars::heading(&format!("Fleet: {placed} of {total} placed"), columns);
    [heading].into_iter().chain(rules.fleet().enumerate().skip(first).take(shown).map(line)).collect()
}

fn name_column(rules: &Rules) -> usize {
    rules.ship_types().iter().map(|ship| usize::from(width(&ship.name)) + 1).fold(LABEL_WIDTH, usize::max)
}

/// How the round ended. `note` is about the records.
pub(in crate::tui) fn verdict(session: &Session, note: Option<Phrase>, columns: u16) -> Vec<Phrase> {
    let Some((headline, sentence)) = session.verdict() else { return Vec::new() };
    let role = if session.is_celebrated() { Role::Good } else { Role::Bad };
    let mut lines = vec![Phrase::new(format!("{headline:^0$}", columns.into()), role.fill().bold())];
    lines.extend(wrap(&sentence, columns).into_iter().map(|line| Phrase::new(line, Role::Text)));
    if session.game().is_over() {
        let accuracy = session.accuracy_line();
        let is_short = usize::from(columns) >= LABEL_WIDTH + accuracy.len();
        lines.push(if is_short {
            figure("Accuracy", accuracy)
        } else {
            Phrase::new("Accuracy ", Role::Muted).and(accuracy, Role::Text.text().bold())
        });
        lines.push(figure("Seed", session.seed().to_string()));
    }
    lines.extend(note);
    lines
}

pub(in crate::tui) fn answer_role(shot: Shot) -> Role {
    match shot.answer {
        Answer::Miss => Role::Muted,
        Answer::Hit(_) => Role::Hit,
        Answer::Sunk(_) => Role::Bad,
    }
}

/// The latest shots, newest first, in at most `rows`.
pub(super) fn log(session: &Session, columns: u16, rows: usize) -> Vec<Phrase> {
    let game = session.game();
    let mut lines = vec![bars::heading("Shots", columns)];
    if session.rules().play() == Play::Duel {
        let names = if (session.seats().opponent() == crate::session::Seat::Person) {
            ["P1 ", "P2 "]
        } else {
            ["You", "CPU"]
        };
        lines.extend(game.log().iter().rev().take(rows).map(|&(side, shot)| {
            let who =
                Phrase::new(names[side.index()], if side == Side::Player { Role::Text } else { Role::Muted });
            who.and(format!(" {:<3} {}", shot.cell, shot.answer.word()), answer_role(shot))
        }));
    } else {
        let shots = game.chart(session.counted_shooter(Side::Player)).shots();
        lines.extend(shots.iter().enumerate().rev().take(rows).map(|(index, &shot)| {
            let told = report(session.rules(), Shot { certain: false, ..shot });
            let line = Phrase::new(format!("{:>3} ", index + 1), Role::Muted).and(told, answer_role(shot));
            line.and(if shot.certain { " (guaranteed)" } else { "" }, Role::Highlight)
        }));
    }
    lines
}
