//! A search that packs ships tightly, for boards with too little room to draw a layout at random.
//!
//! It fills the board in reading order: the first free cell either starts a ship or stays empty.

use std::collections::HashSet;

use super::layout::NoLayout;
use super::{CellSet, Rules, SeededRng, Shape, ShipKind, Size};

/// The work after which the search starts again in another order, as an early mistake takes long to undo.
const WORK_PER_TRY: usize = 10_000;
/// The work of one step, besides a unit for each cell of each ship's headings.
const WORK_PER_STEP: usize = 16;

/// Searches for a layout of `ships` in `free`, in an order that `rng` picks, for at most about `budget` work.
pub(super) fn pack(
    rules: &Rules,
    ships: &[ShipKind],
    free: CellSet,
    rng: &mut SeededRng,
    budget: usize,
) -> Result<Vec<CellSet>, NoLayout> {
    let shapes: Vec<&Shape> = ships.iter().map(|&kind| &rules.ship(kind).shape).collect();
    let area = |shape: &&Shape| shape.placements(free).next().map_or(0, |cells| rules.area_taken(&cells));
    let mut packer = Packer {
        rules,
        areas: shapes.iter().map(area).collect(),
        shapes,
        rng,
        layout: vec![CellSet::EMPTY; ships.len()],
        dead_ends: HashSet::new(),
        work_left: 0,
    };
    // A try on a large board needs more work only to reach its end.
    let one_pass = ships.len() * packer.shapes.iter().map(|shape| work_of(shape)).sum::<usize>();
    let work_per_try = WORK_PER_TRY + one_pass;
    for _ in 0..budget.div_ceil(work_per_try) {
        packer.work_left = work_per_try;
        match packer.fill(free, (1 << ships.len()) - 1) {
            Ok(()) => return Ok(packer.layout),
            Err(NoLayout::Impossible) => return Err(NoLayout::Impossible),
            Err(NoLayout::OutOfBudget) => {}
        }
    }
    Err(NoLayout::OutOfBudget)
}

/// A set of ships, with a bit for each index into [`Packer::shapes`].
type ShipSet = u32;

/// The state of one [`pack`].
struct Packer<'a> {
    rules: &'a Rules,
    shapes: Vec<&'a Shape>,
    /// The [`Rules::area_taken`] by each ship.
    areas: Vec<usize>,
    rng: &'a mut SeededRng,
    layout: Vec<CellSet>,
    /// Free cells, each with the ships that are proved not to fit in them. Every try adds to these.
    dead_ends: HashSet<(CellSet, ShipSet)>,
    work_left: usize,
}

impl Packer<'_> {
    /// Lays the ships that are `left` within `free`.
    fn fill(&mut self, mut free: CellSet, left: ShipSet) -> Result<(), NoLayout> {
        if left == 0 {
            return Ok(());
        }
        let ships: Vec<usize> = (0..self.shapes.len()).filter(|ship| left & (1 << ship) != 0).collect();
        // Ships of one shape are interchangeable, so only the first of them is tried.
        let mut distinct = ships.clone();
        distinct.dedup_by_key(|ship| self.shapes[*ship]);
        let work = WORK_PER_STEP + distinct.iter().map(|&ship| work_of(self.shapes[ship])).sum::<usize>();
        let needed: usize = ships.iter().map(|&ship| self.areas[ship]).sum();
        let mut tried = Vec::new();
        loop {
            self.work_left = self.work_left.checked_sub(work).ok_or(NoLayout::OutOfBudget)?;
            let Some(usable) = self.usable_cells(&distinct, &free) else { break };
            if self.rules.area_taken(&usable) < needed || self.dead_ends.contains(&(usable, left)) {
                break;
            }
            let first: CellSet = usable.first().into_iter().collect();
            let mut options = self.placements_over(&first, &distinct, &usable);
            while !options.is_empty() {
                // The better of two draws favours large ships, which are the hardest to fit in later.
                let draws = [self.rng.below(options.len()), self.rng.below(options.len())];
                let [a, b] = draws.map(|option| options[option].1.len());
                let (ship, cells) = options.swap_remove(draws[usize::from(b > a)]);
                self.layout[ship] = cells;
                let result = self.fill(usable - self.rules.exclusion_zone(&cells), left & !(1 << ship));
                if result != Err(NoLayout::Impossible) {
                    return result;
                }
            }
            tried.push((usable, left));
            free = usable - first;
        }
        self.dead_ends.extend(tried);
        Err(NoLayout::Impossible)
    }

    /// The cells of `free` that one of `ships` could cover, or `None` if one of them has no place.
    fn usable_cells(&self, ships: &[usize], free: &CellSet) -> Option<CellSet> {
        ships.iter().try_fold(CellSet::EMPTY, |usable, &ship| {
            let covered = self.shapes[ship].coverable(free);
            (!covered.is_empty()).then(|| usable | covered)
        })
    }

    /// Each way that one of `ships` can lie in `free` and cover `first`, which is its first cell.
    fn placements_over(&self, first: &CellSet, ships: &[usize], free: &CellSet) -> Vec<(usize, CellSet)> {
        let mut options = Vec::new();
        for &ship in ships {
            let shape = self.shapes[ship];
            // Only a heading's earliest placement can reach the first cell.
            let earliest = shape.headings().iter().filter_map(|&heading| {
                Some(shape.laid(shape.starts(heading, free).first()?, heading, Size::LARGEST))
            });
            options.extend(earliest.filter(|cells| cells.intersects(first)).map(|cells| (ship, cells)));
        }
        options
    }
}

/// The work of finding where a ship can lie.
fn work_of(shape: &Shape) -> usize {
    shape.len() * shape.headings().len()
}
