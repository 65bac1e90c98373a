//! The whole public API, used as another program would. Later versions add to this file, and change none of it.
#![cfg(test)]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;

use battleship::engine::{
    Action, Answer, BoardView, Cell, Chart, Event, Game, Heading, Phase, Refusal, Rules, RulesError, Setup,
    ShipKind, Shot, Side, Size, Tile,
};
use battleship::odds::{Odds, OddsError};

/// Fails to compile unless each type has all the traits.
macro_rules! implement {
    ([$($type:ty),+]: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!([
    Action, Answer, BoardView<'static>, Cell, Chart, Event, Game, Heading, Odds, OddsError, Phase, Refusal, Rules,
    RulesError, Setup, ShipKind, Shot, Side, Size, Tile
]: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static);
implement!([Answer, BoardView<'static>, Cell, Event, Heading, OddsError, Phase, ShipKind, Shot, Side, Size, Tile]: Copy);
implement!([Chart, Game, Odds, Rules, Setup]: PartialEq);
implement!([Action, Event, Heading, OddsError, Phase, Refusal, RulesError, Shot, Tile]: Eq);
implement!([Answer, Side]: Eq + Hash);
implement!([Cell, ShipKind, Size]: Ord + Hash);
implement!([Cell, Heading]: Default + Display);
implement!([Answer, Size]: Display);
implement!([Cell, Size]: FromStr<Err = Refusal>);
implement!([OddsError, Refusal, RulesError]: Error);

const _: fn() -> ExitCode = battleship::run;

const POND: &str = r#"
    name = "pond"
    play = "duel"
    sizes = ["4x4", "4x5"]
    touching = false
    fleet = [{ name = "Punt", length = 2 }, { name = "Raft", length = 1 }]
"#;

fn cell(text: &str) -> Cell {
    text.parse().unwrap()
}

fn built_in(name: &str) -> Rules {
    Rules::built_in(name).unwrap()
}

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
fn cells_sizes_sides_and_headings() {
    let b7: Cell = Cell::new(1, 6).unwrap();
    assert_eq!((b7.row(), b7.column(), format!("{b7} {b7:?}")), (1_usize, 6_usize, "B7 B7".to_owned()));
    assert_eq!((cell("7b"), Cell::default(), Cell::new(26, 0)), (b7, cell("A1"), None));
    assert!(cell("A10") < cell("B1"));

    let size: Size = Size::new(2, 3).unwrap();
    assert_eq!((size.rows(), size.columns(), size.to_string()), (2_usize, 3_usize, "2x3".to_owned()));
    assert_eq!(size.cells().collect::<Vec<Cell>>(), ["A1", "A2", "A3", "B1", "B2", "B3"].map(cell));
    assert_eq!(Size::new(1, 3), None);

    // These two enums are closed, so a program may match them with no wildcard.
    let opposite = |side| match side {
        Side::Player => Side::Opponent,
        Side::Opponent => Side::Player,
    };
    for side in [Side::Player, Side::Opponent] {
        assert_eq!(side.other(), opposite(side));
    }
    let word = |heading| match heading {
        Heading::Right => "right",
        Heading::Down => "down",
        Heading::Left => "left",
        Heading::Up => "up",
    };
    for heading in [Heading::Right, Heading::Down, Heading::Left, Heading::Up] {
        assert_eq!(heading.to_string(), word(heading));
    }
    assert_eq!(Heading::default(), Heading::Right);
}

#[test]
fn rules_are_built_in_or_read() {
    for name in ["python", "java", "matlab", "classic", "salvo", "sea-battle", "odd-fleet", "open-sea"] {
        assert_eq!(built_in(name).name(), name);
    }
    assert_eq!(Rules::built_in("chess"), None);

    let rules = Rules::from_toml(POND).unwrap();
    let sizes: &[Size] = rules.sizes();
    assert_eq!(sizes, [Size::new(4, 4).unwrap(), Size::new(4, 5).unwrap()]);
    let punt: ShipKind = rules.ship_named("PUNT").unwrap();
    assert_eq!((rules.ship_name(punt), rules.ship_named("Yacht")), (Some("Punt"), None));

    let error: RulesError = Rules::from_toml("colour = 1").unwrap_err();
    assert!(error.to_string().contains("colour"), "{error}");
}

#[test]
fn a_setup_picks_a_size_and_a_level() {
    let (rules, wide) = (Rules::from_toml(POND).unwrap(), Size::new(4, 5).unwrap());
    let setup = Setup::new(&rules, u64::MAX).with_size(wide).unwrap().with_level("Admiral").unwrap();
    let game = Game::new(setup);
    assert_eq!((game.rules(), game.chart(Side::Player).size()), (&rules, wide));
}

#[test]
fn a_fleet_is_placed_and_taken_back() {
    let rules = Rules::from_toml(POND).unwrap();
    let punt = rules.ship_named("Punt").unwrap();
    let mut game = Game::new(Setup::new(&rules, 1));
    assert_eq!((game.phase(), game.next_ship()), (Phase::Placing(Side::Player), Some(punt)));
    assert_eq!(game.apply(Action::Place(cell("B2"), Heading::Down)), Ok(vec![Event::Placed(punt)]));
    assert_eq!(game.view(Side::Player, Side::Player).tile(cell("C2")), Tile::Ship(punt));
    assert_eq!(game.apply(Action::Undo), Ok(vec![Event::Removed(punt)]));
    assert_eq!(game.apply(Action::Scatter).unwrap().len(), 2);
    assert_eq!(game.next_ship(), None);
    assert_eq!(game.apply(Action::Ready), Ok(vec![Event::Entered(Phase::Placing(Side::Opponent))]));
}

#[test]
fn a_duel_is_played_to_its_end() {
    let mut game = pond_duel();
    let [punt, raft] = ["Punt", "Raft"].map(|name| game.rules().ship_named(name).unwrap());
    assert_eq!((game.shots_due(), game.missiles_left(Side::Player)), (1_usize, None::<usize>));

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
    // A chart outlives the view that it came from.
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
    let Err(Refusal::DoesNotFit(ship, reason)) = salvo.apply(Action::Place(cell("A1"), Heading::Left)) else {
        panic!("a ship was laid off the board")
    };
    let _: [&String; 2] = [&ship, &reason];
    assert_eq!(ship, "Carrier");
    let Err(Refusal::NotNow(reason)) = salvo.apply(Action::PlayOn) else { panic!("no round has ended") };
    let _: &'static str = reason;
    for action in [Action::Scatter, Action::Ready, Action::Scatter, Action::Ready] {
        salvo.apply(action).unwrap();
    }
    assert_eq!(salvo.apply(Action::Fire(vec![cell("A1")])), Err(Refusal::WrongShotCount(5_usize)));
    assert_eq!(salvo.apply(Action::Fire(vec![cell("A1"); 5])), Err(Refusal::RepeatedTarget(cell("A1"))));

    let mut pond = pond_duel();
    fire(&mut pond, "D4");
    fire(&mut pond, "B4");
    assert_eq!(pond.apply(Action::Fire(vec![cell("D4")])), Err(Refusal::AlreadyPlayed(cell("D4"))));
    assert_eq!(pond.apply(Action::Fire(vec![cell("C3")])), Err(Refusal::KnownWater(cell("C3"))));
}

#[test]
fn a_chart_of_someone_elses_answers_gives_odds() {
    let rules = built_in("java");
    let mut chart = Chart::new(&rules, rules.sizes()[0]).unwrap();
    assert_eq!(chart.record(cell("B2"), Answer::Miss), Ok(()));
    assert_eq!((chart.rules(), chart.tile(cell("B2"))), (&rules, Tile::Miss));
    let sunk = Answer::Sunk(rules.ship_named("Ship").unwrap());
    let Err(Refusal::ImpossibleAnswer(reason)) = chart.record(cell("E5"), sunk) else {
        panic!("one shot sank four cells")
    };
    let _: String = reason;

    let odds = Odds::of(&chart).unwrap();
    assert_eq!((odds.is_exact(), odds.layouts(), odds.best()), (true, Some(12_u128), Some(cell("B4"))));
    assert_eq!(odds.at(cell("E5")), 1.0_f64 / 12.0);

    chart.record(cell("A1"), Answer::Hit(None)).unwrap();
    assert_eq!(Odds::of(&chart), Err(OddsError::Impossible));
    assert_ne!(OddsError::Undecided.to_string(), OddsError::Impossible.to_string());
}

#[test]
fn a_program_can_list_rule_sets_ships_and_targets() {
    assert!(Rules::all_built_in().any(|rules| rules.name() == "salvo"));
    let mut game = pond_duel();
    let rules = game.rules();
    assert_eq!(rules.fleet().map(|kind| rules.ship_size(kind)).collect::<Vec<_>>(), [Some(2_usize), Some(1)]);
    fire(&mut game, "D4");
    let targets: Vec<Cell> = game.chart(Side::Player).legal_targets().collect();
    assert_eq!((targets.len(), targets.last()), (12, Some(&cell("D2"))));
    assert_eq!(Odds::of(game.chart(Side::Player)).unwrap().margin(), 0.0_f64);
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
