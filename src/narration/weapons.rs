//! Weapons: their rules, the question before one, a tip, and what a side can fire.

use crate::engine::{Answer, Game, MAX_CHARGES, Order, Pattern, Readiness, Rules, Side, Weapon};
use crate::text::{counted, joined, listed};

/// What plays are counted in: `shot`, or `turn` where a weapon can fire several shots in one.
pub(crate) fn play_noun(rules: &Rules) -> &'static str {
    if rules.has_weapons() { "turn" } else { "shot" }
}

/// How charges are earned, and then a sentence for each weapon. It is empty if the rules have none.
pub(super) fn describe_all(rules: &Rules) -> Vec<String> {
    let is_any_carried = rules.weapons().iter().any(|weapon| weapon.carrier.is_some());
    let loss = if is_any_carried { ", which sink with the ships that carry them" } else { "" };
    let charges = rules.has_weapons().then(|| {
        format!(
            "A single shot that misses earns a charge, up to {MAX_CHARGES}. Charges pay for weapons{loss}."
        )
    });
    charges.into_iter().chain(rules.weapons().iter().map(|weapon| describe(rules, weapon))).collect()
}

fn describe(rules: &Rules, weapon: &Weapon) -> String {
    let effect = match &weapon.pattern {
        Pattern::Run => {
            let land = if rules.land().is_empty() { "" } else { " or meets land" };
            format!("runs along a row or a column from its edge, until it hits a ship{land}")
        }
        Pattern::Shape(shape) => {
            let rows = rules.file().weapons[weapon.kind.index()].shape.as_deref().unwrap_or_default();
            format!("fires at {}", shape_words(rows, shape.len()))
        }
    };
    let loss = weapon.carrier.map(|kind| format!(" It is lost with the {}.", rules.ship(kind).name));
    format!("{} ({}) {effect}.{}", weapon.name, counted(weapon.cost, "charge"), loss.unwrap_or_default())
}

/// A weapon's shape of this many `cells`, which the rule file draws as `rows`.
fn shape_words(rows: &[String], cells: usize) -> String {
    let height = rows.len();
    let width = rows.iter().map(String::len).max().unwrap_or_default();
    let place = if rows.concat().starts_with('@') { "from" } else { "around" };
    if cells == 1 {
        "the aimed cell".into()
    } else if cells < height * width {
        format!("{cells} cells, in the pattern {} where @ is the aimed cell", rows.join(" / "))
    } else if height.min(width) == 1 {
        format!("{cells} cells in a line, {place} the aimed cell")
    } else {
        format!("{height}x{width} cells, {place} the aimed cell")
    }
}

/// What `shooter` can fire now: `Charges: 2. Ready: Air strike.`
pub(crate) fn ready_line(game: &Game, shooter: Side) -> String {
    let charges = format!("Charges: {}.", game.charges(shooter));
    let ready = listed(game.ready_weapons(shooter).map(|weapon| &weapon.name), "and");
    if ready.is_empty() { charges } else { format!("{charges} Ready: {ready}.") }
}

/// A side's charges and all its weapons: `2 charges: Air strike ready; Torpedo needs 1 more; Barrage lost.`
pub(crate) fn stock(game: &Game, shooter: Side) -> String {
    let state = |weapon: &Weapon| format!("{} {}", weapon.name, readiness(game.readiness(shooter, weapon)));
    let states = joined(game.rules().weapons().iter().map(state), "; ");
    format!("{}: {states}.", counted(game.charges(shooter), "charge"))
}

/// The weapons that `owner` lost to the latest volley, if any: `Torpedo lost too.`
pub(crate) fn latest_loss(game: &Game, owner: Side) -> Option<String> {
    let volley = game.volleys().next()?;
    let has_sunk =
        |kind| volley.iter().any(|(shooter, shot)| *shooter != owner && shot.answer == Answer::Sunk(kind));
    let lost = game.rules().weapons().iter().filter(|weapon| {
        weapon.carrier.is_some_and(has_sunk) && game.readiness(owner, weapon) == Readiness::Lost
    });
    let names = listed(lost.map(|weapon| &weapon.name), "and");
    (!names.is_empty()).then(|| format!("{names} lost too."))
}

/// The question that confirms an order: `Fire Air strike B2 right?`
pub(crate) fn question(rules: &Rules, order: Order) -> String {
    format!("Fire {}?", rules.order_text(order))
}

/// A tip that is a weapon, in the words that fire it.
pub(crate) fn tip(rules: &Rules, order: Order) -> String {
    format!("Tip: try {}.", rules.order_text(order))
}

/// Whether a weapon can be fired: `ready`, `needs 2 more` or `lost`.
pub(crate) fn readiness(readiness: Readiness) -> String {
    match readiness {
        Readiness::Ready => "ready".into(),
        Readiness::Short(missing) => format!("needs {missing} more"),
        Readiness::Lost => "lost".into(),
    }
}
