use super::*;
use crate::analysis::profile::Profile;
use crate::engine::testing::{cell, rules};
use crate::engine::{Action, Shot};
use crate::session::testing::{EDGE_FLEET, at, choices, classic_against, finish, resigned_with};
use crate::session::{Choices, Waiting, next_game};

fn profile_of(games: &[Session]) -> Profile {
    Profile::learn(&rules("classic"), rules("classic").sizes()[0], games)
}

fn knowing_the_edge_fleet() -> Memory {
    profile_of(&[1, 2].map(|time| resigned_with(EDGE_FLEET, at(time)))).memory
}

fn prepared(mut session: Session, memory: Memory) -> Session {
    let Waiting::Preparing(preparation) = session.waiting_on() else { panic!("nothing is to be prepared") };
    session.adopt(preparation.plan(|_, _| memory));
    session
}

fn shots_of_nemesis(session: Session) -> Vec<Shot> {
    finish(session, at(9)).game.chart(Side::Opponent).shots().to_vec()
}

#[test]
fn a_fleet_that_it_has_seen_twice_is_sunk_at_once() {
    let game =
        finish(prepared(classic_against("nemesis", 1, EDGE_FLEET), knowing_the_edge_fleet()), at(9)).game;
    assert_eq!(game.phase(), Phase::Over(Some(Side::Opponent)));
    assert!(game.plays(Side::Opponent) <= 25, "{} shots", game.plays(Side::Opponent));
}

#[test]
fn equal_answers_give_equal_shots_and_its_fleet_owes_nothing_to_the_players() {
    let moved = EDGE_FLEET.replace("A1 B1", "C6 D6");
    let [one, other] = [EDGE_FLEET, &moved]
        .map(|fleet| prepared(classic_against("nemesis", 2, fleet), knowing_the_edge_fleet()));
    assert_eq!(one.game.fleet_of(Side::Opponent), other.game.fleet_of(Side::Opponent));
    let (one, other) = (shots_of_nemesis(one), shots_of_nemesis(other));
    let exit_reason = one.iter().zip(&other).position(|(one, other)| one != other).unwrap();
    assert_eq!(one[exit_reason].cell, other[exit_reason].cell);
}

#[test]
fn on_a_chosen_seed_it_recalls_nothing() {
    let mut session = classic_against("nemesis", 3, EDGE_FLEET);
    session.meta.seed_chosen = true;
    assert_eq!(prepared(session.clone(), knowing_the_edge_fleet()), prepared(session, Memory::default()));
}

#[test]
fn a_finished_game_and_its_rematch_hold_no_dossier() {
    let session = prepared(classic_against("nemesis", 4, EDGE_FLEET), knowing_the_edge_fleet());
    assert_eq!(session.meta.dossier, Some(knowing_the_edge_fleet().dossier()));
    let finished = finish(session, at(9));
    assert_eq!(finished.meta.dossier, None);
    assert_eq!(next_game::rematch(&finished, choices("classic", 5).seed, at(9)).meta.dossier, None);
}

#[test]
fn only_the_players_own_finished_games_under_the_same_rules_teach() {
    let two_people = Choices { seats: Seats::two_people(), ..choices("classic", 1) };
    let mut games = vec![classic_against("cadet", 1, EDGE_FLEET), resigned_with(EDGE_FLEET, at(1))];
    for choices in [two_people, choices("salvo", 1)] {
        let mut session = choices.start(at(0));
        while let Phase::Placing(_) = session.game.phase() {
            session.act(Action::Scatter, at(0)).unwrap();
            session.act(Action::Ready, at(0)).unwrap();
        }
        session.act(Action::Resign(Side::Player), at(0)).unwrap();
        games.push(session);
    }
    assert_eq!(profile_of(&games).heading(), "Classic, 10x10: your last game");
}

#[test]
fn an_assisted_game_teaches_where_the_player_hides_but_not_where_they_fire() {
    let mut game = resigned_with(EDGE_FLEET, at(2));
    let heat = |game: &Session| {
        let memory = profile_of(std::slice::from_ref(game)).memory;
        [memory.hides_at(cell("A1")), memory.fires_early_at(cell("E5"))]
    };
    assert_eq!(heat(&game), [1.0, 1.0]);
    game.meta.used_advice = true;
    assert_eq!(heat(&game), [1.0, 0.0]);
}
