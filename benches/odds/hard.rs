//! Estimates for twenty large ships with many open hits: their time, their margin, and whether it holds.

use anyhow::{Context, Result};
use battleship::engine::{Action, Cell, Chart, Rules, Side};
use battleship::odds::Odds;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::{battle, best_milliseconds, median_and_worst};

const SIDE: usize = 26;
const FLEETS: u64 = 10;
/// A map is made after each of these numbers of shots.
const SHOTS: [usize; 3] = [100, 200, 300];

const SHAPED: [&str; 5] = [
    "shape = ['.#.', '.#.', '###']",
    "shape = ['#.#', '###']",
    "shape = ['##.', '.##', '.#.']",
    "shape = ['###', '###']",
    "shape = ['.##.', '####', '.##.']",
];
const LONG: [&str; 5] = ["length = 5", "length = 6", "length = 7", "length = 8", "length = 9"];

pub fn report() -> Result<()> {
    println!(
        "\n{:<24} {:>9} {:>17} {:>17} {:>17}",
        "median and worst", "estimates", "ms", "margin", "gap to turned"
    );
    for (label, forms) in [("shaped", SHAPED), ("long", LONG)] {
        let rules = twenty_ships(label, forms)?;
        let (mut times, mut margins, mut gaps, mut beyond_margin) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for chart in positions(&rules)? {
            let odds = Odds::of(&chart)?;
            if odds.is_exact() {
                continue;
            }
            let turned = Odds::of(&turned(&chart)?)?;
            let mut gap: f64 = 0.0;
            for cell in chart.legal_targets() {
                gap = gap.max((odds.at(cell) - turned.at(quarter_turn(cell)?)).abs());
            }
            times.push(best_milliseconds(2, || Odds::of(&chart)));
            margins.push(odds.margin());
            gaps.push(gap);
            beyond_margin += usize::from(gap > odds.margin().hypot(turned.margin()));
        }
        print!("{label:<24} {:>9}", times.len());
        for (median, worst) in [times, margins, gaps].map(median_and_worst) {
            print!(" {median:>8.3} {worst:>8.3}");
        }
        println!("   {beyond_margin} beyond the margins");
    }
    Ok(())
}

/// Four ships of each form, on the largest board.
pub fn twenty_ships(name: &str, forms: [&str; 5]) -> Result<Rules> {
    let mut text = format!("name = '{name}'\nplay = 'hunt'\nsizes = ['{SIDE}x{SIDE}']\n");
    for (ship, form) in ["Ark", "Brig", "Cog", "Dhow", "Ferry"].into_iter().zip(forms) {
        text += &format!("[[fleet]]\nname = '{ship}'\ncount = 4\n{form}\n");
    }
    Ok(Rules::from_toml(&text)?)
}

/// Shots fall at random on the dark squares, so no ship sinks.
fn positions(rules: &Rules) -> Result<Vec<Chart>> {
    let mut charts = Vec::new();
    for seed in 0..FLEETS {
        let mut game = battle(rules, seed)?;
        let is_dark = |cell: &Cell| (cell.row() + cell.column()).is_multiple_of(2);
        let mut cells: Vec<Cell> = rules.sizes()[0].cells().filter(is_dark).collect();
        cells.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        for (fired, cell) in (1..).zip(cells) {
            game.apply(Action::Fire(vec![cell]))?;
            if SHOTS.contains(&fired) {
                charts.push(game.chart(Side::Player).clone());
            }
        }
    }
    Ok(charts)
}

fn turned(chart: &Chart) -> Result<Chart> {
    let mut turned = Chart::new(chart.rules(), chart.size())?;
    for shot in chart.shots() {
        turned.record(quarter_turn(shot.cell())?, shot.answer())?;
    }
    Ok(turned)
}

fn quarter_turn(cell: Cell) -> Result<Cell> {
    Cell::new(cell.column(), SIDE - 1 - cell.row()).context("off the board")
}
