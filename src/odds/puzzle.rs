//! A chart restated as a packing puzzle: lay every ship, keep them apart, and cover every hit.
//!
//! The order of the answers matters only here, where it decides which placements a ship may take.

use super::bits::{Bits, Grid};
use crate::engine::{CellSet, Chart, Rules, Shape, ShipKind};

/// Which ships count as interchangeable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grouping {
    /// Those of one name.
    ByKind,
    /// Also those that differ in nothing but their name, which leaves less to search.
    ByShape,
}

/// A shape turned one way, with its first cell in reading order on bit 0.
pub(super) struct Outline<B> {
    pub body: B,
    pub offsets: Vec<usize>,
}

impl<B: Bits> Outline<B> {
    fn all(shape: &Shape, grid: Grid) -> Vec<Self> {
        let board = CellSet::full(grid.size);
        let outline = |&heading| {
            let cells = shape.laid(shape.starts(heading, &board).first()?, heading, grid.size);
            let body = grid.pack::<B>(cells) >> grid.bit(cells.first()?);
            Some(Self { body, offsets: body.ones().collect() })
        };
        shape.headings().iter().filter_map(outline).collect()
    }

    /// The cells from which it lies wholly in `within`.
    #[inline(always)]
    pub(super) fn starts(&self, within: B) -> B {
        let mut starts = within;
        for &offset in &self.offsets[1..] {
            starts = starts & within >> offset;
        }
        starts
    }
}

/// Interchangeable ships afloat, or one wreck that could lie in several ways.
pub(super) struct Group<B> {
    pub kind: ShipKind,
    pub count: u8,
    /// The ways that it lies clear of all hits. A wreck has none.
    pub outlines: Vec<Outline<B>>,
    pub cells: usize,
    pub is_straight: bool,
}

impl<B: Bits> Group<B> {
    /// The steps to find its placements.
    pub(super) fn scan_cost(&self) -> usize {
        (self.cells * self.outlines.len() + 8) * (2 + B::WORDS / 3)
    }

    /// The number of placements in `within`.
    pub(super) fn room(&self, within: B) -> usize {
        self.outlines.iter().map(|outline| outline.starts(within).len()).sum()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Placement<B> {
    pub group: usize,
    pub body: B,
    pub berth: B,
}

/// A hit that is not on a settled wreck.
pub(super) struct Hit<B> {
    pub bit: usize,
    /// Places in [`Puzzle::covers`].
    pub covers: Vec<usize>,
    /// Every cell that a ship over this hit could also cover.
    pub reach: B,
}

/// A layout in the making.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Partial<B> {
    /// The cells where a ship may still lie, hit or not.
    pub free: B,
    /// The ships still to lay, by group.
    pub left: [u8; Rules::MAX_SHIPS],
    pub ships_left: usize,
}

impl<B: Bits> Partial<B> {
    pub(super) fn admits(&self, placement: &Placement<B>) -> bool {
        self.left[placement.group] > 0 && placement.body.is_within(self.free)
    }

    /// With one more ship of `group`, which keeps the others out of `berth`.
    pub(super) fn with(mut self, group: usize, berth: B) -> Self {
        self.free = self.free & !berth;
        self.left[group] -= 1;
        self.ships_left -= 1;
        self
    }
}

pub(super) struct Puzzle<B> {
    pub grid: Grid,
    pub touching: bool,
    /// The largest ships first.
    pub groups: Vec<Group<B>>,
    /// The placements over at least one hit.
    pub covers: Vec<Placement<B>>,
    /// Those with the fewest covers first.
    pub hits: Vec<Hit<B>>,
    pub hit_cells: B,
    /// Nothing laid but the wrecks that can lie in only one way.
    pub start: Partial<B>,
}

impl<B: Bits> Puzzle<B> {
    /// `None` if the wrecks clash, or a hit has no ship to explain it.
    pub(super) fn new(chart: &Chart, grouping: Grouping) -> Option<Self> {
        let grid = Grid { size: chart.size() };
        let hit_cells = grid.pack(chart.hits());
        let free = grid.pack::<B>(chart.targets()) | hit_cells;
        let mut puzzle = Self {
            grid,
            touching: chart.rules().touching(),
            groups: Vec::new(),
            covers: Vec::new(),
            hits: Vec::new(),
            hit_cells,
            start: Partial { free, left: [0; Rules::MAX_SHIPS], ships_left: 0 },
        };
        puzzle.settle_wrecks(chart)?;
        puzzle.add_ships_afloat(chart, grouping);
        puzzle.add_unsettled_wrecks(chart);
        for (left, group) in puzzle.start.left.iter_mut().zip(&puzzle.groups) {
            *left = group.count;
            puzzle.start.ships_left += usize::from(group.count);
        }
        puzzle.hits = puzzle.hit_cells.ones().map(|bit| puzzle.hit(bit)).collect::<Option<_>>()?;
        puzzle.hits.sort_by_key(|hit| hit.covers.len());
        Some(puzzle)
    }

    /// The cells that a ship on `body` keeps all others out of.
    #[inline(always)]
    pub(super) fn berth(&self, body: B) -> B {
        if self.touching {
            return body;
        }
        let (wide, stride) = (body | body << 1 | body >> 1, self.grid.stride());
        wide | wide << stride | wide >> stride
    }

