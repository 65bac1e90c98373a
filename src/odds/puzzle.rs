//! A chart restated as a packing puzzle: lay every ship, keep them apart, and cover every hit.
//!
//! The order of the answers matters only here, where it decides which placements a ship may take.

use std::cmp::Reverse;

use super::bits::{Bits, Numbering};
use crate::engine::{CellSet, Chart, Rules, Shape, ShipKind};

/// Which ships count as interchangeable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grouping {
    /// Ships of one name.
    ByKind,
    /// Ships that differ in nothing but their name too, which leaves less to search.
    ByShape,
}

/// A set of ships, one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct ShipSet(u32);

impl ShipSet {
    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Adds `count` new ships, and returns them.
    fn add_new(&mut self, count: usize) -> Self {
        let new = ((1 << count) - 1) << self.len();
        self.0 |= new;
        Self(new)
    }
}

/// A shape turned one way, with its first cell in reading order on bit 0.
pub(super) struct Orientation<B> {
    pub body: B,
    /// The bits that are set in `body`, lowest first.
    pub offsets: Vec<usize>,
}

impl<B: Bits> Orientation<B> {
    /// Every orientation of `shape` that fits on the board.
    fn all(shape: &Shape, numbering: Numbering) -> Vec<Self> {
        let board = CellSet::full(numbering.size);
        let orientation = |&heading| {
            let cells = shape.laid(shape.starts(heading, &board).first()?, heading, numbering.size);
            let body = numbering.pack::<B>(cells) >> numbering.bit(cells.first()?);
            Some(Self { body, offsets: body.ones().collect() })
        };
        shape.headings().iter().filter_map(orientation).collect()
    }

    /// The cells on which the shape can start and lie wholly in `within`.
    #[inline(always)]
    pub(super) fn starts(&self, within: B) -> B {
        let mut starts = within;
        for &offset in &self.offsets[1..] {
            starts = starts & within >> offset;
        }
        starts
    }
}

/// Interchangeable ships not said to have sunk, or one wreck that could lie in several ways.
pub(super) struct Group<B> {
    pub kind: ShipKind,
    pub ships: ShipSet,
    /// The orientations in which a ship can lie clear of all hits. A wreck has none.
    pub orientations: Vec<Orientation<B>>,
    /// The number of cells in one ship.
    pub cells: usize,
    pub is_straight: bool,
}

impl<B: Bits> Group<B> {
    /// The steps that it takes to find the group's placements.
    pub(super) fn scan_cost(&self) -> usize {
        (self.cells * self.orientations.len() + 8) * (2 + B::WORDS / 3)
    }

    /// The number of placements in `within`.
    pub(super) fn room(&self, within: B) -> usize {
        self.orientations.iter().map(|orientation| orientation.starts(within).len()).sum()
    }
}

/// One position for a ship of some group. A placement over at least one hit is called a *cover*.
#[derive(Clone, Copy)]
pub(super) struct Placement<B> {
    /// An index into [`Puzzle::groups`].
    pub group: usize,
    /// That group's ships.
    pub ships: ShipSet,
    pub body: B,
    /// The cells that it keeps all other ships out of.
    pub exclusion_zone: B,
}

/// A hit that is not on a settled wreck, which is one that can lie in only one way.
pub(super) struct Hit<B> {
    pub bit: usize,
    /// The placements over this hit, as indices into [`Puzzle::covers`].
    pub covers: Vec<usize>,
    /// Every cell that a ship over this hit could also cover.
    pub reach: B,
}

/// A partial layout, described by what it leaves: the free cells, and the ships to lay on them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Partial<B> {
    /// The cells where a ship may still lie, hit or not.
    pub free: B,
    /// The ships still to lay.
    pub ships: ShipSet,
}

impl<B: Bits> Partial<B> {
    /// The ships of `group` that are still to lay.
    pub(super) fn left(&self, group: ShipSet) -> ShipSet {
        ShipSet(self.ships.0 & group.0)
    }

    /// Whether `placement` is on free cells, and a ship is left to take it.
    pub(super) fn admits(&self, placement: &Placement<B>) -> bool {
        !self.left(placement.ships).is_empty() && placement.body.is_within(self.free)
    }

    /// This layout with the next ship of `group` laid, which keeps the others out of `exclusion_zone`.
    #[inline(always)]
    pub(super) fn with(&self, group: ShipSet, exclusion_zone: B) -> Self {
        let ShipSet(left) = self.left(group);
        let lowest_bit = left & left.wrapping_neg();
        Self { free: self.free & !exclusion_zone, ships: ShipSet(self.ships.0 ^ lowest_bit) }
    }
}

