//! Counts that were made by other programs. `docs/odds.md` names the published ones.

use super::{chart, custom, puzzle};
use crate::engine::Rules;
use crate::engine::testing::{cell, rules};
use crate::odds::budget::Budget;
use crate::odds::{Odds, sweep};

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

#[test]
fn the_sweep_gives_the_published_count_for_ships_that_may_not_touch() {
    let open = chart(&custom("10x10", "touching = false", TWIN_FLEET), "");
    assert_eq!(
        sweep::count(&puzzle::<u128>(&open), &mut Budget::unlimited()).unwrap().layouts,
        1_925_751_392
    );
}

#[test]
fn positions_in_mid_game_give_the_known_counts() {
    for (name, shots, layouts, cells) in [
        (
            "classic",
            "G9 I10 I3 A6 H9 F2",
            10_313_390_144,
            [("J10", 539_467_686), ("C9", 1_978_293_794), ("E5", 2_625_427_182)],
        ),
        (
            "classic",
            "E8 I1 F10 B7 H9 G5* B9 C6 G6 I8",
            804_566_634,
            [("I9", 12_658_972), ("B2", 140_508_578), ("F5", 543_807_052)],
        ),
        (
            "classic",
            "I7 B3 H6 A8* B8 A7* A9* B7 B9 A6 D2 A10*Battleship F8 G3 D5 J3 D1 C2 I2 A2 F6 C1",
            15_743_334,
            [("J2", 168_552), ("I4", 2_870_702), ("E4", 5_586_206)],
        ),
        (
            "classic",
            "J6 D9 E5* D5 E4 E6* F5 F6 E7* B2 D6 F7 D7 E8*Battleship H3* G3 H2* G2 H1*Cruiser F4 H4 \
             I6 B9 C9 C1 G9* H9*Destroyer A2 H7 F9 E1 J9 A4 E10",
            571,
            [("D1", 12), ("G10", 71), ("C3", 199)],
        ),
        (
            "classic",
            "B8 D3* E3 D2*Destroyer B2 F2 D9 G7 B7 G6 C1 D7 I5* H5 I6* I7 H6 A1 J5 J6 C9 I4*Submarine \
             H3 A6 G5 D1 C4 F5 G8 A4 C10* D10* E10*Cruiser C3 H10 D8 G10 F6",
            134,
            [("G3", 5), ("A5", 23), ("E5", 61)],
        ),
        ("python", "D6 J5 H2 A4 C5* C4 A6 D5* E5", 6_827, [("A5", 114), ("F1", 454), ("B5", 6_718)]),
        ("java", "A5 E1 A1", 13, [("A2", 1), ("E3", 2), ("D4", 4)]),
    ] {
        assert_counts(&rules(name), shots, layouts, &cells);
    }
}
