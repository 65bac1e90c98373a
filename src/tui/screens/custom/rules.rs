//! What can be set in a custom game, and the rule file that it makes.

use std::ops::RangeInclusive;

use anyhow::ensure;

use crate::engine::{
    Marks, PlacementRule, Play, Rematch, RuleFile, Rules, ShipEntry, Size, Turn, WeaponEntry,
};
use crate::text::counted;
use crate::tui::screens::cycle::cycled;
use crate::tui::theme::Role;
use crate::tui::widgets::form::Form;
use crate::tui::widgets::list::Caption;

/// The name of a ship of each length, from 1.
const SHIP_NAMES: [&str; 6] = ["Patrol", "Destroyer", "Submarine", "Battleship", "Carrier", "Titan"];
const PLAYS: [(Play, &str); 3] =
    [(Play::Duel, "both: a duel"), (Play::Hunt, "you: a hunt"), (Play::Defend, "the computer")];
const TURNS: [(Turn, &str); 3] =
    [(Turn::Single, "one shot"), (Turn::Salvo, "salvo"), (Turn::HitAgain, "a hit fires again")];
/// The built-in rule set whose weapons a custom game can have.
const WEAPONS_FROM: &str = "arsenal";
const MAX_SALVO: usize = 20;
const MISSILE_STEP: usize = 5;

/// A row of the custom game's form: a setting, or an action.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Row {
    Play,
    Rows,
    Columns,
    /// The number of ships whose length is this index plus 1.
    Ships(usize),
    Touching,
    Turn,
    Salvo,
    Sinkings,
    Missiles,
    Weapons,
    Name,
    Start,
    Save,
}

/// The settings of a custom game. A setting with a few choices is held as the index of its choice.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct CustomRules {
    play: usize,
    rows: usize,
    columns: usize,
    ships: [usize; SHIP_NAMES.len()],
    touching: usize,
    turn: usize,
    /// The shots in a salvo, where 1 means a shot for each ship afloat.
    salvo: usize,
    sinkings: usize,
    /// The limit on missiles, where 0 means no limit.
    missiles: usize,
    weapons: usize,
    pub name: String,
}

impl Row {
    /// Returns the rows in their two groups: the settings, and then the actions.
    pub(super) fn groups() -> [Vec<Self>; 2] {
        let mut settings = vec![Self::Play, Self::Rows, Self::Columns];
        settings.extend((0..SHIP_NAMES.len()).rev().map(Self::Ships));
        settings.extend([
            Self::Touching,
            Self::Turn,
            Self::Salvo,
            Self::Sinkings,
            Self::Missiles,
            Self::Weapons,
            Self::Name,
        ]);
        [settings, vec![Self::Start, Self::Save]]
    }

    /// Whether its value is a number, and not one of a few choices.
    pub(super) fn is_count(self) -> bool {
        matches!(self, Self::Rows | Self::Columns | Self::Ships(_) | Self::Salvo | Self::Missiles)
    }
}

impl CustomRules {
    pub(super) fn classic() -> Self {
        Self {
            play: 0,
            rows: 10,
            columns: 10,
            ships: [0, 1, 2, 1, 1, 0],
            touching: 0,
            turn: 0,
            salvo: 1,
            sinkings: 0,
            missiles: 0,
            weapons: 0,
            name: "My rules".into(),
        }
    }

    /// Returns the number behind a row, and the range that it may take.
    fn number(&mut self, row: Row) -> Option<(&mut usize, RangeInclusive<usize>)> {
        Some(match row {
            Row::Play => (&mut self.play, 0..=PLAYS.len() - 1),
            Row::Rows => (&mut self.rows, 2..=Size::LARGEST.rows()),
            Row::Columns => (&mut self.columns, 2..=Size::LARGEST.columns()),
            Row::Ships(index) => (&mut self.ships[index], 0..=Rules::MAX_SHIPS),
            Row::Touching => (&mut self.touching, 0..=1),
            Row::Turn => (&mut self.turn, 0..=TURNS.len() - 1),
            Row::Salvo => (&mut self.salvo, 1..=MAX_SALVO),
            Row::Sinkings => (&mut self.sinkings, 0..=1),
            Row::Missiles => (&mut self.missiles, 0..=Size::LARGEST.area()),
            Row::Weapons => (&mut self.weapons, 0..=1),
            Row::Name | Row::Start | Row::Save => return None,
        })
    }

    /// Steps the value of a row up or down. A count stops at its ends, and a choice goes round.
    pub(super) fn adjust(&mut self, row: Row, step: isize) {
        let Some((&mut value, range)) = self.number(row) else { return };
        let next = match row {
            Row::Missiles if step < 0 => value.saturating_sub(1) / MISSILE_STEP * MISSILE_STEP,
            Row::Missiles => (value + 1).next_multiple_of(MISSILE_STEP),
            _ if row.is_count() => value.saturating_add_signed(step),
            _ => cycled(value, step, range),
        };
        self.set(row, next);
    }

