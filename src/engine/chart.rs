//! The visible board: the answers so far, and what plainly follows from them. It holds no ship.

use std::fmt;

use super::{Cell, CellSet, Order, Pattern, Refusal, Rules, ShipKind, Size, Tile};

/// The result of a shot, as the shooter is told it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// Water.
    Miss,
    /// A ship that is still afloat, or any ship where sinkings are not announced. It is named only where the
    /// rules have every hit name its ship.
    Hit(Option<ShipKind>),
    /// The last cell of a ship of this kind.
    Sunk(ShipKind),
}

impl Answer {
    /// Whether the shot struck a ship.
    pub fn is_hit(self) -> bool {
        self != Self::Miss
    }

    /// The ship that the answer names.
    pub(crate) fn ship(self) -> Option<ShipKind> {
        match self {
            Self::Miss => None,
            Self::Hit(kind) => kind,
            Self::Sunk(kind) => Some(kind),
        }
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Miss => "miss",
            Self::Hit(_) => "hit",
            Self::Sunk(_) => "sunk",
        }
    }
}

/// `miss`, `hit` or `sunk`. The ship's name is for [`Rules::ship_name`] to give.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// A shot and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub(crate) cell: Cell,
    pub(crate) answer: Answer,
    pub(crate) certain: bool,
    /// The order that it was a part of, if a weapon fired it.
    pub(crate) order: Option<Order>,
}

impl Shot {
    /// Where it fell.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// What the shooter was told.
    pub fn answer(self) -> Answer {
        self.answer
    }

    /// Whether the referee picked it, as a guaranteed hit.
    pub fn is_certain(self) -> bool {
        self.certain
    }
}

/// A sunk ship as the shooter knows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wreck {
    pub kind: ShipKind,
    /// Every way it could lie over its sinking shot and earlier hits. Never empty.
    pub placements: Vec<CellSet>,
}

impl Wreck {
    /// The cells common to every way it could lie.
    pub(crate) fn certain_cells(&self) -> CellSet {
        self.placements.iter().copied().reduce(|common, cells| common & cells).unwrap_or_default()
    }
}

/// The visible board: the shots fired at one fleet and their answers, which is all that the shooter knows.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    rules: Rules,
    size: Size,
    shots: Vec<Shot>,
    hits: CellSet,
    misses: CellSet,
    wrecks: Vec<Wreck>,
    /// The cells that are certain to belong to a wreck.
    sunk: CellSet,
}

impl Chart {
    /// A board with no shots yet, in one of the rule set's [sizes](Rules::sizes).
    pub fn new(rules: &Rules, size: Size) -> Result<Self, Refusal> {
        Ok(Self::blank(rules, rules.check_size(size.rows(), size.columns())?))
    }

    /// As [`Self::new`], for a size that the caller has already checked against the rules.
    pub(crate) fn blank(rules: &Rules, size: Size) -> Self {
        Self {
            rules: rules.clone(),
            size,
            shots: vec![],
            hits: CellSet::EMPTY,
            misses: CellSet::EMPTY,
            wrecks: vec![],
            sunk: CellSet::EMPTY,
        }
    }

    /// The rules that the board is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The shots, in the order fired.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// Whether every ship has been sunk.
    pub fn is_fleet_sunk(&self) -> bool {
        if self.rules.announces_sinkings() {
            self.ships_afloat() == 0
        } else {
            self.hits.len() == self.rules.fleet_area()
        }
    }

    /// The cells that may be fired at, in reading order.
    pub fn legal_targets(&self) -> impl Iterator<Item = Cell> + use<> {
        self.targets().iter()
    }

    /// What the shooter sees at `cell`. Never [`Tile::Ship`].
    pub fn tile(&self, cell: Cell) -> Tile {
        if self.sunk.contains(cell) {
            Tile::Sunk
        } else if self.hits.contains(cell) {
            Tile::Hit
        } else if self.misses.contains(cell) {
            Tile::Miss
        } else if self.rules.land().contains(cell) {
            Tile::Land
        } else if self.cleared().contains(cell) {
            Tile::Cleared
        } else {
            Tile::Unplayed
        }
    }

