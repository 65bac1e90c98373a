mod crowded;
mod enumeration;
mod estimates;
mod games;
mod known_counts;
mod methods;

use super::bits::Bits;
use super::puzzle::{Grouping, Puzzle};
use super::sample::{self, Effort};
use super::tally::Tally;
use crate::engine::testing::{battle, cell};
use crate::engine::{Answer, Cell, CellSet, Chart, Rules, SeededRng, Setup, ShipKind, Side, Stream};

type Layout = Vec<(ShipKind, CellSet)>;

/// A hunt for ships written as `Name count length` or `Name count ##/#.`, with any further `settings`.
fn custom(size: &str, settings: &str, fleet: &str) -> Rules {
    let mut text = format!("play = 'hunt'\nsizes = ['{size}']\n{settings}\n");
    for ship in fleet.split(',') {
        let [name, count, form] = ship.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{ship}") };
        let form = if form.contains('#') {
            format!("shape = {:?}", form.split('/').collect::<Vec<_>>())
        } else {
            format!("length = {form}")
        };
        text += &format!("[[fleet]]\nname = '{name}'\ncount = {count}\n{form}\n");
    }
    Rules::from_toml(&text).unwrap()
}

/// A chart from shots written as `A1` for a miss, `A1*` for a hit and `A1*Name` for a sinking.
fn chart(rules: &Rules, shots: &str) -> Chart {
    let mut chart = Chart::new(rules, rules.sizes()[0]).unwrap();
    for shot in shots.split_whitespace() {
        let (at, answer) = match shot.split_once('*') {
            None => (shot, Answer::Miss),
            Some((at, "")) => (at, Answer::Hit(None)),
            Some((at, name)) => (at, Answer::Sunk(rules.ship_named(name).unwrap())),
        };
        chart.record(cell(at), answer).unwrap();
    }
    chart
}

fn puzzle<B: Bits>(chart: &Chart) -> Puzzle<B> {
    Puzzle::new(chart, Grouping::ByShape).unwrap()
}

/// What the owner of `layout` says to a shot at `cell`, after those on `chart`.
fn answer(layout: &Layout, chart: &Chart, cell: Cell) -> Answer {
    match layout.iter().find(|(_, cells)| cells.contains(cell)) {
        None => Answer::Miss,
        Some(_) if !chart.rules().announces_sinkings() => Answer::Hit(None),
        Some((kind, cells)) if (*cells - chart.hits()).len() == 1 => Answer::Sunk(*kind),
        Some((kind, _)) => Answer::Hit(chart.rules().hits_name_ship().then_some(*kind)),
    }
}

fn random_layout(rules: &Rules, seed: u64) -> Layout {
    let owner = if rules.has_fleet(Side::Player) { Side::Player } else { Side::Opponent };
    battle(Setup::new(rules, seed)).view(owner, owner).hulls()
}

/// Holds an estimate to the `exact` count: it is within its margin, and says 0 or 1 only where that is so.
/// Returns the margin.
#[track_caller]
fn assert_honest<B: Bits>(puzzle: &Puzzle<B>, effort: Effort, exact: &Tally) -> f64 {
    let estimate = sample::estimate(puzzle, effort, &mut 0).unwrap();
    for bit in (puzzle.start.free & !puzzle.hit_cells).ones() {
        let (estimated, exact) = (estimate.chances[bit], exact.by_cell[bit] as f64 / exact.layouts as f64);
        assert!(
            (estimated - exact).abs() <= estimate.margin,
            "{estimated} ± {} for {exact}",
            estimate.margin
        );
        assert!(estimated == exact || (estimated > 0.0 && estimated < 1.0), "{estimated} for {exact}");
    }
    estimate.margin
}

/// The chart before each shot, as a random fleet is sunk by random fire.
fn random_game(rules: &Rules, seed: u64) -> Vec<Chart> {
    let layout = random_layout(rules, seed);
    let mut rng = SeededRng::new(seed, Stream::Shooter(Side::Player), 0);
    let (mut chart, mut charts) = (chart(rules, ""), Vec::new());
    while !chart.is_fleet_sunk() {
        charts.push(chart.clone());
        let cell = chart.targets().iter().nth(rng.below(chart.targets().len())).unwrap();
        chart.record(cell, answer(&layout, &chart, cell)).unwrap();
    }
    charts
}
