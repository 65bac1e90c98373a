use proptest::prelude::*;
use serde_json::json;

use super::assignment::HitAssignment;
use super::*;
use crate::engine::testing::{any_rules, battle, cases, cell, rules};
use crate::engine::{Action, Answer, Game, Move, Phase, RuleFile, Rules, Setup, Side, Stream};
use crate::odds::Odds;
use crate::text::joined;

const EDGES: &str = "D1 E1 F1 G1 H1, G10 H10 I10 J10, J7 J8 J9, A4 A5 A6, A1 B1";
const HUDDLE: &str = "C3 C4 C5 C6 C7, D3 D4 D5 D6, E3 E4 E5, D7 E7 F7, E6 F6";

fn cells(text: &str) -> Vec<Cell> {
    text.split_whitespace().map(cell).collect()
}

fn fleet(text: &str) -> Vec<CellSet> {
    text.split(',').map(|ship| cells(ship).into_iter().collect()).collect()
}

fn blank(rules: &Rules) -> Chart {
    Chart::new(rules, rules.sizes()[0]).unwrap()
}

fn rng(number: u64) -> SeededRng {
    SeededRng::new(0, Stream::Sampling, number)
}

fn hide(memory: &Memory, rules: &Rules, seed: u64) -> Vec<CellSet> {
    memory.hide(rules, rules.sizes()[0], &mut rng(seed)).unwrap()
}

fn scattered(rules: &Rules, seed: u64) -> Vec<CellSet> {
    let game = battle(Setup::new(&rules.for_trial(), seed));
    game.view(Side::Player, Side::Player).hulls().into_iter().map(|(_, cells)| cells).collect()
}

/// After seeing the player's `fleets` in Classic, and nothing else.
fn having_seen(fleets: impl IntoIterator<Item = Vec<CellSet>>) -> Memory {
    let (mut memory, chart) = (Memory::default(), blank(&rules("classic")));
    for their_fleet in fleets {
        memory.learn(PastGame { chart: &chart, their_fleet: &their_fleet, own_fleet: &[], their_shots: &[] });
    }
    memory
}

/// Its chart at the end of a round against `fleet`. The engine refuses any fleet or volley that breaks a rule.
fn attack(dossier: &Dossier, rules: &Rules, fleet: &[CellSet], seed: u64) -> Chart {
    let mut game = Game::new(Setup::new(&rules.for_trial(), seed));
    game.apply_move(Move::Place(fleet.to_vec())).unwrap();
    game.apply(Action::Ready).unwrap();
    while let Phase::Firing(side) = game.phase() {
        let (chart, shots) = (game.chart(side), game.shots_due());
        let action = if game.is_certain_hit_due() {
            Action::CertainHit
        } else {
            Action::Fire(choose(dossier, seed, chart, shots, &mut rng(chart.shots().len() as u64)))
        };
        game.apply(action).unwrap();
    }
    game.chart(Side::Opponent).clone()
}

fn shots_at(memory: &Memory, fleet: &[CellSet]) -> usize {
    attack(&memory.dossier(), &rules("classic"), fleet, 1).shots().len()
}

fn odds(dossier: &Dossier, chart: &Chart) -> impl Fn(Cell) -> f64 + use<> {
    let size = chart.size();
    let prior = Prior::new(chart.rules(), size, dossier, 0);
    let belief = Belief::new(&prior, chart).unwrap();
    let odds: Vec<f64> = size.cells().map(|cell| belief.odds(cell)).collect();
    move |cell| odds[size.index(cell)]
}

