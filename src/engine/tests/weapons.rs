use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::engine::testing::*;
use crate::engine::*;

const FLEET: &str = "A1 A2 A3 A4 A5, C1 C2 C3 C4, E1 E2 E3, G4 G5 G6, I1 I2";

/// An arsenal duel in which both sides have missed `misses` times in row J, with the player on turn.
fn after_misses(misses: usize) -> Game {
    let setup = Setup { first: Side::Player, ..Setup::new(&rules("arsenal"), 1) };
    let mut game = battle_with(setup, &[FLEET, FLEET]);
    for column in (0..misses).flat_map(|column| [column; 2]) {
        game.apply(Action::Fire(vec![Cell::at(9, column)])).unwrap();
    }
    game
}

fn launch(game: &mut Game, text: &str) -> Result<String, String> {
    let order = game.rules().parse_order(text, game.size()).unwrap();
    let events =
        order.and_then(|order| game.apply(Action::Launch(order))).map_err(|error| error.to_string())?;
    let shots = events.iter().filter_map(|event| match event {
        Event::Fired(_, shot) => Some(format!("{} {}", shot.cell, shot.answer)),
        _ => None,
    });
    Ok(shots.collect::<Vec<_>>().join(", "))
}

#[test]
fn each_weapon_fires_its_cells_in_order_as_one_play() {
    for (order, shots, charges_left) in [
        ("air strike H2 right", "H2 miss, H3 miss, H4 miss, H5 miss", 4),
        ("air strike I4 left", "I1 hit, I2 sunk, I3 miss, I4 miss", 4),
        ("torpedo G right", "G1 miss, G2 miss, G3 miss, G4 hit", 3),
        ("torpedo 6 up", "I6 miss, H6 miss, G6 hit", 3),
        ("barrage I2", "H1 miss, H2 miss, H3 miss, I1 hit, I2 sunk, I3 miss", 2),
    ] {
        let mut game = after_misses(8);
        assert_eq!(game.charges(Side::Player), 6);
        assert_eq!(launch(&mut game, order).unwrap(), shots);
        assert_eq!((game.charges(Side::Player), game.plays(Side::Player)), (charges_left, 9), "{order}");
        assert_eq!(game.phase(), Phase::Firing(Side::Opponent));
    }
}

#[test]
fn an_order_is_read_however_it_is_typed() {
    let arsenal = rules("arsenal");
    let read =
        |text| arsenal.parse_order(text, arsenal.sizes()[0]).map(|order| arsenal.order_text(order.unwrap()));
    for (order, spellings) in [
        (
            "Air strike D7 down",
            &["AIRSTRIKE d7 D", "air-strike at 7 d, down.", "Air strike: Ｄ７ vertically"][..],
        ),
        ("Torpedo D right", &["torpedo d r", "Torpedo row D across", "torpedo d7 right"]),
        ("Torpedo 7 down", &["torpedo 7 d", "torpedo column seven down"]),
        ("Barrage D7", &["barrage 7 d", " barrage  d-7 ", "barrage D7 right"]),
    ] {
        for text in spellings {
            assert_eq!(read(text).as_deref(), Some(order), "{text}");
        }
    }
    assert_eq!((read("b7"), read("air b7"), read("")), (None, None, None));
}

#[test]
fn an_impossible_order_names_its_cause_and_changes_nothing() {
    let mut game = after_misses(10);
    let before = game.clone();
    let orders = [
        "barrage",
        "barrage A5",
        "barrage K5",
        "air strike B2",
        "air strike B8 right",
        "air strike J1 right",
        "torpedo",
        "torpedo B down",
        "torpedo 11 down",
        "torpedo J left",
    ];
    let mut causes = orders.map(|order| launch(&mut game, order).unwrap_err()).to_vec();
    assert_eq!(game, before);
    causes.push(launch(&mut after_misses(1), "barrage E5").unwrap_err());
    launch(&mut game, "air strike C1 right").unwrap();
    causes.push(launch(&mut game, "barrage E5").unwrap_err());
    insta::assert_snapshot!(causes.join("\n"));
}

#[test]
fn a_run_that_would_enter_by_land_says_so() {
    let text = "sizes=['2x3']\nland=['#..','...']\nfleet=[{name='Tug',length=2}]\nweapons=[{name='Gun',cost=1,runs=true}]";
    let rules = Rules::from_toml(text).unwrap();
    let chart = Chart::blank(&rules, rules.sizes()[0]);
    let targets = |order| rules.parse_order(order, chart.size()).unwrap().unwrap().targets(&chart);
    assert_eq!(targets("gun A left"), Ok(vec![cell("A3"), cell("A2")]));
    assert_eq!(
        targets("gun A right").unwrap_err().to_string(),
        "The Gun cannot enter from that edge, which is land"
    );
}