/// The ships to lay and the hits to cover, as bitboards. Every method of counting or sampling starts from it.
pub(super) struct Puzzle<B> {
    pub numbering: Numbering,
    /// Whether ships may touch.
    pub touching: bool,
    /// The groups of ships to lay, the largest ships first.
    pub groups: Vec<Group<B>>,
    /// The placements over at least one hit.
    pub covers: Vec<Placement<B>>,
    /// The hits, in the order to cover them.
    pub hits: Vec<Hit<B>>,
    /// The cells of `hits`.
    pub hit_cells: B,
    /// The layout with nothing laid but the settled wrecks.
    pub start: Partial<B>,
    /// The rules, if the board is crowded. Only there does it pay to check the area that is left.
    pub crowded: Option<Rules>,
}

impl<B: Bits> Puzzle<B> {
    /// Restates `chart`. Returns `None` if the wrecks clash, or a hit has no ship to explain it.
    pub(super) fn new(chart: &Chart, grouping: Grouping) -> Option<Self> {
        let numbering = Numbering { size: chart.size() };
        let hit_cells = numbering.pack(chart.hits());
        let free = numbering.pack::<B>(chart.targets()) | hit_cells;
        let mut puzzle = Self {
            numbering,
            touching: chart.rules().touching(),
            crowded: chart.rules().is_crowded(chart.size()).then(|| chart.rules().clone()),
            groups: Vec::new(),
            covers: Vec::new(),
            hits: Vec::new(),
            hit_cells,
            start: Partial { free, ships: ShipSet::default() },
        };
        puzzle.settle_wrecks(chart)?;
        puzzle.add_ships_afloat(chart, grouping);
        puzzle.add_unsettled_wrecks(chart);
        puzzle.hits = puzzle.hit_cells.ones().map(|bit| puzzle.hit(bit)).collect::<Option<_>>()?;
        puzzle.order_hits();
        Some(puzzle)
    }

    /// The cells that a ship on `body` keeps all others out of.
    #[inline(always)]
    pub(super) fn exclusion_zone(&self, body: B) -> B {
        if self.touching {
            return body;
        }
        let wide = body | body << 1 | body >> 1;
        let stride = self.numbering.stride();
        wide | wide << stride | wide >> stride
    }

    /// The covers to branch on next: `None` once every hit is covered, and none at all at a dead end.
    pub(super) fn next_covers(&self, partial: &Partial<B>) -> Option<&[usize]> {
        if !partial.free.intersects(self.hit_cells) {
            return None;
        }
        let next = self.hits.iter().find(|hit| partial.free.has(hit.bit))?;
        Some(if self.ships_needed(partial) > partial.ships.len() { &[] } else { &next.covers })
    }

    /// A lower bound on the ships that must cover the hits left. Hits out of each other's reach need one
    /// each.
    pub(super) fn ships_needed(&self, partial: &Partial<B>) -> usize {
        let mut open = partial.free;
        let mut ships = 0;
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
        self.start.free & !self.exclusion_zone(self.hit_cells)
    }

    /// The covers, and then every placement that is clear of the hits.
    pub(super) fn all_placements(&self) -> Vec<Placement<B>> {
        let mut placements = self.covers.clone();
        let clear = self.clear_water();
        for (group, &Group { ref orientations, ships, .. }) in self.groups.iter().enumerate() {
            for orientation in orientations {
                let bodies = orientation.starts(clear).ones().map(|start| orientation.body << start);
                placements.extend(bodies.map(|body| Placement {
                    group,
                    ships,
                    body,
                    exclusion_zone: self.exclusion_zone(body),
                }));
            }
        }
        placements
    }

    /// The groups that `partial` has yet to lay in full, each with its index.
    pub(super) fn groups_left(&self, partial: &Partial<B>) -> impl Iterator<Item = (usize, &Group<B>)> {
        self.groups.iter().enumerate().filter(|(_, group)| !partial.left(group.ships).is_empty())
    }

    pub(super) fn next_group(&self, partial: &Partial<B>) -> Option<(usize, &Group<B>)> {
        self.groups_left(partial).next()
    }

    /// Lays the wrecks that can lie in only one way. Returns `None` if they clash.
    fn settle_wrecks(&mut self, chart: &Chart) -> Option<()> {
        for wreck in chart.wrecks() {
            if let [cells] = wreck.placements[..] {
                let body: B = self.numbering.pack(cells);
                let exclusion_zone = self.exclusion_zone_if_legal(body)?;
                self.start.free = self.start.free & !exclusion_zone;
                self.hit_cells = self.hit_cells & !body;
            }
        }
        Some(())
    }

