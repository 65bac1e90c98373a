use crate::engine::testing::*;
use crate::engine::*;

const FLEET: &str = "A1 A2 A3 A4, B1 B2 B3, C1 C2, D1";

fn matlab(level: &str) -> Game {
    battle_with(Setup::new(&rules("matlab"), 1).with_level(level).unwrap(), &[FLEET])
}

/// Fires at water unless `aim` is set or the referee steps in.
fn guess(game: &mut Game, aim: bool) {
    let ships = ship_cells(game, Side::Player);
    let target =
        game.chart(Side::Opponent).targets().iter().find(|&cell| ships.contains(cell) == aim).unwrap();
    game.apply(if game.is_certain_hit_due() { Action::CertainHit } else { Action::Fire(vec![target]) })
        .unwrap();
}

fn miss_to_the_end(game: &mut Game) {
    while matches!(game.phase(), Phase::Firing(_)) {
        guess(game, false);
    }
}

fn certain_guesses(game: &Game) -> Vec<usize> {
    let numbered = game.chart(Side::Opponent).shots().iter().zip(1..);
    numbered.filter(|(shot, _)| shot.certain && shot.answer.is_hit()).map(|(_, number)| number).collect()
}

#[test]
fn each_level_has_its_missiles_and_certain_hits() {
    for (level, missiles, every) in [("easy-as-pie", 29, 7), ("Medium-Sauce", 39, 6), ("WATERY-DEATH", 49, 5)]
    {
        let mut game = matlab(level);
        miss_to_the_end(&mut game);
        assert_eq!((game.phase(), game.plays(Side::Opponent)), (Phase::BetweenRounds, missiles));
        assert_eq!(certain_guesses(&game), (every..=missiles).step_by(every).collect::<Vec<_>>());
        assert_eq!(game.rounds()[0].winner, Some(Side::Player));
    }
}

#[test]
fn the_last_missile_can_win() {
    let mut game = matlab("watery-death");
    (0..48).for_each(|_| guess(&mut game, false));
    guess(&mut game, true);
    assert_eq!(game.missiles_left(Side::Opponent), Some(0));
    assert_eq!(game.phase(), Phase::Over(Some(Side::Opponent)));
}

#[test]
fn playing_on_keeps_the_board_and_restarts_the_count() {
    let mut game = matlab("easy-as-pie");
    miss_to_the_end(&mut game);
    game.apply(Action::PlayOn).unwrap();
    assert_eq!(game.missiles_left(Side::Opponent), Some(29));
    miss_to_the_end(&mut game);
    assert_eq!(certain_guesses(&game), [7, 14, 21, 28, 36, 43, 50, 57]);
    game.apply(Action::Leave).unwrap();
    assert_eq!((game.phase(), game.rounds().len()), (Phase::Over(Some(Side::Player)), 2));
}

#[test]
fn starting_over_wipes_marks_and_moves_but_keeps_the_ships() {
    let mut game = matlab("easy-as-pie");
    let ships = ship_cells(&game, Side::Player);
    miss_to_the_end(&mut game);
    game.apply(Action::StartOver).unwrap();
    assert_eq!((game.plays(Side::Opponent), game.chart(Side::Opponent).targets().len()), (0, 81));
    assert_eq!(ship_cells(&game, Side::Player), ships);
}

#[test]
fn the_shooter_cannot_take_the_referees_shot() {
    let mut game = matlab("watery-death");
    assert!(game.apply(Action::CertainHit).is_err());
    (0..4).for_each(|_| guess(&mut game, false));
    assert_eq!(game.apply(Action::Fire(vec![cell("A1")])), Err(Refusal::CertainHitDue));
    assert_eq!(game.apply_move(Move::Fire(vec![cell("I9")])), Err(Refusal::CertainHitDue));
}

#[test]
fn a_duel_without_missiles_goes_to_more_hits_or_is_drawn() {
    let rules = Rules::from_toml("sizes=['3x3']\nmissiles=1\nfleet=[{name='Tug',length=2}]").unwrap();
    for (reply, winner) in [("C3", Some(Side::Player)), ("A2", None)] {
        let mut game =
            battle_with(Setup { first: Side::Player, ..Setup::new(&rules, 1) }, &["A1 A2", "A1 A2"]);
        game.apply(Action::Fire(vec![cell("A1")])).unwrap();
        game.apply(Action::Fire(vec![cell(reply)])).unwrap();
        assert_eq!(game.phase(), Phase::Over(winner));
        assert!(matches!(game.view(Side::Opponent, Side::Player).tile(cell("A2")), Tile::Ship(_)));
    }
}
