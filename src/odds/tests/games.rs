//! What must hold at every move of a real game.

use super::{chart, custom, random_game};
use crate::engine::testing::{cell, rules, without_sinkings};
use crate::engine::{Chart, Rules};
use crate::odds::{Odds, OddsError, is_possible, list_layouts};

/// Every layout covers as many cells as the fleet has, so the odds must add up to that.
fn sound_odds(chart: &Chart) -> Odds {
    let odds = Odds::of(chart).unwrap();
    let sum: f64 = chart.size().cells().map(|cell| odds.at(cell)).sum();
    assert!((sum - chart.rules().fleet_area() as f64).abs() < 1e-6, "{sum} after {:?}", chart.shots());
    assert!(chart.size().cells().all(|cell| (0.0..=1.0).contains(&odds.at(cell))));
    assert!(is_possible(chart));
    odds
}

#[test]
fn the_small_rule_sets_are_exact_at_every_move() {
    for name in ["python", "java", "matlab", "classic", "salvo"] {
        for chart in (0..2).flat_map(|seed| random_game(&rules(name), seed)) {
            let odds = sound_odds(&chart);
            assert_eq!((odds.is_exact(), odds.margin()), (true, 0.0), "{name} after {:?}", chart.shots());
        }
    }
}

#[test]
fn without_sinkings_a_row_of_hits_may_be_a_whole_ship() {
    let layouts = |settings| Odds::of(&chart(&custom("2x3", settings, "Ark 1 2, Brig 1 3"), "A1* A2*"));
    let (told, untold) = (layouts("").unwrap(), layouts("announce_sinkings = false").unwrap());
    assert_eq!((told.layouts(), told.at(cell("A3"))), (Some(2), 1.0));
    assert_eq!((untold.layouts(), untold.at(cell("A3"))), (Some(3), 2.0 / 3.0));
}

#[test]
fn without_sinkings_classic_stays_exact_and_sea_battle_has_odds() {
    for chart in random_game(&without_sinkings("classic"), 1).iter().skip(10).step_by(5) {
        assert!(sound_odds(chart).is_exact(), "{:?}", chart.shots());
    }
    for chart in random_game(&without_sinkings("sea-battle"), 1).iter().step_by(30) {
        assert!(sound_odds(chart).margin() < 0.05, "{:?}", chart.shots());
    }
}

#[test]
fn classic_is_exact_with_a_lone_hit_on_each_ship() {
    let mut shots = String::new();
    for hit in ["E5* ", "F6* ", "C3* ", "H8* ", "D7* "] {
        shots += hit;
        assert!(sound_odds(&chart(&rules("classic"), &shots)).is_exact(), "{shots}");
    }
}

#[test]
fn the_largest_rules_have_odds_with_many_open_hits() {
    for touching in ["touching = true", "touching = false"] {
        let rules = custom("26x26", touching, "Ark 4 6, Brig 4 5, Cog 4 4, Dhow 4 3, Ferry 4 2");
        for chart in random_game(&rules, 1).iter().step_by(200) {
            sound_odds(chart);
        }
    }
}

#[test]
fn an_estimate_is_labelled_and_repeats() {
    let chart = chart(&rules("sea-battle"), "E5* B2");
    let odds = sound_odds(&chart);
    assert_eq!((odds.is_exact(), odds.layouts()), (false, None));
    assert_eq!((odds.at(cell("E5")), odds.at(cell("B2")), odds.at(cell("F6"))), (1.0, 0.0, 0.0));
    assert_eq!(Odds::of(&chart), Ok(odds));
}

#[test]
fn an_estimate_is_certain_where_a_wounded_ship_has_one_way_to_go() {
    let odds = sound_odds(&chart(&rules("sea-battle"), "A1* B1"));
    assert!(!odds.is_exact());
    assert_eq!([odds.at(cell("A2")), odds.at(cell("B3"))], [1.0, 0.0]);
}

#[test]
fn the_best_cell_is_the_first_likeliest_target_until_the_fleet_is_sunk() {
    let best = |shots| Odds::of(&chart(&rules("java"), shots)).unwrap().best();
    assert_eq!(best(""), Some(cell("B2")));
    assert_eq!(best("A1*"), Some(cell("A2")));
    assert_eq!(best("A1* A2* B1* B2*Ship"), None);
}

#[test]
fn a_cell_off_the_board_holds_no_ship() {
    let odds = Odds::of(&chart(&rules("java"), "")).unwrap();
    assert_eq!([odds.at(cell("A7")), odds.at(cell("Z26"))], [0.0; 2]);
}

#[test]
fn the_order_of_the_answers_matters() {
    let rules = custom("2x4", "", "Ark 1 2, Brig 1 3");
    // The Ark lies on the hit that came before it sank, and not on the one after.
    assert_eq!(Odds::of(&chart(&rules, "A1* A2*Ark B2*")).unwrap().layouts(), Some(2));
    assert_eq!(Odds::of(&chart(&rules, "B2* A2*Ark A1*")), Err(OddsError::Impossible));
}

#[test]
fn more_lone_hits_than_ships_are_impossible() {
    for (name, shots) in
        [("classic", "A1* B2* C3* D4* E5* F6*"), ("sea-battle", "A1* C3* E5* G7* I9* A9* I1*")]
    {
        let chart = chart(&rules(name), shots);
        assert!(!is_possible(&chart), "{name}");
        assert_eq!(Odds::of(&chart), Err(OddsError::Impossible), "{name}");
    }
}

#[test]
fn no_open_board_is_listed_past_the_limit() {
    for rules in Rules::all_built_in() {
        assert_eq!(list_layouts(&chart(&rules, ""), 15), None, "{}", rules.name());
    }
}
