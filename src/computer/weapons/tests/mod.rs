mod benchmark;
mod duel;

use self::duel::{Contestant, play};
use super::hunt::Hunt;
use crate::computer::Shooter;
use crate::computer::nemesis::{Memory, PastGame};
use crate::engine::testing::{battle, cell, rules};
use crate::engine::{Answer, BySide, CellSet, Chart, Loadout, Order, Rules, Setup, Side, Skill};

fn arsenal_chart(hits: &str) -> Chart {
    let rules = rules("arsenal");
    let mut chart = Chart::new(&rules, rules.sizes()[0]).unwrap();
    for at in hits.split_whitespace() {
        chart.record(cell(at), Answer::Hit(None)).unwrap();
    }
    chart
}

/// The charges, and the weapons at these indices.
fn loadout(chart: &Chart, charges: usize, indices: &[usize]) -> Loadout {
    Loadout { charges, weapons: indices.iter().map(|&index| chart.rules().weapons()[index].kind).collect() }
}

fn order(skill: Skill, chart: &Chart, loadout: &Loadout, seed: u64) -> Option<Order> {
    Shooter::new(skill, Side::Opponent, seed).choose_order(chart, loadout, chart.shots().len() as u64)
}

#[test]
fn no_level_fires_a_weapon_that_is_lost_or_too_dear() {
    let chart = arsenal_chart("");
    for skill in Skill::ALL {
        assert_eq!(order(skill, &chart, &loadout(&chart, 6, &[]), 0), None);
        assert_eq!(order(skill, &chart, &loadout(&chart, 2, &[1, 2]), 0), None);
    }
}

#[test]
fn the_admiral_saves_for_a_better_weapon_unless_that_is_lost() {
    let text = "play = 'hunt'\nsizes = ['8x8']\n[[fleet]]\nname = 'Ark'\nlength = 3\n\
                [[weapons]]\nname = 'Pair'\ncost = 1\nshape = ['@.#']\n\
                [[weapons]]\nname = 'Net'\ncost = 2\nshape = ['@.#.#', '.#.#.', '#.#.#']";
    let rules = Rules::from_toml(text).unwrap();
    let chart = Chart::new(&rules, rules.sizes()[0]).unwrap();
    let fired = |charges, kept| {
        order(Skill::Admiral, &chart, &loadout(&chart, charges, kept), 0).map(|order| order.weapon.index())
    };
    assert_eq!(fired(1, &[0, 1]), None);
    assert_eq!(fired(2, &[0, 1]), Some(1));
    assert_eq!(fired(1, &[0]), Some(0));
}

#[test]
fn captain_hunts_with_weapons_and_finishes_with_single_shots() {
    let blank = arsenal_chart("");
    let full = loadout(&blank, 6, &[0, 1, 2]);
    assert!(order(Skill::Captain, &blank, &full, 0).is_some());
    assert_eq!(order(Skill::Captain, &arsenal_chart("E5"), &full, 0), None);
}

#[test]
fn cells_behind_a_certain_hit_add_nothing_to_a_run() {
    let chart = arsenal_chart("");
    let mut odds = vec![0.2; chart.size().area()];
    odds[0] = 1.0;
    let hunt = Hunt::new(&chart, &odds);
    let cells = ["A1", "A2", "A3"].map(cell);
    assert_eq!(hunt.value(&cells, true), hunt.value(&cells[..1], true));
    assert!(hunt.value(&cells, false) > hunt.value(&cells, true));
}

#[test]
fn nemesis_aims_at_a_fleet_that_it_has_seen_before() {
    let chart = arsenal_chart("");
    let fleet = battle(Setup::new(chart.rules(), 1)).fleet_of(Side::Player);
    let mut memory = Memory::default();
    for _ in 0..5 {
        memory.learn(PastGame { chart: &chart, their_fleet: &fleet, own_fleet: &[], their_shots: &[] });
    }
    let nemesis = Shooter::new(Skill::Nemesis, Side::Opponent, 0).with_dossier(memory.dossier());
    let strike = nemesis.choose_order(&chart, &loadout(&chart, 6, &[0]), 0).unwrap();
    let ships: CellSet = fleet.iter().flat_map(CellSet::iter).collect();
    assert!(strike.path(&chart).into_iter().filter(|&cell| ships.contains(cell)).count() >= 3);
}

#[test]
fn every_level_fires_odd_weapons_legally_and_repeats_for_a_seed() {
    for extra in ["", "touching = false", "announce_sinkings = false", "hits_name_ship = true"] {
        let text = format!(
            "play = 'duel'\nsizes = ['6x6']\n{extra}\n\
             land = ['......', '..##..', '...#..', '......', '......', '......']\n\
             [[fleet]]\nname = 'Ark'\nshape = ['##', '#.']\n[[fleet]]\nname = 'Brig'\nlength = 1\ncount = 2\n\
             [[weapons]]\nname = 'Dart'\ncost = 1\nshape = ['@']\n\
             [[weapons]]\nname = 'Fork'\ncost = 2\nshape = ['#.#', '.@.']\n\
             [[weapons]]\nname = 'Ram'\ncost = 6\nruns = true"
        );
        let rules = Rules::from_toml(&text).unwrap();
        for skill in Skill::ALL {
            let contestant = Contestant::new(skill, rules.weapons().iter().map(|weapon| weapon.kind));
            let game =
                |seed| play(Setup::new(&rules, seed), &mut BySide([contestant.clone(), contestant.clone()]));
            let games = [0, 1, 2].map(game);
            assert!(games.iter().flat_map(|game| game.log()).any(|(_, shot)| shot.order.is_some()));
            assert_eq!(games[0].moves(), game(0).moves());
        }
    }
}
