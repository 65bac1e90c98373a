//! Boards with too little room to draw a layout blindly.

use super::{chart, custom, puzzle, random_game};
use crate::engine::testing::{cell, ten_ships_apart};
use crate::odds::budget::Budget;
use crate::odds::puzzle::Puzzle;
use crate::odds::{Odds, sweep};

#[test]
fn a_crowded_board_with_no_room_to_spare_is_counted() {
    let odds = Odds::of(&chart(&custom("10x10", "touching = false", "Ark 12 4"), "")).unwrap();
    assert_eq!(odds.layouts(), Some(2));
    assert_eq!(odds.at(cell("A1")), 1.0);
}

#[test]
fn checking_the_area_of_a_crowded_board_loses_no_layout() {
    let rules = custom("7x7", "touching = false", "Ark 1 4, Brig 2 3, Cog 3 2, Dhow 4 1");
    assert!(rules.is_crowded(rules.sizes()[0]));
    for chart in random_game(&rules, 1).iter().skip(6) {
        let count = |puzzle: Puzzle<u128>| sweep::count(&puzzle, &mut Budget::unlimited()).unwrap();
        assert_eq!(count(puzzle(chart)), count(Puzzle { crowded: None, ..puzzle(chart) }));
    }
}

#[test]
fn a_crowded_board_is_estimated_closely_from_the_start() {
    let odds = Odds::of(&chart(&ten_ships_apart("10x10").unwrap(), "")).unwrap();
    assert!(odds.margin() < 0.03);
    for (at, exact) in [("A1", 0.387), ("A3", 0.447), ("B2", 0.156), ("E5", 0.271)] {
        assert!((odds.at(cell(at)) - exact).abs() <= odds.margin(), "{at}");
    }
}
