//! Games from their set-up to their end, with the events and the refusals on the way.

use crate::engine::testing::{cell, rules as built_in};
use crate::engine::*;

const POND: &str = r#"
    name = "pond"
    play = "duel"
    sizes = ["4x4", "4x5"]
    touching = false
    fleet = [{ name = "Punt", length = 2 }, { name = "Raft", length = 1 }]
"#;

fn fire(game: &mut Game, target: &str) -> Vec<Event> {
    game.apply(Action::Fire(vec![cell(target)])).unwrap()
}

/// Both sides have a Punt on A1 and A2 and a Raft on D4, and it is the player's shot.
fn pond_duel() -> Game {
    let mut game = Game::new(Setup::new(&Rules::from_toml(POND).unwrap(), 1));
    for _side in 0..2 {
        game.apply(Action::Place(cell("A1"), Heading::Right)).unwrap();
        game.apply(Action::Place(cell("D4"), Heading::Up)).unwrap();
        game.apply(Action::Ready).unwrap();
    }
    if game.phase() == Phase::Firing(Side::Opponent) {
        fire(&mut game, "C1");
    }
    game
}

#[test]
fn a_fleet_is_placed_and_taken_back() {
    let rules = Rules::from_toml(POND).unwrap();
    let punt = rules.ship_named("Punt").unwrap();
    let mut game = Game::new(Setup::new(&rules, 1));
    assert_eq!((game.phase(), game.next_ship()), (Phase::Placing(Side::Player), Some(punt)));
    assert_eq!(game.apply(Action::Place(cell("B2"), Heading::Down)), Ok(vec![]));
    assert_eq!(game.fleet_of(Side::Player).len(), 1);
    assert_eq!(game.view(Side::Player, Side::Player).tile(cell("C2")), Tile::Ship(punt));
    assert_eq!(game.apply(Action::Undo), Ok(vec![]));
    assert_eq!(game.fleet_of(Side::Player).len(), 0);
    game.apply(Action::Scatter).unwrap();
    assert_eq!(game.fleet_of(Side::Player).len(), 2);
    assert_eq!(game.next_ship(), None);
    assert_eq!(game.apply(Action::Ready), Ok(vec![Event::Entered(Phase::Placing(Side::Opponent))]));
}

#[test]
fn a_duel_is_played_to_its_end() {
    let mut game = pond_duel();
    let [punt, raft] = ["Punt", "Raft"].map(|name| game.rules().ship_named(name).unwrap());
    assert_eq!((game.shots_due(), game.missiles_left(Side::Player)), (1, None::<usize>));

    let Event::Fired(Side::Player, shot) = fire(&mut game, "A1")[0] else { panic!("no shot was fired") };
    assert_eq!((shot.cell(), shot.answer(), shot.is_certain()), (cell("A1"), Answer::Hit(None), false));
    assert_eq!((shot.answer().is_hit(), Answer::Miss.is_hit()), (true, false));
    for target in ["B4", "D4", "B3"] {
        fire(&mut game, target);
    }

    let view: BoardView<'_> = game.view(Side::Opponent, Side::Player);
    let tiles = ["A1", "A2", "D4", "C3"].map(|name| view.tile(cell(name)));
    assert_eq!(tiles, [Tile::Hit, Tile::Unplayed, Tile::Sunk, Tile::Cleared]);
    assert_eq!(
        [Tile::Unplayed, Tile::Miss, Tile::Hit, Tile::Ship(raft)].map(|tile| view.mark(tile)),
        ['.', 'O', 'X', 'R']
    );
    let chart: &Chart = game.view(Side::Opponent, Side::Player).chart();
    assert_eq!(chart, game.chart(Side::Player));

    let won = Some(Side::Player);
    assert_eq!(fire(&mut game, "A2")[1..], [Event::RoundOver(won), Event::Entered(Phase::Over(won))]);
    let shots: &[Shot] = game.chart(Side::Player).shots();
    assert_eq!(shots.last().map(|shot| shot.answer()), Some(Answer::Sunk(punt)));
    assert!(game.chart(Side::Player).is_fleet_sunk());
}