fn with_one_style(style: &str, trust: u16, contact: u16) -> serde_json::Result<Dossier> {
    let hunches = json!([{ "trust": trust, "style": style }]);
    serde_json::from_value(json!({ "hunches": hunches, "contact": { "side": contact, "corner": contact } }))
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn it_hides_fires_and_learns_under_any_rules(rules in any_rules(6), seed: u64) {
        let mut memory = Memory::default();
        for game in 0..3 {
            let dossier = memory.dossier();
            prop_assert!(dossier.check(rules.sizes()[0]).is_ok());
            prop_assert_eq!(&serde_json::from_value::<Dossier>(json!(dossier)).unwrap(), &dossier);
            let hidden = memory.hide(&rules, rules.sizes()[0], &mut rng(seed ^ game));
            let fleet = hidden.unwrap_or_else(|| scattered(&rules, seed));
            let chart = attack(&dossier, &rules, &fleet, seed);
            let shots: Vec<Cell> = chart.shots().iter().map(|shot| shot.cell).collect();
            memory.learn(PastGame { chart: &chart, their_fleet: &fleet, own_fleet: &fleet, their_shots: &shots });
        }
        prop_assert_eq!(memory.games(), 3);
    }

    #[test]
    fn any_dossier_that_can_be_read_still_sinks_the_fleet(
        style in "[a-zA-Z]{25}|[aZ]{25}|[a-z]{0,30}",
        trust in prop::sample::select(vec![0, 1, u16::MAX]),
        contact in prop::sample::select(vec![0, 100, u16::MAX]),
    ) {
        let pond = Rules::from_toml("sizes = ['5x5']\n[[fleet]]\nname = 'Tug'\nlength = 2\ncount = 2").unwrap();
        let dossier = with_one_style(&style, trust, contact).unwrap();
        prop_assert_eq!(dossier.check(pond.sizes()[0]).is_ok(), style.len() == 25);
        prop_assert!(attack(&dossier, &pond, &fleet("A1 A2, B2 B3"), 0).is_fleet_sunk());
    }
}

#[test]
fn a_style_holds_only_letters() {
    let error = with_one_style("ab\u{1b}", 1, 100).unwrap_err();
    assert_eq!(error.to_string(), "a style of hiding may hold only the letters a to z and A to Z");
}

#[test]
fn each_hit_goes_to_exactly_one_ship() {
    let ships = [vec![(0b00, 2.0), (0b01, 3.0), (0b11, 5.0)], vec![(0b00, 7.0), (0b10, 11.0), (0b11, 13.0)]];
    let assignment = HitAssignment::new(&ships, 2);
    assert_eq!(assignment.total, 2.0 * 13.0 + 3.0 * 11.0 + 5.0 * 7.0);
    assert_eq!(assignment.support, [[13.0, 11.0, 7.0], [5.0, 3.0, 2.0]]);
}

#[test]
fn expecting_a_uniform_fleet_its_odds_are_near_the_exact_ones() {
    let (classic, uniform) = (rules("classic"), with_one_style(&"a".repeat(100), 1, 100).unwrap());
    let game = attack(&uniform, &classic, &fleet(HUDDLE), 0);
    for shots in (12..game.shots().len()).step_by(2) {
        let chart = game.after(shots);
        let (own, exact) = (odds(&uniform, &chart), Odds::of(&chart).unwrap());
        let error: f64 = chart.targets().iter().map(|cell| (own(cell) - exact.at(cell)).abs()).sum();
        // The game's noise alone accounts for most of this.
        assert!(error < 0.2 * (17 - chart.hits().len()) as f64, "{error} after {shots} shots");
    }
}

#[test]
fn equal_answers_give_equal_shots() {
    let dossier = having_seen([fleet(EDGES)]).dossier();
    let [one, other] = [HUDDLE, &HUDDLE.replace("E6 F6", "H2 H3")]
        .map(|ships| attack(&dossier, &rules("classic"), &fleet(ships), 3));
    let first_difference = one.shots().iter().zip(other.shots()).find(|(one, other)| one != other).unwrap();
    assert_eq!(first_difference.0.cell, first_difference.1.cell);
}

#[test]
fn a_stranger_who_keeps_to_the_edges_is_found_out_within_the_game() {
    assert!(shots_at(&Memory::default(), &fleet(EDGES)) <= 38);
}

#[test]
fn a_fleet_is_expected_again_even_flipped_or_in_turn_with_another() {
    let flipped = |ships: Vec<CellSet>| -> Vec<CellSet> {
        ships.iter().map(|ship| ship.iter().map(|at| Cell::at(9 - at.row(), at.column())).collect()).collect()
    };
    let [one, other] = [1, 2].map(|seed| scattered(&rules("classic"), seed));
    assert!(shots_at(&having_seen([one.clone(), one.clone()]), &one) <= 18);
    assert!(shots_at(&having_seen([flipped(one.clone()), one.clone()]), &flipped(one.clone())) <= 20);
    assert!(shots_at(&having_seen([one.clone(), other.clone(), one, other.clone()]), &other) <= 22);
}