#[test]
fn bad_weapons_and_maps_are_refused_by_their_key_and_cause() {
    let file = |keys: &str| format!("sizes=['3x4']\nfleet=[{{name='Tug',length=2}}]\n{keys}");
    let with_gun =
        |keys: &str| file(&format!("{keys}\nweapons=[{{name='Gun',ship='tug',cost=1,runs=true}}]"));
    let weapon = |keys: &str| file(&format!("weapons=[{{{keys}}}]"));
    let files = [
        with_gun("salvo=2"),
        with_gun("turn='hit-again'"),
        with_gun("levels=[{name='Sure',certain_hit_every=3}]"),
        with_gun("announce_sinkings=false"),
        with_gun("play='hunt'"),
        weapon("name='Gun',ship='Ark',cost=1,runs=true"),
        weapon("name='Gun',cost=0,runs=true"),
        weapon("name='Gun',cost=7,runs=true"),
        weapon("name='Gun',cost=1"),
        weapon("name='Gun',cost=1,runs=true,shape=['@']"),
        weapon("name='Gun',cost=1,shape=['##']"),
        weapon("name='Gun',cost=1,shape=['@@']"),
        weapon("name='Gun',cost=1,shape=['@####']"),
        weapon("name='B52',cost=1,runs=true"),
        weapon("name='Big gun',cost=1,runs=true},{name='biggun',cost=1,runs=true"),
        weapon(&["name='Gun',cost=1,runs=true"; 6].join("},{")),
        file("land=['....','....']"),
        file("land=['....','...','....']"),
        file("land=['....','..?.','....']"),
        file("land=['#.#.','.#.#','#.#.']"),
        file("land=['#...','....','....']\nmarks={hit='^'}"),
        file("land=['....','....','....']").replace("'3x4'", "'3x4','5x5'"),
    ];
    insta::assert_snapshot!(files.map(|text| Rules::from_toml(&text).unwrap_err().to_string()).join("\n"));
}

type Point = (isize, isize);

/// The weapons of the model's rules: a name, a cost, and the offsets of a shape that heads right, or none for a run.
const MODEL_WEAPONS: [(&str, usize, &[Point]); 3] = [
    ("Line", 1, &[(0, 0), (0, 1), (0, 2)]),
    ("Fork", 2, &[(-1, 1), (0, 0), (1, -1), (1, 1)]),
    ("Run", 2, &[]),
];

const MODEL_RULES: &str = "
sizes = ['5x6']
fleet = [{name = 'Ark', length = 3}, {name = 'Brig', length = 2}]
weapons = [
    {name = 'Line', cost = 1, ship = 'Ark', shape = ['@##']},
    {name = 'Fork', cost = 2, shape = ['..#', '.@.', '#.#']},
    {name = 'Run', cost = 2, runs = true},
]";

/// One side of a plain model of the rules, which shares no code with the engine.
#[derive(Default)]
struct ModelSide {
    ships: Vec<BTreeSet<Point>>,
    struck: BTreeSet<Point>,
    charges: usize,
    plays: usize,
}

impl ModelSide {
    fn has_lost(&self, ship: usize) -> bool {
        self.ships[ship].is_subset(&self.struck)
    }

    fn is_open(&self, (row, column): Point, touching: bool) -> bool {
        let touches =
            |ship: &BTreeSet<Point>| ship.iter().any(|(r, c)| (r - row).abs().max((c - column).abs()) <= 1);
        let is_ruled_out = !touching && (0..2).any(|ship| self.has_lost(ship) && touches(&self.ships[ship]));
        !self.struck.contains(&(row, column)) && !is_ruled_out
    }

    fn strike(&mut self, point: Point) -> &'static str {
        self.struck.insert(point);
        match self.ships.iter().position(|ship| ship.contains(&point)) {
            None => "miss",
            Some(ship) if self.has_lost(ship) => "sunk",
            Some(_) => "hit",
        }
    }
}

