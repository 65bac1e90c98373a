//! A rule set as it is written down, before any check. Game files hold the same keys.
//!
//! Its JSON is part of both wire protocols, which is why some keys are left out at their defaults.

use serde::{Deserialize, Serialize};

/// The keys of a rule file, unchecked. [`Rules::new`](super::Rules::new) makes them playable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleFile {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub summary: String,
    #[serde(default)]
    pub play: Play,
    pub sizes: Vec<String>,
    /// A map of the one board size, with a string for each row and `#` for land.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub land: Vec<String>,
    #[serde(default)]
    pub ask_size: bool,
    #[serde(default)]
    pub placing: PlacementRule,
    #[serde(default = "default_true")]
    pub touching: bool,
    /// The kind of turn. The checks fill it in if it is absent, as its default depends on `salvo`.
    #[serde(default)]
    pub turn: Option<Turn>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub salvo: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missiles: Option<usize>,
    #[serde(default)]
    pub turn_menu: bool,
    #[serde(default)]
    pub rematch: Rematch,
    #[serde(default)]
    pub hits_name_ship: bool,
    #[serde(default = "default_true", skip_serializing_if = "is_true")]
    pub announce_sinkings: bool,
    #[serde(default)]
    pub marks: Marks,
    pub fleet: Vec<ShipEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<WeaponEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub levels: Vec<LevelEntry>,
}

/// Who places and who fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Play {
    /// The player fires at a fleet hidden at random.
    Hunt,
    /// The computer fires at the player's fleet.
    Defend,
    /// Both sides hide a fleet, and both fire.
    #[default]
    Duel,
}

/// How a person places a ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PlacementRule {
    /// The player gives a starting cell and a direction.
    #[default]
    CellAndDirection,
    /// The direction is picked at random among those that fit.
    StartCell,
}

/// How many shots make up a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Turn {
    #[default]
    Single,
    /// Several shots at once: a fixed number, or one for each ship afloat.
    Salvo,
    /// One shot, and another after each hit.
    HitAgain,
}

/// What follows the end of a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Rematch {
    #[default]
    None,
    /// A new game follows the last without being asked for.
    NewBoard,
    /// When the missiles run out, the shooter may reload and go on.
    SameBoard,
}

/// How well the computer shoots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Skill {
    #[default]
    Cadet,
    Captain,
    Admiral,
    Nemesis,
}

impl Skill {
    pub(crate) const ALL: [Self; 4] = [Self::Cadet, Self::Captain, Self::Admiral, Self::Nemesis];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Cadet => "Cadet",
            Self::Captain => "Captain",
            Self::Admiral => "Admiral",
            Self::Nemesis => "Nemesis",
        }
    }
}

/// The characters that stand for cells on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Marks {
    pub unplayed: char,
    pub hit: char,
    pub miss: char,
}

impl Marks {
    /// The mark of land, which no rule file can change.
    pub(crate) const LAND: char = '^';
}

impl Default for Marks {
    fn default() -> Self {
        Self { unplayed: '.', hit: 'X', miss: 'O' }
    }
}

/// One `[[fleet]]` table of a rule file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShipEntry {
    pub name: String,
    #[serde(default = "default_count")]
    pub count: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<char>,
}

/// One `[[weapons]]` table of a rule file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WeaponEntry {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ship: Option<String>,
    pub cost: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub runs: bool,
}

/// One `[[levels]]` table of a rule file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelEntry {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missiles: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub certain_hit_every: Option<usize>,
    #[serde(default)]
    pub computer: Skill,
}

fn default_true() -> bool {
    true
}

fn is_true(setting: &bool) -> bool {
    *setting
}

fn default_count() -> usize {
    1
}
