//! What counts as a result when a friend cheats, withholds their fleet or never comes back.

use super::*;

#[test]
fn a_fleet_that_has_not_crossed_keeps_the_game_for_one_more_try() {
    for has_friend_come_back in [true, false] {
        let mut friends = Friends::in_battle();
        friends.guest.leave();
        friends.settle();
        friends.host.send(Intent::Act(Action::Resign(Side::Player)));
        assert_eq!(friends.host.leave(), LeaveOutcome::Unsettled);
        friends.host.resume();
        if has_friend_come_back {
            friends.guest.resume();
            friends.settle();
        }
        assert_eq!(friends.host.leave(), LeaveOutcome::Nothing);
        let stored = read_game(&friends.host.machine.files("finished", "json")[0]).unwrap();
        assert_eq!(stored.game().phase(), Phase::Over(Some(Side::Opponent)));
        let word = if has_friend_come_back { "Verified" } else { "Unverified" };
        assert!(narration::ending::fairness_line(&stored).unwrap().starts_with(word));
        // A friend who wins and never shows their fleet may have lied all along.
        let headline = if has_friend_come_back { "You lost" } else { "No result" };
        assert_eq!(narration::verdict(&stored).unwrap().headline, headline);
        assert_eq!(friends.host.record(), has_friend_come_back.then_some((0, 1)));
    }
}

#[test]
fn a_proven_cheat_forfeits_the_game_in_battle_or_at_the_reveal() {
    for is_at_reveal in [false, true] {
        let mut friends = Friends::in_battle();
        if is_at_reveal {
            friends.host.send(Intent::Act(Action::Resign(Side::Player)));
            let sent = friends
                .host
                .message_log()
                .journal()
                .iter()
                .filter(|(side, _)| *side == Side::Opponent)
                .count();
            friends.network.send_to_host(&format!("{} reveal {} A1,B1", sent + 1, "0".repeat(64)));
        } else {
            friends.network.send_to_host("1 resign");
        }
        friends.network.cut();
        friends.guest.leave();
        if friends.host.leave() == LeaveOutcome::Unsettled {
            friends.host.resume();
            friends.host.leave();
        }
        let stored = friends.host.machine.finished_game();
        let verdict = narration::verdict(&stored).unwrap();
        assert_eq!([verdict.headline, verdict.sentence], ["You Won!", "You win by forfeit."]);
        assert!(narration::ending::fairness_line(&stored).unwrap().starts_with("Cheating: Bo "));
        assert_eq!((stored.score().0, friends.host.record()), ([1, 0], Some((1, 0))));
    }
}

#[test]
fn a_win_stands_though_the_loser_never_shows_their_fleet() {
    let mut friends = Friends::in_battle();
    let sent =
        friends.host.message_log().journal().iter().filter(|(side, _)| *side == Side::Opponent).count();
    friends.network.send_to_host(&format!("{} resign", sent + 1));
    friends.network.cut();
    friends.host.send(Intent::Abandon);
    assert_eq!((friends.host.leave(), friends.host.record()), (LeaveOutcome::Nothing, Some((1, 0))));
}

#[test]
fn a_game_can_be_closed_with_no_result_at_any_stage() {
    for steps in 0..7 {
        let mut friends = Friends::meet();
        (0..steps).for_each(|_| assert!(friends.step()));
        friends.guest.leave();
        friends.host.resume();
        friends.host.send(Intent::Abandon);
        assert_eq!((friends.host.leave(), friends.host.record()), (LeaveOutcome::Nothing, None));
        assert_eq!(narration::verdict(&friends.host.machine.finished_game()).unwrap().headline, "No result");
        assert_eq!(friends.host.machine.storage().games().unfinished().games.len(), 0);
    }
}

#[test]
fn records_that_differed_in_an_earlier_version_accuse_nobody() {
    let stored = read_game("tests/fixtures/v2/network-records-differ.json".as_ref()).unwrap();
    let verdict = narration::verdict(&stored).unwrap();
    assert_eq!(verdict.headline, "No result");
    assert_eq!(verdict.sentence, "One of you went back to a backup, or a program changed the game.");
    assert!(narration::ending::fairness_line(&stored).unwrap().starts_with("Unverified"));
}

#[test]
fn a_game_file_that_was_tampered_with_is_refused_by_its_cause() {
    let mut friends = Friends::meet();
    friends.finish();
    friends.host.leave();
    let path = friends.host.machine.files("finished", "json").remove(0);
    let text = fs::read_to_string(&path).unwrap();
    let cause = |from: &str, to: &str| {
        fs::write(&path, text.replacen(from, to, 1)).unwrap();
        read_game(&path).unwrap_err().cause
    };
    let reveal = text.lines().find(|line| line.contains("opponent: reveal")).unwrap();
    let moved = format!("\"opponent: reveal {} A1,B1\",", "0".repeat(64));
    assert_eq!(cause(reveal, &moved), "verdict: the file says \"verified\", and the audit \"cheating\"");
    assert_eq!(cause("\"opponent: ready\",", ""), "the moves do not agree with the messages");
    let salt = friends.host.message_log().secrets().salt.to_string();
    assert!(cause(&salt, &"0".repeat(64)).ends_with("is illegal: the commitment is not to this fleet"));
    assert_eq!(cause("\"Bo\"", "\"\\u001b\""), "friend: \"\\u{1b}\" holds a control character");
}
