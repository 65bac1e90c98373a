//! Guesses at which hits are sunk ships, for rules that do not announce sinkings.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::placements::ShipPlacements;
use crate::engine::{CellSet, Chart, ShipKind};

/// `chart` with every wreck that can be presumed, which is none where sinkings are announced. It may be wrong,
/// so a shooter falls back on the real chart.
pub(super) fn with_presumed_wrecks(chart: &Chart) -> Cow<'_, Chart> {
    presume_down_to(chart, 0)
}

/// `chart` with wrecks presumed until at most `open_hits` are left. The largest ships go first, as the
/// surest.
pub(super) fn presume_down_to(chart: &Chart, open_hits: usize) -> Cow<'_, Chart> {
    let mut presumed = Cow::Borrowed(chart);
    while !chart.rules().announces_sinkings()
        && presumed.open_hits().len() > open_hits
        && let Some((kind, cells)) = next_wreck(&presumed)
    {
        presumed.to_mut().presume_sunk(kind, cells);
    }
    presumed
}

/// The largest ship that lies wholly on open hits, where they cannot be the start of a larger one.
fn next_wreck(chart: &Chart) -> Option<(ShipKind, CellSet)> {
    let rules = chart.rules();
    let hits = chart.open_hits();
    let wounded: Vec<CellSet> =
        ShipPlacements::all(chart).into_iter().flat_map(|ship| ship.wounded).collect();
    let may_go_on = |cells: &CellSet| wounded.iter().any(|larger| cells.is_subset(larger));
    let touches_illegally = |cells: &CellSet| rules.exclusion_zone(cells).intersects(&(hits - *cells));
    let mut wrecks = Vec::new();
    for ship in rules.ship_types().iter().filter(|ship| chart.afloat(ship.kind) > 0) {
        let complete =
            ship.shape.placements(hits).filter(|cells| !may_go_on(cells) && !touches_illegally(cells));
        wrecks.extend(complete.map(|cells| (ship.kind, cells)));
    }
    wrecks.into_iter().min_by_key(|(_, cells)| Reverse(cells.len()))
}
