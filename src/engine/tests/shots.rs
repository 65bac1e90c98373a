use proptest::prelude::*;

use crate::engine::testing::*;
use crate::engine::*;

const CLASSIC: &str = "A1 A2 A3 A4 A5, B1 B2 B3 B4, C1 C2 C3, D1 D2 D3, J9 J10";
const SEA: &str = "A1 A2 A3 A4, C1 C2 C3, E1 E2 E3, G1 G2, I1 I2, A7 A8, C7, E7, G7, I7";

fn fire(game: &mut Game, cells: &str) -> Result<Vec<Event>, Refusal> {
    game.apply(Action::Fire(cells.split(' ').map(cell).collect()))
}

fn duel(name: &str, fleet: &str) -> Game {
    battle_with(Setup { first: Side::Player, ..Setup::new(&rules(name), 1) }, &[fleet, fleet])
}

fn python(fleet: &str, shots: &str) -> Game {
    let mut game = battle_with(Setup::new(&rules("python"), 1), &[fleet]);
    shots.split(' ').for_each(|shot| drop(fire(&mut game, shot).unwrap()));
    game
}

fn sunk(game: &Game, viewer: Side) -> String {
    let view = game.view(Side::Opponent, viewer);
    format!("{:?}", game.size().cells().filter(|&cell| view.tile(cell) == Tile::Sunk).collect::<Vec<_>>())
}

#[test]
fn a_repeated_hit_is_refused_and_not_counted() {
    let mut game = python("A1 A2 A3, C1 C2 C3, E1 E2 E3", "A1");
    assert_eq!(fire(&mut game, "A1").unwrap_err().to_string(), "A1 was already played");
    assert_eq!(fire(&mut game, "K1").unwrap_err().to_string(), "Row must be a letter from A to J");
    assert_eq!(game.plays(Side::Player), 1);
}

#[test]
fn the_shooter_sees_as_sunk_only_what_is_certain() {
    let game = python("A1 A2 A3, A4 A5 A6, E1 E2 E3", "A1 A2 A4 A5 A3");
    assert_eq!(sunk(&game, Side::Player), "[A3]");
    assert_eq!(sunk(&game, Side::Opponent), "[A1, A2, A3]");
    let game = python("A1 A2 A3, A4 A5 A6, E1 E2 E3", "A1 A2 A4 A5 A3 A6");
    assert_eq!(sunk(&game, Side::Player), "[A1, A2, A3, A4, A5, A6]");
}

#[test]
fn hidden_ships_show_only_with_the_key_or_at_the_end() {
    let mut game = python("A1 A2 A3, C1 C2 C3, E1 E2 E3", "J1");
    assert_eq!(game.view(Side::Opponent, Side::Player).tile(cell("A1")), Tile::Unplayed);
    assert!(game.key(Side::Opponent).is_none());
    game.grant_key();
    let key = game.key(Side::Opponent).unwrap();
    assert_eq!(key.mark(key.tile(cell("A1"))), 'S');
}

#[test]
fn a_salvo_has_one_shot_for_each_ship_afloat() {
    let mut game = duel("salvo", CLASSIC);
    assert_eq!(fire(&mut game, "J9"), Err(Refusal::WrongShotCount(5)));
    assert_eq!(fire(&mut game, "J9 J10 H1 H2 J9"), Err(Refusal::RepeatedTarget(cell("J9"))));
    fire(&mut game, "J9 J10 H1 H2 H3").unwrap();
    assert_eq!((game.phase(), game.shots_due()), (Phase::Firing(Side::Opponent), 4));
}

#[test]
fn in_sea_battle_a_hit_fires_again_and_a_wreck_clears_its_water() {
    let mut game = duel("sea-battle", SEA);
    fire(&mut game, "C7").unwrap();
    assert_eq!(game.phase(), Phase::Firing(Side::Player));
    assert_eq!(game.chart(Side::Player).targets().len(), 91);
    assert_eq!(fire(&mut game, "B8"), Err(Refusal::KnownWater(cell("B8"))));
    fire(&mut game, "J10").unwrap();
    assert_eq!(game.phase(), Phase::Firing(Side::Opponent));
}

#[test]
fn the_coin_toss_is_fair() {
    let starts = (0..2000).filter(|&seed| Setup::new(&rules("classic"), seed).first == Side::Player).count();
    assert!((910..1090).contains(&starts), "{starts}");
}

#[test]
fn a_chart_refuses_answers_that_are_impossible_on_their_face() {
    let rules = rules("classic");
    let destroyer = Answer::Sunk(rules.ship_named("DESTROYER").unwrap());
    let mut chart = Chart::new(&rules, rules.sizes()[0]).unwrap();
    let refusal = chart.record(cell("A1"), destroyer).unwrap_err();
    assert_eq!(refusal.to_string(), "No Destroyer fits over A1 and the earlier hits");
    chart.record(cell("A2"), Answer::Hit(None)).unwrap();
    chart.record(cell("A1"), destroyer).unwrap();
    assert_eq!(chart.record(cell("C1"), destroyer).unwrap_err().to_string(), "No Destroyer is left afloat");
}

fn any_action() -> impl Strategy<Value = Action> {
    let cell = || (0..8_usize, 0..8_usize).prop_map(|(row, column)| Cell::at(row, column));
    let plain = [Action::Scatter, Action::Undo, Action::Ready, Action::CertainHit, Action::PlayOn];
    prop_oneof![
        (cell(), prop::sample::select(&Heading::ALL))
            .prop_map(|(start, heading)| Action::Place(start, heading)),
        cell().prop_map(Action::PlaceFrom),
        cell().prop_map(|cell| Action::Fire(vec![cell])),
        prop::collection::vec(cell(), 0..5).prop_map(Action::Fire),
        prop::sample::select(plain.to_vec()),
        prop::sample::select(vec![Action::Ready, Action::StartOver, Action::Leave]),
    ]
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_refused_action_changes_nothing_and_no_ship_is_ever_stranded(
        rules in any_rules(7),
        seed: u64,
        actions in prop::collection::vec(any_action(), 0..200),
    ) {
        let mut game = Game::new(Setup::new(&rules, seed));
        for action in actions {
            let before = game.clone();
            if game.apply(action).is_err() {
                prop_assert_eq!(&game, &before);
            }
            if game.next_ship().is_some() {
                prop_assert!(game.clone().apply(Action::Scatter).is_ok());
            }
        }
    }
}
