use std::collections::HashMap;

use crate::engine::testing::*;
use crate::engine::*;

const PYTHON_LAYOUTS: usize = 545_168;
const PYTHON_COVERS: [(&str, usize); 3] = [("A1", 21_956), ("A2", 32_361), ("E5", 59_318)];

fn hidden_fleet(rules: &Rules, seed: u64) -> CellSet {
    ship_cells(&battle(Setup::new(rules, seed)), Side::Opponent)
}

fn assert_share(seen: usize, trials: usize, exact: f64) {
    let error = (exact * (1.0 - exact) / trials as f64).sqrt();
    let share = seen as f64 / trials as f64;
    assert!((share - exact).abs() < 4.0 * error, "{share} is not {exact}");
}

#[test]
fn python_has_the_published_layouts() {
    let rules = rules("python");
    let places: Vec<_> = rules.ship_types()[0].shape.placements(CellSet::full(rules.sizes()[0])).collect();
    let covers = PYTHON_COVERS.map(|(name, _)| cell(name));
    let (mut layouts, mut counts) = (0, [0; 3]);
    for (i, a) in places.iter().enumerate() {
        for (j, b) in places[..i].iter().enumerate().filter(|(_, b)| !a.intersects(b)) {
            for c in places[..j].iter().filter(|c| !c.intersects(&(*a | *b))) {
                layouts += 1;
                for (count, cell) in counts.iter_mut().zip(covers) {
                    *count += usize::from((*a | *b | *c).contains(cell));
                }
            }
        }
    }
    assert_eq!((layouts, counts), (PYTHON_LAYOUTS, PYTHON_COVERS.map(|(_, count)| count)));
}

#[test]
fn python_fleets_cover_cells_as_often_as_uniform_layouts_do() {
    let rules = rules("python");
    let fleets: Vec<_> = (0..40_000).map(|seed| hidden_fleet(&rules, seed)).collect();
    assert!(fleets.iter().all(|fleet| fleet.len() == 9));
    for (name, count) in PYTHON_COVERS {
        let seen = fleets.iter().filter(|fleet| fleet.contains(cell(name))).count();
        assert_share(seen, fleets.len(), count as f64 / PYTHON_LAYOUTS as f64);
    }
}

#[test]
fn java_has_sixteen_equally_likely_positions() {
    let mut seen = HashMap::new();
    for seed in 0..16_000 {
        *seen.entry(hidden_fleet(&rules("java"), seed)).or_insert(0) += 1;
    }
    assert_eq!(seen.len(), 16);
    seen.values().for_each(|&count| assert_share(count, 16_000, 1.0 / 16.0));
}

/// On 2x3, the middle upright ship leaves 2 places for its twin and the others leave 3 or 4, so placing one
/// ship at a time would be far from uniform.
#[test]
fn crowded_layouts_are_equally_likely() {
    let text = "play='hunt'\nsizes=['2x3']\nfleet=[{name='A',length=2},{name='B',length=2}]";
    let rules = Rules::from_toml(text).unwrap();
    let mut seen = HashMap::new();
    for seed in 0..22_000 {
        let game = battle(Setup::new(&rules, seed));
        *seen.entry(game.view(Side::Opponent, Side::Opponent).hulls()).or_insert(0) += 1;
    }
    assert_eq!(seen.len(), 22);
    seen.values().for_each(|&count| assert_share(count, 22_000, 1.0 / 22.0));
}

#[test]
fn a_start_cell_takes_either_direction_that_fits() {
    let runs_right = |start, seed| {
        let mut game = Game::new(Setup::new(&rules("matlab"), seed));
        game.apply(Action::PlaceFrom(cell(start))).unwrap();
        ship_cells(&game, Side::Player).iter().all(|part| part.row() == cell(start).row())
    };
    assert_share((0..2000).filter(|&seed| runs_right("F6", seed)).count(), 2000, 0.5);
    assert!((0..50).all(|seed| runs_right("I6", seed) && !runs_right("F9", seed)));
}

#[test]
fn a_start_cell_without_room_says_why() {
    let mut game = Game::new(Setup::new(&rules("matlab"), 1));
    let refusal = game.apply(Action::PlaceFrom(cell("G7"))).unwrap_err();
    assert_eq!(refusal.to_string(), "The Battleship has no room at G7: it would run off the board");
    game.apply(Action::PlaceFrom(cell("I6"))).unwrap();
    assert_eq!(
        game.apply(Action::PlaceFrom(cell("H9"))).unwrap_err().to_string(),
        "The Submarine has no room at H9: it would run off the board"
    );
    assert_eq!(
        game.apply(Action::PlaceFrom(cell("I5"))).unwrap_err().to_string(),
        "The Submarine has no room at I5: right it would overlap the Battleship; down it would run off the board"
    );
}

