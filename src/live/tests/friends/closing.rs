//! When a game can be closed with no result.

use std::time::Duration;

use super::*;
use crate::engine::testing::cell;
use crate::live::friend::LONGEST_WAIT;
use crate::session::Moment;

fn after(wait: Duration) -> Moment {
    let now = system::now();
    Moment { running: now.running + wait, ..now }
}

impl Player {
    /// Asks to close the game when `wait` has passed, and says whether it is closed.
    fn closes_after(&mut self, wait: Duration) -> bool {
        // It stands for the ping that would have come by then.
        self.game.send(Intent::Unpause, after(wait));
        self.catch_up();
        self.game.send(Intent::Abandon, after(wait));
        self.catch_up();
        self.message_log().void().is_some()
    }
}

#[test]
fn with_the_link_up_a_game_can_be_closed_only_before_the_battle() {
    assert!(Friends::meet().host.closes_after(Duration::ZERO));
    let mut friends = Friends::in_battle();
    while !friends.host.session().game().is_over() {
        for player in [&mut friends.host, &mut friends.guest] {
            assert!(!player.closes_after(Duration::ZERO));
            assert!(player.last_notice().contains("play on or resign"));
            player.notices.clear();
        }
        friends.step();
    }
    assert!(!friends.host.closes_after(LONGEST_WAIT));
    assert_eq!(friends.host.last_notice(), "The game has ended already.");
    friends.finish();
}

#[test]
fn only_the_side_that_was_kept_waiting_can_close_the_game() {
    let mut friends = Friends::in_battle();
    let (shooter, waiter) = friends.by_turn();
    assert!(!shooter.closes_after(LONGEST_WAIT));
    assert!(!waiter.closes_after(LONGEST_WAIT / 2));
    assert!(waiter.closes_after(LONGEST_WAIT));
    assert_eq!(waiter.notices.iter().filter(|&notice| *notice == Notice::Overdue).count(), 1);
    waiter.machine.network.settle();
    shooter.catch_up();
    assert!(narration::ending::fairness_line(shooter.session()).unwrap().ends_with("voided the game."));
    for player in [shooter, waiter] {
        assert_eq!((player.leave(), player.record()), (LeaveOutcome::Nothing, None));
    }
}

#[test]
fn the_time_that_a_player_takes_over_a_move_is_not_held_against_the_friend() {
    for action in [Action::Fire(vec![cell("C3")]), Action::Resign(Side::Player)] {
        let mut friends = Friends::meet();
        while matches!(friends.host.session().game().phase(), Phase::Placing(_)) {
            friends.step();
        }
        let (shooter, _) = friends.by_turn();
        shooter.game.send(Intent::Act(action), after(LONGEST_WAIT));
        assert!(!shooter.closes_after(LONGEST_WAIT));
        assert!(shooter.closes_after(2 * LONGEST_WAIT));
    }
}

#[test]
fn a_move_or_a_mended_link_ends_the_right_to_close() {
    for is_link_cut in [false, true] {
        let mut friends = Friends::in_battle();
        let (shooter, waiter) = friends.by_turn();
        waiter.game.send(Intent::Unpause, after(LONGEST_WAIT));
        waiter.catch_up();
        assert!(waiter.last_notice().ends_with("so you may close the game."));
        if is_link_cut {
            waiter.machine.network.cut();
        } else {
            shooter.play();
        }
        waiter.machine.network.settle();
        assert!(!waiter.closes_after(Duration::ZERO));
        waiter.machine.network.cut();
        assert!(waiter.closes_after(Duration::ZERO));
    }
}