    fn add_ships_afloat(&mut self, chart: &Chart, grouping: Grouping) {
        // Each group's kind and shape, the open hits that may be on it, and its number of ships afloat.
        let mut groups: Vec<(ShipKind, &Shape, B, usize)> = Vec::new();
        for ship in chart.rules().ship_types().iter().filter(|ship| chart.afloat(ship.kind) > 0) {
            let own_hits = self.numbering.pack(chart.open_hits() - chart.hits_on_others(ship.kind));
            let alike =
                groups.iter_mut().find(|(_, shape, hits, _)| **shape == ship.shape && *hits == own_hits);
            match alike.filter(|_| grouping == Grouping::ByShape) {
                Some((.., count)) => *count += chart.afloat(ship.kind),
                None => groups.push((ship.kind, &ship.shape, own_hits, chart.afloat(ship.kind))),
            }
        }
        groups.sort_by_key(|(_, shape, ..)| Reverse(shape.len()));
        let unhit = self.start.free & !self.hit_cells;
        for (kind, shape, own_hits, count) in groups {
            let orientations = Orientation::<B>::all(shape, self.numbering);
            let mut covers = Vec::new();
            for orientation in &orientations {
                let mut starts = orientation.starts(unhit | own_hits) & !orientation.starts(unhit);
                if chart.rules().announces_sinkings() {
                    // A ship that lay wholly on hits would have been announced as sunk.
                    starts = starts & !orientation.starts(own_hits);
                }
                covers.extend(starts.ones().map(|start| orientation.body << start));
            }
            self.add_group(kind, shape, count, orientations, covers);
        }
    }

    /// Adds a group for each wreck that could lie in several ways. No other ship may cover a wreck's sinking
    /// shot, so covering every hit lays every wreck.
    fn add_unsettled_wrecks(&mut self, chart: &Chart) {
        for wreck in chart.wrecks().iter().filter(|wreck| wreck.placements.len() > 1) {
            let covers = wreck.placements.iter().map(|&cells| self.numbering.pack(cells)).collect();
            self.add_group(wreck.kind, &chart.rules().ship(wreck.kind).shape, 1, Vec::new(), covers);
        }
    }

    fn add_group(
        &mut self,
        kind: ShipKind,
        shape: &Shape,
        count: usize,
        orientations: Vec<Orientation<B>>,
        covers: Vec<B>,
    ) {
        let group = self.groups.len();
        let ships = self.start.ships.add_new(count);
        for body in covers {
            if let Some(exclusion_zone) = self.exclusion_zone_if_legal(body) {
                self.covers.push(Placement { group, ships, body, exclusion_zone });
            }
        }
        let cells = shape.len();
        let is_straight = shape.is_straight();
        self.groups.push(Group { kind, ships, orientations, cells, is_straight });
    }

    /// The exclusion zone of a ship on `body`. `None` if the ship would clash with a settled wreck, or keep
    /// every other ship off a hit beside it.
    fn exclusion_zone_if_legal(&self, body: B) -> Option<B> {
        let exclusion_zone = self.exclusion_zone(body);
        let border = exclusion_zone & !body;
        let is_legal = body.is_within(self.start.free) && !border.intersects(self.hit_cells);
        is_legal.then_some(exclusion_zone)
    }

    /// Sorts the hits, starting with the one that has fewest covers, and going on to the one that those
    /// before it constrain most. One cluster is then finished before the next is begun, so a bad choice shows
    /// soon.
    fn order_hits(&mut self) {
        let mut earlier = B::NONE;
        // For each hit, by bit, how many of its covers lie over no earlier hit.
        let mut untouched = vec![0; self.numbering.span()];
        for hit in &self.hits {
            untouched[hit.bit] = hit.covers.len();
        }
        for sorted in 0..self.hits.len() {
            let freedom = |hit: &Hit<B>| (1000 * untouched[hit.bit] / hit.covers.len(), untouched[hit.bit]);
            let next = (sorted..self.hits.len()).min_by_key(|&hit| freedom(&self.hits[hit]));
            self.hits.swap(sorted, next.unwrap_or(sorted));
            let bodies = self.hits[sorted].covers.iter().map(|&cover| self.covers[cover].body);
            for body in bodies.filter(|body| !body.intersects(earlier)) {
                (body & self.hit_cells).ones().for_each(|bit| untouched[bit] -= 1);
            }
            earlier = earlier | B::only(self.hits[sorted].bit);
        }
    }

    /// The hit at `bit` with its covers, or `None` if it has none.
    fn hit(&self, bit: usize) -> Option<Hit<B>> {
        let mut covers: Vec<usize> =
            (0..self.covers.len()).filter(|&cover| self.covers[cover].body.has(bit)).collect();
        // A search for one layout finds it soonest by explaining many hits with each ship.
        covers.sort_by_cached_key(|&cover| (self.hit_cells & !self.covers[cover].body).len());
        let reach = covers.iter().map(|&cover| self.covers[cover].body).reduce(B::bitor)?;
        Some(Hit { bit, covers, reach })
    }
}
