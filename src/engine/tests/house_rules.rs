//! Salvos of a fixed size, and sinkings that are not announced.

use crate::engine::testing::*;
use crate::engine::*;

const FLEET: &str = "A1 A2, C3";
const SILENT: &str = "announce_sinkings = false";

fn parse(settings: &str) -> Result<Rules, RulesError> {
    let fleet = "fleet = [{ name = 'Tug', length = 2 }, { name = 'Buoy', length = 1 }]";
    Rules::from_toml(&format!("sizes = ['3x3']\n{settings}\n{fleet}"))
}

fn duel(settings: &str) -> Game {
    battle_with(Setup { first: Side::Player, ..Setup::new(&parse(settings).unwrap(), 1) }, &[FLEET, FLEET])
}

/// Fires volleys that are parted by commas, and gives the size of each.
fn fire(game: &mut Game, volleys: &str) -> Vec<usize> {
    let mut sizes = Vec::new();
    for volley in volleys.split(',') {
        sizes.push(game.shots_due());
        game.apply(Action::Fire(volley.split_whitespace().map(cell).collect())).unwrap();
    }
    sizes
}

#[test]
fn a_fixed_salvo_shrinks_only_to_the_cells_or_the_missiles_left() {
    let volleys = "A1 A2 A3 B1, A1 A2 A3 B1, B2 B3 C1 C2, B2 B3 C1 C2, C3";
    assert_eq!(fire(&mut duel("salvo = 4"), volleys), [4, 4, 4, 4, 1]);
    assert_eq!(fire(&mut duel("salvo = 3\nmissiles = 5"), "B1 B2 B3, B1 B2 B3, A1 A2"), [3, 3, 2]);
}

#[test]
fn a_salvo_sets_the_turn_and_one_of_a_single_shot_is_none() {
    assert_eq!(parse("salvo = 3").unwrap(), parse("turn = 'salvo'\nsalvo = 3").unwrap());
    assert_eq!(parse("turn = 'salvo'\nsalvo = 1").unwrap(), parse("").unwrap());
}

#[test]
fn settings_that_contradict_each_other_are_refused_with_the_remedy() {
    let files = [
        "salvo = 0",
        "salvo = 'three'",
        "salvo = 3\nturn = 'single'",
        "salvo = 3\nturn = 'hit-again'",
        "salvo = 3\nlevels = [{ name = 'Sure', certain_hit_every = 2 }]",
        "announce_sinkings = false\nhits_name_ship = true",
        "announce_sinkings = false\nturn = 'salvo'",
    ];
    insta::assert_snapshot!(files.map(|settings| parse(settings).unwrap_err().to_string()).join("\n"));
    // A lone shooter has no fleet to lose, so its salvo tells nothing.
    assert!(parse("announce_sinkings = false\nturn = 'salvo'\nplay = 'hunt'").is_ok());
}

#[test]
fn results_under_either_rule_are_kept_apart() {
    let all =
        ["", "turn = 'salvo'", "salvo = 2", "salvo = 3", SILENT].map(|settings| parse(settings).unwrap());
    for rules in &all {
        assert_eq!(all.iter().filter(|other| other.plays_like(rules)).count(), 1);
    }
}

#[test]
fn an_unannounced_wreck_shows_to_its_owner_alone_and_clears_no_water() {
    let mut game = duel(&format!("{SILENT}\ntouching = false\nturn = 'hit-again'"));
    fire(&mut game, "A1, A2");
    let [owner, shooter] = [Side::Opponent, Side::Player].map(|viewer| game.view(Side::Opponent, viewer));
    assert_eq!((owner.tile(cell("A1")), owner.ships_afloat()), (Tile::Sunk, Some(1)));
    assert_eq!((shooter.tile(cell("A1")), shooter.ships_afloat()), (Tile::Hit, None));
    assert_eq!((shooter.hulls().len(), shooter.chart().targets().len()), (0, 7));

    fire(&mut game, "C3");
    assert_eq!(game.phase(), Phase::Over(Some(Side::Player)));
    assert!(game.log().iter().all(|(_, shot)| shot.answer == Answer::Hit(None)));
}

#[test]
fn a_chart_without_sinkings_takes_only_as_many_plain_hits_as_the_fleet_has_cells() {
    let rules = parse(SILENT).unwrap();
    let mut chart = Chart::new(&rules, rules.sizes()[0]).unwrap();
    let refusal = chart.record(cell("C3"), Answer::Sunk(rules.ship_named("Buoy").unwrap())).unwrap_err();
    assert_eq!(refusal.to_string(), "Under these rules only hit or miss is told");
    for hit in ["A1", "A2", "C3"] {
        assert!(!chart.is_fleet_sunk());
        chart.record(cell(hit), Answer::Hit(None)).unwrap();
    }
    let refusal = chart.record(cell("B2"), Answer::Hit(None)).unwrap_err();
    assert_eq!(refusal.to_string(), "The whole fleet is already sunk");
}