#[test]
fn it_learns_whether_ships_are_kept_apart() {
    let classic = rules("classic");
    let mut chart = blank(&classic);
    chart.record(cell("E5"), Answer::Hit(None)).unwrap();
    chart.record(cell("E6"), Answer::Sunk(classic.ship_named("Destroyer").unwrap())).unwrap();
    let apart = Rules::new(RuleFile { touching: false, ..classic.file().clone() }).unwrap();
    let [beside_if_apart, beside_if_not] = [apart, classic]
        .map(|rules| having_seen((0..12).map(|seed| scattered(&rules, seed))))
        .map(|memory| odds(&memory.dossier(), &chart)(cell("D5")));
    assert!(2.0 * beside_if_apart < beside_if_not, "{beside_if_apart} and {beside_if_not}");
}

#[test]
fn it_hides_where_the_player_fires_late() {
    let classic = rules("classic");
    let (mut memory, chart) = (Memory::default(), blank(&classic));
    let top_half: Vec<Cell> = chart.size().cells().take(50).collect();
    let in_top_half = |memory: &Memory| {
        let ships = (0..10).flat_map(|seed| hide(memory, &classic, seed));
        ships.filter(|ship| ship.iter().all(|cell| cell.row() < 4)).count()
    };
    assert!(in_top_half(&memory) >= 10);
    for _ in 0..4 {
        memory.learn(PastGame { chart: &chart, their_fleet: &[], own_fleet: &[], their_shots: &top_half });
    }
    assert_eq!(in_top_half(&memory), 0);
    assert_eq!([memory.fires_early_at(cell("A1")), memory.fires_early_at(cell("J1"))], [1.0, 0.0]);
}

#[test]
fn it_moves_on_from_a_player_who_fires_where_it_last_hid() {
    let classic = rules("classic");
    let (mut memory, chart) = (Memory::default(), blank(&classic));
    let mut last: Vec<Cell> = cells("E5");
    let mut caught = Vec::new();
    for seed in 0..16 {
        let own_fleet = hide(&memory, &classic, seed);
        memory.learn(PastGame { chart: &chart, their_fleet: &[], own_fleet: &own_fleet, their_shots: &last });
        let now: Vec<Cell> = own_fleet.iter().flat_map(CellSet::iter).collect();
        caught.push(now.iter().filter(|cell| last.contains(cell)).count());
        last = now;
    }
    // By chance it would be about 3 cells a game.
    assert!(caught[6..].iter().sum::<usize>() <= 3, "{caught:?}");
}

#[test]
fn where_ships_may_not_touch_it_leaves_more_open_water_than_chance_does() {
    let sea_battle = rules("sea-battle");
    let open_water = |fleet: Vec<CellSet>| {
        let large = fleet.iter().filter(|ship| ship.len() > 1);
        large.fold(CellSet::full(sea_battle.sizes()[0]), |water, ship| water - ship.with_neighbours()).len()
    };
    let own: usize = (0..10).map(|seed| open_water(hide(&Memory::default(), &sea_battle, seed))).sum();
    let by_chance: usize = (0..10).map(|seed| open_water(scattered(&sea_battle, seed))).sum();
    assert!(own > by_chance + 100, "{own} and {by_chance}");
}

#[test]
fn another_rule_set_starts_the_memory_afresh() {
    let mut memory = having_seen([fleet(EDGES), fleet(HUDDLE)]);
    assert_eq!(["A1", "C3", "B2"].map(|at| memory.hides_at(cell(at))), [0.5, 0.5, 0.0]);
    memory.learn(PastGame {
        chart: &blank(&rules("salvo")),
        their_fleet: &[],
        own_fleet: &[],
        their_shots: &[],
    });
    assert_eq!((memory.games(), memory.dossier()), (1, Dossier::default()));
}

#[test]
fn a_seed_and_a_memory_play_the_same_everywhere() {
    let classic = rules("classic");
    let mut memory = Memory::default();
    let mut games = Vec::new();
    for seed in 0..3 {
        let (own_fleet, their_fleet) = (hide(&memory, &classic, seed), scattered(&classic, seed));
        let chart = attack(&memory.dossier(), &classic, &their_fleet, seed);
        let shots: Vec<Cell> = chart.shots().iter().map(|shot| shot.cell).collect();
        games.push(format!("hides {own_fleet:?}\nfires {}", joined(&shots, " ")));
        memory.learn(PastGame {
            chart: &chart,
            their_fleet: &their_fleet,
            own_fleet: &own_fleet,
            their_shots: &shots,
        });
    }
    insta::assert_snapshot!(games.join("\n"));
}
