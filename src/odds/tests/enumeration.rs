//! Small boards against plain enumeration, which asks every layout how it would answer each shot.

use proptest::prelude::*;
use proptest::sample::Index;

use super::{Layout, answer, assert_honest, puzzle};
use crate::engine::testing::{any_rules, any_rules_with_land, cases};
use crate::engine::{Cell, CellSet, Chart, Order, Rules, ShipKind};
use crate::odds::bits::Widest;
use crate::odds::budget::Budget;
use crate::odds::sample::Effort;
use crate::odds::{Odds, OddsError, is_possible, list_layouts, search, sweep};

const MOST_LAYOUTS: usize = 10_000;

/// `None` if there are too many.
fn all_layouts(rules: &Rules) -> Option<Vec<Layout>> {
    let mut layouts = vec![(Layout::new(), rules.water(rules.sizes()[0]))];
    for kind in rules.fleet() {
        let mut longer = Vec::new();
        for (layout, free) in &layouts {
            let follows_twin = |cells: &CellSet| {
                layout.last().is_none_or(|(last, twin)| *last != kind || twin.first() < cells.first())
            };
            for cells in rules.ship(kind).shape.placements(*free).filter(follows_twin) {
                longer.push(([layout, &[(kind, cells)][..]].concat(), *free - rules.exclusion_zone(&cells)));
            }
            if longer.len() > MOST_LAYOUTS {
                return None;
            }
        }
        layouts = longer;
    }
    Some(layouts.into_iter().map(|(layout, _)| layout).collect())
}

fn in_order(layouts: impl Iterator<Item = Layout>) -> Vec<Vec<(ShipKind, Vec<Cell>)>> {
    let ship = |(kind, cells): (ShipKind, CellSet)| (kind, cells.iter().collect());
    let mut layouts: Vec<Vec<_>> = layouts.map(|layout| layout.into_iter().map(ship).collect()).collect();
    layouts.iter_mut().for_each(|layout| layout.sort());
    layouts.sort();
    layouts
}

fn assert_agrees(chart: &Chart, layouts: &[Layout]) {
    assert_eq!(is_possible(chart), !layouts.is_empty());
    if layouts.len() <= 500 {
        let afloat = |layout: &Layout| {
            layout.iter().copied().filter(|(_, cells)| !cells.is_subset(&chart.hits())).collect()
        };
        let listed = list_layouts(chart, layouts.len()).unwrap();
        assert_eq!(in_order(listed.into_iter()), in_order(layouts.iter().map(afloat)));
    }
    if layouts.is_empty() {
        return assert_eq!(Odds::of(chart), Err(OddsError::Impossible));
    }
    assert_eq!(list_layouts(chart, layouts.len() - 1), None);
    // A map takes only one method and the narrowest bits, so the others are held to it here.
    let (narrow, wide) = (puzzle::<u128>(chart), puzzle::<Widest>(chart));
    let exact = search::count(&narrow, &mut Budget::unlimited()).unwrap();
    assert_eq!(exact, sweep::count(&wide, &mut Budget::unlimited()).unwrap());
    assert_honest(&narrow, Effort { tries: 1000, drawing: Budget::millions(2) }, &exact);
    let odds = Odds::of(chart).unwrap();
    assert_eq!(odds.layouts(), Some(layouts.len() as u128));
    let mut counts = vec![0; chart.size().area()];
    for cell in layouts.iter().flatten().flat_map(|(_, cells)| cells.iter()) {
        counts[chart.size().index(cell)] += 1;
    }
    for (cell, count) in chart.size().cells().zip(counts) {
        assert_eq!(odds.at(cell), f64::from(count) / layouts.len() as f64, "{cell}");
    }
}

proptest! {
    #![proptest_config(cases(150))]

    /// From `switch` on, a second fleet gives the answers, which often makes the chart impossible.
    #[test]
    fn every_move_agrees_with_plain_enumeration(
        rules in any_rules(6),
        fleets: [Index; 2],
        picks: [Index; 30],
        switch in 0..40_usize,
    ) {
        let Some(mut layouts) = all_layouts(&rules) else { return Ok(()) };
        let fleets = fleets.map(|index| index.get(&layouts).clone());
        let mut chart = Chart::new(&rules, rules.sizes()[0]).unwrap();
        assert_agrees(&chart, &layouts);
        for (turn, pick) in picks.iter().enumerate() {
            let Some(cell) = chart.targets().iter().nth(pick.index(chart.targets().len().max(1))) else { break };
            let given = answer(&fleets[usize::from(turn >= switch)], &chart, cell);
            layouts.retain(|layout| answer(layout, &chart, cell) == given);
            if chart.record(cell, given).is_err() {
                break;
            }
            assert_agrees(&chart, &layouts);
        }
    }

    #[test]
    fn land_and_weapons_agree_with_plain_enumeration(
        rules in any_rules_with_land(6),
        fleet: Index,
        picks: [(Index, bool); 12],
    ) {
        let Some(mut layouts) = all_layouts(&rules) else { return Ok(()) };
        let fleet = fleet.get(&layouts).clone();
        let mut chart = Chart::new(&rules, rules.sizes()[0]).unwrap();
        assert_agrees(&chart, &layouts);
        for (pick, wants_weapon) in picks {
            if chart.is_fleet_sunk() {
                break;
            }
            let targets: Vec<Cell> = chart.targets().iter().collect();
            let orders = rules.weapons().iter().flat_map(|weapon| weapon.orders(&chart));
            let orders: Vec<Order> = orders.map(|(order, _)| order).collect();
            // A layout must give the weapon's whole result, including where a torpedo stopped.
            let shots_at = |layout: &Layout| {
                if wants_weapon && !orders.is_empty() {
                    pick.get(&orders).shots(&chart, |cell, chart| Ok(answer(layout, chart, cell))).unwrap()
                } else {
                    let cell = *pick.get(&targets);
                    vec![(cell, answer(layout, &chart, cell))]
                }
            };
            let shots = shots_at(&fleet);
            layouts.retain(|layout| shots_at(layout) == shots);
            for (cell, given) in shots {
                chart.record(cell, given).unwrap();
            }
            assert_agrees(&chart, &layouts);
        }
    }
}
