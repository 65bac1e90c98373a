//! The review of a game in which weapons were fired.

use std::time::Duration;

use super::Review;
use crate::engine::testing::{battle_with, cell};
use crate::engine::{Action, Rules, Setup, Side};
use crate::session::{GameMeta, Session, retry};

const RULES: &str = r#"
name = "lane"
play = "hunt"
sizes = ["3x4"]
fleet = [{ name = "Boat", length = 2 }]
weapons = [{ name = "Torpedo", cost = 1, runs = true }]
"#;

/// Two misses, and then the same torpedo twice: it stops at A3, and then sinks the boat at A4.
fn finished() -> Session {
    let rules = Rules::new(toml::from_str(RULES).unwrap()).unwrap();
    let mut game = battle_with(Setup::new(&rules, 1), &["A3 A4"]);
    let order = rules.parse_order("torpedo a right", game.size()).unwrap().unwrap();
    let [first, second] = ["C1", "C3"].map(|target| Action::Fire(vec![cell(target)]));
    for action in [first, second, Action::Launch(order), Action::Launch(order)] {
        game.apply(action).unwrap();
    }
    Session::restore(game, GameMeta::default(), Duration::ZERO)
}

#[test]
fn a_weapon_is_one_play_whose_cells_count_only_towards_luck() {
    let review = Review::new(&finished(), Side::Player).unwrap();
    let shots = review.judge_all();
    assert_eq!(review.shots(), 4);
    assert_eq!(Vec::from_iter(shots.iter().map(|judged| judged.play)), [1, 2, 3, 3, 3, 4]);
    assert!(shots.iter().all(|judged| judged.tip.is_some() == judged.shot.order.is_none()));
    // After four misses, 8 places are left for the boat, and 2 of them cover A3.
    assert_eq!(shots[4].chance, Some(2.0 / 8.0));
}

#[test]
fn a_retry_from_any_cell_of_a_weapon_starts_before_the_weapon() {
    let session = finished();
    let plays =
        (0..6).map(|shot| retry::before_shot(&session, Side::Player, shot).game().plays(Side::Player));
    assert_eq!(Vec::from_iter(plays), [0, 1, 2, 2, 2, 3]);
}
