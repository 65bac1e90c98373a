//! The checks on a rule file's weapons.

use anyhow::{Context, bail, ensure};

use super::check::key_error;
use super::{Play, RuleFile, RulesError, ShipKind, ShipType, Turn, WeaponEntry};
use crate::engine::{CellSet, MAX_CHARGES, Pattern, Shape, Size, Weapon, WeaponKind};
use crate::text::{check_name, letters_and_digits, quoted, slug};

const MAX_WEAPONS: usize = 5;

pub(super) fn checked_weapons(
    file: &RuleFile,
    ships: &[ShipType],
    sizes: &[Size],
) -> Result<Vec<Weapon>, RulesError> {
    if file.weapons.is_empty() {
        return Ok(Vec::new());
    }
    check_other_rules(file).map_err(|cause| key_error("weapons", cause))?;
    let mut weapons: Vec<Weapon> = Vec::new();
    for entry in &file.weapons {
        let key = format!("weapons {}", quoted(&entry.name));
        if weapons.iter().any(|earlier| letters_and_digits(&earlier.name) == letters_and_digits(&entry.name))
        {
            return Err(key_error(key, "the name is used twice"));
        }
        let kind = WeaponKind(weapons.len() as u8);
        weapons.push(checked_weapon(entry, kind, file, ships, sizes).map_err(|cause| key_error(key, cause))?);
    }
    Ok(weapons)
}

/// Refuses too many weapons, and any rule under which a turn is not one shot of the shooter's choosing.
fn check_other_rules(file: &RuleFile) -> anyhow::Result<()> {
    let count = file.weapons.len();
    ensure!(count <= MAX_WEAPONS, "{count} weapons pass the limit of {MAX_WEAPONS}");
    match file.turn.unwrap_or_default() {
        Turn::Single => {}
        Turn::Salvo => bail!("a weapon takes the place of one shot, and turn is \"salvo\""),
        Turn::HitAgain => bail!("a weapon ends the turn, and turn is \"hit-again\""),
    }
    let has_certain_hits = file.levels.iter().any(|level| level.certain_hit_every.is_some());
    ensure!(!has_certain_hits, "the referee cannot aim a weapon, and a level has certain_hit_every");
    Ok(())
}

fn checked_weapon(
    entry: &WeaponEntry,
    kind: WeaponKind,
    file: &RuleFile,
    ships: &[ShipType],
    sizes: &[Size],
) -> anyhow::Result<Weapon> {
    check_name(&entry.name)?;
    let first_letters = letters_and_digits(&entry.name).chars().take_while(|c| c.is_alphabetic()).count();
    ensure!(first_letters >= 2, "the name must begin with two letters, or it could be taken for a cell");
    let cost = entry.cost;
    ensure!((1..=MAX_CHARGES).contains(&cost), "a cost of {cost} is outside the limit of 1 to {MAX_CHARGES}");
    let pattern = match (&entry.shape, entry.runs) {
        (Some(rows), false) => Pattern::Shape(checked_shape(rows, sizes)?),
        (None, true) => Pattern::Run,
        _ => bail!("give either a shape or runs = true"),
    };
    let carrier = entry.ship.as_deref().map(|name| carrier(name, file, ships).context("ship")).transpose()?;
    Ok(Weapon { kind, name: entry.name.trim().to_owned(), carrier, cost, pattern })
}

fn checked_shape(rows: &[String], sizes: &[Size]) -> anyhow::Result<Shape> {
    let shape = Shape::aimed(rows)?;
    if let Some(size) = sizes.iter().find(|&&size| shape.placements(CellSet::full(size)).next().is_none()) {
        bail!("the shape is too large for a {size} board");
    }
    Ok(shape)
}

fn carrier(name: &str, file: &RuleFile, ships: &[ShipType]) -> anyhow::Result<ShipKind> {
    ensure!(file.play == Play::Duel, "only in a duel does the shooter have a fleet; leave the key out");
    ensure!(
        file.announce_sinkings,
        "losing the weapon would tell of a sinking, and announce_sinkings is false"
    );
    let ship = ships.iter().find(|ship| slug(&ship.name) == slug(name));
    Ok(ship.with_context(|| format!("the fleet has no {}", quoted(name)))?.kind)
}