    /// Records a shot at `cell`, with the answer that the fleet's owner gave.
    ///
    /// This refuses a repeat, and an answer that is impossible on its face. Whether a whole fleet can still explain
    /// every answer is a question for the odds.
    pub fn record(&mut self, cell: Cell, answer: Answer) -> Result<(), Refusal> {
        self.record_shot(Shot { cell, answer, certain: false, order: None })
    }

    pub(super) fn record_shot(&mut self, shot: Shot) -> Result<(), Refusal> {
        let Shot { cell, answer, .. } = shot;
        self.check_unplayed(cell)?;
        self.check_answer(cell, answer)?;
        if let Answer::Sunk(kind) = answer {
            self.wrecks = self.wrecks_after_sinking(cell, kind)?;
            self.sunk = self.wrecks.iter().fold(CellSet::EMPTY, |sunk, wreck| sunk | wreck.certain_cells());
        }
        if answer.is_hit() {
            self.hits.insert(cell);
        } else {
            self.misses.insert(cell);
        }
        self.shots.push(shot);
        Ok(())
    }

    /// This chart as it stood after its first `count` shots.
    pub(crate) fn after(&self, count: usize) -> Self {
        let mut earlier = Self::blank(&self.rules, self.size);
        for &shot in self.shots.iter().take(count) {
            let accepted = earlier.record_shot(shot);
            debug_assert!(accepted.is_ok(), "the same shots were accepted before");
        }
        earlier
    }

    /// Records `cells` as a sunk ship of `kind`, although no answer said so. It is for a shooter's own guesses.
    pub(crate) fn presume_sunk(&mut self, kind: ShipKind, cells: CellSet) {
        self.wrecks.push(Wreck { kind, placements: vec![cells] });
        self.sunk |= cells;
    }

    /// Every cell where a ship was struck, sunk or not.
    pub(crate) fn hits(&self) -> CellSet {
        self.hits
    }

    /// The hits that are not certain to belong to a wreck.
    pub(crate) fn open_hits(&self) -> CellSet {
        self.hits - self.sunk
    }

    /// The shots of each play, oldest first. A play is one shot, or all the shots of one weapon.
    pub(crate) fn plays(&self) -> impl DoubleEndedIterator<Item = &[Shot]> {
        self.shots.chunk_by(|shot, next| {
            // Only a run that stopped at a hit leaves cells for the same order to be given again.
            let has_stopped = |order: Order| {
                shot.answer.is_hit() && self.rules.weapon(order.weapon).pattern == Pattern::Run
            };
            shot.order.is_some_and(|order| next.order == Some(order) && !has_stopped(order))
        })
    }

    /// Each shot, after the number of its play, from 1.
    pub(crate) fn numbered_shots(&self) -> impl Iterator<Item = (usize, Shot)> {
        self.plays().zip(1..).flat_map(|(play, number)| play.iter().map(move |&shot| (number, shot)))
    }

    /// The cells that may be fired at, as a set. Other crates use [`Self::legal_targets`].
    pub(crate) fn targets(&self) -> CellSet {
        self.rules.water(self.size) - self.hits - self.misses - self.cleared()
    }

    /// The sunk ships, in the order that they sank.
    pub(crate) fn wrecks(&self) -> &[Wreck] {
        &self.wrecks
    }

    /// The ships that were not said to have sunk.
    pub(crate) fn ships_afloat(&self) -> usize {
        self.rules.ship_count() - self.wrecks.len()
    }

    /// How many ships of `kind` were not said to have sunk.
    pub(crate) fn afloat(&self, kind: ShipKind) -> usize {
        self.rules.ship(kind).count - self.wrecks.iter().filter(|wreck| wreck.kind == kind).count()
    }

