//! Rule sets. They are data: nothing in the program branches on a rule set's name.

mod check;
mod check_weapons;
mod file;
mod write;

use std::iter;
use std::sync::{Arc, OnceLock};

pub(crate) use self::file::{
    Marks, PlacementRule, Play, Rematch, RuleFile, ShipEntry, Skill, Turn, WeaponEntry,
};
use super::{Answer, CellSet, Refusal, Shape, Side, Size, Weapon, WeaponKind};
use crate::text::{MAX_NAME, alternatives, parse_toml, slug, tidy};

/// The name and text of each rule set that comes with the game, in the order of the menu.
const BUILT_IN: [(&str, &str); 9] = [
    ("python", include_str!("../../../assets/rules/python.toml")),
    ("java", include_str!("../../../assets/rules/java.toml")),
    ("matlab", include_str!("../../../assets/rules/matlab.toml")),
    ("classic", include_str!("../../../assets/rules/classic.toml")),
    ("arsenal", include_str!("../../../assets/rules/arsenal.toml")),
    ("salvo", include_str!("../../../assets/rules/salvo.toml")),
    ("sea-battle", include_str!("../../../assets/rules/sea-battle.toml")),
    ("odd-fleet", include_str!("../../../assets/rules/odd-fleet.toml")),
    ("open-sea", include_str!("../../../assets/rules/open-sea.toml")),
];

/// Why a rule set was refused. The message names the line or the key, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(String);

/// One kind of ship in a rule set. Ships of one kind share a name and a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShipKind(u8);

impl ShipKind {
    /// The kind at this index in [`Rules::ship_types`], which a given rule set may not have.
    pub(crate) fn at(index: u8) -> Self {
        Self(index)
    }

    /// Its index in [`Rules::ship_types`].
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// The definition of one [`ShipKind`]: its name, shape and mark, and how many a fleet has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ShipType {
    pub kind: ShipKind,
    pub name: String,
    pub count: usize,
    pub shape: Shape,
    pub mark: char,
}

/// A level of difficulty that a rule set offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    pub title: String,
    pub missiles: Option<usize>,
    pub certain_hit_every: Option<usize>,
    pub skill: Skill,
}

impl Level {
    /// What commands and files call it.
    pub(crate) fn name(&self) -> String {
        slug(&self.title)
    }
}

/// A rule set that has passed every check. Clones are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules(Arc<CheckedRules>);

/// A rule file, and the values that checking it produced.
#[derive(Clone, Debug, PartialEq)]
struct CheckedRules {
    file: RuleFile,
    sizes: Vec<Size>,
    land: CellSet,
    ships: Vec<ShipType>,
    weapons: Vec<Weapon>,
    levels: Vec<Level>,
    /// A layout of the fleet for each size that is too crowded to draw one blindly.
    packed: Vec<(Size, Vec<CellSet>)>,
}

impl Rules {
    /// The most bytes in a rule file.
    pub(crate) const MAX_BYTES: usize = 64 << 10;
    pub(crate) const MAX_SHIPS: usize = 20;

    /// The rule set of this name that comes with the game, such as `python`, `java`, `matlab` or `classic`.
    pub fn built_in(name: &str) -> Option<Self> {
        let name = slug(name);
        Self::built_in_at(BUILT_IN.iter().position(|(known, _)| *known == name)?)
    }

    /// Reads and checks a rule file.
    pub fn from_toml(text: &str) -> Result<Self, RulesError> {
        Self::new(Self::parse(text, "custom")?)
    }

    /// The name that commands and records know it by.
    pub fn name(&self) -> &str {
        &self.0.file.name
    }

    /// The board sizes that it allows: at least one.
    pub fn sizes(&self) -> &[Size] {
        &self.0.sizes
    }

    /// The kind of ship with this name, in any letter case.
    pub fn ship_named(&self, name: &str) -> Option<ShipKind> {
        let name = slug(name);
        self.0.ships.iter().find(|ship| slug(&ship.name) == name).map(|ship| ship.kind)
    }

    /// The name of a kind of ship in this rule set.
    pub fn ship_name(&self, kind: ShipKind) -> Option<&str> {
        self.0.ships.get(kind.index()).map(|ship| ship.name.as_str())
    }

    /// Every ship of one fleet, in the order of placing. A kind repeats for each ship of it.
    pub fn fleet(&self) -> impl Iterator<Item = ShipKind> {
        self.0.ships.iter().flat_map(|ship| iter::repeat_n(ship.kind, ship.count))
    }

    /// The rule sets that come with the game, in the order of the menu.
    pub fn all_built_in() -> impl Iterator<Item = Self> {
        (0..BUILT_IN.len()).filter_map(Self::built_in_at)
    }

