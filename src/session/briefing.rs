//! A rule set put into sentences. They are made from its data, so house rules get true help too.

use crate::engine::{Level, Placing, Play, Rematch, Rules, Skill, Turn};
use crate::text::{alternatives, counted, joined, plural};

/// The rules, one paragraph an item.
pub(crate) fn briefing(rules: &Rules, level: Option<&Level>) -> Vec<String> {
    let board = alternatives(rules.sizes());
    let goal = match rules.play() {
        Play::Hunt => format!("A fleet is hidden on a board of {board}. Sink it in the fewest plays."),
        Play::Defend => format!("Place your fleet on a board of {board}. The computer then fires by itself."),
        Play::Duel => {
            format!("Each side hides a fleet on a board of {board}. The first to sink the other wins.")
        }
    };
    let ships = rules.ship_types().iter().map(|ship| {
        let shaped = if ship.shape.is_straight() { "" } else { ", shaped" };
        let size = counted(ship.shape.len(), "cell");
        match ship.count {
            1 => format!("{} ({size}{shaped})", ship.name),
            count => format!("{count} {} ({size} each{shaped})", plural(&ship.name)),
        }
    });
    let touching = match (rules.ship_count(), rules.touching()) {
        (1, _) => "",
        (_, true) => " Ships may touch.",
        (_, false) => " Ships may not touch, even at corners.",
    };
    let marks = rules.marks();
    let mut paragraphs = vec![
        goal,
        format!("Fleet: {}.{touching}", joined(ships, ", ")),
        format!("Marks: {} not played, {} hit, {} miss.", marks.unplayed, marks.hit, marks.miss),
    ];
    let mut add = |applies: bool, sentence: &str| {
        if applies {
            paragraphs.push(sentence.to_owned());
        }
    };
    add(
        rules.play() != Play::Hunt && rules.placing() == Placing::StartCell,
        "Give each ship a starting cell. It runs right or down, picked at random among the ways that fit.",
    );
    let salvo = rules.salvo().map_or("one shot for each ship afloat".into(), |shots| counted(shots, "shot"));
    add(rules.turn() == Turn::Salvo, &format!("A turn is {salvo}, all marked before any is answered."));
    add(rules.turn() == Turn::HitAgain, "A hit earns another shot.");
    add(rules.hits_name_ship(), "Every hit names its ship.");
    add(
        !rules.announces_sinkings(),
        &format!(
            "Only hit or miss is told, never a sinking. A fleet is sunk after {}.",
            counted(rules.fleet_area(), "hit")
        ),
    );
    if let Some(missiles) = level.map_or(rules.missiles(), |level| level.missiles) {
        let outcome = if rules.play() == Play::Duel { "more hits win" } else { "the fleet wins" };
        add(true, &format!("A round has {}. If they run out, {outcome}.", counted(missiles, "missile")));
    }
    if let Some(every) = level.and_then(|level| level.certain_hit_every) {
        add(true, &format!("One shot in every {every} is a guaranteed hit, picked by the referee."));
    }
    add(
        rules.rematch() == Rematch::SameBoard,
        "The shooter may then reload and play on with the same board.",
    );
    paragraphs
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
