//! Layouts, which are placements of a whole fleet: drawing one at random, and searching for any that fits.
//!
//! Where the board is roomy, ships are drawn blindly until none clash. Where it is crowded, they are
//! [packed](pack) and then [shuffled](shuffle).
//!
//! All budgets count work and not time, so every machine comes to the same result.

use super::packing::pack;
use super::{Cell, CellSet, Heading, Rules, SeededRng, ShipKind, Size, Stream};

/// How many ships [`is_roomy`] or [`draw_rest`] may lay before giving up.
const DRAW_BUDGET: usize = 2_000_000;
/// How many layouts [`is_roomy`] must draw on that budget, which keeps a real draw to a few milliseconds.
const DRAWS_NEEDED: usize = 8;
/// How many ship cells [`find_layout`] may consider before giving up.
const SEARCH_BUDGET: usize = 500_000;
/// The work that [`pack`] may do to accept a rule set, or to finish a fleet.
const PACKING_BUDGET: usize = 3_000_000;
/// The work that [`pack`] may do to give a draw a start of its own.
const FRESH_START_BUDGET: usize = 1_000_000;
/// The work that [`pack`] may do for [`plainly_cannot_fit`]. It is small, as that runs at each move of the cursor.
const QUICK_BUDGET: usize = 50_000;
/// How many moves [`shuffle`] makes for each ship.
const MOVES_PER_SHIP: usize = 100;
/// How many ships one of those moves may lay before it leaves them where they were.
const MOVE_BUDGET: usize = 32;

/// Why a search found no layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NoLayout {
    Impossible,
    OutOfBudget,
}

/// Draws a random layout of the whole fleet, with every legal one equally likely, or close to that on a crowded
/// board.
pub(crate) fn draw_fleet(rules: &Rules, size: Size, rng: &mut SeededRng) -> Option<Vec<CellSet>> {
    let ships: Vec<ShipKind> = rules.fleet().collect();
    if let Some(packed) = rules.packed_layout(size) {
        let water = rules.water(size);
        // A shuffle barely moves a nearly full board, which would then always look the same.
        let start = pack(rules, &ships, water, rng, FRESH_START_BUDGET).unwrap_or_else(|_| packed.to_vec());
        return Some(shuffle(rules, &ships, water, start, rng));
    }
    // The rules passed `is_roomy`, so the odds of using this up are far below one in a billion billion.
    let mut budget = 16 * DRAW_BUDGET;
    LayoutSampler::new(rules, &ships, rules.water(size)).draw(rng, &mut budget)
}

/// Draws a random layout of `ships` in `free`. On a roomy board it is uniform, unless so few exist that only a
/// search finds one.
pub(super) fn draw_rest(
    rules: &Rules,
    size: Size,
    ships: &[ShipKind],
    free: CellSet,
    rng: &mut SeededRng,
) -> Option<Vec<CellSet>> {
    if rules.is_crowded(size) {
        let start = find_crowded_layout(rules, ships, free, rng).ok()?;
        return Some(shuffle(rules, ships, free, start, rng));
    }
    let mut budget = DRAW_BUDGET;
    LayoutSampler::new(rules, ships, free)
        .draw(rng, &mut budget)
        .or_else(|| find_layout(rules, ships, free).ok())
}

/// Whether `ships` may still be laid in `free`. A crowded board gets the benefit of the doubt, since a quick search
/// misses many of its layouts.
pub(super) fn has_room(rules: &Rules, size: Size, ships: &[ShipKind], free: CellSet) -> bool {
    if !rules.is_crowded(size) {
        return find_layout(rules, ships, free).is_ok();
    }
    !plainly_cannot_fit(rules, ships, free)
}

/// Whether a quick search proves that `ships` have no layout in `free`.
fn plainly_cannot_fit(rules: &Rules, ships: &[ShipKind], free: CellSet) -> bool {
    let mut rng = SeededRng::new(0, Stream::Sampling, 0);
    pack(rules, ships, free, &mut rng, QUICK_BUDGET) == Err(NoLayout::Impossible)
}

/// Searches hard for a layout of `ships` in `free`: cell by cell, and failing that ship by ship.
pub(super) fn find_crowded_layout(
    rules: &Rules,
    ships: &[ShipKind],
    free: CellSet,
    rng: &mut SeededRng,
) -> Result<Vec<CellSet>, NoLayout> {
    match pack(rules, ships, free, rng, PACKING_BUDGET) {
        Err(NoLayout::OutOfBudget) => find_layout(rules, ships, free),
        settled => settled,
    }
}

/// Makes a `layout` of `ships` in `free` random, by repeatedly lifting one or two ships and drawing them again.
///
/// Two ships are drawn together, so every pair of places is equally likely, and whether the draw gives up does not
/// depend on where they lay. So each move is as likely as its reverse, and no layout is favoured.
pub(super) fn shuffle(
    rules: &Rules,
    ships: &[ShipKind],
    free: CellSet,
    mut layout: Vec<CellSet>,
    rng: &mut SeededRng,
) -> Vec<CellSet> {
    for _ in 0..MOVES_PER_SHIP * ships.len() {
        let mut lifted = vec![rng.below(ships.len()), rng.below(ships.len())];
        lifted.dedup();
        let kinds: Vec<ShipKind> = lifted.iter().map(|&ship| ships[ship]).collect();
        let staying = (0..ships.len()).filter(|ship| !lifted.contains(ship));
        let taken = staying.fold(CellSet::EMPTY, |taken, ship| taken | layout[ship]);
        let sampler = LayoutSampler::new(rules, &kinds, free - rules.exclusion_zone(&taken));
        let mut budget = MOVE_BUDGET;
        for (ship, cells) in lifted.into_iter().zip(sampler.draw(rng, &mut budget).unwrap_or_default()) {
            layout[ship] = cells;
        }
    }
    layout
}