    /// The covers to branch on next: `None` once every hit is covered, and none at all at a dead end.
    pub(super) fn next_covers(&self, partial: &Partial<B>) -> Option<&[usize]> {
        if !partial.free.meets(self.hit_cells) {
            return None;
        }
        let next = self.hits.iter().find(|hit| partial.free.has(hit.bit))?;
        Some(if self.ships_needed(partial) > partial.ships_left { &[] } else { &next.covers })
    }

    /// At least this many ships must cover the hits left: those out of each other's reach need one each.
    pub(super) fn ships_needed(&self, partial: &Partial<B>) -> usize {
        let (mut open, mut ships) = (partial.free, 0);
        for hit in &self.hits {
            if open.has(hit.bit) {
                open = open & !hit.reach;
                ships += 1;
            }
        }
        ships
    }

    /// Where a ship may lie that covers no hit.
    pub(super) fn clear_water(&self) -> B {
        self.start.free & !self.berth(self.hit_cells)
    }

    /// The covers, and then every placement that is clear of the hits.
    pub(super) fn all_placements(&self) -> Vec<Placement<B>> {
        let mut placements = self.covers.clone();
        let clear = self.clear_water();
        for (group, Group { outlines, .. }) in self.groups.iter().enumerate() {
            for outline in outlines {
                let bodies = outline.starts(clear).ones().map(|start| outline.body << start);
                placements.extend(bodies.map(|body| Placement { group, body, berth: self.berth(body) }));
            }
        }
        placements
    }

    /// The groups that `partial` has yet to lay in full, each with its place.
    pub(super) fn groups_left(&self, partial: &Partial<B>) -> impl Iterator<Item = (usize, &Group<B>)> {
        self.groups.iter().enumerate().filter(|(index, _)| partial.left[*index] > 0)
    }

    pub(super) fn next_group(&self, partial: &Partial<B>) -> Option<(usize, &Group<B>)> {
        self.groups_left(partial).next()
    }

    fn settle_wrecks(&mut self, chart: &Chart) -> Option<()> {
        for wreck in chart.wrecks() {
            if let [cells] = wreck.placements[..] {
                let body: B = self.grid.pack(cells);
                let berth = self.berth_if_legal(body)?;
                self.start.free = self.start.free & !berth;
                self.hit_cells = self.hit_cells & !body;
            }
        }
        Some(())
    }

    fn add_ships_afloat(&mut self, chart: &Chart, grouping: Grouping) {
        let mut ships: Vec<_> = chart.rules().ship_types().iter().collect();
        ships.sort_by_key(|ship| std::cmp::Reverse(ship.shape.len()));
        let mut grouped: Vec<(&Shape, B)> = Vec::new();
        for ship in ships.into_iter().filter(|ship| chart.afloat(ship.kind) > 0) {
            let own_hits: B = self.grid.pack(chart.open_hits() - chart.hits_on_others(ship.kind));
            let count = chart.afloat(ship.kind) as u8;
            let twin = grouped.iter().position(|known| *known == (&ship.shape, own_hits));
            if let Some(twin) = twin.filter(|_| grouping == Grouping::ByShape) {
                self.groups[twin].count += count;
                continue;
            }
            grouped.push((&ship.shape, own_hits));
            let outlines = Outline::<B>::all(&ship.shape, self.grid);
            let unhit = self.start.free & !self.hit_cells;
            for outline in &outlines {
                // A ship afloat is not wholly hit.
                let without_covers = outline.starts(unhit) | outline.starts(own_hits);
                for start in (outline.starts(unhit | own_hits) & !without_covers).ones() {
                    self.add_cover(outline.body << start);
                }
            }
            let (cells, is_straight) = (ship.shape.len(), ship.shape.is_straight());
            self.groups.push(Group { kind: ship.kind, count, outlines, cells, is_straight });
        }
    }

    /// No other ship may cover a wreck's sinking shot, so covering every hit lays every wreck.
    fn add_unsettled_wrecks(&mut self, chart: &Chart) {
        for wreck in chart.wrecks().iter().filter(|wreck| wreck.placements.len() > 1) {
            wreck.placements.iter().for_each(|&cells| self.add_cover(self.grid.pack(cells)));
            let cells = wreck.placements[0].len();
            let wreck = Group { kind: wreck.kind, count: 1, outlines: Vec::new(), cells, is_straight: true };
            self.groups.push(wreck);
        }
    }

    /// Offers `body` to the group that is added next.
    fn add_cover(&mut self, body: B) {
        if let Some(berth) = self.berth_if_legal(body) {
            self.covers.push(Placement { group: self.groups.len(), body, berth });
        }
    }

    /// `None` if a ship on `body` would clash with a settled wreck, or strand a hit beside it.
    fn berth_if_legal(&self, body: B) -> Option<B> {
        let berth = self.berth(body);
        (body.is_within(self.start.free) && !(berth & !body).meets(self.hit_cells)).then_some(berth)
    }

    fn hit(&self, bit: usize) -> Option<Hit<B>> {
        let mut covers: Vec<usize> =
            (0..self.covers.len()).filter(|&cover| self.covers[cover].body.has(bit)).collect();
        // A search for one layout finds it soonest by explaining many hits with each ship.
        covers.sort_by_cached_key(|&cover| (self.hit_cells & !self.covers[cover].body).len());
        let reach = covers.iter().map(|&cover| self.covers[cover].body).reduce(B::bitor)?;
        Some(Hit { bit, covers, reach })
    }
}
