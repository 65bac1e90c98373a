use std::collections::BTreeSet;

use proptest::prelude::*;

use super::Shooter;
use super::nemesis::{Memory, PastGame};
use crate::engine::testing::{
    any_rules, any_rules_with_land, battle, battle_with, cases, cell, rules, ship_cells, ten_ships_apart,
    without_sinkings,
};
use crate::engine::{
    Action, Answer, Cell, CellSet, Chart, Game, Move, Phase, Rules, SeededRng, Setup, Side, Skill, Stream,
};

const THINKERS: [Skill; 2] = [Skill::Captain, Skill::Admiral];

fn volley(skill: Skill, chart: &Chart, shots: usize, seed: u64) -> Vec<Cell> {
    Shooter::new(skill, Side::Opponent, seed).choose(chart, shots, chart.shots().len() as u64)
}

/// Has `skill` fire for every side until the round ends. The engine refuses any volley that breaks a rule.
fn play(skill: Skill, mut game: Game) -> Game {
    while let Phase::Firing(side) = game.phase() {
        let action = if game.is_certain_hit_due() {
            Action::CertainHit
        } else {
            Action::Fire(volley(skill, game.chart(side), game.shots_due(), game.setup().seed))
        };
        game.apply(action).unwrap();
    }
    game
}

/// A trial against the fleet that Nemesis hides. The engine refuses any fleet that breaks a rule.
fn hidden_by(memory: &Memory, setup: Setup) -> Game {
    let mut rng = SeededRng::new(setup.seed, Stream::Placement(Side::Player), 0);
    let Some(fleet) = memory.hide(&setup.rules, setup.size, &mut rng) else { return battle(setup) };
    let mut game = Game::new(setup);
    game.apply_move(Move::Place(fleet)).unwrap();
    game.apply(Action::Ready).unwrap();
    game
}

fn practice(name: &str, seed: u64) -> Setup {
    Setup::new(&rules(name).for_trial(), seed)
}

/// The cells fired at, up to the one that sinks the fleet.
fn shots_to_sink(skill: Skill, game: Game) -> Vec<Cell> {
    let game = play(skill, game);
    let shots = game.chart(Side::Opponent).shots();
    let last = shots.iter().rposition(|shot| shot.answer.is_hit()).unwrap();
    shots[..=last].iter().map(|shot| shot.cell).collect()
}

/// A chart with these shots, each written as `A1 miss`, `A1 hit` or `A1 Destroyer`.
fn chart(rules: &Rules, shots: &str) -> Chart {
    let mut chart = Chart::new(rules, rules.sizes()[0]).unwrap();
    for (at, answer) in shots.split(',').filter_map(|shot| shot.trim().split_once(' ')) {
        let answer = match answer {
            "miss" => Answer::Miss,
            "hit" => Answer::Hit(None),
            name => Answer::Sunk(rules.ship_named(name).unwrap()),
        };
        chart.record(cell(at), answer).unwrap();
    }
    chart
}

/// Every cell that `skill` fires at next, over many seeds.
fn choices(skill: Skill, chart: &Chart) -> BTreeSet<Cell> {
    (0..24).flat_map(|seed| volley(skill, chart, 1, seed)).collect()
}

fn cells(text: &str) -> BTreeSet<Cell> {
    text.split_whitespace().map(cell).collect()
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn every_skill_plays_any_rules_to_the_end(rules in any_rules(7), seed: u64) {
        for skill in Skill::ALL {
            let game = play(skill, battle(Setup::new(&rules, seed)));
            prop_assert_eq!(game.rounds().len(), 1);
        }
    }

    #[test]
    fn every_skill_keeps_off_land(rules in any_rules_with_land(7), seed: u64) {
        let setup = Setup::new(&rules.for_trial(), seed);
        let mut memory = Memory::default();
        for skill in Skill::ALL {
            let game = play(skill, hidden_by(&memory, setup.clone()));
            let chart = game.chart(Side::Opponent);
            let shots: Vec<Cell> = chart.shots().iter().map(|shot| shot.cell).collect();
            prop_assert_eq!(game.rounds().len(), 1);
            prop_assert!(!ship_cells(&game, Side::Player).intersects(&rules.land()));
            prop_assert!(shots.iter().all(|&cell| !rules.land().contains(cell)));
            let hulls = game.view(Side::Player, Side::Player).hulls();
            let fleet: Vec<CellSet> = hulls.into_iter().map(|(_, cells)| cells).collect();
            memory.learn(PastGame { chart, their_fleet: &fleet, own_fleet: &fleet, their_shots: &shots });
        }
    }

    #[test]
    fn answers_that_no_fleet_could_give_still_get_a_full_volley(
        rules in any_rules(6),
        answers in prop::collection::vec((0..6_usize, 0..6_usize, 0..6_usize), 0..40),
        shots in 0..40_usize,
    ) {
        let mut chart = Chart::new(&rules, rules.sizes()[0]).unwrap();
        for (row, column, answer) in answers {
            let sunk = rules.ship_types().get(answer).map(|ship| Answer::Sunk(ship.kind));
            let answer = sunk.unwrap_or(if answer == 5 { Answer::Hit(None) } else { Answer::Miss });
            // The chart refuses only what is impossible on its face.
            chart.record(Cell::at(row, column), answer).ok();
        }
        for skill in Skill::ALL {
            let volley = volley(skill, &chart, shots, 0);
            let distinct: CellSet = volley.iter().copied().collect();
            prop_assert_eq!(volley.len(), shots.min(chart.targets().len()));
            prop_assert_eq!(distinct.len(), volley.len());
            prop_assert!(distinct.is_subset(&chart.targets()));
        }
    }
}

