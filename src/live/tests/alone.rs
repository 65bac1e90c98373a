//! A game on one machine.

use std::sync::mpsc;

use super::*;
use crate::engine::testing::cell;
use crate::live::intent::Request;
use crate::session::testing::choices;

fn player(rules: &str) -> Player {
    let machine = Machine::on(&Arc::default());
    let game = LiveGame::start(machine.dependencies(), choices(rules, 7).start(at(0)));
    Player::new(machine, game)
}

fn fire(at: &str) -> Intent {
    Intent::Act(Action::Fire(vec![cell(at)]))
}

#[test]
fn an_update_waits_for_its_save_and_moves_that_arrive_together_share_one() {
    let mut player = player("python");
    player.machine.disk.set(DiskState::Stalled);
    player.game.send(fire("A1"), at(1));
    player.machine.disk.await_saves(1);
    for target in ["A2", "A3", "A4"] {
        player.game.send(fire(target), at(2));
    }
    assert!(player.game.next_update().is_none() && player.game.is_busy());

    player.machine.disk.set(DiskState::Working);
    assert_eq!((player.catch_up().len(), player.machine.disk.saves(), player.game.is_busy()), (4, 2, false));
    assert_eq!(
        read_game(&player.machine.files("unfinished", "json")[0]).unwrap().game(),
        player.session().game()
    );
}

#[test]
fn a_refusal_changes_and_saves_nothing() {
    let mut player = player("java");
    player.send(fire("A1"));
    assert_eq!((player.send(fire("A1")), player.machine.disk.saves()), (vec![], 1));
    assert!(matches!(player.notices[..], [Notice::Refused(_)]));
}

#[test]
fn a_failed_save_is_told_once_and_the_next_that_works_catches_up() {
    let mut player = player("python");
    player.machine.disk.set(DiskState::Full);
    player.play();
    player.play();
    assert!(matches!(player.notices[..], [Notice::CannotSave(_)]) && !player.game.latest().is_saved);
    player.machine.disk.set(DiskState::Working);
    assert_eq!(player.leave(), LeaveOutcome::Saved);
    assert_eq!(player.machine.storage().games().unfinished().games[0].summary.plays, 2);
}

#[test]
fn a_result_that_was_never_stored_is_owned_up_to_even_after_another_game_has_begun() {
    let mut player = player("java");
    player.machine.disk.set(DiskState::Full);
    while player.play() {}
    player.send(Intent::PlayAgain);
    assert!(matches!(player.leave(), LeaveOutcome::NotSaved(_)));
}

#[test]
fn a_restart_keeps_a_loss_and_drops_a_game_without_a_shot() {
    let mut player = player("classic");
    player.play();
    player.send(Intent::Restart(Side::Player));
    assert!(player.machine.storage().games().all().games.is_empty());

    while player.session().game().log().is_empty() {
        player.play();
        player.send(Intent::AutoPlay(usize::MAX));
    }
    player.send(Intent::Restart(Side::Player));
    assert_eq!(player.machine.finished_game().score().0, [0, 1]);
    assert_eq!((player.session().score().0, player.leave()), ([0, 1], LeaveOutcome::Nothing));
}

#[test]
fn leaving_does_not_wait_for_a_round_that_is_being_skipped() {
    let mut player = player("matlab");
    player.play();
    player.machine.disk.set(DiskState::Stalled);
    player.game.send(Intent::Act(Action::Ready), at(1));
    player.machine.disk.await_saves(2);
    player.game.send(Intent::AutoPlay(usize::MAX), at(1));
    let (reply, outcome) = mpsc::channel();
    player.game.requests.send(Request::Leave(ExitReason::Interrupted, at(1), reply)).unwrap();
    player.machine.disk.set(DiskState::Working);
    assert_eq!(outcome.recv().unwrap(), LeaveOutcome::Saved);
    assert_eq!(player.machine.storage().games().unfinished().games[0].summary.plays, 0);
}
