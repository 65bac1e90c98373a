//! A chart restated as a packing puzzle: lay every ship, keep them apart, and cover every hit.
//!
//! The order of the answers matters only here, where it decides which placements a ship may take.

use std::cmp::Reverse;

use super::bits::{Bits, Numbering};
use crate::engine::{CellSet, Chart, Shape, ShipKind};

/// Which ships count as interchangeable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grouping {
    /// Those of one name.
    ByKind,
    /// Also those that differ in nothing but their name, which leaves less to search.
    ByShape,
}

/// A set of ships, one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Ships(u32);

impl Ships {
    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Adds `count` new ships, and returns them.
    fn enlist(&mut self, count: usize) -> Self {
        let new = ((1 << count) - 1) << self.len();
        self.0 |= new;
        Self(new)
    }
}

/// A shape turned one way, with its first cell in reading order on bit 0.
pub(super) struct Outline<B> {
    pub body: B,
    pub offsets: Vec<usize>,
}

impl<B: Bits> Outline<B> {
    fn all(shape: &Shape, numbering: Numbering) -> Vec<Self> {
        let board = CellSet::full(numbering.size);
        let outline = |&heading| {
            let cells = shape.laid(shape.starts(heading, &board).first()?, heading, numbering.size);
            let body = numbering.pack::<B>(cells) >> numbering.bit(cells.first()?);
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

/// Interchangeable ships not said to have sunk, or one wreck that could lie in several ways.
pub(super) struct Group<B> {
    pub kind: ShipKind,
    pub ships: Ships,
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
    /// That group's ships.
    pub ships: Ships,
    pub body: B,
    pub exclusion_zone: B,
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
    /// The ships still to lay.
    pub ships: Ships,
}

impl<B: Bits> Partial<B> {
    /// Those of a `group` that are still to lay.
    pub(super) fn left(&self, group: Ships) -> Ships {
        Ships(self.ships.0 & group.0)
    }

    pub(super) fn admits(&self, placement: &Placement<B>) -> bool {
        !self.left(placement.ships).is_empty() && placement.body.is_within(self.free)
    }

    /// With the next ship of `group` laid, which keeps the others out of `exclusion_zone`.
    #[inline(always)]
    pub(super) fn with(&self, group: Ships, exclusion_zone: B) -> Self {
        let Ships(left) = self.left(group);
        Self { free: self.free & !exclusion_zone, ships: Ships(self.ships.0 ^ (left & left.wrapping_neg())) }
    }
}

pub(super) struct Puzzle<B> {
    pub numbering: Numbering,
    pub touching: bool,
    /// The largest ships first.
    pub groups: Vec<Group<B>>,
    /// The placements over at least one hit.
    pub covers: Vec<Placement<B>>,
    /// In the order to cover them.
    pub hits: Vec<Hit<B>>,
    pub hit_cells: B,
    /// Nothing laid but the wrecks that can lie in only one way.
    pub start: Partial<B>,
}

impl<B: Bits> Puzzle<B> {
    /// `None` if the wrecks clash, or a hit has no ship to explain it.
    pub(super) fn new(chart: &Chart, grouping: Grouping) -> Option<Self> {
        let numbering = Numbering { size: chart.size() };
        let hit_cells = numbering.pack(chart.hits());
        let free = numbering.pack::<B>(chart.targets()) | hit_cells;
        let mut puzzle = Self {
            numbering,
            touching: chart.rules().touching(),
            groups: Vec::new(),
            covers: Vec::new(),
            hits: Vec::new(),
            hit_cells,
            start: Partial { free, ships: Ships::default() },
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
        let (wide, stride) = (body | body << 1 | body >> 1, self.numbering.stride());
        wide | wide << stride | wide >> stride
    }

    /// The covers to branch on next: `None` once every hit is covered, and none at all at a dead end.
    pub(super) fn next_covers(&self, partial: &Partial<B>) -> Option<&[usize]> {
        if !partial.free.meets(self.hit_cells) {
            return None;
        }
        let next = self.hits.iter().find(|hit| partial.free.has(hit.bit))?;
        Some(if self.ships_needed(partial) > partial.ships.len() { &[] } else { &next.covers })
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
        self.start.free & !self.exclusion_zone(self.hit_cells)
    }

    /// The covers, and then every placement that is clear of the hits.
    pub(super) fn all_placements(&self) -> Vec<Placement<B>> {
        let mut placements = self.covers.clone();
        let clear = self.clear_water();
        for (group, &Group { ref outlines, ships, .. }) in self.groups.iter().enumerate() {
            for outline in outlines {
                let bodies = outline.starts(clear).ones().map(|start| outline.body << start);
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

    /// The groups that `partial` has yet to lay in full, each with its place.
    pub(super) fn groups_left(&self, partial: &Partial<B>) -> impl Iterator<Item = (usize, &Group<B>)> {
        self.groups.iter().enumerate().filter(|(_, group)| !partial.left(group.ships).is_empty())
    }

    pub(super) fn next_group(&self, partial: &Partial<B>) -> Option<(usize, &Group<B>)> {
        self.groups_left(partial).next()
    }

    fn settle_wrecks(&mut self, chart: &Chart) -> Option<()> {
        for wreck in chart.wrecks() {
            if let [cells] = wreck.placements[..] {
                let body: B = self.numbering.pack(cells);
                let exclusion_zone = self.berth_if_legal(body)?;
                self.start.free = self.start.free & !exclusion_zone;
                self.hit_cells = self.hit_cells & !body;
            }
        }
        Some(())
    }

    fn add_ships_afloat(&mut self, chart: &Chart, grouping: Grouping) {
        // Each with the open hits that may be on it, and its number afloat.
        let mut groups: Vec<(ShipKind, &Shape, B, usize)> = Vec::new();
        for ship in chart.rules().ship_types().iter().filter(|ship| chart.afloat(ship.kind) > 0) {
            let own_hits = self.numbering.pack(chart.open_hits() - chart.hits_on_others(ship.kind));
            let twins =
                groups.iter_mut().find(|(_, shape, hits, _)| **shape == ship.shape && *hits == own_hits);
            match twins.filter(|_| grouping == Grouping::ByShape) {
                Some((.., count)) => *count += chart.afloat(ship.kind),
                None => groups.push((ship.kind, &ship.shape, own_hits, chart.afloat(ship.kind))),
            }
        }
        groups.sort_by_key(|(_, shape, ..)| Reverse(shape.len()));
        let unhit = self.start.free & !self.hit_cells;
        for (kind, shape, own_hits, count) in groups {
            let outlines = Outline::<B>::all(shape, self.numbering);
            let mut covers = Vec::new();
            for outline in &outlines {
                let mut starts = outline.starts(unhit | own_hits) & !outline.starts(unhit);
                if chart.rules().announces_sinkings() {
                    // Had it been wholly hit, that would have been told.
                    starts = starts & !outline.starts(own_hits);
                }
                covers.extend(starts.ones().map(|start| outline.body << start));
            }
            self.add_group(kind, shape, count, outlines, covers);
        }
    }

    /// No other ship may cover a wreck's sinking shot, so covering every hit lays every wreck.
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
        outlines: Vec<Outline<B>>,
        covers: Vec<B>,
    ) {
        let (group, ships) = (self.groups.len(), self.start.ships.enlist(count));
        for body in covers {
            let cover = self.berth_if_legal(body).map(|exclusion_zone| Placement {
                group,
                ships,
                body,
                exclusion_zone,
            });
            self.covers.extend(cover);
        }
        let (cells, is_straight) = (shape.len(), shape.is_straight());
        self.groups.push(Group { kind, ships, outlines, cells, is_straight });
    }

    /// `None` if a ship on `body` would clash with a settled wreck, or strand a hit beside it.
    fn berth_if_legal(&self, body: B) -> Option<B> {
        let exclusion_zone = self.exclusion_zone(body);
        (body.is_within(self.start.free) && !(exclusion_zone & !body).meets(self.hit_cells))
            .then_some(exclusion_zone)
    }

    /// Starts where there are fewest covers, and goes on to the hit that those before it bear on most. One
    /// cluster is then finished before the next is begun, so a bad choice shows soon.
    fn order_hits(&mut self) {
        let mut earlier = B::NONE;
        // By bit, the covers that lie over no earlier hit.
        let mut unspent = vec![0; self.numbering.span()];
        self.hits.iter().for_each(|hit| unspent[hit.bit] = hit.covers.len());
        for turn in 0..self.hits.len() {
            let freedom = |hit: &Hit<B>| (1000 * unspent[hit.bit] / hit.covers.len(), unspent[hit.bit]);
            let next = (turn..self.hits.len()).min_by_key(|&hit| freedom(&self.hits[hit]));
            self.hits.swap(turn, next.unwrap_or(turn));
            let bodies = self.hits[turn].covers.iter().map(|&cover| self.covers[cover].body);
            for body in bodies.filter(|body| !body.meets(earlier)) {
                (body & self.hit_cells).ones().for_each(|bit| unspent[bit] -= 1);
            }
            earlier = earlier | B::only(self.hits[turn].bit);
        }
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
