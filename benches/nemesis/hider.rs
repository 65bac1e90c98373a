//! Ways to lay a fleet.

use crate::board::{Cells, Dice, Fleet, PLACES, Past, covered, each, fading, inset, touching};

#[derive(Clone, Copy, Debug)]
pub enum Hider {
    Uniform,
    /// As people do, by a fit to C. Liam Brown's record of their games.
    People,
    /// Every ship along an edge.
    Edges,
    /// No two ships side by side.
    Apart,
    /// Every ship beside another.
    Huddled,
    /// Takes turns among this many fleets.
    Rota(usize),
    /// Its last fleet, flipped or turned.
    Mirror,
    /// Keeps a fleet until it loses.
    Stubborn,
    /// Edges, huddled, apart and like people, for five games each.
    Moody,
    /// Of `tries` fleets with no ships side by side, the one on the cells fired at latest.
    Late {
        tries: usize,
        keep: f64,
    },
    /// Of `tries` fleets, the one on the cells fired at least often.
    Unvisited {
        tries: usize,
        keep: f64,
    },
}

impl Hider {
    pub fn hide(self, history: &[Past], dice: &mut Dice) -> Fleet {
        let ago = |games: usize| history.iter().rev().nth(games - 1);
        match self {
            Self::Uniform => draw(dice, |_| 1.0),
            Self::People => draw(dice, |ship| each(ship).map(liking).product::<f64>() / 2.4),
            Self::Edges => draw(dice, |ship| each(ship).all(|cell| inset(cell).0 == 0).into()),
            Self::Apart => draw_until(dice, |fleet| touching(fleet) == 0),
            Self::Huddled => draw_until(dice, |fleet| touching(fleet) == fleet.len()),
            Self::Rota(fleets) => match ago(fleets) {
                Some(past) => past.own_fleet,
                None => Self::People.hide(history, dice),
            },
            Self::Mirror => match ago(1) {
                Some(past) => turned(past.own_fleet, 1 + dice.below(7)),
                None => Self::People.hide(history, dice),
            },
            Self::Stubborn => match ago(1) {
                Some(past) if past.won => past.own_fleet,
                _ => Self::People.hide(history, dice),
            },
            Self::Moody => [Self::Edges, Self::Huddled, Self::Apart, Self::People][history.len() / 5 % 4]
                .hide(history, dice),
            Self::Late { tries, keep } => {
                let danger = danger(history, keep, |turn| 0.96_f64.powi(turn as i32));
                safest((0..tries).map(|_| Self::Apart.hide(history, dice)), &danger)
            }
            Self::Unvisited { tries, keep } => {
                safest((0..tries).map(|_| Self::Uniform.hide(history, dice)), &danger(history, keep, |_| 1.0))
            }
        }
    }
}

/// The mean of the fitted weights over the cells that lie alike.
fn liking(cell: usize) -> f64 {
    match inset(cell) {
        (0, 0) => 1.90,
        (0, 1) => 1.20,
        (0, _) => 1.01,
        (1, 1) => 1.04,
        (1, _) => 0.96,
        (2, _) => 0.88,
        _ => 0.85,
    }
}

/// A fleet, in proportion to the product of its ships' weights, which are at most 1.
fn draw(dice: &mut Dice, weight: impl Fn(Cells) -> f64) -> Fleet {
    loop {
        let fleet = PLACES.each_ref().map(|places| {
            loop {
                let ship = places[dice.below(places.len())];
                if dice.fraction() < weight(ship) {
                    break ship;
                }
            }
        });
        if fleet.iter().fold(0, |all, ship| all | ship) == covered(&fleet) {
            return fleet;
        }
    }
}

fn draw_until(dice: &mut Dice, is_fit: impl Fn(&Fleet) -> bool) -> Fleet {
    loop {
        let fleet = draw(dice, |_| 1.0);
        if is_fit(&fleet) {
            return fleet;
        }
    }
}

fn turned(fleet: Fleet, symmetry: usize) -> Fleet {
    let moved = |cell: usize| {
        let row = if symmetry & 1 == 0 { cell / 10 } else { 9 - cell / 10 };
        let column = if symmetry & 2 == 0 { cell % 10 } else { 9 - cell % 10 };
        if symmetry & 4 == 0 { 10 * row + column } else { 10 * column + row }
    };
    fleet.map(|ship| each(ship).map(|cell| 1 << moved(cell)).sum())
}

/// For each cell, the shots at it, each weighed by its turn.
fn danger(history: &[Past], keep: f64, by_turn: impl Fn(usize) -> f64) -> [f64; 100] {
    let mut danger = [0.0; 100];
    for (past, weight) in fading(history, keep) {
        for (turn, &cell) in past.their_shots.iter().enumerate() {
            danger[cell] += weight * by_turn(turn);
        }
    }
    danger
}

fn safest(fleets: impl Iterator<Item = Fleet>, danger: &[f64; 100]) -> Fleet {
    let rated = fleets.map(|fleet| (fleet, each(covered(&fleet)).map(|cell| danger[cell]).sum::<f64>()));
    rated.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(fleet, _)| fleet).unwrap_or_default()
}
