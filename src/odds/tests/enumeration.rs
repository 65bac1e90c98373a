//! Small boards against plain enumeration, which replays the shots on every layout.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::engine::testing::{any_rules, cases};
use crate::engine::{Answer, Cell, CellSet, Chart, Rules, ShipKind};
use crate::odds::{Odds, OddsError, is_possible, list_layouts};

type Layout = Vec<(ShipKind, CellSet)>;

const MOST_LAYOUTS: usize = 10_000;

/// `None` if there are too many.
fn all_layouts(rules: &Rules) -> Option<Vec<Layout>> {
    let mut layouts = vec![(Layout::new(), CellSet::full(rules.sizes()[0]))];
    for kind in rules.fleet() {
        let mut longer = Vec::new();
        for (layout, free) in &layouts {
            let follows_twin = |cells: &CellSet| {
                layout.last().is_none_or(|(last, twin)| *last != kind || twin.first() < cells.first())
            };
            for cells in rules.ship(kind).shape.placements(*free).filter(follows_twin) {
                longer.push(([layout, &[(kind, cells)][..]].concat(), *free - rules.berth(&cells)));
            }
            if longer.len() > MOST_LAYOUTS {
                return None;
            }
        }
        layouts = longer;
    }
    Some(layouts.into_iter().map(|(layout, _)| layout).collect())
}

fn answer(rules: &Rules, layout: &Layout, fired: &mut CellSet, cell: Cell) -> Answer {
    fired.insert(cell);
    match layout.iter().find(|(_, cells)| cells.contains(cell)) {
        None => Answer::Miss,
        Some((kind, cells)) if cells.is_subset(fired) => Answer::Sunk(*kind),
        Some((kind, _)) => Answer::Hit(rules.hits_name_ship().then_some(*kind)),
    }
}

fn explains(layout: &Layout, chart: &Chart) -> bool {
    let mut fired = CellSet::EMPTY;
    chart.shots().iter().all(|shot| answer(chart.rules(), layout, &mut fired, shot.cell) == shot.answer)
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
    #![proptest_config(cases(200))]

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
        let mut fired = CellSet::EMPTY;
        assert_agrees(&chart, &layouts);
        for (turn, pick) in picks.iter().enumerate() {
            let Some(cell) = chart.targets().iter().nth(pick.index(chart.targets().len().max(1))) else { break };
            let answer = answer(&rules, &fleets[usize::from(turn >= switch)], &mut fired, cell);
            if chart.record(cell, answer).is_err() {
                break;
            }
            layouts.retain(|layout| explains(layout, &chart));
            assert_agrees(&chart, &layouts);
        }
    }
}