#[test]
fn ships_may_touch_unless_the_rules_say_not() {
    let beside = |name| {
        let mut game = Game::new(Setup::new(&rules(name), 1));
        game.apply(Action::Place(cell("A1"), Heading::Down)).unwrap();
        game.apply(Action::Place(cell("E2"), Heading::Right))
            .map(|_| ())
            .map_err(|refusal| refusal.to_string())
    };
    assert_eq!(beside("classic"), Ok(()));
    assert_eq!(beside("sea-battle"), Err("The Cruiser would touch the Battleship".into()));
}

#[test]
fn a_ship_may_not_strand_a_later_one() {
    let rules =
        Rules::from_toml("sizes=['2x3']\nfleet=[{name='Tug',length=2},{name='Ark',length=3}]").unwrap();
    let refusal =
        Game::new(Setup::new(&rules, 1)).apply(Action::Place(cell("A2"), Heading::Down)).unwrap_err();
    assert_eq!(refusal.to_string(), "The Tug would leave no room for the other ships");
}

#[test]
fn scatter_keeps_placed_ships_and_undo_takes_it_back_whole() {
    let mut game = Game::new(Setup::new(&rules("sea-battle"), 1));
    game.apply(Action::Place(cell("J7"), Heading::Right)).unwrap();
    let by_hand = ship_cells(&game, Side::Player);
    game.apply(Action::Scatter).unwrap();
    let first = ship_cells(&game, Side::Player);
    assert!(by_hand.is_subset(&first) && first.len() == 20);
    game.apply(Action::Undo).unwrap();
    assert_eq!(game.fleet_of(Side::Player).len(), 1);
    assert_eq!(ship_cells(&game, Side::Player), by_hand);
    game.apply(Action::Scatter).unwrap();
    assert_ne!(ship_cells(&game, Side::Player), first);
}

#[test]
fn a_seed_always_gives_the_same_fleets() {
    let fleets =
        ["python", "java", "classic"].map(|name| format!("{name} {:?}", hidden_fleet(&rules(name), 7)));
    insta::assert_snapshot!(fleets.join("\n"));
}

#[test]
fn placing_and_undoing_tell_of_each_ship() {
    let rules = rules("matlab");
    let mut game = Game::new(Setup::new(&rules, 1));
    for (action, ships) in [(Action::Scatter, rules.ship_count()), (Action::Undo, 0)] {
        game.apply(action).unwrap();
        assert_eq!(game.fleet_of(Side::Player).len(), ships);
    }
}

#[test]
fn a_draft_is_arranged_in_any_order_and_the_game_keeps_its_leading_ships() {
    let classic = rules("classic");
    let kind = |name| classic.ship_named(name).unwrap();
    let mut game = Game::new(Setup::new(&classic, 1));
    let mut draft = game.draft().unwrap();
    draft.place(kind("Destroyer"), cell("J1"), Heading::Right).unwrap();
    draft.place(kind("Carrier"), cell("A1"), Heading::Right).unwrap();
    game.arrange(&draft).unwrap();
    assert_eq!(game.next_ship(), Some(kind("Battleship")));

    draft.scatter().unwrap();
    assert_eq!(draft.lift(cell("A3")).unwrap().0, kind("Carrier"));
    let refusal = draft.place(kind("Carrier"), cell("J1"), Heading::Right).unwrap_err();
    assert!(refusal.to_string().contains("would overlap"), "{refusal}");
    draft.place(kind("Carrier"), cell("A5"), Heading::Left).unwrap();
    game.arrange(&draft).unwrap();
    game.apply(Action::Ready).unwrap();
    assert!(ship_cells(&game, Side::Player).contains(cell("J2")));
}

#[test]
fn debug_output_is_the_same_for_any_hidden_fleet() {
    let [one, other] = [1, 2].map(|seed| battle(Setup::new(&rules("python"), seed)));
    assert_ne!(ship_cells(&one, Side::Opponent), ship_cells(&other, Side::Opponent));
    assert_eq!(format!("{one:#?}"), format!("{other:#?}"));
}