#[test]
fn a_defence_has_missiles_certain_hits_and_rounds() {
    let rules = built_in("matlab");
    let mut game = Game::new(Setup::new(&rules, 1).with_level("easy-as-pie").unwrap());
    game.apply(Action::PlaceFrom(cell("E5"))).unwrap();
    game.apply(Action::Scatter).unwrap();
    game.apply(Action::Ready).unwrap();
    assert_eq!(game.missiles_left(Side::Opponent), Some(29));

    let own = game.view(Side::Player, Side::Player);
    let water: Vec<Cell> =
        rules.sizes()[0].cells().filter(|&cell| own.tile(cell) == Tile::Unplayed).collect();
    for target in water {
        if game.is_certain_hit_due() {
            assert_eq!(game.apply(Action::Fire(vec![target])), Err(Refusal::CertainHitDue));
            game.apply(Action::CertainHit).unwrap();
        } else if game.phase() == Phase::Firing(Side::Opponent) {
            game.apply(Action::Fire(vec![target])).unwrap();
        }
    }
    assert_eq!(game.phase(), Phase::BetweenRounds);
    assert_eq!(game.chart(Side::Opponent).shots().iter().filter(|shot| shot.is_certain()).count(), 4);

    for (choice, phase, shots) in [
        (Action::PlayOn, Phase::Firing(Side::Opponent), 29),
        (Action::StartOver, Phase::Firing(Side::Opponent), 0),
        (Action::Leave, Phase::Over(Some(Side::Player)), 29),
    ] {
        let mut game = game.clone();
        game.apply(choice).unwrap();
        assert_eq!((game.phase(), game.chart(Side::Opponent).shots().len()), (phase, shots));
    }
}

#[test]
fn a_refusal_carries_its_cause() {
    let largest = Size::new(26, 26).unwrap();
    assert_eq!("7".parse::<Cell>(), Err(Refusal::NotACell("\"7\"".to_owned())));
    assert_eq!("AA1".parse::<Cell>(), Err(Refusal::BadRow(largest)));
    assert_eq!("A27".parse::<Cell>(), Err(Refusal::BadColumn(largest)));

    let setup = |name| Setup::new(&built_in(name), 1);
    assert_eq!(setup("java").with_size(largest), Err(Refusal::BadSize("5x5".to_owned())));
    assert_eq!(setup("java").with_level("cadet"), Err(Refusal::NoLevels));
    let levels = "cadet, captain, admiral or nemesis".to_owned();
    assert_eq!(setup("classic").with_level("general"), Err(Refusal::BadLevel(levels)));

    let mut salvo = Game::new(setup("salvo"));
    assert_eq!(salvo.apply(Action::Undo), Err(Refusal::NothingToUndo));
    let Err(Refusal::DoesNotFit(ship, _)) = salvo.apply(Action::Place(cell("A1"), Heading::Left)) else {
        panic!("a ship was laid off the board")
    };
    assert_eq!(ship, "Carrier");
    assert!(matches!(salvo.apply(Action::PlayOn), Err(Refusal::NotNow(_))));
    for action in [Action::Scatter, Action::Ready, Action::Scatter, Action::Ready] {
        salvo.apply(action).unwrap();
    }
    assert_eq!(salvo.apply(Action::Fire(vec![cell("A1")])), Err(Refusal::WrongShotCount(5)));
    assert_eq!(salvo.apply(Action::Fire(vec![cell("A1"); 5])), Err(Refusal::RepeatedTarget(cell("A1"))));

    let mut pond = pond_duel();
    fire(&mut pond, "D4");
    fire(&mut pond, "B4");
    assert_eq!(pond.apply(Action::Fire(vec![cell("D4")])), Err(Refusal::AlreadyPlayed(cell("D4"))));
    assert_eq!(pond.apply(Action::Fire(vec![cell("C3")])), Err(Refusal::KnownWater(cell("C3"))));
}

#[test]
fn sizes_and_answers_are_text_too() {
    assert_eq!("4x5".parse().ok(), Size::new(4, 5));
    assert!(matches!("four".parse::<Size>(), Err(Refusal::NotASize(_))));
    assert!(matches!("\u{412}7".parse::<Cell>(), Err(Refusal::NotLatin { letter: '\u{412}', .. })));
    assert_eq!([Answer::Miss, Answer::Hit(None)].map(|answer| answer.to_string()), ["miss", "hit"]);
}

#[test]
fn a_side_may_resign() {
    let mut game = pond_duel();
    game.apply(Action::Resign(Side::Player)).unwrap();
    assert_eq!(game.phase(), Phase::Over(Some(Side::Opponent)));
}
