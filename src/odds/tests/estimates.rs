//! Estimates and their margins: against exact counts where those can be had, and else against each other.

use super::{Layout, answer, assert_honest, chart, custom, puzzle, random_game, random_layout};
use crate::engine::testing::rules;
use crate::engine::{Cell, Chart, Rules, SeededRng, Side, Stream};
use crate::odds::bits::{Wide, Widest};
use crate::odds::budget::Budget;
use crate::odds::sample::{self, Effort};
use crate::odds::{Odds, SAMPLING_EFFORT, search, sweep};

const SHAPED: &str = "Anchor 3 .#./.#./###, Bay 3 #.#/###, Crab 4 ##./.##/.#., Dock 3 ###/###, \
                      Eel 4 ###./..##, Fort 3 .##./####/.##.";
const LONG: &str = "Ark 4 9, Brig 4 8, Cog 4 7, Dhow 4 6, Ferry 4 5";
const BENT: &str = "Anchor 5 .#./###, Bay 4 ##/#., Crab 5 #../###, Dhow 6 3";

/// Twenty ships each.
fn hard_rules() -> [Rules; 4] {
    [
        custom("26x26", "", SHAPED),
        custom("23x23", "", SHAPED),
        custom("26x26", "", LONG),
        custom("26x26", "touching = false", BENT),
    ]
}

/// A random fleet, with a `share` of the dark squares fired at. That sinks nothing and leaves many open hits.
fn raked(rules: &Rules, seed: u64, share: f64) -> (Chart, Layout) {
    let (mut chart, layout) = (chart(rules, ""), random_layout(rules, seed));
    let mut rng = SeededRng::new(seed, Stream::Shooter(Side::Player), 0);
    for cell in chart.size().cells().filter(|cell| (cell.row() + cell.column()) % 2 == 0) {
        if (rng.below(100) as f64) < 100.0 * share {
            chart.record(cell, answer(&layout, &chart, cell)).unwrap();
        }
    }
    (chart, layout)
}

/// The same shots, each at the cell that `image` gives.
fn moved(original: &Chart, image: impl Fn(Cell) -> Cell) -> Chart {
    let mut chart = chart(original.rules(), "");
    for shot in original.shots() {
        chart.record(image(shot.cell), shot.answer).unwrap();
    }
    chart
}

fn quarter_turn(chart: &Chart, cell: Cell) -> Cell {
    Cell::at(cell.column(), chart.size().rows() - 1 - cell.row())
}

fn largest_gap(chart: &Chart, one: impl Fn(Cell) -> f64, other: impl Fn(Cell) -> f64) -> f64 {
    chart.targets().iter().map(|cell| (one(cell) - other(cell)).abs()).fold(0.0, f64::max)
}

#[test]
fn estimates_are_within_a_fine_margin_of_the_search() {
    for chart in random_game(&rules("classic"), 3).iter().step_by(8) {
        let puzzle = puzzle::<u128>(chart);
        let exact = search::count(&puzzle, &mut Budget::unlimited()).unwrap();
        assert!(assert_honest(&puzzle, SAMPLING_EFFORT, &exact) < 0.025);
    }
}

#[test]
fn estimates_are_within_a_fine_margin_of_the_sweep() {
    let crowded = custom("12x12", "", "Ark 2 5, Brig 3 4, Cog 5 3, Dhow 6 2");
    for (rules, shots) in [(rules("sea-battle"), 30), (rules("odd-fleet"), 45), (crowded, 95)] {
        for chart in random_game(&rules, 0)[shots..].iter().step_by(6).take(3) {
            let puzzle = puzzle::<Wide<5>>(chart);
            let exact = sweep::count(&puzzle, &mut Budget::unlimited()).unwrap();
            assert!(assert_honest(&puzzle, SAMPLING_EFFORT, &exact) < 0.04);
        }
    }
}

#[test]
fn the_margin_holds_on_hard_fleets_however_little_work_is_allowed() {
    let few_draws = Effort { drawing: Budget::millions(6), ..SAMPLING_EFFORT };
    let poor_guide = Effort { tries: 2000, ..SAMPLING_EFFORT };
    for rules in hard_rules() {
        let puzzle = puzzle::<Widest>(&raked(&rules, 1, 1.0).0);
        let exact = sweep::count(&puzzle, &mut Budget::millions(500)).unwrap();
        assert!(assert_honest(&puzzle, SAMPLING_EFFORT, &exact) < 0.1);
        assert_honest(&puzzle, few_draws, &exact);
        assert_honest(&puzzle, poor_guide, &exact);
    }
}

#[test]
fn a_hard_position_has_the_same_odds_when_turned() {
    for (rules, share) in hard_rules().iter().zip([0.8, 0.6, 0.5, 0.4]) {
        let (chart, _) = raked(rules, 2, share);
        let odds = Odds::of(&chart).unwrap();
        let turned = Odds::of(&moved(&chart, |cell| quarter_turn(&chart, cell))).unwrap();
        let gap = largest_gap(&chart, |cell| odds.at(cell), |cell| turned.at(quarter_turn(&chart, cell)));
        assert!(!odds.is_exact() && odds.margin() < 0.1, "{}", odds.margin());
        assert!(gap <= odds.margin().hypot(turned.margin()), "{gap}");
    }
}

/// The long run is of the mirror image, so that it shares no draws. These ships are their own mirror images.
#[test]
fn a_hard_position_is_within_its_margin_of_a_long_run() {
    let rules = custom("24x24", "", "Anchor 5 .#./.#./###, Bay 5 #.#/###, Fort 4 .##./####/.##., Pike 6 7");
    let mirror = |cell: Cell| Cell::at(cell.column(), cell.row());
    for (seed, share) in [(3, 0.5), (4, 0.8)] {
        let (chart, _) = raked(&rules, seed, share);
        let (odds, mirrored) = (Odds::of(&chart).unwrap(), puzzle::<Widest>(&moved(&chart, mirror)));
        let long =
            sample::estimate(&mirrored, Effort { drawing: Budget::millions(600), ..SAMPLING_EFFORT }, &mut 0);
        let long = long.unwrap().chances;
        let gap =
            largest_gap(&chart, |cell| odds.at(cell), |cell| long[mirrored.numbering.bit(mirror(cell))]);
        assert!(gap <= odds.margin(), "{gap} with a margin of {}", odds.margin());
        assert!(gap > odds.margin() / 10.0, "{gap} with a margin of {}", odds.margin());
    }
}

/// So few draws miss many a layout, and the true one with them.
#[test]
fn an_estimate_never_rules_out_the_true_layout() {
    let few_draws = Effort { drawing: Budget::millions(3), ..SAMPLING_EFFORT };
    for rules in hard_rules() {
        for (seed, share) in [(5, 0.6), (6, 0.8), (7, 0.9)] {
            let (chart, layout) = raked(&rules, seed, share);
            let puzzle = puzzle::<Widest>(&chart);
            let chances = sample::estimate(&puzzle, few_draws, &mut 0).unwrap().chances;
            for cell in chart.targets().iter() {
                let untrue = if layout.iter().any(|(_, ship)| ship.contains(cell)) { 0.0 } else { 1.0 };
                assert_ne!(chances[puzzle.numbering.bit(cell)], untrue, "{cell}, seed {seed}");
            }
        }
    }
}

#[test]
fn an_estimate_is_the_same_to_the_last_bit_on_every_platform() {
    let odds = Odds::of(&raked(&hard_rules()[0], 2, 0.8).0).unwrap();
    assert_eq!(odds.margin(), 0.050_975_076_293_874_11);
}