#[test]
fn every_skill_sinks_a_crowded_fleet() {
    let rules = ten_ships_apart("9x9").unwrap().for_trial();
    for (seed, skill) in (0..).zip(Skill::ALL) {
        let game = play(skill, hidden_by(&Memory::default(), Setup::new(&rules, seed)));
        assert!(game.chart(Side::Opponent).is_fleet_sunk(), "{skill:?}");
    }
}

#[test]
fn nemesis_forgets_what_it_learnt_on_another_map_of_land() {
    let mut memory = Memory::default();
    for (land, games) in [("'#..','...'", 1), ("'#..','...'", 2), ("'..#','...'", 1)] {
        let text = format!("sizes=['2x3']\nland=[{land}]\nfleet=[{{name='Tug',length=2}}]");
        let chart = chart(&Rules::from_toml(&text).unwrap(), "");
        memory.learn(PastGame { chart: &chart, their_fleet: &[], own_fleet: &[], their_shots: &[] });
        assert_eq!(memory.games(), games);
    }
}

#[test]
fn a_line_of_hits_is_followed_to_its_ends() {
    let chart = chart(&rules("classic"), "E5 hit, E6 hit");
    for skill in THINKERS {
        assert!(choices(skill, &chart).is_subset(&cells("E4 E7")), "{skill:?}");
    }
}

#[test]
fn the_admiral_finishes_a_wounded_ship_where_ships_may_not_touch() {
    let hunt = "A6 H1 C1 H10 D10 J4 J8 A3 B2 I9 A10 E1 D2 B1 C4 B5 C9 B8 C7 D8".replace(' ', " miss,");
    let shots = format!("{hunt} miss, J10 Submarine, A1 hit, A2 Destroyer, D6 hit, D4 hit, D5 hit");
    assert!(choices(Skill::Admiral, &chart(&rules("sea-battle"), &shots)).is_subset(&cells("D3 D7")));

    for seed in 0..2 {
        let game = play(Skill::Admiral, battle(practice("sea-battle", seed)));
        let chart = game.chart(Side::Opponent);
        let mut follow_ups = 0;
        for (fired, shot) in chart.shots().iter().enumerate() {
            let hits = chart.after(fired).open_hits();
            if !hits.is_empty() {
                follow_ups += 1;
                assert!(hits.with_neighbours().contains(shot.cell), "{}, seed {seed}", shot.cell);
            }
        }
        assert!(follow_ups > 0, "seed {seed}");
    }
}

#[test]
fn a_line_that_sinks_nothing_is_taken_for_ships_side_by_side() {
    let chart = chart(&rules("classic"), "E5 hit, E6 hit, E4 miss, E7 miss");
    for skill in THINKERS {
        assert!(choices(skill, &chart).is_subset(&cells("D5 F5 D6 F6")), "{skill:?}");
    }
}

#[test]
fn without_sinkings_a_row_that_is_closed_at_both_ends_is_left_for_dead() {
    let chart = chart(&without_sinkings("classic"), "E3 miss, E4 hit, E5 hit, E6 hit, E7 hit, E8 miss");
    for skill in [Skill::Captain, Skill::Admiral, Skill::Nemesis] {
        let shots = choices(skill, &chart);
        let beside = shots.intersection(&cells("D4 D5 D6 D7 F4 F5 F6 F7")).count();
        assert!(beside * 4 <= shots.len(), "{skill:?}: {shots:?}");
    }
}

