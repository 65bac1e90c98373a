//! The exact methods against each other, on boards too large for plain enumeration.

use proptest::prelude::*;

use super::{chart, custom, puzzle};
use crate::engine::testing::cases;
use crate::engine::{Answer, Cell};
use crate::odds::budget::Budget;
use crate::odds::{Odds, search, sweep};

#[test]
fn counts_on_the_largest_board_do_not_overflow() {
    let layouts = |fleet| Odds::of(&chart(&custom("26x26", "", fleet), "")).unwrap().layouts();
    let choose = |ships| (0..ships).fold(1, |ways: u128, ship| ways * (676 - ship) / (ship + 1));
    assert_eq!(layouts("Dot 4 1"), Some(choose(4)));
    assert_eq!(layouts("Dot 14 1"), Some(choose(14)));
    // Ships as long as the board cross unless they are all parallel.
    assert_eq!(layouts("Wall 4 26"), Some(2 * 26 * 25 * 24 * 23 / 24));
}

#[test]
fn a_count_too_large_to_give_still_has_odds() {
    let fleet: Vec<String> = (1..=20).map(|number| format!("Dot{number} 1 1")).collect();
    let odds = Odds::of(&chart(&custom("26x26", "", &fleet.join(",")), "")).unwrap();
    assert_eq!(odds.layouts(), None);
    assert!((odds.at(Cell::at(0, 0)) - 20.0 / 676.0).abs() < 1e-12);
}

proptest! {
    #![proptest_config(cases(24))]

    /// Long ships among misses make rectangles of every size, which the formula counts apart.
    #[test]
    fn the_formula_agrees_with_the_sweep(
        [a, b, c, d] in prop::array::uniform4(1..=6_usize),
        misses in prop::collection::btree_set((0..7_usize, 0..8_usize), 0..8),
    ) {
        let mut chart = chart(&custom("7x8", "", &format!("Ark 1 {a}, Brig 1 {b}, Cog 1 {c}, Dhow 1 {d}")), "");
        for (row, column) in misses {
            chart.record(Cell::at(row, column), Answer::Miss).unwrap();
        }
        let puzzle = puzzle::<u128>(&chart);
        let by_sweep = sweep::count(&puzzle, &mut Budget::unlimited()).unwrap();
        prop_assert_eq!(search::count(&puzzle, &mut Budget::unlimited()).unwrap(), by_sweep);
    }
}
