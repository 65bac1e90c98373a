//! Where ships can be, given the answers so far and their order.
//!
//! The odds of a cell are the share of all layouts that would have given those answers in which a ship
//! covers it. They are counted where that is affordable, and sampled otherwise.

mod bits;
mod budget;
mod listing;
mod puzzle;
mod round;
mod sample;
mod search;
mod straight;
mod sweep;
mod tally;

use std::ops::ControlFlow;

use self::bits::{Bits, Numbering, Wide, Widest};
use self::budget::{Budget, OverBudget};
use self::puzzle::{Grouping, Puzzle};
pub(crate) use self::round::chance_to_sink;
use self::sample::{Effort, Estimate};
use self::tally::{Tally, orderings};
use crate::engine::{Cell, CellSet, Chart, ShipKind, Size};

/// The budget for a first, short search, which settles most charts.
const FIRST_TRY_BUDGET: Budget = Budget::millions(1);
/// The budget for each of the two methods of counting.
const COUNTING_BUDGET: Budget = Budget::millions(20);
const SAMPLING_EFFORT: Effort = Effort { tries: 1_000_000, drawing: Budget::millions(75) };
const ROUGH_COUNTING_BUDGET: Budget = Budget::millions(1);
const ROUGH_SAMPLING_EFFORT: Effort = Effort { tries: 20_000, drawing: Budget::millions(6) };
/// The steps to set a puzzle up, for each way to cover a hit and for each cell.
const SETUP_COST: usize = 400;
const LISTING_BUDGET: Budget = Budget::millions(20);

/// Calls a function that is generic over [`Bits`] with the narrowest type that holds the chart's board.
macro_rules! on_narrowest_bits {
    ($function:ident($chart:ident $(, $argument:ident)*)) => {
        match (Numbering { size: $chart.size() }).span() {
            ..=u128::CAPACITY => $function::<u128>($chart $(, $argument)*),
            ..=Wide::<5>::CAPACITY => $function::<Wide<5>>($chart $(, $argument)*),
            _ => $function::<Widest>($chart $(, $argument)*),
        }
    };
}

/// How much work may go into the odds of one chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    Full,
    /// About a tenth as much work as `Full`.
    Rough,
}

/// Why a chart has no odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OddsError {
    /// It is proved that no layout explains the answers.
    #[error("No layout of the fleet explains these answers")]
    Impossible,
    /// No layout was found on the budget of work, though one may exist.
    #[error("No layout of the fleet was found that explains these answers")]
    Undecided,
}

/// The chance of a ship on every cell of a board.
///
/// ```
/// use battleship::engine::{Answer, Chart, Rules};
/// use battleship::odds::Odds;
///
/// let rules = Rules::built_in("java").ok_or("no such rules")?;
/// let mut chart = Chart::new(&rules, rules.sizes()[0])?;
/// chart.record("B2".parse()?, Answer::Miss)?;
///
/// let odds = Odds::of(&chart)?;
/// assert_eq!(odds.layouts(), Some(12));
/// assert_eq!(odds.at("E5".parse()?), 1.0 / 12.0);
/// assert_eq!(odds.best(), Some("B4".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    size: Size,
    /// The chance of a ship on each cell, in reading order.
    chances: Vec<f64>,
    layouts: Option<u128>,
    margin: f64,
    best: Option<Cell>,
}

impl Odds {
    /// The odds for a chart. The same chart gives the same result on every platform.
    pub fn of(chart: &Chart) -> Result<Self, OddsError> {
        Self::metered(chart, Precision::Full, &mut 0)
    }

    /// The odds for a caller with a budget of its own. The steps taken, of about a nanosecond each, are added
    /// to `spent`.
    pub(crate) fn metered(chart: &Chart, precision: Precision, spent: &mut u64) -> Result<Self, OddsError> {
        on_narrowest_bits!(odds_of(chart, precision, spent))
    }

    /// The chance, from 0 to 1, that a ship covers `cell`. It is 1 on a hit, and 0 off the board. Even in
    /// an estimate it is 0 or 1 only where that is proved.
    pub fn at(&self, cell: Cell) -> f64 {
        if self.size.contains(cell) { self.chances[self.size.index(cell)] } else { 0.0 }
    }

    /// Whether the odds were counted. If not, they are an estimate.
    pub fn is_exact(&self) -> bool {
        self.layouts.is_some()
    }

    /// The largest error to expect in [`Self::at`], on any cell. It is 0 for exact odds, and for an estimate
    /// above 0 and at most 1.
    pub fn margin(&self) -> f64 {
        self.margin
    }

    /// How many layouts explain the answers, with ships of one name interchangeable. `None` for an estimate.
    pub fn layouts(&self) -> Option<u128> {
        self.layouts
    }

    /// The likeliest cell that may be fired at, and the first in reading order on a tie. `None` if the fleet
    /// is sunk.
    pub fn best(&self) -> Option<Cell> {
        self.best
    }

    /// Builds the odds from `chance`, which is called with the bit of each cell that is not hit.
    fn new(chart: &Chart, layouts: Option<u128>, margin: f64, chance: impl Fn(usize) -> f64) -> Self {
        let size = chart.size();
        let hits = chart.hits();
        let chance = |cell| if hits.contains(cell) { 1.0 } else { chance(Numbering { size }.bit(cell)) };
        let mut odds =
            Self { size, chances: size.cells().map(chance).collect(), layouts, margin, best: None };
        let likelier = |best, cell| if odds.at(cell) > odds.at(best) { cell } else { best };
        if !chart.is_fleet_sunk() {
            odds.best = chart.targets().iter().reduce(likelier);
        }
        odds
    }
}