    /// The hits that were said to be on some kind of ship other than `kind`.
    pub(crate) fn hits_on_others(&self, kind: ShipKind) -> CellSet {
        let on_another = |shot: &&Shot| shot.answer.ship().is_some_and(|named| named != kind);
        self.shots.iter().filter(on_another).map(|shot| shot.cell).collect()
    }

    /// Refuses a cell that may not be fired at.
    pub(crate) fn check_target(&self, cell: Cell) -> Result<(), Refusal> {
        self.check_unplayed(cell)?;
        if self.cleared().contains(cell) { Err(Refusal::KnownWater(cell)) } else { Ok(()) }
    }

    /// The water around wrecks, where ships may not touch.
    fn cleared(&self) -> CellSet {
        if self.rules.touching() { CellSet::EMPTY } else { self.sunk.with_neighbours() - self.sunk }
    }

    fn check_unplayed(&self, cell: Cell) -> Result<(), Refusal> {
        self.size.check(cell)?;
        if self.rules.land().contains(cell) {
            return Err(Refusal::Land(cell));
        }
        let played = self.hits.contains(cell) || self.misses.contains(cell);
        if played { Err(Refusal::AlreadyPlayed(cell)) } else { Ok(()) }
    }

    /// Refuses an answer that the rules or the earlier answers rule out.
    fn check_answer(&self, cell: Cell, answer: Answer) -> Result<(), Refusal> {
        let impossible = |cause: &str| Err(Refusal::ImpossibleAnswer(cause.to_owned()));
        if !answer.is_hit() {
            return Ok(());
        }
        if self.is_fleet_sunk() {
            return impossible("The whole fleet is already sunk");
        }
        if self.cleared().contains(cell) {
            return Err(Refusal::KnownWater(cell));
        }
        let Some(kind) = answer.ship() else { return Ok(()) };
        if !self.rules.announces_sinkings() {
            return impossible("Under these rules only hit or miss is told");
        }
        let Some(name) = self.rules.ship_name(kind) else {
            return impossible("That ship is not in this fleet");
        };
        if self.afloat(kind) == 0 {
            return impossible(&format!("No {name} is left afloat"));
        }
        Ok(())
    }

    /// The wrecks as they would be if a shot at `cell` sank a ship of `kind`.
    fn wrecks_after_sinking(&self, cell: Cell, kind: ShipKind) -> Result<Vec<Wreck>, Refusal> {
        let ship = self.rules.ship(kind);
        let mut struck = self.hits;
        struck.insert(cell);
        let clear_of_other_hits =
            |cells: &CellSet| !self.rules.exclusion_zone(cells).intersects(&(struck - *cells));
        let candidates = struck - self.sunk - self.hits_on_others(kind);
        let placements = ship
            .shape
            .placements(candidates)
            .filter(|cells| cells.contains(cell) && clear_of_other_hits(cells))
            .collect();
        let mut wrecks = self.wrecks.clone();
        wrecks.push(Wreck { kind, placements });
        narrow_placements(&mut wrecks);
        if wrecks.iter().any(|wreck| wreck.placements.is_empty()) {
            let cause = format!("No {} fits over {cell} and the earlier hits", ship.name);
            return Err(Refusal::ImpossibleAnswer(cause));
        }
        Ok(wrecks)
    }
}

/// Drops each placement that needs a cell which is certain to be another wreck's, until none is left to drop.
fn narrow_placements(wrecks: &mut [Wreck]) {
    let mut narrowed = wrecks.iter().any(|wreck| wreck.placements.len() > 1);
    while narrowed {
        narrowed = false;
        for owner in 0..wrecks.len() {
            let taken = wrecks[owner].certain_cells();
            for (index, wreck) in wrecks.iter_mut().enumerate() {
                if index == owner {
                    continue;
                }
                let before = wreck.placements.len();
                wreck.placements.retain(|cells| !cells.intersects(&taken));
                narrowed |= wreck.placements.len() < before;
            }
        }
    }
}
