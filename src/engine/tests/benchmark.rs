//! The figures for crowded fleets in `docs/house-rules.md`.

use std::time::Instant;

use crate::engine::testing::{cell, ten_ships_apart};
use crate::engine::{SeededRng, Stream, draw_fleet};

const DRAWS: u32 = 20_000;

#[test]
#[ignore = "a benchmark"]
fn the_german_fleet_is_accepted_and_drawn() {
    let start = Instant::now();
    let rules = ten_ships_apart("10x10").unwrap();
    println!("The German fleet is accepted in {:.0?}", start.elapsed());
    let size = rules.sizes()[0];
    let mut covered = vec![0_u32; size.area()];
    let start = Instant::now();
    for seed in 0..DRAWS {
        let fleet = draw_fleet(&rules, size, &mut SeededRng::new(seed.into(), Stream::Sampling, 0)).unwrap();
        for cell in fleet.iter().flat_map(|ship| ship.iter()) {
            covered[size.index(cell)] += 1;
        }
    }
    println!("A layout is drawn in {:.1?}", start.elapsed() / DRAWS);
    let shares: Vec<f64> = covered.iter().map(|&count| f64::from(count) / f64::from(DRAWS)).collect();
    println!("The share of layouts on each cell: {shares:?}");
    for (at, exact) in [("A1", 0.387), ("A3", 0.447), ("B2", 0.156), ("C3", 0.346), ("E5", 0.271)] {
        assert!((shares[size.index(cell(at))] - exact).abs() < 0.015, "{at}");
    }
}
