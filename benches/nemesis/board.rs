//! Classic as the sparring partners see it. They share no code with Nemesis.

use std::iter;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

pub const SHIPS: [&str; 5] = ["Carrier", "Battleship", "Cruiser", "Submarine", "Destroyer"];
const LENGTHS: [usize; 5] = [5, 4, 3, 3, 2];

/// Bit `10 * row + column` for each cell.
pub type Cells = u128;
pub type Fleet = [Cells; 5];

/// For each ship, all its places.
pub static PLACES: LazyLock<[Vec<Cells>; 5]> = LazyLock::new(|| {
    LENGTHS.map(|length| {
        let run = |start: usize, step: usize| (0..length).map(|along| 1 << (start + along * step)).sum();
        let across = (0..100).filter(|start| start % 10 + length <= 10).map(|start| run(start, 1));
        let down = (0..100).filter(|start| start / 10 + length <= 10).map(|start| run(start, 10));
        across.chain(down).collect()
    })
});

pub fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

pub fn covered(fleet: &Fleet) -> Cells {
    fleet.iter().sum()
}

/// `cells`, and those that share a side with one.
pub fn widened(cells: Cells) -> Cells {
    let first_column: Cells = (0..10).map(|row| 1 << (10 * row)).sum();
    cells | cells << 10 | cells >> 10 | (cells << 1 & !first_column) | (cells & !first_column) >> 1
}

/// How many ships share a side with another.
pub fn touching(fleet: &Fleet) -> usize {
    fleet.iter().filter(|&&ship| widened(ship) & (covered(fleet) - ship) != 0).count()
}

/// The distances to the two nearest edges, the lesser first.
pub fn inset(cell: usize) -> (usize, usize) {
    let [down, across] = [cell / 10, cell % 10].map(|line| line.min(9 - line));
    (down.min(across), down.max(across))
}

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.fraction() * bound as f64) as usize
    }
}

/// A finished game, from a sparring partner's seat.
#[derive(Clone, Default)]
pub struct Past {
    pub own_fleet: Fleet,
    pub their_fleet: Fleet,
    pub their_shots: Vec<usize>,
    pub won: bool,
}

/// The games that still count, newest first, each weighing `keep` times the one after it.
pub fn fading(history: &[Past], keep: f64) -> impl Iterator<Item = (&Past, f64)> {
    let weights = iter::successors(Some(1.0), move |weight| Some(weight * keep));
    history.iter().rev().zip(weights.take_while(|&weight| weight > 0.01))
}

/// A cell as the protocol writes it.
pub fn name(cell: usize) -> String {
    format!("{}{}", char::from(b'A' + (cell / 10) as u8), cell % 10 + 1)
}

pub fn read_cell(text: &str) -> Result<usize> {
    (0..100).find(|&cell| name(cell) == text).with_context(|| format!("{text:?} is not a cell"))
}

pub fn write_fleet(fleet: &Fleet) -> String {
    fleet.map(|ship| each(ship).map(name).collect::<Vec<_>>().join(" ")).join(", ")
}

pub fn read_fleet(text: &str) -> Result<Fleet> {
    let mut fleet = Fleet::default();
    for (ship, cells) in fleet.iter_mut().zip(text.split(',')) {
        for cell in cells.split_whitespace() {
            *ship |= 1 << read_cell(cell)?;
        }
    }
    Ok(fleet)
}