/// The cells that the model's weapon covers, or `None` if a shape leaves the board.
fn model_path(
    offsets: &[Point],
    (row, column): Point,
    turns: usize,
    land: &BTreeSet<Point>,
) -> Option<Vec<Point>> {
    if offsets.is_empty() {
        let mut line: Vec<Point> = if turns.is_multiple_of(2) {
            (0..6).map(|c| (row, c)).collect()
        } else {
            (0..5).map(|r| (r, column)).collect()
        };
        if turns >= 2 {
            line.reverse();
        }
        return Some(line.into_iter().take_while(|point| !land.contains(point)).collect());
    }
    let turned = offsets.iter().map(|&offset| (0..turns).fold(offset, |(down, right), _| (right, -down)));
    let cells: BTreeSet<Point> = turned.map(|(down, right)| (row + down, column + right)).collect();
    cells.iter().all(|(r, c)| (0..5).contains(r) && (0..6).contains(c)).then(|| cells.into_iter().collect())
}

fn point(cell: Cell) -> Point {
    (cell.row() as isize, cell.column() as isize)
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn with_weapons_and_land_the_engine_agrees_with_a_plain_model(
        seed: u64,
        touching: bool,
        land in prop::collection::btree_set((0..5_isize, 0..6_isize), 0..5),
        tries in prop::collection::vec((0..6_usize, 0..5_usize, 0..6_usize, 0..4_usize), 250),
    ) {
        let row = |r| (0..6).map(|c| if land.contains(&(r, c)) { '#' } else { '.' }).collect::<String>();
        let map: Vec<String> = (0..5).map(row).collect();
        let rules = Rules::from_toml(&format!("touching = {touching}\nland = {map:?}{MODEL_RULES}")).unwrap();
        prop_assert_eq!(Rules::from_toml(&rules.to_toml()), Ok(rules.clone()));
        let mut game = battle(Setup::new(&rules, seed));
        let mut model = BySide::from_fn(|side| ModelSide {
            ships: game.fleet_of(side).iter().map(|ship| ship.iter().map(point).collect()).collect(),
            ..ModelSide::default()
        });
        prop_assert!(model.0.iter().flat_map(|side| &side.ships).all(|ship| ship.is_disjoint(&land)));
        let mut on_turn = game.setup().first;
        for (weapon, row, column, turns) in tries {
            prop_assert_eq!(game.phase(), Phase::Firing(on_turn));
            let aim = Cell::at(row, column);
            let (action, path, cost, is_run) = match MODEL_WEAPONS.get(weapon) {
                None => (Action::Fire(vec![aim]), Some(vec![point(aim)]), 0, false),
                Some(&(name, cost, offsets)) => {
                    let text = format!("{name} {aim} {}", Heading::ALL[turns]);
                    let order = rules.parse_order(&text, game.size()).unwrap().unwrap();
                    prop_assert_eq!(rules.parse_order(&rules.order_text(order), game.size()), Some(Ok(order)));
                    let can_fire = model[on_turn].charges >= cost && !(name == "Line" && model[on_turn].has_lost(0));
                    let path = model_path(offsets, point(aim), turns, &land).filter(|_| can_fire);
                    (Action::Launch(order), path, cost, offsets.is_empty())
                }
            };
            let target = &mut model[on_turn.other()];
            let mut expected = Vec::new();
            for point in path.unwrap_or_default() {
                let has_stopped = is_run && expected.last().is_some_and(|&(_, answer)| answer != "miss");
                let is_over = target.has_lost(0) && target.has_lost(1);
                if !has_stopped && !is_over && !land.contains(&point) && target.is_open(point, touching) {
                    expected.push((point, target.strike(point)));
                }
            }
            let has_won = target.has_lost(0) && target.has_lost(1);
            let before = game.clone();
            prop_assert_eq!(game.apply(action).is_err(), expected.is_empty());
            if expected.is_empty() {
                prop_assert_eq!(&game, &before);
                continue;
            }
            let fired = game.volleys().next().unwrap().iter().map(|(_, shot)| (point(shot.cell), shot.answer.word()));
            prop_assert_eq!(&fired.collect::<Vec<_>>(), &expected);
            let shooter = &mut model[on_turn];
            shooter.plays += 1;
            shooter.charges = (shooter.charges - cost + usize::from(cost == 0 && expected[0].1 == "miss")).min(6);
            prop_assert_eq!((game.charges(on_turn), game.plays(on_turn)), (shooter.charges, shooter.plays));
            if has_won {
                prop_assert_eq!(game.phase(), Phase::Over(Some(on_turn)));
                break;
            }
            on_turn = on_turn.other();
        }
        prop_assert_eq!(&game.after(game.moves().len()), &game);
    }
}