/// Whether the board has room enough for random layouts of the fleet to be drawn quickly.
pub(super) fn is_roomy(rules: &Rules, size: Size) -> bool {
    let ships: Vec<ShipKind> = rules.fleet().collect();
    if plainly_cannot_fit(rules, &ships, rules.water(size)) {
        return false;
    }
    let sampler = LayoutSampler::new(rules, &ships, rules.water(size));
    let mut rng = SeededRng::new(0, Stream::Sampling, 0);
    let mut budget = DRAW_BUDGET;
    (0..DRAWS_NEEDED).all(|_| sampler.draw(&mut rng, &mut budget).is_some())
}

/// Draws uniformly random layouts by rejection sampling.
struct LayoutSampler<'a> {
    rules: &'a Rules,
    ships: &'a [ShipKind],
    /// For each kind among `ships`, every place that it could take if it were alone.
    places: Vec<Vec<(Cell, Heading)>>,
}

impl<'a> LayoutSampler<'a> {
    fn new(rules: &'a Rules, ships: &'a [ShipKind], free: CellSet) -> Self {
        let places = rules.ship_types().iter().map(|ship| {
            if !ships.contains(&ship.kind) {
                return Vec::new();
            }
            let places_for =
                |&heading| ship.shape.starts(heading, &free).iter().map(move |start| (start, heading));
            ship.shape.headings().iter().flat_map(places_for).collect()
        });
        Self { rules, ships, places: places.collect() }
    }

    /// Places every ship independently, and starts afresh on any clash. Retrying only the ship that clashed
    /// would favour layouts in which the early ships leave little room.
    fn draw(&self, rng: &mut SeededRng, budget: &mut usize) -> Option<Vec<CellSet>> {
        let mut layout = Vec::with_capacity(self.ships.len());
        let mut taken = CellSet::EMPTY;
        while let Some(&kind) = self.ships.get(layout.len()) {
            let shape = &self.rules.ship(kind).shape;
            *budget = budget.checked_sub(shape.len().div_ceil(8))?;
            let &(start, heading) = rng.pick(&self.places[kind.index()])?;
            let cells = shape.laid(start, heading, Size::LARGEST);
            if cells.intersects(&taken) {
                layout.clear();
                taken = CellSet::EMPTY;
            } else {
                taken |= self.rules.exclusion_zone(&cells);
                layout.push(cells);
            }
        }
        Some(layout)
    }
}

/// Searches for any layout of `ships` in `free`.
fn find_layout(rules: &Rules, ships: &[ShipKind], free: CellSet) -> Result<Vec<CellSet>, NoLayout> {
    let mut search = LayoutSearch { rules, layout: Vec::new(), budget: SEARCH_BUDGET };
    search.extend(ships, free, 0)?;
    Ok(search.layout)
}

/// A backtracking search for a layout.
struct LayoutSearch<'a> {
    rules: &'a Rules,
    layout: Vec<CellSet>,
    budget: usize,
}

impl LayoutSearch<'_> {
    /// Adds `ships` to the layout, within `free`. A rank numbers each heading and starting cell, and the first ship
    /// is tried only from `min_rank` on.
    fn extend(&mut self, ships: &[ShipKind], free: CellSet, min_rank: usize) -> Result<(), NoLayout> {
        let Some((&kind, rest)) = ships.split_first() else { return Ok(()) };
        let rules = self.rules;
        let shape_of = |kind: &ShipKind| &rules.ship(*kind).shape;
        let needed: usize = ships.iter().map(|kind| shape_of(kind).len()).sum();
        self.budget = self.budget.checked_sub(needed).ok_or(NoLayout::OutOfBudget)?;
        if needed > free.len() || rest.iter().any(|kind| shape_of(kind).placements(free).next().is_none()) {
            return Err(NoLayout::Impossible);
        }
        let shape = shape_of(&kind);
        for &heading in shape.headings() {
            for start in shape.starts(heading, &free).iter() {
                let rank = heading as usize * Size::LARGEST.area() + Size::LARGEST.index(start);
                if rank < min_rank {
                    continue;
                }
                let cells = shape.laid(start, heading, Size::LARGEST);
                self.layout.push(cells);
                // Ships of one shape are interchangeable, so they are tried in one order only.
                let next_has_same_shape = rest.first().is_some_and(|next| shape_of(next) == shape);
                let next_min_rank = if next_has_same_shape { rank } else { 0 };
                let result = self.extend(rest, free - rules.exclusion_zone(&cells), next_min_rank);
                if result != Err(NoLayout::Impossible) {
                    return result;
                }
                self.layout.pop();
            }
        }
        Err(NoLayout::Impossible)
    }
}
