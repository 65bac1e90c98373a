//! The Admiral's endgame. Once the layouts are few enough to list, each promising shot is played out against
//! all of them.

use crate::engine::{Answer, Cell, CellSet, Chart, Rules, ShipKind};
use crate::odds;

/// A set of cells, with a bit for each index into [`Endgame::cells`].
type Mask = u128;
const MAX_CELLS: usize = Mask::BITS as usize;

/// What a line of play costs. Every layout needs as many hits, so only misses count.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Misses {
    /// The sum over all layouts.
    total: usize,
    /// The most against any one layout.
    worst: usize,
}

/// A layout that is still possible in a line of play.
#[derive(Clone, Copy)]
struct Layout {
    unhit: Mask,
    /// An index into [`Endgame::fleets`].
    fleet: usize,
}

/// Every layout that is still possible, in a form that is quick to play against.
pub(super) struct Endgame {
    /// The targets that hold a ship in some layout, the most promising first.
    cells: Vec<Cell>,
    /// For each layout, the unhit cells of its ships afloat.
    fleets: Vec<Vec<(ShipKind, Mask)>>,
    rules: Rules,
}

impl Endgame {
    /// Lists the layouts. `ranked` has every target that could hold a ship, the most promising first. Returns
    /// `None` if those or the layouts are too many.
    pub(super) fn new(chart: &Chart, ranked: &[Cell], max_layouts: usize) -> Option<Self> {
        if ranked.len() > MAX_CELLS {
            return None;
        }
        let size = chart.size();
        let mut bits = vec![0; size.area()];
        for (bit, &cell) in ranked.iter().enumerate() {
            bits[size.index(cell)] = 1 << bit;
        }
        let mask = |cells: CellSet| cells.iter().fold(0, |mask: Mask, cell| mask | bits[size.index(cell)]);
        let fleets = odds::list_layouts(chart, max_layouts)?
            .into_iter()
            .map(|ships| ships.into_iter().map(|(kind, cells)| (kind, mask(cells))).collect())
            .collect();
        Some(Self { cells: ranked.to_vec(), fleets, rules: chart.rules().clone() })
    }

    /// The best of the first few `candidates`, and the earliest on a tie.
    pub(super) fn best_shot(&self, candidates: usize) -> Option<Cell> {
        let unhit = |ships: &Vec<(ShipKind, Mask)>| ships.iter().fold(0, |all, (_, cells)| all | cells);
        let layouts: Vec<Layout> = self
            .fleets
            .iter()
            .enumerate()
            .map(|(fleet, ships)| Layout { unhit: unhit(ships), fleet })
            .collect();
        let cost = |&bit: &usize| self.play_out(&mut layouts.clone(), Some(bit));
        (0..self.cells.len().min(candidates)).min_by_key(cost).map(|bit| self.cells[bit])
    }

    /// Counts the misses of firing at `first`, and then always at the likeliest cell. The loop follows the
    /// misses, and each hit branches off.
    fn play_out(&self, mut layouts: &mut [Layout], mut first: Option<usize>) -> Misses {
        let mut cost = Misses::default();
        let mut counts = [0_u16; MAX_CELLS];
        let mut open = 0;
        for layout in &*layouts {
            open |= layout.unhit;
            ones(layout.unhit).for_each(|bit| counts[bit] += 1);
        }
        let mut misses_so_far = 0;
        while layouts.len() > 1 {
            let Some(bit) = first.take().or_else(|| likeliest(&counts, open)) else { break };
            let (mut struck, missed) = partition(layouts, |layout| layout.unhit >> bit & 1 == 1);
            for layout in &mut *struck {
                ones(layout.unhit).for_each(|bit| counts[bit] -= 1);
                layout.unhit ^= 1 << bit;
            }
            while let Some(answer) = struck.first().map(|layout| self.answer(layout, bit)) {
                let (alike, others) = partition(struck, |layout| self.answer(layout, bit) == answer);
                let onward = if alike.len() > 1 { self.play_out(alike, None) } else { Misses::default() };
                cost.total += onward.total;
                cost.worst = cost.worst.max(misses_so_far + onward.worst);
                struck = others;
            }
            misses_so_far += usize::from(!missed.is_empty());
            cost.total += missed.len();
            cost.worst = cost.worst.max(misses_so_far);
            layouts = missed;
        }
        cost
    }

    /// What `layout` said to the shot that has just struck it at `bit`.
    fn answer(&self, layout: &Layout, bit: usize) -> Answer {
        match self.fleets[layout.fleet].iter().find(|(_, cells)| cells >> bit & 1 == 1) {
            None => Answer::Miss,
            Some(&(kind, cells)) => {
                self.rules.answer_to_hit(kind, (cells & layout.unhit).count_ones() as usize)
            }
        }
    }
}

/// The bit of `among` with the highest count, and the first on a tie.
fn likeliest(counts: &[u16; MAX_CELLS], among: Mask) -> Option<usize> {
    ones(among).reduce(|best, bit| if counts[bit] > counts[best] { bit } else { best })
}

/// Reorders `layouts`, and splits them into those that pass `test` and the rest.
fn partition(layouts: &mut [Layout], test: impl Fn(&Layout) -> bool) -> (&mut [Layout], &mut [Layout]) {
    let mut passed = 0;
    for index in 0..layouts.len() {
        if test(&layouts[index]) {
            layouts.swap(passed, index);
            passed += 1;
        }
    }
    layouts.split_at_mut(passed)
}

/// The set bits of `mask`, lowest first.
fn ones(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}
