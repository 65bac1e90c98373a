mod benchmark;

use super::testing::perfect;
use super::*;
use crate::engine::Action;
use crate::session::testing::{at, unhit_cells};
use crate::session::{Aid, next_game};

fn first_patrol(chosen: bool) -> Session {
    Mission::all()[0].start(Seed { value: 1, chosen }, at(0))
}

/// Misses `misses` times, and then sinks the fleet.
fn won(mut session: Session, misses: usize) -> Session {
    let ships = unhit_cells(&session);
    let water = session.game.chart(Side::Player).targets().iter().filter(|cell| !ships.contains(cell));
    for cell in water.take(misses).chain(ships.clone()).collect::<Vec<_>>() {
        session.act(Action::Fire(vec![cell]), at(0)).unwrap();
    }
    session
}

#[test]
fn each_mission_has_its_own_map_and_targets_in_order() {
    for mission in Mission::all() {
        let MissionTerms { two_stars, three_stars, .. } = mission.terms;
        assert!(three_stars < two_stars, "{}", mission.number());
        assert_eq!(mission.level.is_none(), mission.rules.play() == Play::Hunt);
        assert_eq!(
            Mission::all().iter().filter(|other| other.rules.land() == mission.rules.land()).count(),
            1
        );
    }
    assert_eq!(
        [0, 12, 13].map(|number| Mission::numbered(number).map(Mission::number)),
        [None, Some(12), None]
    );
}

#[test]
fn a_target_is_met_exactly_and_missed_by_one_play() {
    let mission = &Mission::all()[0];
    let MissionTerms { two_stars, three_stars, .. } = mission.terms;
    let stars_in = |plays: usize| stars(&won(first_patrol(false), plays - mission.rules.fleet_area()));
    assert_eq!([three_stars, three_stars + 1, two_stars, two_stars + 1].map(stars_in), [3, 2, 2, 1]);
}

#[test]
fn an_aid_a_chosen_seed_or_a_loss_earns_no_star() {
    for aid in [Aid::Key, Aid::HeatMap, Aid::Tip] {
        let mut session = first_patrol(false);
        session.use_aid(aid).unwrap();
        assert_eq!(stars(&won(session, 0)), 0);
    }
    assert_eq!(stars(&won(first_patrol(true), 0)), 0);
    let mut resigned = first_patrol(false);
    resigned.act(Action::Resign(Side::Player), at(0)).unwrap();
    assert_eq!(stars(&resigned), 0);
}

#[test]
fn another_attempt_is_the_same_mission_with_a_fresh_fleet() {
    let last = perfect(&Mission::all()[0], 1);
    let next = next_game::rematch(&last, Seed { value: 2, chosen: false }, at(1));
    assert_eq!(next.mission(), last.mission());
    assert_ne!(next.game.fleet_of(Side::Opponent), last.game.fleet_of(Side::Opponent));
}