    /// The rule set at `index` in [`BUILT_IN`], parsed on first use. It skips [`check::check_room`], which would
    /// delay the first frame, and which the tests run on each of them.
    fn built_in_at(index: usize) -> Option<Self> {
        static PARSED: [OnceLock<Option<Rules>>; BUILT_IN.len()] =
            [const { OnceLock::new() }; BUILT_IN.len()];
        let (name, text) = BUILT_IN[index];
        PARSED[index].get_or_init(|| Self::parse(text, name).and_then(check::check).ok()).clone()
    }

    /// Reads a rule file without checking it. `fallback_name` serves if it gives none.
    pub(crate) fn parse(text: &str, fallback_name: &str) -> Result<RuleFile, RulesError> {
        if text.len() > Self::MAX_BYTES {
            return Err(RulesError(format!("the file passes the limit of {} KiB", Self::MAX_BYTES >> 10)));
        }
        let mut file: RuleFile = parse_toml(text).map_err(|error| RulesError(format!("{error:#}")))?;
        if file.name.is_empty() {
            file.name = fallback_name.chars().take(MAX_NAME).collect();
        }
        Ok(file)
    }

    /// Checks a rule file, including that its fleet has room on every board size.
    pub(crate) fn new(file: RuleFile) -> Result<Self, RulesError> {
        let mut rules = check::check(file)?;
        let packed = check::check_room(&rules)?;
        Arc::make_mut(&mut rules.0).packed = packed;
        Ok(rules)
    }

    /// These rules with the computer alone firing at a random fleet, until it sinks.
    pub(crate) fn for_trial(&self) -> Self {
        let CheckedRules { file, levels, .. } = &*self.0;
        let file = RuleFile { play: Play::Defend, rematch: Rematch::SameBoard, ..file.clone() };
        let levels = if levels.is_empty() { check::skill_levels(&file) } else { levels.clone() };
        Self(Arc::new(CheckedRules { file, levels, ..(*self.0).clone() }))
    }