#[test]
fn without_sinkings_the_captain_comes_back_to_ships_that_it_wrongly_left_for_dead() {
    let text = "sizes = ['3x3']\nannounce_sinkings = false\n\
                fleet = [{ name = 'Ark', length = 2 }, { name = 'Brig', length = 3 }]";
    // The two hits are no Ark, as the Brig would then have no room.
    let chart = chart(&Rules::from_toml(text).unwrap(), "A1 hit, A2 hit, A3 miss, B3 miss, C2 miss");
    assert!(choices(Skill::Captain, &chart).is_subset(&cells("B1 B2")));
}

#[test]
fn without_sinkings_the_captain_keeps_clear_of_dead_ships_that_may_not_touch() {
    let text = "sizes = ['3x3']\ntouching = false\nannounce_sinkings = false\n\
                [[fleet]]\nname = 'Buoy'\nlength = 1\ncount = 2";
    let chart = chart(&Rules::from_toml(text).unwrap(), "A1 hit");
    assert_eq!(choices(Skill::Captain, &chart), cells("A3 B3 C1 C2 C3"));
}

#[test]
fn a_hit_beside_a_wreck_is_not_forgotten() {
    let chart = chart(&rules("classic"), "E5 hit, E6 hit, E7 Destroyer");
    for skill in THINKERS {
        assert!(choices(skill, &chart).is_subset(&cells("E4 D5 F5")), "{skill:?}");
    }
}

#[test]
fn the_captain_finishes_every_wounded_ship_in_a_packed_fleet_before_hunting_again() {
    let fleet = "C3 C4 C5 C6 C7, D3 D4 D5 D6, E3 E4 E5, D7 E7 F7, E6 F6";
    let ships: Vec<CellSet> = fleet.split(',').map(|ship| cells(ship).into_iter().collect()).collect();
    for seed in 0..20 {
        let mut fired = CellSet::EMPTY;
        for shot in shots_to_sink(Skill::Captain, battle_with(practice("classic", seed), &[fleet])) {
            let is_wounded = |ship: &CellSet| ship.intersects(&fired) && !ship.is_subset(&fired);
            let is_near_a_hit = |ship: &CellSet| (*ship & fired).with_neighbours().contains(shot);
            assert!(!ships.iter().any(is_wounded) || ships.iter().any(is_near_a_hit), "{shot}, seed {seed}");
            fired.insert(shot);
        }
    }
}

#[test]
fn no_shot_falls_on_the_corner_of_a_hit_where_ships_may_not_touch() {
    let text = "sizes = ['3x3']\ntouching = false\n[[fleet]]\nname = 'Ark'\nlength = 2\ncount = 2";
    let chart = chart(&Rules::from_toml(text).unwrap(), "A1 hit");
    for (skill, seed) in THINKERS.into_iter().flat_map(|skill| (0..12).map(move |seed| (skill, seed))) {
        assert!(!volley(skill, &chart, 4, seed).contains(&cell("B2")), "{skill:?}");
    }
}

#[test]
fn the_captain_hunts_on_one_colour() {
    let chart = chart(&rules("classic"), "E5 miss");
    for seed in 0..8 {
        let volley = volley(Skill::Captain, &chart, 5, seed);
        assert!(volley.iter().all(|cell| (cell.row() + cell.column()) % 2 == 0), "{volley:?}");
    }
}

#[test]
fn openings_vary() {
    let chart = chart(&rules("classic"), "");
    for skill in Skill::ALL {
        assert!(choices(skill, &chart).len() >= 8, "{skill:?}");
    }
}

#[test]
fn the_admiral_finds_the_square_with_perfect_play() {
    for seed in 0..24 {
        let shots_at = |position: usize| {
            let square = [0, 1, 5, 6].map(|step| position + position / 4 + step);
            let fleet = square.map(|index| Cell::at(index / 5, index % 5).to_string()).join(" ");
            shots_to_sink(Skill::Admiral, battle_with(practice("java", seed), &[&fleet])).len()
        };
        let shots: Vec<usize> = (0..16).map(shots_at).collect();
        assert_eq!(shots.iter().sum::<usize>() as f64 / 16.0, 6.5, "seed {seed}");
        assert!(shots.iter().all(|&shots| shots <= 9), "{shots:?}, seed {seed}");
    }
}
