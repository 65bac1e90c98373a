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
