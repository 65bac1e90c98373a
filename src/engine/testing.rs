//! Rule sets and games for the tests of every layer.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// Property tests run on a fixed seed, so a failure repeats.
pub(crate) fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn rules(name: &str) -> Rules {
    Rules::built_in(name).unwrap()
}

/// A built-in rule set with `announce_sinkings = false`.
pub(crate) fn without_sinkings(name: &str) -> Rules {
    Rules::new(RuleFile { announce_sinkings: false, ..rules(name).file().clone() }).unwrap()
}

pub(crate) fn cell(text: &str) -> Cell {
    text.parse().unwrap()
}

/// A game with every fleet scattered, ready for its first shot.
pub(crate) fn battle(setup: Setup) -> Game {
    let mut game = Game::new(setup);
    while matches!(game.phase(), Phase::Placing(_)) {
        game.apply(Action::Scatter).unwrap();
        game.apply(Action::Ready).unwrap();
    }
    game
}

/// A game with these fleets, each written as `A1 A2, C3 D3`, ready for its first shot.
pub(crate) fn battle_with(setup: Setup, fleets: &[&str]) -> Game {
    let mut game = Game::new(setup);
    for fleet in fleets {
        let ships = fleet.split(',').map(|ship| ship.split_whitespace().map(cell).collect());
        game.apply_move(Move::Place(ships.collect())).unwrap();
        game.apply(Action::Ready).unwrap();
    }
    game
}

/// The cells of the owner's ships.
pub(crate) fn ship_cells(game: &Game, owner: Side) -> CellSet {
    game.view(owner, owner).hulls().iter().fold(CellSet::EMPTY, |all, (_, cells)| all | *cells)
}

/// The German paper game's ten ships, which may not touch. They crowd any board up to 10x10.
pub(crate) fn ten_ships_apart(size: &str) -> Result<Rules, RulesError> {
    let fleet = "{name='Ark',length=5},{name='Brig',length=4,count=2},{name='Cog',length=3,count=3},\
                 {name='Dhow',length=2,count=4}";
    Rules::from_toml(&format!("sizes=['{size}']\ntouching=false\nfleet=[{fleet}]"))
}

/// [`any_rules`] on a map with about a fifth of its cells land, and with Arsenal's weapons wherever they are allowed.
pub(crate) fn any_rules_with_land(largest: usize) -> impl Strategy<Value = Rules> {
    let cells = prop::collection::vec(prop::bool::weighted(0.2), largest * largest);
    (any_rules(largest), cells).prop_filter_map("the fleet must fit on the map", move |(plain, is_land)| {
        let size = plain.sizes()[0];
        let draw =
            |row: &[bool]| row[..size.columns()].iter().map(|&land| if land { '#' } else { '.' }).collect();
        let land = is_land.chunks(largest).take(size.rows()).map(draw).collect();
        let file = RuleFile { land, ..plain.file().clone() };
        let mut weapons = rules("arsenal").file().weapons.clone();
        weapons.iter_mut().for_each(|weapon| weapon.ship = None);
        Rules::new(RuleFile { weapons, ..file.clone() }).or_else(|_| Rules::new(file)).ok()
    })
}

/// Valid rule sets of every kind, on boards of up to `largest` cells a side.
pub(crate) fn any_rules(largest: usize) -> impl Strategy<Value = Rules> {
    let outline = prop::sample::select(vec![
        "length = 1",
        "length = 2",
        "length = 3",
        "length = 4",
        "shape = ['##', '##']",
        "shape = ['##', '#.']",
        "shape = ['.#.', '###']",
    ]);
    let fleet = prop::collection::vec((outline, 1..=2_usize), 1..=3);
    let play = prop::sample::select(vec!["hunt", "defend", "duel"]);
    let turn =
        prop::sample::select(vec!["turn = 'single'", "turn = 'salvo'", "turn = 'hit-again'", "salvo = 3"]);
    let answers = prop::sample::select(vec!["", "hits_name_ship = true", "announce_sinkings = false"]);
    let limits = (prop::option::weighted(0.3, 1..30_usize), prop::option::weighted(0.2, 1..8_usize));
    ((2..=largest, 2..=largest), fleet, play, (turn, answers), limits, any::<[bool; 4]>()).prop_filter_map(
        "the rules must be valid",
        |(
            (rows, columns),
            fleet,
            play,
            (turn, answers),
            (missiles, certain),
            [touching, menu, start, reload],
        )| {
            let mut text = format!(
                "play = '{play}'\nsizes = ['{rows}x{columns}']\n{turn}\ntouching = {touching}\n\
                 {answers}\nturn_menu = {menu}\n"
            );
            text.extend(start.then_some("placing = 'start-cell'\n"));
            text.extend((reload && play != "duel").then_some("rematch = 'same-board'\n"));
            text.extend(missiles.map(|count| format!("missiles = {count}\n")));
            for (name, (outline, count)) in ["Ark", "Brig", "Cog"].iter().zip(fleet) {
                text += &format!("[[fleet]]\nname = '{name}'\ncount = {count}\n{outline}\n");
            }
            text.extend(
                certain.map(|every| format!("[[levels]]\nname = 'Sure'\ncertain_hit_every = {every}\n")),
            );
            Rules::from_toml(&text).ok()
        },
    )
}
