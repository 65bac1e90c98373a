//! Whole layouts: drawing one uniformly, and finding out whether any exists.
//!
//! All budgets count work and not time, so every machine comes to the same result.

use super::{Cell, CellSet, Heading, Rules, SeededRng, ShipKind, Size, Stream};

/// Ships laid by [`is_roomy`], and by one scatter, before giving up.
const DRAW_BUDGET: usize = 2_000_000;
/// Layouts that [`is_roomy`] must draw on that budget, which keeps a real draw to a few milliseconds.
const DRAWS_NEEDED: usize = 8;
/// Ship cells weighed by [`pack`] before giving up.
const PACK_BUDGET: usize = 500_000;

/// Why [`pack`] found no layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NoLayout {
    Impossible,
    OutOfBudget,
}

/// A layout of the whole fleet, with every legal one equally likely.
pub(crate) fn draw_fleet(rules: &Rules, size: Size, chance: &mut SeededRng) -> Option<Vec<CellSet>> {
    let ships: Vec<ShipKind> = rules.fleet().collect();
    // Valid rules pass `is_roomy`, so the odds of using this up are far below one in a billion billion.
    let mut budget = 16 * DRAW_BUDGET;
    Urn::new(rules, &ships, CellSet::full(size)).draw(chance, &mut budget)
}

/// A layout of `ships` in `free`: uniform, unless so few exist that only a search can find one.
pub(super) fn draw_rest(
    rules: &Rules,
    ships: &[ShipKind],
    free: CellSet,
    chance: &mut SeededRng,
) -> Option<Vec<CellSet>> {
    let mut budget = DRAW_BUDGET;
    Urn::new(rules, ships, free).draw(chance, &mut budget).or_else(|| pack(rules, ships, free).ok())
}

/// Whether uniform layouts of the fleet come quickly.
pub(super) fn is_roomy(rules: &Rules, size: Size) -> bool {
    let ships: Vec<ShipKind> = rules.fleet().collect();
    let urn = Urn::new(rules, &ships, CellSet::full(size));
    let mut chance = SeededRng::new(0, Stream::Sampling, 0);
    let mut budget = DRAW_BUDGET;
    (0..DRAWS_NEEDED).all(|_| urn.draw(&mut chance, &mut budget).is_some())
}

/// Every place that each ship could take by itself.
struct Urn<'a> {
    rules: &'a Rules,
    ships: &'a [ShipKind],
    /// For each kind of ship.
    places: Vec<Vec<(Cell, Heading)>>,
}

impl<'a> Urn<'a> {
    fn new(rules: &'a Rules, ships: &'a [ShipKind], free: CellSet) -> Self {
        let places = rules.ship_types().iter().map(|ship| {
            let from = |&heading| ship.shape.starts(heading, &free).iter().map(move |start| (start, heading));
            ship.shape.headings().iter().flat_map(from).collect()
        });
        Self { rules, ships, places: places.collect() }
    }

    /// Places every ship independently, and starts afresh on any clash. Retrying only the ship that clashed
    /// would favour layouts in which the early ships leave little room.
    fn draw(&self, chance: &mut SeededRng, budget: &mut usize) -> Option<Vec<CellSet>> {
        let mut layout = Vec::with_capacity(self.ships.len());
        let mut taken = CellSet::EMPTY;
        while let Some(&kind) = self.ships.get(layout.len()) {
            let shape = &self.rules.ship(kind).shape;
            *budget = budget.checked_sub(shape.len().div_ceil(8))?;
            let &(start, heading) = chance.pick(&self.places[kind.index()])?;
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
pub(super) fn pack(rules: &Rules, ships: &[ShipKind], free: CellSet) -> Result<Vec<CellSet>, NoLayout> {
    let mut search = Packing { rules, layout: Vec::new(), budget: PACK_BUDGET };
    search.extend(ships, free, 0).map(|()| search.layout)
}

struct Packing<'a> {
    rules: &'a Rules,
    layout: Vec<CellSet>,
    budget: usize,
}

impl Packing<'_> {
    /// `earliest` is the rank below which the first ship need not be tried.
    fn extend(&mut self, ships: &[ShipKind], free: CellSet, earliest: usize) -> Result<(), NoLayout> {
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
                if rank < earliest {
                    continue;
                }
                let cells = shape.laid(start, heading, Size::LARGEST);
                self.layout.push(cells);
                // Ships of one shape are interchangeable, so they are tried in one order only.
                let twin_follows = rest.first().is_some_and(|next| shape_of(next) == shape);
                match self.extend(
                    rest,
                    free - rules.exclusion_zone(&cells),
                    if twin_follows { rank } else { 0 },
                ) {
                    Err(NoLayout::Impossible) => self.layout.pop(),
                    settled => return settled,
                };
            }
        }
        Err(NoLayout::Impossible)
    }
}
