use proptest::prelude::*;

use super::testing::*;
use super::*;
use crate::engine::testing::{any_rules, cases, rules, ship_cells};
use crate::narration;

#[test]
fn the_clock_counts_set_up_and_stops_for_pauses_and_the_end() {
    let mut session = choices("java", 1).start(at(10));
    session.stop_clock(at(40));
    assert_eq!(session.clock().next_tick(at(50)), None);
    session.run_clock(at(100));
    assert_eq!(session.clock().next_tick(at(101)), Some(at(106).running));
    let mut session = finish(session, at(160));
    session.run_clock(at(200));
    assert_eq!(minutes(session.clock().elapsed(at(900))), "1.5");
    assert_eq!(session.meta().ended_unix_ms, Some(at(160).unix_ms));
}

#[test]
fn a_rematch_has_a_new_fleet_and_carries_the_score() {
    let first = finish(choices("python", 1).start(at(0)), at(1));
    let second = finish(next_game::rematch(&first, Seed { value: 2, chosen: false }, at(2)), at(3));
    assert_ne!(ship_cells(first.game(), Side::Opponent), ship_cells(second.game(), Side::Opponent));
    assert_eq!(narration::score_line(&second, |side| second.name_of(side)), "You 2, Computer 0");
}

#[test]
fn an_empty_rematch_is_not_kept_even_with_no_score_to_show_for_it() {
    let rematch =
        next_game::rematch(&choices("python", 1).start(at(0)), Seed { value: 2, chosen: false }, at(2));
    assert_eq!(rematch.score(), BySide::default());
    assert!(!rematch.is_worth_saving(ExitReason::EndOfInput));
}

#[test]
fn aids_are_recorded_and_are_refused_between_two_people() {
    let mut alone = choices("python", 1).start(at(0));
    assert!(!alone.is_worth_saving(ExitReason::Chosen) && alone.is_worth_saving(ExitReason::EndOfInput));
    alone.use_aid(Aid::Key).unwrap();
    assert!(alone.is_assisted() && alone.is_worth_saving(ExitReason::Chosen));

    let mut together = Choices { seats: Seats::two_people(), ..choices("classic", 1) }.start(at(0));
    for _ in 0..4 {
        together.act(next_action(&together).unwrap(), at(0)).unwrap();
    }
    assert!(
        together.use_aid(Aid::Key).is_err() && together.use_aid(Aid::Tip).is_err() && !together.is_assisted()
    );
}

#[test]
fn a_rematch_follows_only_from_a_chosen_seed() {
    let next_seed = |chosen, fresh| {
        let first = Choices::new(rules("java"), Seed { value: 1, chosen }).start(at(0));
        next_game::rematch(&finish(first, at(1)), Seed { value: fresh, chosen: false }, at(2)).seed()
    };
    assert_eq!([next_seed(false, 5), next_seed(false, 6)], [5, 6]);
    assert_eq!([next_seed(true, 5), next_seed(true, 6)], [Seed::following(1); 2]);
}

#[test]
fn the_key_in_a_defence_is_no_aid() {
    let mut session = choices("matlab", 1).start(at(0));
    session.use_aid(Aid::Key).unwrap();
    assert!(aids::key(&session).is_some() && !session.is_assisted() && session.use_aid(Aid::Tip).is_err());
}

#[test]
fn a_refused_automatic_move_does_not_stall_the_game() {
    let mut session = choices("matlab", 1).start(at(0));
    session.act(Action::Scatter, at(0)).and_then(|_| session.act(Action::Ready, at(0))).unwrap();
    session.play_automatic(Action::Fire(Vec::new()), at(0));
    assert_eq!(session.game().plays(Side::Opponent), 1);
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn any_game_ends_and_no_cell_is_fired_at_twice(rules in any_rules(7), seed: u64) {
        let session = finish(Choices::new(rules, Seed { value: seed, chosen: true }).start(at(0)), at(1));
        for side in Side::BOTH {
            let shots = session.game().chart(side).shots();
            let cells: crate::engine::CellSet = shots.iter().map(|shot| shot.cell).collect();
            prop_assert_eq!(cells.len(), shots.len());
        }
        prop_assert!(narration::verdict(&session).is_some());
    }
}
