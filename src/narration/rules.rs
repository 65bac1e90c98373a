//! A rule set put into sentences. They are made from its data, so house rules get true help too.

use super::weapons;
use crate::engine::{Level, Marks, PlacementRule, Play, Rematch, Rules, ShipType, Skill, Turn};
use crate::text::{alternatives, counted, joined, plural};

fn goal(rules: &Rules) -> String {
    let board = alternatives(rules.sizes());
    match rules.play() {
        Play::Hunt => format!("A fleet is hidden on a board of {board}. Sink it in the fewest plays."),
        Play::Defend => format!("Place your fleet on a board of {board}. The computer then fires by itself."),
        Play::Duel => {
            format!("Each side hides a fleet on a board of {board}. The first to sink the other wins.")
        }
    }
}

fn fleet(rules: &Rules) -> String {
    let ships = rules.ship_types().iter().map(|ship| ship_group(ship, ship.count));
    let touching = match (rules.ship_count(), rules.touching()) {
        (1, _) => "",
        (_, true) => " Ships may touch.",
        (_, false) => " Ships may not touch, even at corners.",
    };
    format!("{}.{touching}", joined(ships, ", "))
}

/// Some ships of one type: `Carrier (5 cells)`, or `2 Cruisers (3 cells each)`.
pub(crate) fn ship_group(ship: &ShipType, count: usize) -> String {
    let shaped = if ship.shape.is_straight() { "" } else { ", shaped" };
    let size = counted(ship.shape.len(), "cell");
    match count {
        1 => format!("{} ({size}{shaped})", ship.name),
        count => format!("{count} {} ({size} each{shaped})", plural(&ship.name)),
    }
}

/// A sentence for each way in which the rules differ from one shot a turn, answered by miss, hit or sunk.
fn turns_and_answers(rules: &Rules) -> Vec<String> {
    let mut sentences = Vec::new();
    match rules.turn() {
        Turn::Salvo => {
            let salvo =
                rules.salvo().map_or("one shot for each ship afloat".into(), |shots| counted(shots, "shot"));
            sentences.push(format!("A turn is {salvo}, all marked before any is answered."));
        }
        Turn::HitAgain => sentences.push("A hit earns another shot.".into()),
        _ => {}
    }
    if rules.hits_name_ship() {
        sentences.push("Every hit names its ship.".into());
    }
    if !rules.announces_sinkings() {
        let hits = counted(rules.fleet_area(), "hit");
        sentences.push(format!("Only hit or miss is told, never a sinking. A fleet is sunk after {hits}."));
    }
    sentences
}

/// A rule set in sentences, by subject.
pub(crate) struct RulesText {
    goal: String,
    fleet: String,
    marks: String,
    placing: Option<String>,
    land: Option<String>,
    turns: Vec<String>,
    weapons: Vec<String>,
    missiles: Vec<String>,
}

impl RulesText {
    /// What a player should know before choosing a game, one paragraph an item.
    pub(crate) fn summary(self) -> Vec<String> {
        let opening = [self.goal, format!("Fleet: {}", self.fleet)];
        let charges = self.weapons.into_iter().take(1);
        opening.into_iter().chain(self.land).chain(self.turns).chain(charges).collect()
    }

    /// Each subject's heading and paragraphs. It has none where there is nothing to say.
    pub(crate) fn sections(self) -> [(&'static str, Vec<String>); 8] {
        [
            ("Goal", vec![self.goal]),
            ("Fleet", vec![self.fleet]),
            ("Marks", vec![self.marks]),
            ("Placing", Vec::from_iter(self.placing)),
            ("Land", Vec::from_iter(self.land)),
            ("Turns", self.turns),
            ("Weapons", self.weapons),
            ("Missiles", self.missiles),
        ]
    }
}

/// Puts the rules, as they are at `level`, into sentences.
pub(crate) fn outline(rules: &Rules, level: Option<&Level>) -> RulesText {
    let marks = rules.marks();
    let placing = (rules.play() != Play::Hunt && rules.placing() == PlacementRule::StartCell).then(|| {
        "Give each ship a starting cell. It runs right or down, picked at random among the ways that fit."
            .into()
    });
    let land = (!rules.land().is_empty()).then(|| {
        format!(
            "The board has {} of land. No ship lies there, and nobody fires there.",
            counted(rules.land().len(), "cell")
        )
    });
    let land_mark = if land.is_some() { format!(", {} land", Marks::LAND) } else { String::new() };
    RulesText {
        goal: goal(rules),
        fleet: fleet(rules),
        marks: format!("{} not played, {} hit, {} miss{land_mark}.", marks.unplayed, marks.hit, marks.miss),
        placing,
        land,
        turns: turns_and_answers(rules),
        weapons: weapons::describe_all(rules),
        missiles: missiles(rules, level),
    }
}

/// All the rules, one paragraph an item.
pub(crate) fn describe_rules(rules: &Rules, level: Option<&Level>) -> Vec<String> {
    let RulesText { goal, fleet, marks, placing, land, turns, weapons, missiles } = outline(rules, level);
    let opening = [goal, format!("Fleet: {fleet}"), format!("Marks: {marks}")];
    opening.into_iter().chain(placing).chain(land).chain(turns).chain(weapons).chain(missiles).collect()
}

fn missiles(rules: &Rules, level: Option<&Level>) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(missiles) = level.map_or(rules.missiles(), |level| level.missiles) {
        let outcome = if rules.play() == Play::Duel { "more hits win" } else { "the fleet wins" };
        sentences.push(format!("A round has {}. If they run out, {outcome}.", counted(missiles, "missile")));
    }
    if let Some(every) = level.and_then(|level| level.certain_hit_every) {
        sentences.push(format!("One shot in every {every} is a guaranteed hit, picked by the referee."));
    }
    if rules.rematch() == Rematch::SameBoard {
        sentences.push("The shooter may then reload and play on with the same board.".into());
    }
    sentences
}

/// One line on what a level means.
pub(crate) fn level_blurb(rules: &Rules, level: &Level) -> String {
    let skill = match level.skill {
        Skill::Cadet => "fires at random",
        Skill::Captain => "hunts with care and follows up its hits",
        Skill::Admiral => "plays the odds: best on a random fleet",
        Skill::Nemesis => "learns your habits: best over a match",
    };
    let mut parts: Vec<String> = level.missiles.map(|count| counted(count, "missile")).into_iter().collect();
    parts.extend(level.certain_hit_every.map(|every| format!("a guaranteed hit every {every}")));
    let skills_differ = rules.levels().iter().any(|other| other.skill != level.skill);
    if skills_differ && rules.play() != Play::Hunt {
        parts.push(skill.to_owned());
    }
    parts.join(", ")
}