    /// Whether the two rule sets play the same, so that their results can be compared. Words, marks and prompts may
    /// differ.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let same_ship = |(a, b): (&ShipType, &ShipType)| a.count == b.count && a.shape == b.shape;
        let same_weapon =
            |(a, b): (&Weapon, &Weapon)| a.cost == b.cost && a.carrier == b.carrier && a.pattern == b.pattern;
        self.play() == other.play()
            && self.land() == other.land()
            && self.weapons().len() == other.weapons().len()
            && self.weapons().iter().zip(other.weapons()).all(same_weapon)
            && self.touching() == other.touching()
            && self.turn() == other.turn()
            && self.salvo() == other.salvo()
            && self.missiles() == other.missiles()
            && self.hits_name_ship() == other.hits_name_ship()
            && self.announces_sinkings() == other.announces_sinkings()
            && self.levels() == other.levels()
            && self.0.ships.len() == other.0.ships.len()
            && self.0.ships.iter().zip(&other.0.ships).all(same_ship)
    }

    pub(crate) fn file(&self) -> &RuleFile {
        &self.0.file
    }

    pub(crate) fn title(&self) -> &str {
        &self.0.file.title
    }

    pub(crate) fn summary(&self) -> &str {
        &self.0.file.summary
    }

    pub(crate) fn play(&self) -> Play {
        self.0.file.play
    }

    pub(crate) fn placing(&self) -> PlacementRule {
        self.0.file.placing
    }

    /// Whether ships may touch.
    pub(crate) fn touching(&self) -> bool {
        self.0.file.touching
    }

    pub(crate) fn turn(&self) -> Turn {
        self.0.file.turn.unwrap_or_default()
    }

    /// The size of every salvo, where it does not follow the ships afloat.
    pub(crate) fn salvo(&self) -> Option<usize> {
        self.0.file.salvo
    }

    pub(crate) fn missiles(&self) -> Option<usize> {
        self.0.file.missiles
    }

    pub(crate) fn has_turn_menu(&self) -> bool {
        self.0.file.turn_menu
    }

    pub(crate) fn rematch(&self) -> Rematch {
        self.0.file.rematch
    }

    pub(crate) fn hits_name_ship(&self) -> bool {
        self.0.file.hits_name_ship
    }

    /// Whether a shooter is told of sinkings. If not, they are told only hit or miss.
    pub(crate) fn announces_sinkings(&self) -> bool {
        self.0.file.announce_sinkings
    }

    /// The answer to a shot that strikes a ship of `kind`, and leaves `unhit` of its cells.
    pub(crate) fn answer_to_hit(&self, kind: ShipKind, unhit: usize) -> Answer {
        if unhit == 0 && self.announces_sinkings() {
            Answer::Sunk(kind)
        } else {
            Answer::Hit(self.hits_name_ship().then_some(kind))
        }
    }

    pub(crate) fn marks(&self) -> Marks {
        self.0.file.marks
    }

    pub(crate) fn asks_size(&self) -> bool {
        self.0.file.ask_size || self.0.sizes.len() > 1
    }

    /// The file's own levels, or else the computer's skills wherever it fires.
    pub(crate) fn levels(&self) -> &[Level] {
        &self.0.levels
    }

    /// Whether the computer plays with `skill` at some level.
    pub(crate) fn offers(&self, skill: Skill) -> bool {
        self.levels().iter().any(|level| level.skill == skill)
    }

    pub(crate) fn has_own_levels(&self) -> bool {
        !self.0.file.levels.is_empty()
    }

    /// The level of this name. Its first words will do, if no other level begins with them.
    pub(crate) fn level(&self, name: &str) -> Result<&Level, Refusal> {
        let levels = self.levels();
        if levels.is_empty() {
            return Err(Refusal::NoLevels);
        }
        let as_typed = slug(name);
        let tidied = slug(&tidy(name));
        if let Some(level) = levels.iter().find(|level| level.name() == as_typed || level.name() == tidied) {
            return Ok(level);
        }
        let prefix = format!("{tidied}-");
        let candidates: Vec<&Level> =
            levels.iter().filter(|level| level.name().starts_with(&prefix)).collect();
        match candidates[..] {
            [only] => Ok(only),
            _ => Err(Refusal::BadLevel(alternatives(levels.iter().map(Level::name)))),
        }
    }

    /// The size with these sides, if the rules allow it.
    pub(crate) fn check_size(&self, rows: usize, columns: usize) -> Result<Size, Refusal> {
        let size = Size::new(rows, columns).filter(|size| self.sizes().contains(size));
        size.ok_or_else(|| Refusal::BadSize(alternatives(self.sizes())))
    }

    pub(crate) fn has_fleet(&self, side: Side) -> bool {
        self.fires(side.other())
    }

    /// Whether `side` fires at all under these rules.
    pub(crate) fn fires(&self, side: Side) -> bool {
        match self.play() {
            Play::Hunt => side == Side::Player,
            Play::Defend => side == Side::Opponent,
            Play::Duel => true,
        }
    }

    pub(crate) fn ship_types(&self) -> &[ShipType] {
        &self.0.ships
    }

    pub(crate) fn ship(&self, kind: ShipKind) -> &ShipType {
        &self.0.ships[kind.index()]
    }

    pub(crate) fn weapons(&self) -> &[Weapon] {
        &self.0.weapons
    }

    pub(crate) fn weapon(&self, kind: WeaponKind) -> &Weapon {
        &self.0.weapons[kind.index()]
    }

    pub(crate) fn has_weapons(&self) -> bool {
        !self.0.weapons.is_empty()
    }

    /// The cells that are land, on both sides' boards.
    pub(crate) fn land(&self) -> CellSet {
        self.0.land
    }

    /// The cells of a board of `size` that are not land.
    pub(crate) fn water(&self, size: Size) -> CellSet {
        CellSet::full(size) - self.0.land
    }

    /// Whether a board of `size` has too little room to draw a layout blindly.
    pub(crate) fn is_crowded(&self, size: Size) -> bool {
        self.packed_layout(size).is_some()
    }

    /// A layout of the fleet, if a board of `size` is crowded.
    pub(super) fn packed_layout(&self, size: Size) -> Option<&[CellSet]> {
        self.0.packed.iter().find(|(crowded, _)| *crowded == size).map(|(_, layout)| layout.as_slice())
    }

    pub(crate) fn ship_count(&self) -> usize {
        self.0.ships.iter().map(|ship| ship.count).sum()
    }

    /// The cells that one fleet covers.
    pub(crate) fn fleet_area(&self) -> usize {
        self.0.ships.iter().map(|ship| ship.count * ship.shape.len()).sum()
    }

    /// The area that `cells` take up. Ships that may not touch share no corner of a cell, so there it counts corners.
    pub(crate) fn area_taken(&self, cells: &CellSet) -> usize {
        if self.touching() { cells.len() } else { cells.corner_count() }
    }

    /// The cells that a ship on `cells` keeps all others out of.
    pub(crate) fn exclusion_zone(&self, cells: &CellSet) -> CellSet {
        if self.touching() { *cells } else { cells.with_neighbours() }
    }
}