    /// Returns the value of a row, or 0 if it has none.
    pub(super) fn value(&mut self, row: Row) -> usize {
        self.number(row).map_or(0, |(value, _)| *value)
    }

    /// Gives a row the value nearest to `wanted` that it can have.
    pub(super) fn set(&mut self, row: Row, wanted: usize) {
        if let Some((value, range)) = self.number(row) {
            *value = wanted.clamp(*range.start(), *range.end());
        }
        // Setting the size of a salvo turns salvos on.
        if row == Row::Salvo {
            self.turn = TURNS.iter().position(|(turn, _)| *turn == Turn::Salvo).unwrap_or(self.turn);
        }
    }

    fn has_salvos(&self) -> bool {
        TURNS[self.turn].0 == Turn::Salvo
    }

    pub(super) fn caption(&self, row: Row, form: &Form<Row>) -> Caption {
        match row {
            Row::Play => Caption::new("Who fires", PLAYS[self.play].1),
            Row::Rows => Caption::new("Rows", self.rows.to_string()),
            Row::Columns => Caption::new("Columns", self.columns.to_string()),
            Row::Ships(index) => {
                Caption::new(format!("{} ({})", SHIP_NAMES[index], index + 1), self.ships[index].to_string())
            }
            Row::Touching => Caption::new("Touching", ["allowed", "not even corners"][self.touching]),
            Row::Turn => Caption::new("Turn order", TURNS[self.turn].1),
            Row::Salvo if !self.has_salvos() => Caption::new("Salvo size", "no salvos"),
            Row::Salvo if self.salvo == 1 => Caption::new("Salvo size", "ships afloat"),
            Row::Salvo => Caption::new("Salvo size", counted(self.salvo, "shot")),
            Row::Sinkings => Caption::new("Sinkings", ["announced", "not announced"][self.sinkings]),
            Row::Missiles if self.missiles == 0 => Caption::new("Missiles", "unlimited"),
            Row::Missiles => Caption::new("Missiles", self.missiles.to_string()),
            Row::Weapons => Caption::new("Weapons", ["none", "as in Arsenal"][self.weapons]),
            Row::Name => form.caption("Name", row),
            Row::Start => Caption::new("Play", "").in_role(Role::Highlight),
            Row::Save => Caption::new("Save to the menu", "").in_role(Role::Highlight),
        }
    }

    /// The rules, or why they cannot be played.
    pub(super) fn checked(&self) -> anyhow::Result<Rules> {
        ensure!(
            self.weapons == 0 || TURNS[self.turn].0 == Turn::Single,
            "Weapons need Turn order to be one shot."
        );
        Ok(Rules::new(self.rule_file())?)
    }

    /// The weapons, if they are switched on. Each keeps its ship where both sides have that ship, and hear of its
    /// sinking.
    fn weapon_entries(&self) -> Vec<WeaponEntry> {
        if self.weapons == 0 {
            return Vec::new();
        }
        let can_be_lost = PLAYS[self.play].0 == Play::Duel && self.sinkings == 0;
        let is_in_fleet =
            |ship: &str| SHIP_NAMES.iter().zip(self.ships).any(|(&name, count)| name == ship && count > 0);
        let mut weapons =
            Rules::built_in(WEAPONS_FROM).map(|rules| rules.file().weapons.clone()).unwrap_or_default();
        for weapon in &mut weapons {
            weapon.ship.take_if(|ship| !can_be_lost || !is_in_fleet(ship));
        }
        weapons
    }

    fn rule_file(&self) -> RuleFile {
        let entry = |index: usize| ShipEntry {
            name: SHIP_NAMES[index].into(),
            count: self.ships[index],
            length: Some(index + 1),
            shape: None,
            mark: None,
        };
        let size = format!("{}x{}", self.rows, self.columns);
        RuleFile {
            name: self.name.clone(),
            title: self.name.clone(),
            summary: format!("Your own rules: {} on {size}", counted(self.ships.iter().sum(), "ship")),
            play: PLAYS[self.play].0,
            sizes: vec![size],
            land: Vec::new(),
            ask_size: false,
            placing: PlacementRule::CellAndDirection,
            touching: self.touching == 0,
            turn: Some(TURNS[self.turn].0),
            salvo: (self.has_salvos() && self.salvo > 1).then_some(self.salvo),
            missiles: (self.missiles > 0).then_some(self.missiles),
            turn_menu: false,
            rematch: Rematch::None,
            hits_name_ship: false,
            announce_sinkings: self.sinkings == 0,
            marks: Marks::default(),
            fleet: (0..SHIP_NAMES.len()).rev().map(entry).filter(|ship| ship.count > 0).collect(),
            weapons: self.weapon_entries(),
            levels: Vec::new(),
        }
    }
}
