//! Fleets with too little room to draw a layout blindly.

use std::collections::HashMap;

use proptest::prelude::*;

use crate::engine::layout::{NoLayout, shuffle};
use crate::engine::packing::pack;
use crate::engine::testing::*;
use crate::engine::*;

/// Every layout of `ships` in `free`.
fn layouts(rules: &Rules, ships: &[ShipKind], free: CellSet) -> Vec<Vec<CellSet>> {
    let Some((&kind, rest)) = ships.split_first() else { return vec![Vec::new()] };
    let with_first = |cells: CellSet| {
        let rests = layouts(rules, rest, free - rules.exclusion_zone(&cells));
        rests.into_iter().map(move |rest| [vec![cells], rest].concat())
    };
    rules.ship(kind).shape.placements(free).flat_map(with_first).collect()
}

fn ships_of(game: &Game) -> Vec<CellSet> {
    game.view(Side::Player, Side::Player).hulls().into_iter().map(|(_, cells)| cells).collect()
}

#[test]
fn a_shuffle_makes_every_layout_equally_likely() {
    let text =
        "sizes=['3x4']\ntouching=false\nfleet=[{name='A',length=3},{name='B',length=2},{name='C',length=1}]";
    let rules = Rules::from_toml(text).unwrap();
    let ships: Vec<ShipKind> = rules.fleet().collect();
    let water = rules.water(rules.sizes()[0]);
    let all = layouts(&rules, &ships, water);
    let mut rng = SeededRng::new(1, Stream::Sampling, 0);
    let mut seen = HashMap::new();
    // Some layouts cannot reach each other, so every one gets the same number of starts.
    let mut starts = all.clone();
    for _ in 0..60 {
        for layout in &mut starts {
            *layout = shuffle(&rules, &ships, water, layout.clone(), &mut rng);
            *seen.entry(layout.clone()).or_insert(0.0) += 1.0;
        }
    }
    assert_eq!(seen.len(), all.len());
    let chi_squared: f64 = all.iter().map(|layout| (seen[layout] - 60.0_f64).powi(2) / 60.0).sum();
    let count = all.len() as f64;
    assert!(chi_squared < count + 4.0 * (2.0 * count).sqrt(), "{chi_squared} for {count} layouts");
}

#[test]
fn a_crowded_fleet_covers_each_cell_as_often_as_all_its_layouts_do() {
    const DRAWS: u64 = 400;
    let rules = ten_ships_apart("10x10").unwrap().for_trial();
    assert!(rules.is_crowded(rules.sizes()[0]));
    let fleets: Vec<CellSet> =
        (0..DRAWS).map(|seed| ship_cells(&battle(Setup::new(&rules, seed)), Side::Player)).collect();
    for (cells, exact) in [("A1 A10 J1 J10", 0.387), ("B2 B9 I2 I9", 0.156), ("C3 C8 H3 H8", 0.346)] {
        for at in cells.split(' ') {
            let share = fleets.iter().filter(|fleet| fleet.contains(cell(at))).count() as f64 / DRAWS as f64;
            assert!((share - exact).abs() < 0.09, "{share} at {at}");
        }
    }
}

#[test]
fn a_crowded_layout_can_be_placed_ship_by_ship_and_finished_at_random() {
    let rules = ten_ships_apart("9x9").unwrap();
    let setup = Setup::new(&rules, 1);
    let mut game = Game::new(setup.clone());
    for ship in ships_of(&battle(setup)) {
        let mut scattered = game.clone();
        scattered.apply(Action::Scatter).unwrap();
        assert!(ships_of(&scattered).starts_with(&ships_of(&game)));
        game.apply_move(Move::Place(vec![ship])).unwrap();
    }
    game.apply(Action::Ready).unwrap();
}

#[test]
fn a_full_board_is_crowded_but_playable_and_refuses_a_ship_that_spoils_it() {
    let rules = Rules::from_toml("sizes=['10x10']\nfleet=[{name='Tug',length=5,count=20}]").unwrap();
    let setup = Setup::new(&rules, 1);
    assert_eq!(ship_cells(&battle(setup.clone()), Side::Player).len(), 100);
    let mut draft = Game::new(setup).draft().unwrap();
    let tug = rules.ship_types()[0].kind;
    draft.place(tug, cell("A2"), Heading::Right).unwrap();
    let refusal = draft.place(tug, cell("B1"), Heading::Right).unwrap_err();
    assert_eq!(refusal.to_string(), "The Tug would leave no room for the other ships");
}

#[test]
fn a_fleet_too_crowded_to_fit_is_told_so() {
    assert_eq!(
        ten_ships_apart("8x8").unwrap_err().to_string(),
        "fleet: the ships cannot fit on 8x8 without touching; use fewer or a larger board"
    );
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn packing_finds_a_layout_exactly_when_there_is_one(
        rules in any_rules(5),
        is_free in prop::collection::vec(prop::bool::weighted(0.7), 25),
    ) {
        let ships: Vec<ShipKind> = rules.fleet().take(4).collect();
        let cells = rules.sizes()[0].cells().zip(is_free);
        let free = cells.filter_map(|(cell, is_free)| is_free.then_some(cell)).collect();
        let all = layouts(&rules, &ships, free);
        match pack(&rules, &ships, free, &mut SeededRng::new(0, Stream::Sampling, 0), 1_000_000) {
            Ok(layout) => prop_assert!(all.contains(&layout)),
            Err(cause) => prop_assert_eq!((cause, all.len()), (NoLayout::Impossible, 0)),
        }
    }
}
