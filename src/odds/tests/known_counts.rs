//! Counts that were made by other programs. `docs/odds.md` names the published ones.

use super::{chart, custom};
use crate::engine::Rules;
use crate::engine::testing::{cell, rules};
use crate::odds::Odds;

const TWIN_FLEET: &str = "Carrier 1 5, Battleship 1 4, Cruiser 2 3, Destroyer 1 2";

#[track_caller]
fn assert_counts(rules: &Rules, shots: &str, layouts: u64, cells: &[(&str, u64)]) {
    let odds = Odds::of(&chart(rules, shots)).unwrap();
    assert_eq!(odds.layouts(), Some(layouts.into()));
    for &(at, count) in cells {
        assert_eq!(odds.at(cell(at)), count as f64 / layouts as f64, "{at}");
    }
}

#[test]
fn open_boards_give_the_published_counts() {
    assert_counts(&rules("classic"), "", 30_093_975_536, &[]);
    assert_counts(&rules("python"), "", 545_168, &[("A1", 21_956), ("A2", 32_361), ("E5", 59_318)]);
    assert_counts(&rules("java"), "", 16, &[("A1", 1), ("C3", 4)]);
    let cells = [("A1", 1_203_741_932), ("A5", 2_508_505_461), ("C3", 2_769_717_852), ("E5", 3_214_027_020)];
    assert_counts(&custom("10x10", "", TWIN_FLEET), "", 15_046_987_768, &cells);
    for (size, layouts) in [
        ("6x6", 3_343_568),
        ("7x7", 62_378_548),
        ("8x8", 571_126_760),
        ("9x9", 3_394_196_128),
        ("11x11", 54_083_238_912),
        ("10x12", 101_832_786_704 / 2),
    ] {
        assert_counts(&custom(size, "", TWIN_FLEET), "", layouts, &[]);
    }
}