/// Whether some layout may explain the answers. It is false only when it is proved that none does.
pub(crate) fn is_possible(chart: &Chart) -> bool {
    on_narrowest_bits!(may_have_layout(chart))
}

/// The ships afloat in every layout, or `None` if there are more than `limit` layouts, or they are too hard
/// to find. An entry repeats for each way that the wrecks can lie under it.
pub(crate) fn list_layouts(chart: &Chart, limit: usize) -> Option<Vec<Vec<(ShipKind, CellSet)>>> {
    on_narrowest_bits!(layouts_of(chart, limit))
}

/// Counts the odds if the budget allows, and otherwise estimates them.
fn odds_of<B: Bits>(chart: &Chart, precision: Precision, spent: &mut u64) -> Result<Odds, OddsError> {
    let puzzle = Puzzle::<B>::new(chart, Grouping::ByShape).ok_or(OddsError::Impossible)?;
    *spent += (SETUP_COST * (puzzle.covers.len() + chart.size().area())) as u64;
    let (counting, sampling) = match precision {
        Precision::Full => (COUNTING_BUDGET, SAMPLING_EFFORT),
        Precision::Rough => (ROUGH_COUNTING_BUDGET, ROUGH_SAMPLING_EFFORT),
    };
    if let Ok(Tally { layouts, by_cell }) = count(&puzzle, counting, spent) {
        if layouts == 0 {
            return Err(OddsError::Impossible);
        }
        // A count that is too large to give leaves the odds labelled as an estimate.
        let named = layouts.checked_mul(namings(chart, &puzzle).into());
        let margin = if named.is_some() { 0.0 } else { f64::EPSILON };
        return Ok(Odds::new(chart, named, margin, |bit| by_cell[bit] as f64 / layouts as f64));
    }
    let Estimate { chances, margin } = sample::estimate(&puzzle, sampling, spent)?;
    Ok(Odds::new(chart, None, margin, |bit| chances[bit]))
}

/// Counts the layouts by the first method that stays in budget: a short search, the sweep or a full search.
fn count<B: Bits>(puzzle: &Puzzle<B>, budget: Budget, spent: &mut u64) -> Result<Tally, OverBudget> {
    let search = |budget: &mut Budget| search::count(puzzle, budget);
    if is_always_exact(puzzle) {
        return Budget::unlimited().metered(spent, search);
    }
    FIRST_TRY_BUDGET
        .metered(spent, search)
        .or_else(|OverBudget| budget.metered(spent, |budget| sweep::count(puzzle, budget)))
        .or_else(|OverBudget| budget.metered(spent, search))
}

/// Whether the search needs no budget. No chart makes it slow for five straight ships that may touch, on a
/// board of about 10x10.
fn is_always_exact<B: Bits>(puzzle: &Puzzle<B>) -> bool {
    let straight = puzzle.touching && puzzle.groups.iter().all(|group| group.is_straight);
    straight && puzzle.start.ships.len() <= 5 && puzzle.numbering.span() <= u128::CAPACITY
}

/// The ways to share out the names of the ships that were grouped by shape.
fn namings<B: Bits>(chart: &Chart, puzzle: &Puzzle<B>) -> u64 {
    let by_name = chart.rules().ship_types().iter().map(|ship| chart.afloat(ship.kind));
    orderings(puzzle.groups.iter().map(|group| group.ships.len())) / orderings(by_name)
}

/// [`is_possible`], for one width of bitboard.
fn may_have_layout<B: Bits>(chart: &Chart) -> bool {
    let Some(puzzle) = Puzzle::<B>::new(chart, Grouping::ByShape) else { return false };
    match listing::any_layout(&puzzle, FIRST_TRY_BUDGET) {
        Ok(layout) => layout.is_some(),
        Err(OverBudget) => count(&puzzle, COUNTING_BUDGET, &mut 0).map_or(true, |tally| tally.layouts > 0),
    }
}

/// [`list_layouts`], for one width of bitboard.
fn layouts_of<B: Bits>(chart: &Chart, limit: usize) -> Option<Vec<Vec<(ShipKind, CellSet)>>> {
    let Some(puzzle) = Puzzle::<B>::new(chart, Grouping::ByKind) else { return Some(Vec::new()) };
    // The ships afloat of all layouts in a row, and how many each layout has.
    let mut afloat = Vec::new();
    let mut counts = Vec::new();
    let walk = listing::for_each_layout(&puzzle, LISTING_BUDGET, |layout| {
        let earlier = afloat.len();
        afloat.extend(layout.iter().filter(|(_, body)| !body.is_within(puzzle.hit_cells)));
        counts.push(afloat.len() - earlier);
        if counts.len() > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if walk.is_err() || counts.len() > limit {
        return None;
    }
    let mut ships = afloat
        .into_iter()
        .map(|(group, body): (usize, B)| (puzzle.groups[group].kind, puzzle.numbering.unpack(body)));
    Some(counts.into_iter().map(|count| ships.by_ref().take(count).collect()).collect())
}

#[cfg(test)]
mod tests;
